#include "glsl/preprocessor.h"

#include <algorithm>

#include "base/word_set.h"
#include "glsl/built_ins.h"
#include "glsl/macros.h"
#include "glsl/operators.h"

namespace fogbow::glsl {
namespace {

// One #if … #endif that is open.
struct Conditional {
  Place place;
  bool live;             // the code around it is
  bool taken = false;    // its current branch is
  bool settled = false;  // one of its branches was
  bool has_else = false;
};

int integer_at(Tokens tokens, size_t index, int fallback) {
  if (index >= tokens.size() || tokens[index].kind != Token::Kind::number) return fallback;
  const Literal literal = read_literal(tokens[index].text);
  return literal.base == Base::integer ? static_cast<int>(std::clamp(literal.value, 0.0, 1e9)) : fallback;
}

// What follows #include. It is empty for <cc-global>, <common> and the like, which are parts of engines and
// no files.
std::optional<std::string> path_in(Tokens arguments) {
  const bool is_quoted = arguments[0].kind == Token::Kind::quoted;
  const std::string written = spelled(is_quoted ? arguments.first(1) : arguments);
  if (!is_quoted && (!written.starts_with('<') || !written.ends_with('>'))) return std::nullopt;
  return is_quoted || written.contains('.') ? written.substr(1, written.size() - 2) : "";
}

class Preprocessor {
 public:
  Preprocessor(Files files, const Options& options, Source& source, Diagnostics& diagnostics)
      : files_(files),
        options_(options),
        source_(source),
        diagnostics_(diagnostics),
        macros_(source.spellings, diagnostics) {
    for (const char* macro : {"GL_ES 1", "GL_FRAGMENT_PRECISION_HIGH 1", "__VERSION__ 300"}) define(macro);
    for (const auto& [name, value] : options.macros) define(fill("{0} {1}", {name, value}));
  }

  // Reads a whole file, and those that it includes.
  void read(std::string_view text, int file, int depth = 0) {
    std::vector<Token> tokens = lex(text, source_.spellings, options_.comments_continue);
    if (depth > 0) macros_.spend(tokens.size() + text.size() / 16, source_.directives.back().place);
    OpenFile current{.file = file, .depth = depth, .shown_file = file};
    waiting_.reserve(tokens.size());
    if (depth == 0) source_.tokens.reserve(source_.tokens.size() + tokens.size() + 1);
    std::vector<Token> words;  // of a directive
    for (size_t i = 0; i < tokens.size() && !macros_.gave_up();) {
      size_t end = i + 1;
      const bool is_directive = tokens[i].opens_line && tokens[i].text == "#";
      while (is_directive && end < tokens.size() && !tokens[end].opens_line) ++end;
      words.clear();
      for (; i < end; ++i) {
        Token& token = tokens[i];
        token.place = {token.place.line + current.line_shift, current.shown_file};
        const bool is_comment = token.kind == Token::Kind::comment;
        if (is_comment) source_.comments.push_back({token, current.is_live()});
        if (is_comment || (!is_directive && current.is_live())) {
          waiting_.push_back(token);
        } else if (is_directive) {
          words.push_back(token);
        }
      }
      const bool has_comment = tokens[end - 1].kind == Token::Kind::comment;
      if (words.size() > 1)
        run(words, has_comment ? static_cast<int>(source_.comments.size()) - 1 : -1, current);
    }
    expand_waiting();
    if (!current.open.empty() && !macros_.gave_up())
      diagnostics_.error(current.open.back().place, "never-closed", {"#if", "#endif"});
  }

 private:
  struct OpenFile {
    int file;
    int depth;
    int shown_file;  // with `line_shift`, what #line asks for
    int line_shift = 0;
    std::vector<Conditional> open;

    bool is_live() const { return open.empty() || open.back().taken; }
  };

  void define(std::string definition) {
    macros_.define(lex(source_.spellings.emplace_back(std::move(definition)), source_.spellings), {});
  }

  // The arguments of a macro may hold an #if, so tokens wait until the macros are about to change.
  void expand_waiting() {
    std::vector<Token>& tokens = source_.tokens;
    size_t kept = tokens.size();
    macros_.expand(waiting_, tokens);
    waiting_.clear();
    for (const Token& token : std::span(tokens).subspan(kept)) {
      if (token.kind == Token::Kind::comment) {
        source_.comments[placed_comments_++].next = static_cast<int>(kept);
      } else {
        tokens[kept++] = token;
      }
    }
    tokens.resize(kept);
  }

  void run(Tokens words, int comment, OpenFile& current) {
    const Place place = words[0].place;
    const std::string_view name = words[1].text;
    const Tokens arguments = words.subspan(2);
    Directive& directive =
        source_.directives.emplace_back(place, words.back().place.line, name,
                                        std::vector(arguments.begin(), arguments.end()), current.is_live());
    directive.comment = comment;
    if (is_one_of(name, "if ifdef ifndef elif else endif")) return branch(directive, current.open);
    if (!directive.live) return;
    if (is_one_of(name, "define undef include")) expand_waiting();

    if (name == "define") {
      const auto other = std::ranges::find(options_.redefinitions, place, &Redefinition::place);
      if (other == options_.redefinitions.end() || arguments.empty()) return macros_.define(arguments, place);
      if (other->value) define(fill("{0} {1}", {arguments[0].text, *other->value}));
    } else if (name == "undef" && !arguments.empty()) {
      macros_.undefine(arguments[0].text);
    } else if (name == "include" && !arguments.empty()) {
      include(arguments, current);
    } else if (name == "version") {
      source_.version = integer_at(arguments, 0, 0);
      source_.es = std::ranges::contains(std::initializer_list<int>{100, 300, 310, 320}, source_.version);
    } else if (name == "line" && options_.obeys_line) {
      current.line_shift += integer_at(arguments, 0, place.line + 1) - (place.line + 1);
      current.shown_file = integer_at(arguments, 1, current.shown_file);
    } else if (name == "error") {
      diagnostics_.error(place, "error-directive", {spelled(arguments)});
    } else if (name == "pragma" && spelled(arguments) == "once") {
      read_once_.insert(current.file);
    } else if (!is_one_of(name, "pragma extension line")) {
      diagnostics_.error(place, "bad-directive", {name});
    }
  }

  void branch(Directive& directive, std::vector<Conditional>& open) {
    const std::string_view name = directive.name;
    if (name.starts_with("if")) open.push_back({directive.place, directive.live});
    if (open.empty() || (open.back().has_else && name != "endif"))
      return diagnostics_.error(directive.place, "without-if", {name});
    Conditional& chain = open.back();
    directive.live = chain.live;
    if (name == "endif") return open.pop_back();

    chain.has_else = name == "else";
    chain.taken = directive.taken = chain.live && !chain.settled && (chain.has_else || holds(directive));
    chain.settled |= chain.taken;
  }

  bool holds(const Directive& directive) {
    const Tokens arguments = directive.arguments;
    if (!directive.name.ends_with("def")) return macros_.holds(arguments, directive.place, source_.undefined);
    if (arguments.empty() || !arguments[0].is_word()) {
      diagnostics_.error(directive.place, "bad-directive", {directive.name});
      return false;
    }
    return macros_.defines(arguments[0].text) == (directive.name == "ifdef");
  }

  void include(Tokens arguments, const OpenFile& current) {
    const Place place = arguments[0].place;
    const std::optional<std::string> path = path_in(arguments);
    if (!path) return diagnostics_.error(place, "bad-directive", {"include"});
    if (path->empty()) return;
    const std::string name =
        resolve_path(current.file < std::ssize(files_) ? files_[current.file].name : "", *path);
    const int file = static_cast<int>(std::ranges::find(files_, name, &File::name) - files_.begin());
    if (file + missing_.size() >= kMostFiles) return macros_.give_up(place, "too-many-files", kMostFiles);
    if (current.depth == kDeepestInclude) return macros_.give_up(place, "include-too-deep", kDeepestInclude);
    if (file < std::ssize(files_)) {
      if (!read_once_.contains(file)) read(files_[file].text, file, current.depth + 1);
    } else if (!std::ranges::contains(missing_, name)) {
      diagnostics_.error(place, "include-missing", {name});
      missing_.push_back(name);
    }
  }

  Files files_;
  const Options& options_;
  Source& source_;
  Diagnostics& diagnostics_;
  Macros macros_;
  std::vector<Token> waiting_;
  size_t placed_comments_ = 0;
  Set<int> read_once_;
  std::vector<std::string> missing_;  // the files that were included and not given
};

}  // namespace

Source preprocess(Files files, const Options& options, Diagnostics& diagnostics) {
  Source source;
  source.stage = options.stage;
  // Neither the host nor the author sees the other's macros.
  for (const std::string_view text : {kBuiltInVariables, options.host}) {
    source.host_start = static_cast<int>(source.tokens.size());
    Preprocessor(files, options, source, diagnostics).read(text, kAddedFile);
    source.comments.clear();
    source.directives.clear();
  }
  source.tokens.emplace_back();
  source.start = static_cast<int>(source.tokens.size());
  Preprocessor author(files, options, source, diagnostics);
  author.read(files[0].text, 0);
  const Token end{.place = source.tokens.back().place};
  source.epilogue_start = static_cast<int>(source.tokens.size());
  author.read(options.epilogue, kAddedFile);
  source.tokens.push_back(end);
  return source;
}

std::vector<std::string> includes_of(const File& file) {
  Spellings spellings;
  std::vector<Token> tokens = lex(file.text, spellings);
  std::erase_if(tokens, [](const Token& token) { return token.kind == Token::Kind::comment; });
  std::vector<std::string> found;
  for (size_t i = 0; i + 2 < tokens.size() && found.size() < kMostFiles; ++i) {
    if (!tokens[i].opens_line || tokens[i].text != "#" || tokens[i + 1].text != "include") continue;
    const Tokens rest = Tokens(tokens).subspan(i + 2);
    const Tokens arguments(rest.begin(), std::ranges::find(rest, true, &Token::opens_line));
    const std::string path = arguments.empty() ? "" : path_in(arguments).value_or("");
    const std::string name = resolve_path(file.name, path);
    if (!path.empty() && !std::ranges::contains(found, name)) found.push_back(name);
  }
  return found;
}

std::string resolve_path(std::string_view from, std::string_view path) {
  if (path.starts_with("//") || path.contains(':')) return std::string(path);
  if (path.starts_with('/')) {
    const size_t host = from.find("//");
    return fill("{0}{1}", {host == from.npos ? "" : from.substr(0, from.find('/', host + 2)), path});
  }
  std::string name(from.substr(0, from.substr(0, from.find_first_of("?#")).rfind('/') + 1));
  while (!path.empty()) {
    const std::string_view part = path.substr(0, std::min(path.find('/'), path.size() - 1) + 1);
    path.remove_prefix(part.size());
    const size_t parent = name.size() < 2 ? 0 : name.rfind('/', name.size() - 2) + 1;
    const bool is_root = name == "/" || (parent >= 2 && name[parent - 2] == '/');
    if (part == "../" && !name.empty() && name.substr(parent) != "../") {
      if (!is_root) name.resize(parent);
    } else if (part != "./") {
      name += part;
    }
  }
  return name;
}

}  // namespace fogbow::glsl
