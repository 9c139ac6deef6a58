#include "probe/pieces.h"

#include <algorithm>

#include "glsl/edits.h"

namespace fogbow {
namespace {

Piece part(const Piece& value, std::string_view suffix, const glsl::Type& type) {
  return {fill("{0}{1}", {value.code, suffix}), value.name + glsl::without_prefixes(suffix), type,
          value.indices};
}

std::string subscript(int index) { return fill("[{0}]", {std::to_string(index)}); }

void add_pieces(const Piece& value, std::vector<Piece>& pieces) {
  const glsl::Type& type = value.type;
  if (type.length < 0 || type.length > kLongestArray || std::ssize(pieces) >= kMostPieces) return;
  if (type.structure && type.is_array()) {
    for (int i = 0; i < type.length; ++i) add_pieces(part(value, subscript(i), type.element()), pieces);
  } else if (type.structure) {
    for (const glsl::Symbol* member : type.structure->members)
      add_pieces(part(value, fill(".{0}", {member->name}), member->type), pieces);
  } else if (column_type(type).is_basic()) {
    pieces.push_back(value);
  }
}

}  // namespace

Piece whole(const glsl::Symbol& variable) {
  return {std::string(variable.name), glsl::without_prefixes(variable.name), variable.type, {}};
}

std::vector<Piece> pieces_of(const Piece& value) {
  std::vector<Piece> pieces;
  if (std::ssize(value.indices) <= kMostIndices) add_pieces(value, pieces);
  return pieces;
}

std::vector<std::string> bare_columns_of(const Piece& piece) {
  const glsl::Type& type = piece.type;
  std::vector<std::string> columns;
  for (int element = 0; element < std::max(type.length, 1); ++element) {
    const std::string code = piece.code + (type.is_array() ? subscript(element) : "");
    for (int column = 0; column < type.columns; ++column)
      columns.push_back(code + (type.columns > 1 ? subscript(column) : ""));
  }
  return columns;
}

std::vector<std::string> columns_of(const Piece& piece) {
  constexpr std::string_view kPadding[] = {", 0, 0, 0", ", 0, 0", ", 0", ""};
  const std::string vector = glsl::Type{piece.type.base, 4}.name();
  std::vector<std::string> columns = bare_columns_of(piece);
  for (std::string& column : columns)
    column = fill("{0}({1}{2})", {vector, column, kPadding[piece.type.rows - 1]});
  return columns;
}

}  // namespace fogbow
