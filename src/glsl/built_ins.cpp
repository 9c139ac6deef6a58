#include "glsl/built_ins.h"

#include <algorithm>

#include "base/text.h"
#include "base/word_set.h"

namespace fogbow::glsl {
namespace {

// A signature is a letter for the result, and one for each parameter. Capitals have one to four components,
// the same number throughout, and small letters have one.
//
//   F f  float         I i  int          U u  uint          B b  bool          2 3 4  vec2 to vec4
//   N n  float, int or uint, the same throughout            V    any vector, the same throughout
//   M    the matrix among the arguments                     W    its transpose          L  any bvec
//   X    any vec       Y    the matrix with a column like the first argument and a row like the second
//   S    the sampler among the arguments, and for it:       C    a texel       P  a coordinate
//   Q    a projective coordinate         T    a texel's place    Z  its size   O  an offset   G  a gradient
struct Functions {
  WordSet names;
  const char* signatures;
};

constexpr Functions kFunctions[] = {
    {"radians degrees sin cos tan asin acos sinh cosh tanh asinh acosh atanh exp log exp2 log2 sqrt "
     "inversesqrt floor trunc round roundEven ceil fract normalize dFdx dFdy fwidth",
     "FF"},
    {"atan", "FF FFF"},
    {"pow reflect modf", "FFF"},
    {"abs sign", "FF II"},
    {"mod", "FFF FFf"},
    {"min max", "NNN NNn"},
    {"clamp", "NNNN NNnn"},
    {"mix", "FFFF FFFf FFFB"},
    {"step", "FFF FfF"},
    {"smoothstep", "FFFF FffF"},
    {"length", "fF"},
    {"distance dot", "fFF"},
    {"cross", "333"},
    {"faceforward", "FFFF"},
    {"refract", "FFFf"},
    {"texture", "CSP CSPf"},
    {"textureLod", "CSPf"},
    {"texelFetch", "CSTi"},
    {"textureSize", "ZSi ZS"},
    {"textureGrad", "CSPGG"},
    {"textureProj", "CSQ CSQf"},
    {"textureProjLod", "CSQf"},
    {"textureProjGrad", "CSQGG"},
    {"textureOffset", "CSPO CSPOf"},
    {"textureLodOffset", "CSPfO"},
    {"texelFetchOffset", "CSTiO"},
    {"textureGradOffset", "CSPGGO"},
    {"textureProjOffset", "CSQO CSQOf"},
    {"textureProjLodOffset", "CSQfO"},
    {"textureProjGradOffset", "CSQGGO"},
    {"isnan isinf", "BF"},
    {"floatBitsToInt", "IF"},
    {"floatBitsToUint", "UF"},
    {"intBitsToFloat", "FI"},
    {"uintBitsToFloat", "FU"},
    {"packSnorm2x16 packUnorm2x16 packHalf2x16", "u2"},
    {"unpackSnorm2x16 unpackUnorm2x16 unpackHalf2x16", "2u"},
    {"matrixCompMult", "MMM"},
    {"outerProduct", "YXX"},
    {"transpose", "WM"},
    {"determinant", "fM"},
    {"inverse", "MM"},
    {"lessThan lessThanEqual greaterThan greaterThanEqual equal notEqual", "BVV"},
    {"any all", "bL"},
    {"not", "LL"},
};

struct OldNames {
  WordSet names;
  const char* modern;
};

constexpr OldNames kOldNames[] = {
    {"texture1D texture2D texture3D textureCube texture2DArray texture2DRect", "texture"},
    {"texture1DLod texture2DLod texture2DLodEXT texture3DLod textureCubeLod textureCubeLodEXT", "textureLod"},
    {"texture2DProj texture3DProj", "textureProj"},
    {"texture2DProjLod texture2DProjLodEXT", "textureProjLod"},
    {"texture2DGrad texture2DGradEXT texture2DGradARB textureCubeGradEXT", "textureGrad"},
    {"texture2DProjGradEXT", "textureProjGrad"},
    {"dFdxFine dFdxCoarse", "dFdx"},
    {"dFdyFine dFdyCoarse", "dFdy"},
    {"fwidthFine fwidthCoarse", "fwidth"},
};

const char* signatures_of(std::string_view name) {
  name = modern_name(name);
  for (const Functions& functions : kFunctions) {
    if (functions.names.contains(name)) return functions.signatures;
  }
  return nullptr;
}

Type type_for_sampler(char letter, const Type& sampler, const Type& argument) {
  if (!sampler.sampler || sampler.is_array()) return {};
  const std::string_view name = sampler.sampler;
  const int cube = name.contains("Cube"), layers = name.contains("Array"), shadow = name.contains("Shadow");
  const int axes = cube || name.contains("3D") ? 3 : name.contains("1D") ? 1 : 2;
  switch (letter) {
    case 'C':
      return shadow ? kFloat
                    : Type{name[0] == 'i'   ? Base::integer
                           : name[0] == 'u' ? Base::natural
                                            : Base::real,
                           4};
    case 'P': return vec(axes + layers + shadow);
    case 'Q': return vec(argument.rows == 4 ? 4 : axes + shadow + 1);
    case 'T': return {Base::integer, axes + layers};
    case 'Z': return {Base::integer, axes + layers - cube};
    case 'O': return {Base::integer, axes};
    case 'G': return vec(axes);
    default: return sampler;
  }
}

// `generic` gives the capitals their size, and N and V their base.
Type type_for(char letter, const Type& generic, const Type& argument, std::span<const Type> arguments) {
  const Type& first = arguments[0];
  const int size = letter < 'a' ? generic.rows : 1;
  switch (letter | 0x20) {
    case 'f': return {Base::real, size};
    case 'i': return {Base::integer, size};
    case 'u': return {Base::natural, size};
    case 'b': return {Base::boolean, size};
    case 'l': return size > 1 ? Type{Base::boolean, size} : Type();
    case 'n': return generic.base == Base::boolean ? Type() : Type{generic.base, size};
    case 'v': return size > 1 ? generic : Type();
    case 'm': return first.is_matrix() ? first : Type();
    case 'w': return {Base::real, first.columns, first.rows};
    case 'x': return argument.is_vector() ? vec(argument.rows) : Type();
    case 'y': return {Base::real, first.rows, arguments[1].rows};
    default: return letter <= '4' ? vec(letter - '0') : type_for_sampler(letter, first, argument);
  }
}

}  // namespace

bool is_built_in_function(std::string_view name) { return signatures_of(name) != nullptr; }

std::string_view built_in_like(std::string_view typed) {
  for (const Functions& functions : kFunctions) {
    for (const std::string_view name : split(functions.names.text(), ' ')) {
      if (is_slip_for(typed, name)) return name;
    }
  }
  return {};
}

std::string_view modern_name(std::string_view name) {
  for (const OldNames& old : kOldNames) {
    if (old.names.contains(name)) return old.modern;
  }
  return name;
}

std::vector<Signature> built_in_overloads(std::string_view name, std::span<const Type> arguments) {
  std::vector<Signature> overloads;
  const char* signatures = signatures_of(name);
  for (const std::string_view letters : split(signatures ? signatures : "", ' ')) {
    if (letters.size() != arguments.size() + 1) continue;
    // No conversion changes a size, so the widest argument decides it.
    const int size = std::ranges::max(arguments, {}, &Type::rows).rows;
    for (const Base base : {Base::integer, Base::natural, Base::real, Base::boolean}) {
      Signature signature{.result = type_for(letters[0], {base, size}, {}, arguments)};
      for (size_t i = 0; i < arguments.size(); ++i)
        signature.parameters.push_back(type_for(letters[i + 1], {base, size}, arguments[i], arguments));
      overloads.push_back(std::move(signature));
      if (!letters.contains('N') && !letters.contains('V')) break;
    }
  }
  return overloads;
}

}  // namespace fogbow::glsl
