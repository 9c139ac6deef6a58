// Reads the vertex and index arrays of C, Java or JavaScript as a vertex table, a row for each of their
// lines.
#include <algorithm>

#include "base/map.h"
#include "base/numbers.h"
#include "base/text.h"
#include "base/word_set.h"
#include "dialect/wrappers.h"
#include "glsl/lexer.h"

namespace fogbow {
namespace {

using glsl::Token;

constexpr size_t kLongestHead = 24;  // tokens, from the start of a declaration to its opening bracket
constexpr size_t kMostArrays = 16;

struct Row {
  int line;
  std::vector<std::string> numbers;
};

struct Array {
  std::string_view name;
  size_t begin, end;  // bytes of the whole statement
  int line;
  bool is_foreign = false;  // GLSL could not have declared it
  std::vector<Row> rows;

  bool holds_indices() const { return name_has("ind order element"); }
  bool is_named_for_vertices() const {
    return !holds_indices() && name_has("vert vtx pos coord colo normal uv data tri quad square cube point");
  }
  // The first that is not as long as the first of all, or null.
  const Row* odd_row() const {
    const auto odd = std::ranges::find_if(
        rows, [&](const Row& row) { return row.numbers.size() != rows[0].numbers.size(); });
    return odd == rows.end() ? nullptr : &*odd;
  }
  bool holds_vertices() const {
    return is_named_for_vertices() && rows.size() > 1 && rows[0].numbers.size() > 1 && !odd_row();
  }
  bool name_has(const WordSet& parts) const { return parts.any_within(lower_case(name)); }
};

// Reads the numbers after the bracket at `at`. Returns the index of the statement's last token, or 0.
size_t read_rows(glsl::Tokens tokens, size_t at, std::vector<Row>& rows) {
  for (int depth = 0; at < tokens.size(); ++at) {
    const Token& token = tokens[at];
    if (token.kind == Token::Kind::number) {
      if (rows.empty() || rows.back().line != token.place.line) rows.push_back({.line = token.place.line});
      rows.back().numbers.push_back(fill(tokens[at - 1].text == "-" ? "-{0}" : "{0}", {token.text}));
    } else if (is_one_of(token.text, "{ [ } ]")) {
      depth += is_one_of(token.text, "{ [") ? 1 : -1;
      if (depth > 0) continue;
      while (at + 1 < tokens.size() && is_one_of(tokens[at + 1].text, ") ;")) ++at;
      return rows.empty() ? 0 : at;
    } else if (token.kind != Token::Kind::comment && !is_one_of(token.text, ", + -")) {
      return 0;
    }
  }
  return 0;
}

// The array whose declaration opens a line at `first`, and the index of its last token.
std::optional<Array> read_array(glsl::Tokens tokens, size_t& first) {
  Array array{.begin = static_cast<size_t>(tokens[first].begin), .line = tokens[first].place.line};
  bool is_assigned = false;
  for (size_t at = first; at + 1 < tokens.size() && at < first + kLongestHead; ++at) {
    const Token& token = tokens[at];
    if (is_one_of(token.text, "; #") || token.kind == Token::Kind::quoted ||
        (!is_assigned && token.place.line != array.line))
      break;
    array.is_foreign |=
        token.text.starts_with("GL") || is_one_of(token.text, "static final new var let unsigned short");
    if (token.is_word() && !is_assigned && (at == first || tokens[at - 1].text != "["))
      array.name = token.text;
    is_assigned |= token.text == "=";
    if (!is_assigned || !is_one_of(token.text, "{ [") || tokens[at + 1].text == "]") continue;
    const size_t last = read_rows(tokens, at, array.rows);
    if (last == 0) break;
    array.end = tokens[last].end;
    first = last;
    return array;
  }
  return std::nullopt;
}

// Leaving such an array out would draw a stand-in that could pass for it.
void refuse_misshapen(const Array& array, Diagnostics& diagnostics) {
  constexpr size_t kFewestInATriangle = 6;
  if (!array.is_named_for_vertices()) return;
  const size_t length = array.rows[0].numbers.size();
  if (const Row* odd = array.odd_row()) {
    diagnostics.error(odd->line, "array-uneven", {array.name, odd->numbers.size(), length});
  } else if (array.rows.size() == 1 && length >= kFewestInATriangle && array.name_has("vert vtx")) {
    diagnostics.error(array.line, "array-on-one-line", {array.name});
  }
}

// Where there are no indices: what the code beside the array draws, else what four corners suggest.
std::string_view primitive_for(std::string_view text, const Array& positions) {
  constexpr std::pair<const char*, const char*> kModes[] = {
      {"TRIANGLES", ""},          {"TRIANGLE_FAN", "triangle_fan"}, {"TRIANGLE_STRIP", "triangle_strip"},
      {"LINE_LOOP", "line_loop"}, {"LINE_STRIP", "line_strip"},     {"LINES", "lines"},
      {"POINTS", "points"}};
  for (const auto& [constant, word] : kModes) {
    if (text.contains(fill("GL_{0}", {constant})) || text.contains(fill("gl.{0}", {constant}))) return word;
  }
  if (positions.rows.size() % 3 == 0 || positions.rows.size() < 4) return "";
  const auto at = [&](int row, int axis) { return to_number(positions.rows[row].numbers[axis]).value_or(0); };
  const auto turn = [&](int a, int b, int c) {
    return (at(b, 0) - at(a, 0)) * (at(c, 1) - at(b, 1)) - (at(b, 1) - at(a, 1)) * (at(c, 0) - at(b, 0));
  };
  // A strip zigzags.
  return turn(0, 1, 2) * turn(1, 2, 3) < 0 ? "triangle_strip" : "triangle_fan";
}

std::string joined(const std::vector<std::string>& numbers, std::string list = {}) {
  for (const std::string& number : numbers) append_listed(list, number);
  return list;
}

// The annotations, by line. Arrays with as many rows as the first are further columns.
Map<int, std::string> annotations_for(std::string_view text, std::vector<Array>& arrays) {
  Map<int, std::string> lines;
  const auto first = std::ranges::find_if(arrays, &Array::holds_vertices);
  const auto indices = std::ranges::find_if(arrays, &Array::holds_indices);
  if (first == arrays.end()) return lines;
  std::vector<std::string> rows(first->rows.size());
  std::string sizes;
  for (const Array& array : arrays) {
    if (!array.holds_vertices() || array.rows.size() != rows.size()) continue;
    for (size_t i = 0; i < rows.size(); ++i) rows[i] = joined(array.rows[i].numbers, rows[i]);
    append(sizes, sizes.empty() ? "{0}" : ",{0}", {array.rows[0].numbers.size()});
  }
  for (size_t i = 0; i < rows.size(); ++i) lines[first->rows[i].line] = fill("//! vertex[{0}]", {rows[i]});
  std::string& top = lines[first->rows[0].line];
  append(top, " sizes=\"{0}\"", {sizes.contains(',') ? sizes.c_str() : "fit"});
  if (indices != arrays.end()) {
    for (const Row& row : indices->rows) lines[row.line] = fill("//! indices[{0}]", {joined(row.numbers)});
  } else if (const std::string_view primitive = primitive_for(text, *first);
             !primitive.empty() && !text.contains("primitive[")) {
    append(top, "\r//! primitive[{0}]", {primitive});
  }
  return lines;
}

}  // namespace

std::optional<std::string> from_vertex_arrays(std::string_view text, Diagnostics& diagnostics) {
  if (!text.contains("gl_Position") || text.contains("! vertex[")) return std::nullopt;
  glsl::Spellings spellings;
  const std::vector<Token> tokens = glsl::lex(text, spellings);
  const bool has_strings = std::ranges::contains(tokens, Token::Kind::quoted, &Token::kind);
  std::vector<Array> arrays;
  for (size_t at = 0; at < tokens.size() && arrays.size() < kMostArrays; ++at) {
    if (!tokens[at].opens_line || !tokens[at].is_word()) continue;
    if (std::optional<Array> array = read_array(tokens, at)) arrays.push_back(std::move(*array));
  }
  // One that the shader itself reads is its own.
  std::erase_if(arrays, [&](const Array& array) {
    return !array.is_foreign && !has_strings && std::ranges::count(tokens, array.name, &Token::text) > 1;
  });
  for (const Array& array : arrays) refuse_misshapen(array, diagnostics);
  std::erase_if(arrays, [](const Array& array) { return !array.holds_vertices() && !array.holds_indices(); });
  Map<int, std::string> lines = annotations_for(text, arrays);
  if (lines.values().empty()) return std::nullopt;

  std::string result;
  size_t copied = 0;
  for (const Array& array : arrays) {
    diagnostics.note(array.line, "vertex-array", {array.name});
    result += text.substr(copied, array.begin - copied);
    const int breaks = count_line_breaks(text.substr(array.begin, array.end - array.begin));
    for (int i = 0; i <= breaks; ++i) append(result, i < breaks ? "{0}\n" : "{0}\r", {lines[array.line + i]});
    copied = array.end;
  }
  return result.append(text.substr(copied));
}

}  // namespace fogbow
