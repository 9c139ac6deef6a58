// Each watched declaration gets a macro that copies it. The macro does nothing until it is redefined beside
// the declaration, so the compiler's own preprocessor settles which variables exist.
#include "probe/instrument.h"

#include <algorithm>
#include <map>
#include <unordered_set>

#include "glsl/diagnostics.h"
#include "glsl/words.h"
#include "probe/pieces.h"
#include "probe/sites.h"
#include "syntax/constants.h"
#include "syntax/edits.h"

namespace fogbow {
namespace {

constexpr char kPrelude[] = {
#embed "src/probe/prelude.glsl"
    , 0};

using std::to_string;

// The body of a macro that copies `pieces` to the slots from `fogbow_s`, for the watches from `fogbow_w`.
std::string copy_of(const std::vector<Piece>& pieces) {
  constexpr std::string_view kVectors[] = {"vec4", "ivec4", "uvec4", "bvec4"};
  std::string calls;
  int slot = 0, watch = 0;
  for (const Piece& piece : pieces) {
    for (int i = 0; i < std::max(1, piece.length) * piece.shape.columns; ++i) {
      std::string value = piece.path;
      if (piece.length > 0) value += "[" + to_string(i / piece.shape.columns) + "]";
      if (piece.shape.columns > 1) value += "[" + to_string(i % piece.shape.columns) + "]";
      for (int padding = piece.shape.rows; padding < 4; ++padding) value += ", 0";
      append_listed(calls, fill("fogbow_keep(fogbow_s + {0}, {1}({2}))",
                                {to_string(slot++), kVectors[static_cast<int>(piece.shape.scalar)], value}));
    }
    append_listed(calls, fill("fogbow_reach(fogbow_w + {0})", {to_string(watch++)}));
  }
  return calls;
}

class Instrumenter {
 public:
  explicit Instrumenter(Code code) : code_(std::move(code)), pieces_(code_) {
    for (const Directive& directive : code_.directives) {
      if (directive.name != "line" || directive.tokens.size() < 2) continue;
      line_shifts_[directive.hash.line] =
          static_cast<int>(std::min(literal_value(directive.tokens[1].text).value_or(0), 1e6)) -
          directive.hash.line - 1;
    }
  }

  Job<Instrumented> run() {
    for (const Declaration& function : code_.declarations) {
      if (add_if_entry_point(function)) co_await kPause;
    }
    add_watches(Watch::Role::input, {{"gl_FragCoord", "vec4", {Scalar::real, 4}, 0}}, 0);
    start_ = "fogbow_keep(1, gl_FragCoord); fogbow_reach(0);\n";
    watch_globals();
    for (const Site& site : sites_) {
      for (const Change& change : site.changes) {
        const Declaration& declaration = code_.declarations[change.declaration];
        const bool is_parameter = code_[code_[declaration.name].scope].scope == kNone &&
                                  code_[code_[declaration.name].scope].text == "(";
        if (!code_.is_global(declaration))
          watch(change.declaration,
                is_parameter && declaration.storage != "out" ? Watch::Role::input : Watch::Role::variable);
        if (change.line > 0) ++settings_[change.declaration];
      }
    }
    co_await kPause;
    constexpr size_t kSitesAtOnce = 4096;
    for (size_t i = 0; i < sites_.size(); ++i) {
      copy_at(sites_[i]);
      if ((i + 1) % kSitesAtOnce == 0) co_await kPause;
    }
    redirect_output();
    redirect_discards();
    co_return assemble();
  }

 private:
  struct Watched {
    std::vector<Piece> pieces;
    int watch;
  };

  bool in_stage(const Declaration& declaration) const { return code_[declaration.name].stages & kFragment; }

  bool add_if_entry_point(const Declaration& function) {
    const Lexeme& name = code_[function.name];
    if (!function.function || !code_.is_global(function) || !in_stage(function)) return false;
    if (name.text == "main") edits_.replace(name, "fogbow_main");
    const int body = code_.body_of(function);
    const bool is_entry = code_.type_of(function) == "void"
                              ? is_one_of(name.text, "main mainImage")
                              : name.text == "transition" && code_.type_of(function) == "vec4";
    constexpr int kMostEntries = 8;
    if (!is_entry || body == kNone || ++entries_ > kMostEntries) return false;
    std::ranges::move(find_sites(code_, function), std::back_inserter(sites_));
    for (int i = body; i < code_[body].partner; ++i) {
      if (code_[i].is_word()) named_in_entry_.insert(code_[i].text);
    }
    for (int line = name.line; line <= code_[code_[body].partner].line; ++line)
      lines_.push_back(shifted(line));
    return true;
  }

  // Returns the index of the first, or kNone if there is no room.
  int shifted(int line) const { return line + std::prev(line_shifts_.upper_bound(line))->second; }

  int add_watches(Watch::Role role, const std::vector<Piece>& pieces, int line) {
    if (pieces.empty() || next_slot_ > kMostSlots) return kNone;
    const int first = static_cast<int>(watches_.size());
    for (const Piece& piece : pieces) {
      const std::string type =
          std::string(piece.type) + (piece.length > 0 ? "[" + to_string(piece.length) + "]" : "");
      watches_.push_back({role, without_prefixes(piece.path), type, line > 0 ? shifted(line) : 0, piece.shape,
                          piece.length, next_slot_});
      next_slot_ += watches_.back().slots();
    }
    return first;
  }

  std::string call(int declaration, int watch) const {
    return fill("FOGBOW_COPY{0}({1}, {2})",
                {to_string(declaration), to_string(watches_[watch].slot), to_string(watch)});
  }

  // Returns whether the declaration is watched.
  bool watch(int index, Watch::Role role) {
    if (watched_.contains(index)) return true;
    if (next_slot_ > kMostSlots) return false;
    const Declaration& declaration = code_.declarations[index];
    const Lexeme& name = code_[declaration.name];
    std::vector<Piece> pieces = pieces_.of(declaration);
    const int first = add_watches(role, pieces, name.line);
    if (first == kNone) return false;
    macros_ += fill("#define FOGBOW_COPY{0}(fogbow_s, fogbow_w) true\n", {to_string(index)});
    edits_.insert_before(name,
                         fill("\n#undef FOGBOW_COPY{0}\n#define FOGBOW_COPY{0}(fogbow_s, fogbow_w) ({1})\n",
                              {to_string(index), copy_of(pieces)}));
    watched_[index] = {std::move(pieces), first};
    return true;
  }

  // An input that nothing reads is left alone: reading a varying that no stage writes would not link.
  void watch_globals() {
    std::unordered_set<std::string_view> read;
    for (int i = 0; i < code_.size(); ++i) {
      const Lexeme& token = code_[i];
      if (token.binding == kNone || !(token.stages & kFragment)) continue;
      const Declaration& declaration = code_.declarations[token.binding];
      if (declaration.name != i && code_.is_global(declaration)) read.insert(token.text);
    }
    for (const auto& [name, macro] : code_.macros) {
      for (const Lexeme& token : macro.body) read.insert(token.text);
    }
    for (int index = 0; index < std::ssize(code_.declarations); ++index) {
      const Declaration& declaration = code_.declarations[index];
      if (!code_.is_global(declaration) || declaration.function || declaration.storage == "const" ||
          !in_stage(declaration))
        continue;
      const bool is_input = is_one_of(declaration.storage, "uniform in varying");
      if (!(is_input ? read : named_in_entry_).contains(code_[declaration.name].text)) continue;
      if (watch(index, is_input ? Watch::Role::input : Watch::Role::variable))
        (is_input ? start_ : finish_) += call(index, watched_[index].watch) + ";\n";
    }
  }

  void copy_at(const Site& site) {
    constexpr int kMostTwins = 4;
    std::string calls;
    // Statements where they can be, since compilers limit the depth of an expression.
    const auto add = [&](const std::string& text) {
      calls += (calls.empty() ? "" : site.kind == Site::Kind::condition ? ", " : "; ") + text;
    };
    for (const Change& change : site.changes) {
      int index = change.declaration;
      for (int twins = 0; index != kNone && twins < kMostTwins;
           index = code_.declarations[index].twin, ++twins) {
        const auto found = watched_.find(index);
        if (found == watched_.end()) continue;
        const auto& [pieces, first] = found->second;
        add(call(index, first));
        const bool is_only_setting =
            settings_[change.declaration] == 1 && shifted(change.line) == watches_[first].line;
        if (change.line == 0 || is_only_setting) continue;
        const int assignment = add_watches(Watch::Role::assignment, pieces, change.line);
        if (assignment == kNone) continue;
        add(call(index, assignment));
        for (size_t i = 0; i < pieces.size(); ++i) watches_[first + i].has_assignments = true;
      }
    }
    if (calls.empty()) return;
    const Lexeme &first = code_[site.first], &last = code_[site.last];
    switch (site.kind) {
      case Site::Kind::after: return edits_.insert_after(last, " " + calls + ";");
      case Site::Kind::before: return edits_.insert_before(last, calls + "; ");
      case Site::Kind::body:
        edits_.insert_before(first, "{ ");
        return edits_.insert_after(last, " " + calls + "; }");
      case Site::Kind::condition:
        edits_.insert_after(code_[site.first - 1],
                            site.first > site.last ? "(fogbow_condition = (true" : "(fogbow_condition = (");
        return edits_.insert_before(code_[site.last + 1], "), " + calls + ", fogbow_condition)");
    }
  }

  // The author's outputs become plain variables, and the first is the colour.
  void redirect_output() {
    for (const Declaration& output : code_.declarations) {
      if (output.storage != "out" || !code_.is_global(output) || !in_stage(output)) continue;
      for (int i = output.start; i < output.type && code_[output.name - 1].text != ","; ++i) {
        if (!is_one_of(code_[i].text, "highp mediump lowp")) edits_.replace(code_[i], "");
      }
      constexpr std::string_view kPadding[] = {", 0, 0, 1", ", 0, 1", ", 1", ""};
      const int rows = numeric_type(code_.type_of(output)).value_or(NumericType{Scalar::real, 4}).rows;
      edits_.insert_before(
          code_[output.name],
          fill("\n#ifndef FOGBOW_COLOR\n#define FOGBOW_COLOR vec4({0}{1}{2})\n#endif\n",
               {code_[output.name].text, output.size == kNone ? "" : "[0]", kPadding[rows - 1]}));
    }
  }

  // A discarded fragment that is drawn after all keeps the values that it had, and leaves where it can.
  void redirect_discards() {
    int void_until = kNone;
    for (int i = 0; i < code_.size(); ++i) {
      if (code_[i].text == "void" && code_[i].scope == kNone) void_until = code_[i].last;
      if (code_[i].text != "discard") continue;
      const bool returns = i < void_until && code_[i + 1].text == ";";
      edits_.replace(code_[i], returns ? "{ fogbow_discard(); return" : "fogbow_discard()");
      if (returns) edits_.replace(code_[i + 1], "; }");
    }
    for (const auto& [name, macro] : code_.macros) {
      for (const Lexeme& token : macro.body) {
        if (token.text == "discard") edits_.replace(token, "fogbow_discard()");
      }
    }
  }

  Instrumented assemble() {
    const int slots = next_slot_ + (static_cast<int>(watches_.size()) - 1) / kWatchesPerFlagSlot + 1;
    std::string prelude;
    const std::pair<const char*, int> numbers[] = {{"SLOTS", slots},
                                                   {"FIRST_FLAG", next_slot_},
                                                   {"PER_FLAG", kWatchesPerFlagSlot},
                                                   {"FIRST_BIT", kFirstWatchBit},
                                                   {"DISCARDED_BIT", kDiscardedBit}};
    for (const auto& [name, value] : numbers)
      prelude += fill("#define FOGBOW_{0} {1}\n", {name, to_string(value)});

    std::string shader = edits_.apply(code_.source);
    shader.insert(shader.find('\n') + 1, prelude + kPrelude + macros_);
    shader += fill(
        "\nvoid main() {\nfogbow_flag(FOGBOW_FIRST_FLAG, {0});\n{1}fogbow_main();\n{2}"
        "#ifdef FOGBOW_COLOR\nfogbow_keep(0, FOGBOW_COLOR);\n#endif\nfogbow_output = fogbow_bits;\n}\n",
        {to_string(kDrawnBit), start_, finish_});
    return {std::move(shader), std::move(watches_), std::move(lines_), next_slot_, slots};
  }

  const Code code_;
  const Pieces pieces_;
  Edits edits_;
  std::map<int, int> line_shifts_ = {{0, 0}};  // from the line of each #line
  int entries_ = 0;
  std::vector<Site> sites_;
  std::unordered_set<std::string_view> named_in_entry_;
  std::map<int, Watched> watched_;  // by declaration
  std::map<int, int> settings_;     // how many sites set each declaration
  std::vector<Watch> watches_;
  std::vector<int> lines_;
  int next_slot_ = 1;
  std::string macros_, start_, finish_;
};

}  // namespace

Job<Instrumented> instrument(std::string fragment) {
  Job<Code> reading = read_code(fragment);
  while (reading.advance()) co_await kPause;
  Instrumenter instrumenter(reading.finish());
  Job<Instrumented> running = instrumenter.run();
  while (running.advance()) co_await kPause;
  co_return running.finish();
}

}  // namespace fogbow
