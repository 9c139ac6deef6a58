#include "annotation/annotation.h"

#include <algorithm>

#include "base/map.h"
#include "base/numbers.h"
#include "base/text.h"
#include "base/word_set.h"

namespace fogbow {
namespace {

constexpr size_t kMostLines = 4096;
constexpr size_t kMostValues = 16384;
constexpr size_t kLongestOption = 4096;

constexpr WordSet kControls = "slider color checkbox combobox";

struct Grammar {
  const char* keyword;
  size_t fewest_values;
  const char* example;  // its values, for messages
  const char* options;  // besides en and zh
};

constexpr Grammar kGrammars[] = {
    {"slider", 3, "0, 0.5, 1", "name more recompile unit log step"},
    {"color", 3, "0.6, 0.8, 1", "name more recompile"},
    {"checkbox", 1, "true", "name more recompile"},
    {"combobox", 2, R"(0, "a", "b")", "name more recompile options.en options.zh"},
    {"input", 1, "mvp", "name inverse transpose topleft width height"},
    {"value", 1, "0, 1, 0", "name"},
    {"texture", 1, R"("image.png")", "name nearest clamp filter wrap"},
    {"cubemap", 1, R"("sky.hdr")", "name nearest filter"},
    {"buffer", 1, "pass", "name depth output nearest clamp filter wrap"},
    {"table", 2, "bow, radius, spread", "name"},
    {"lesson", 0, "", "adaptive period"},
    {"step", 1, "name", "showpiece values controls caption.en caption.zh"},
    {"pass", 1, "name", "size width height format repeat camera antialias"},
    {"scene", 1, "knot", "position rotation scale spin instances coarse dome"},
    {"object", 2, "name, sphere", "position rotation scale spin instances coarse"},
    {"camera", 3, "25, 20, 1", ""},
    {"light", 1, "1, 2, 1", ""},
    {"blend", 1, "src_alpha, one_minus_src_alpha", "equation constant"},
    {"depth", 1, "less", "write"},
    {"stencil", 1, "equal, 1", "fail zfail pass write"},
    {"cull", 1, "back", "front"},
    {"primitive", 1, "points", ""},
    {"background", 1, "0, 0, 0", ""},
    {"vertex", 1, "0, 0, 1, 0, 0", "sizes"},
    {"indices", 1, "0, 1, 2", ""},
    {"layout", 1, "stride, offset", ""},
    {"plot", 3, "f, 0, 1", "x.en x.zh y.en y.zh min max log marker"},
    {"label", 1, "f", "digits"},
    {"magnifier", 1, "f", ""},
    {"watch", 1, "name", "x.en x.zh y.en y.zh log"},
    {"handle", 2, "x, y", "clip"},
    {"drag", 2, "x, y", "x y"},
};

const Grammar* find_grammar(std::string_view keyword) {
  for (const Grammar& grammar : kGrammars) {
    if (grammar.keyword == keyword) return &grammar;
  }
  return nullptr;
}

// Walks along the text of one comment.
struct Cursor {
  std::string_view rest;
  bool malformed = false;

  void skip(const char* filler) { rest.remove_prefix(std::min(rest.find_first_not_of(filler), rest.size())); }

  bool accept(char symbol) {
    skip(" \t\r");
    if (!rest.starts_with(symbol)) return false;
    rest.remove_prefix(1);
    return true;
  }

  // A bare word, or a quoted string.
  std::string take() {
    std::string text;
    size_t length = 0;
    if (accept('"')) {
      for (; length < rest.size() && rest[length] != '"'; ++length) {
        if (rest[length] == '\\' && length + 1 < rest.size()) ++length;
        text += rest[length];
      }
      malformed |= length++ == rest.size();
    } else {
      text = rest.substr(0, rest.find_first_of(" \t\r,=[]()\""));
      length = text.size();
      malformed |= text.empty();
    }
    rest.remove_prefix(std::min(length, rest.size()));
    return text;
  }

  void take_values(std::vector<std::string>& values) {
    for (skip(" \t,()"); !malformed && values.size() <= kMostValues && !accept(']'); skip(" \t,()"))
      values.push_back(take());
  }

  // Options end with the line, or where a plain comment starts.
  void take_options(std::vector<Option>& options) {
    for (skip(" \t\r,;"); !malformed && !rest.empty() && !rest.starts_with("//"); skip(" \t\r,;")) {
      if (options.size() > kMostValues) return;
      options.push_back({.name = take()});
      if (accept('=')) options.back().value = take();
    }
  }
};

void check_options(const Annotation& annotation, const Grammar& grammar, Diagnostics& diagnostics) {
  if (annotation.options.empty()) return;
  std::string choices = "en, zh";
  const std::vector<std::string_view> known = split(grammar.options, ' ');
  for (const std::string_view name : known) append_listed(choices, name);
  for (const auto& [name, value] : annotation.options) {
    within_limit(diagnostics, value.size(), kLongestOption, "too-long-option", annotation.place);
    if (name != "en" && name != "zh" && !std::ranges::contains(known, name)) {
      diagnostics.warn(annotation.place, kUnknownName, {name, choices});
    } else if ((is_one_of(name, "step period min max digits x y") ||
                (annotation.keyword == "input" && is_one_of(name, "width height"))) &&
               !to_number(value)) {
      diagnostics.error(annotation.place, kNotANumber, {fill("{0}={1}", {name, value})});
    }
  }
}

void report_unknown(const Annotation& annotation, Diagnostics& diagnostics) {
  std::string choices;
  for (const Grammar& known : kGrammars) append_listed(choices, known.keyword);
  diagnostics.error(annotation.place, kUnknownName, {annotation.keyword, choices});
}

// A word on its own is prose, unless it is plainly an attempt at an annotation.
void check_lone_word(const Annotation& annotation, Diagnostics& diagnostics) {
  const std::string& word = annotation.keyword;
  const char* keyword = word == "points" || word == "lines" || word == "triangles" ? "primitive"
                        : word == "transparent"                                    ? "background"
                                                                                   : nullptr;
  if (keyword) diagnostics.warn(annotation.place, "lone-word", {word, keyword});
}

// Where an annotation may start in a `//` comment: at once, or after a remark on the code before it.
size_t start_of_annotation(const glsl::Token& comment) {
  const size_t later = comment.text.find("//!", 2);
  if (later == comment.text.npos || comment.opens_line || Cursor{comment.text.substr(2)}.accept('!'))
    return 2;
  // Code or an annotation that is commented out stays so.
  const std::string_view remark = comment.text.substr(2, later - 2);
  return remark.contains(';') || remark.find_first_not_of(" \t/") == remark.npos ? 2 : later + 2;
}

void report_malformed(const Grammar& grammar, Place place, Diagnostics& diagnostics) {
  diagnostics.error(place, "incomplete-annotation", {grammar.keyword, grammar.example});
}

}  // namespace

bool within_limit(Diagnostics& diagnostics, size_t count, size_t limit, Phrase what, const Place& place) {
  // One error is enough: it stops the file, and whatever follows may be over the limit too.
  if (count > limit && !diagnostics.failed()) {
    diagnostics.error(place, what, {limit});
  }
  return count <= limit;
}

bool Annotation::has(const char* name) const {
  return std::ranges::any_of(options, [name](const Option& option) { return option.name == name; });
}

std::string_view Annotation::option(const char* name) const {
  for (const Option& option : options) {
    if (option.name == name) return option.value;
  }
  return {};
}

double Annotation::number(const char* name, double fallback) const {
  return to_number(option(name)).value_or(fallback);
}

Text Annotation::text(const char* prefix, std::string_view fallback) const {
  std::string_view en = option(fill("{0}en", {prefix}).c_str());
  const std::string_view zh = option(fill("{0}zh", {prefix}).c_str());
  if (en.empty()) en = zh.empty() ? fallback : zh;
  return {std::string(en), std::string(zh.empty() ? en : zh)};
}

std::vector<Annotation> read_annotations(glsl::Tokens tokens, Diagnostics& diagnostics) {
  std::vector<Annotation> annotations;
  Place open_line = -1;  // on which the last annotation may continue
  size_t lines = 0, values = 0;
  Map<Place, int> comments;  // so far
  for (const glsl::Token& token : tokens) {
    if (token.kind != glsl::Token::Kind::comment) continue;
    const int comment = comments[token.place]++;
    if (!token.text.starts_with("//")) continue;
    Cursor cursor{token.text.substr(start_of_annotation(token))};
    if (!cursor.accept('!')) continue;

    const Cursor start = cursor;
    Annotation annotation{.keyword = cursor.take(),
                          .place = token.place,
                          .follows_code = !token.opens_line,
                          .comment = comment};
    const bool continues = token.place == open_line && cursor.accept('=');
    const bool bracketed = !continues && cursor.accept('[');
    const Grammar* grammar = find_grammar(continues ? annotations.back().keyword : annotation.keyword);
    const bool prose =
        !continues && !bracketed && (!grammar || (grammar->fewest_values > 0 && !cursor.accept('(')));
    // `// !seen[i] means free` is a remark, though `// ! slider[…]` is not.
    if (prose && cursor.rest.find_first_not_of(" \t\r") == cursor.rest.npos && token.text[2] == '!')
      check_lone_word(annotation, diagnostics);
    if (prose || (!grammar && token.text[2] != '!')) continue;
    if (!within_limit(diagnostics, ++lines, kMostLines, "too-many-annotations", token.place)) return {};
    if (!grammar) {
      report_unknown(annotation, diagnostics);
      continue;
    }

    if (continues) cursor = start;
    if (bracketed) cursor.take_values(annotation.values);
    std::vector<Option>& options = continues ? annotations.back().options : annotation.options;
    const size_t earlier = options.size();
    cursor.take_options(options);
    values += annotation.values.size() + options.size() - earlier;
    if (!within_limit(diagnostics, values, kMostValues, "too-many-values", token.place)) return {};
    if (cursor.malformed || (!continues && annotation.values.size() < grammar->fewest_values)) {
      report_malformed(*grammar, token.place, diagnostics);
      continue;
    }
    if (!continues) annotations.push_back(std::move(annotation));
    annotations.back().last_line = token.place.line;
    open_line = {token.place.line + 1, token.place.file};
  }
  for (const Annotation& annotation : annotations) {
    check_options(annotation, *find_grammar(annotation.keyword), diagnostics);
  }
  return annotations;
}

std::vector<Annotation> read_annotations(std::string_view text, Place place, Diagnostics& diagnostics) {
  glsl::Spellings spellings;
  std::vector<Annotation> annotations = read_annotations(glsl::lex(text, spellings), diagnostics);
  for (Annotation& annotation : annotations) annotation.place = place;
  return annotations;
}

std::vector<glsl::Token> live_comments(const glsl::Source& source) {
  std::vector<glsl::Token> comments;
  for (const glsl::Comment& comment : source.comments) {
    if (comment.live) comments.push_back(comment.token);
  }
  return comments;
}

std::string_view remark_in(std::string_view comment) {
  constexpr int kLongestLabel = 40;  // in characters
  const std::string_view remark = trimmed(comment.substr(0, comment.find("//!")), " \t\r/*<");
  const auto characters = std::ranges::count_if(remark, [](char byte) { return (byte & 0xc0) != 0x80; });
  const bool is_prose =
      remark.find_first_of("=;\n") == remark.npos && !remark.starts_with('!') && !remark.contains("\uFFFD");
  return is_prose && characters <= kLongestLabel ? remark : "";
}

bool declares_parameter(const Annotation& annotation) { return kControls.contains(annotation.keyword); }

bool describes_sampler(const Annotation& annotation) {
  return is_one_of(annotation.keyword, "texture table buffer cubemap");
}

bool feeds_a_slot(const Annotation& annotation) {
  return declares_parameter(annotation) || describes_sampler(annotation) ||
         is_one_of(annotation.keyword, "input value");
}

std::string_view annotation_in(std::string_view comment) {
  if (!comment.starts_with("//")) return {};
  Cursor cursor{comment.substr(start_of_annotation({.text = comment}))};
  if (!cursor.accept('!')) return {};
  const std::string_view annotation = trimmed(cursor.rest);
  cursor.take();
  return cursor.accept('[') ? annotation : "";
}

bool declares_control(std::string_view comment) {
  return kControls.contains(Cursor{annotation_in(comment)}.take());
}

std::string with_option(std::string_view comment, const char* option) {
  Cursor cursor{annotation_in(comment)};
  std::vector<std::string> values;
  cursor.take();
  cursor.accept('[');
  cursor.take_values(values);
  const size_t after = cursor.rest.data() - comment.data();
  return fill("{0} {1} {2}", {comment.substr(0, after), option, comment.substr(after)});
}

std::string_view macro_prefix(std::string_view macro) { return macro.substr(0, macro.find('_') + 1); }

std::string macro_for(const char* prefix, std::string_view name) {
  std::string macro(prefix);
  for (const char letter : name) {
    const bool digit = letter >= '0' && letter <= '9';
    const char upper = static_cast<char>(letter & ~0x20);
    macro += digit ? letter : upper >= 'A' && upper <= 'Z' ? upper : '_';
  }
  return macro;
}

}  // namespace fogbow
