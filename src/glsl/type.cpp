#include "glsl/type.h"

#include "glsl/tree.h"

namespace fogbow::glsl {
namespace {

struct Spelling {
  Base base;
  const char *scalar, *vector;
};

constexpr Spelling kSpellings[] = {{Base::real, "float", "vec"},
                                   {Base::integer, "int", "ivec"},
                                   {Base::boolean, "bool", "bvec"},
                                   {Base::natural, "uint", "uvec"},
                                   {Base::real, "double", "dvec"}};

// Those of ES 3.00, and then those of other versions.
constexpr const char* kSamplers[] = {
    "sampler2D",    "sampler3D",       "samplerCube",     "sampler2DArray",    "isampler2D",
    "isampler3D",   "isamplerCube",    "isampler2DArray", "usampler2D",        "usampler3D",
    "usamplerCube", "usampler2DArray", "sampler2DShadow", "samplerCubeShadow", "sampler2DArrayShadow",
    "sampler1D",    "sampler2DRect",   "sampler2DMS",     "samplerExternalOES"};

}  // namespace

bool Type::operator==(const Type& other) const {
  const bool lengths_fit =
      length == other.length ||
      (is_array() && other.is_array() && (length == kUnknownLength || other.length == kUnknownLength));
  return base == other.base && rows == other.rows && columns == other.columns && lengths_fit &&
         sampler == other.sampler && structure == other.structure;
}

Type Type::element() const {
  Type type = *this;
  if (is_array()) {
    type.length = 0;
  } else if (columns > 1) {
    type.columns = 1;
  } else {
    type.rows = 1;
  }
  return type;
}

std::string Type::name() const {
  if (is_array()) return fill(length > 0 ? "{0}[{1}]" : "{0}[]", {element().name(), length});
  if (sampler) return sampler;
  if (structure) return std::string(structure->name);

  if (columns > 1) return fill(rows == columns ? "mat{0}" : "mat{0}x{1}", {columns, rows});
  for (const Spelling& spelling : kSpellings) {
    if (spelling.base == base)
      return fill(rows == 1 ? "{0}" : "{1}{2}", {spelling.scalar, spelling.vector, rows});
  }
  return "void";
}

Type type_named(std::string_view word) {
  if (word.size() < 3) return {};
  if (word == "void") return kVoid;
  const int size = word.back() - '0';
  std::string_view stem = size >= 2 && size <= 4 ? word.substr(0, word.size() - 1) : "";
  for (const Spelling& spelling : kSpellings) {
    if (word == spelling.scalar) return {spelling.base};
    if (stem == spelling.vector) return {spelling.base, size};
  }
  if (stem.starts_with("dmat")) stem.remove_prefix(1);
  if (stem == "mat") return mat(size);
  if (stem == "mat2x" || stem == "mat3x" || stem == "mat4x") return {Base::real, size, stem[3] - '0'};
  if (!word.contains("sampler")) return {};
  for (const char* sampler : kSamplers) {
    if (word == sampler) return {.base = Base::sampler, .sampler = sampler};
  }
  return {};
}

}  // namespace fogbow::glsl
