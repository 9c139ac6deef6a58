// Turns a uniform's default, given as an initialiser or in gl-transitions' comment, into an annotation.
#include <algorithm>
#include <array>
#include <cmath>
#include <cstdio>
#include <utility>

#include "dialect/draft.h"
#include "glsl/types.h"
#include "glsl/words.h"
#include "lesson/names.h"
#include "syntax/constants.h"

namespace fogbow {
namespace {

using Values = std::vector<double>;

// Reads `2.5`, `true`, `vec2(0.5)` or `vec2(-1, 1)` from the front of `tokens`, and leaves them at what
// follows.
std::optional<Values> read_values(Tokens& tokens, NumericType shape) {
  const auto accept = [&tokens](std::string_view text) {
    const bool found = !tokens.empty() && tokens[0].text == text;
    if (found) tokens = tokens.subspan(1);
    return found;
  };
  const bool constructed =
      !tokens.empty() && numeric_type(tokens[0].text) && accept(tokens[0].text) && accept("(");
  Values values;
  do {
    const double sign = accept("-") ? -1 : 1;
    if (tokens.empty()) return std::nullopt;
    const std::string_view text = tokens[0].text;
    const auto value =
        is_one_of(text, "true false") ? std::optional<double>(text == "true") : literal_value(text);
    if (!value) return std::nullopt;
    accept(text);
    values.push_back(sign * *value);
  } while (constructed && accept(","));
  if (constructed && !accept(")")) return std::nullopt;
  if (values.size() == 1) values.resize(shape.rows, double{values[0]});
  return std::ssize(values) == shape.rows ? std::optional(values) : std::nullopt;
}

// A remark may follow the value, but not arithmetic.
std::optional<Values> values_in_comment(const Token* comment, NumericType shape) {
  if (!comment) return std::nullopt;
  const std::vector<Token> all =
      tokenize(comment->text.substr(2, comment->text.size() - (comment->text[1] == '*' ? 4 : 2)));
  if (all.empty() || all[0].text != "=") return std::nullopt;
  Tokens rest = Tokens(all).subspan(1);
  const auto values = read_values(rest, shape);
  return !rest.empty() && is_one_of(rest[0].text, "+ - * /") ? std::nullopt : values;
}

std::string number(double value) {
  char digits[32];
  std::snprintf(digits, sizeof digits, "%.10g", value);
  return digits;
}

std::string listed(const Values& values) {
  std::string list;
  for (const double value : values) append_listed(list, number(value));
  return list;
}

// The first of 1, 2, 5, 10, 20, … or their tenths that is at least `value`.
double round_up(double value) {
  const double decade = std::pow(10.0, std::floor(std::log10(value)));
  for (const double factor : {1, 2, 5}) {
    if (factor * decade >= value * (1 - 1e-9)) return factor * decade;
  }
  return 10 * decade;
}

bool names_a_color(std::string_view name) {
  std::string lower(name);
  for (char& c : lower) c = static_cast<char>(c | 0x20);
  return std::ranges::any_of(std::array{"col", "clr", "tint", "rgb", "background", "albedo"},
                             [&lower](const char* part) { return lower.contains(part); });
}

std::string annotation_for(std::string_view name, NumericType shape, const Values& values) {
  if (shape.scalar == Scalar::boolean) return values[0] != 0 ? "checkbox[true]" : "checkbox[false]";
  const auto [least, most] = std::ranges::minmax(values);
  const bool is_real = shape.scalar == Scalar::real;
  if (is_real && shape.rows >= 3 && least >= 0 && most <= 1 && names_a_color(name))
    return fill("color[{0}]", {listed(values)});

  const double size = std::max(most, -least);
  const bool is_fraction = is_real && (size < 1e-30 || (size > 0.1 && size < 1));
  const double high =
      is_fraction ? 1 : round_up(std::clamp(2 * size, is_real ? 0.0 : 5.0, std::max(size, 1e9)));
  // A count is often a divisor, so it stays above 0.
  const double low = least < 0 ? -high : !is_real && least > 1 ? 1 : 0;
  const std::string_view pattern = shape.rows == 1 ? "slider[{0}, {1}, {2}]" : "slider[({0}), ({1}), ({2})]";
  return fill(pattern, {listed(Values(shape.rows, low)), listed(values), listed(Values(shape.rows, high))});
}

// The block comment between a variable's name and its comma or semicolon.
const Token* comment_within(const Code& code, const Declaration& declaration) {
  const auto place = [](const Token& token) { return token.text.data(); };
  const auto found = std::ranges::upper_bound(code.comments, place(code[declaration.name]), {}, place);
  const bool within = found != code.comments.end() && place(*found) < place(code[declaration.end]);
  return within && found->text.starts_with("/*") ? &*found : nullptr;
}

// An annotation follows one uniform on its line. Any other uniform moves to a line of its own in the header.
void annotate(Draft& draft, const Declaration& declaration, NumericType shape, const Values& values) {
  const Code& code = draft.code;
  const Lexeme& name = code[declaration.name];
  const Lexeme& end = code[declaration.end];
  const std::string_view compiled = draft.edits.text_of(name);
  const std::string annotation = annotation_for(name.text, shape, values);
  const std::string comment =
      fill(compiled == name.text ? "//! {0}" : "//! {0} name={1}", {annotation, name.text});
  draft.note(name.line, "default-is-control", {name.text, annotation});

  const bool is_alone = declaration.name == declaration.type + 1 && end.text == ";" &&
                        code[declaration.start - 1].line < code[declaration.start].line &&
                        code[declaration.end + 1].line != end.line;
  const Token* old_comment = draft.comment_on(end.line);
  const std::string_view rest = code.source.substr(offset(code.source, end) + 1);
  const size_t next = rest.find_first_not_of(" \t");
  if (is_alone && old_comment) {
    draft.edits.replace(*old_comment, comment);
  } else if (is_alone && (next == rest.npos || rest[next] == '\n')) {
    draft.edits.insert_after(end, " " + comment);
  } else {
    draft.remove(declaration);
    draft.header.push_back(
        {name.stages, fill("uniform {0} {1}; {2}", {code.type_of(declaration), compiled, comment})});
  }
}

// The 0 in `uniform float uTime = 0.0;` only holds a place, while a value for `ratio` or `lightDir` is meant.
bool has_placeholder(std::string_view name, std::string_view type) {
  const Input input = input_named(name, type.starts_with("mat"));
  return input == Input::time || input == Input::resolution || input >= Input::model;
}

}  // namespace

void adapt_defaults(Draft& draft) {
  const Code& code = draft.code;
  const Token* last_comment = nullptr;  // which a whole list of names may share
  std::vector<Token> initialiser;
  for (const Declaration& declaration : code.declarations) {
    if (declaration.storage != "uniform" || !code.is_global(declaration) ||
        draft.removed.contains(declaration.name))
      continue;
    const Lexeme& name = code[declaration.name];
    const bool is_initialised = declaration.equals != kNone;
    const bool is_set = draft.annotation_of(declaration) || is_input(name.text) ||
                        (is_initialised && has_placeholder(name.text, code.type_of(declaration)));
    const auto shape = numeric_type(code.type_of(declaration));
    const bool has_control = shape && shape->columns == 1 && declaration.size == kNone &&
                             (shape->scalar != Scalar::boolean || shape->rows == 1);

    std::optional<Values> values;
    if (has_control && !is_set && is_initialised) {
      initialiser.assign(code.tokens.begin() + declaration.equals + 1,
                         code.tokens.begin() + std::max(declaration.end, declaration.equals + 1));
      Tokens rest = initialiser;
      values = read_values(rest, *shape);
      if (!rest.empty()) values.reset();
    } else if (has_control && !is_set) {
      constexpr size_t kLongestShared = 200;
      const Token* comment = draft.comment_on(code[code[declaration.end].last].line);
      const bool is_costly =
          comment && std::exchange(last_comment, comment) == comment && comment->text.size() > kLongestShared;
      values = values_in_comment(comment_within(code, declaration), *shape);
      if (!values && !is_costly) values = values_in_comment(comment, *shape);
    }

    if (is_initialised && (values || is_set))
      draft.edits.erase(code, declaration.equals, declaration.end - 1);
    if (values && shape) {
      annotate(draft, declaration, *shape, *values);
    } else if (is_initialised && is_set) {
      draft.note(name.line, "initialiser-dropped", {name.text});
    } else if (is_initialised &&
               (declaration.name != declaration.type + 1 || code[declaration.end].text == ",")) {
      draft.diagnostics.error(name.line, "initialiser-apart", {name.text});
    } else if (is_initialised) {
      draft.edits.erase(code, declaration.start, declaration.type - 1);
      draft.note(name.line, "initialiser-plain", {name.text});
    }
  }
}

}  // namespace fogbow
