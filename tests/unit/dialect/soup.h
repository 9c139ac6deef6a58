// Inputs for fuzzing: seeded mixtures of the pieces that the dialects and the front end react to.
#pragma once

#include <random>
#include <string>
#include <vector>

namespace fogbow {

// clang-format off
inline constexpr const char* kPieces[] = {
    "(", ")", "{", "}", "[", "]", ";", ";", ",", "=", ".", "-", "++", "+=", ":", "&", "\"", "\\", "\n", "\n", "\r\n",
    "0", "1.0", "1f", "2.5lf", "1e38", "1e-44", "a", "b", "a", "S", "M", "float", "vec3", "mat2", "int", "bool", "double",
    "sampler2D", "uniform", "const", "in", "out", "varying", "flat", "struct", "struct S { float a; vec3 b[2]; }",
    "layout", "layout(location = 0)", "uniform B {", "if", "else", "for", "do", "while", "case", "return", "discard",
    "void main() {", "void mainImage(out vec4 a, vec2 b) {", "vec4 transition(vec2 a) {", "float a =", "S b", "a = b;",
    "for (int a = 0; a < 2; a++)", "uniform float a", "uniform vec3 color", "texture", "texture2D", "sample", "round",
    "smoothstep(", "iTime", "iDate", "progress", "gl_FragColor", "gl_FragData[0]", "\n#ifdef VERTEX\n", "\n#if",
    "\n#ifndef", "\n#else\n", "\n#elif", "\n#endif\n", "\n#define", "\n#define M", "\n#define M(a)", "\n#version", "\n#line",
    "\n#", "__VERSION__ >= 300", "// =", "// = vec3(1)\n", "/* = 2 */", "//! slider[0, 1, 2]\n", "\u00A0", "\u200B"};
// clang-format on

inline std::string soup(std::mt19937& random) {
  std::string text;
  for (unsigned count = random() % 60; count > 0; --count) {
    text += kPieces[random() % std::size(kPieces)];
    text += random() % 500 == 0 ? static_cast<char>(random()) : ' ';
  }
  return text;
}

// Valid, and with something for each of the dialects' passes.
inline constexpr const char* kEveryDialect = R"(#version 330
#define K 2 //! slider[1, 2, 3]
#define M( a ) a * K
struct S { float a ; vec3 b [ 2 ] ; } ;
layout ( std140 ) uniform B { vec2 sample ; } b ;
uniform sampler1D t ; uniform float u = 1 , v ; // = 2
const int n = 2 ; //! slider[1, 2, 4]
varying vec2 surfacePosition ; float g [ ] = { u , iDate . w } , h [ n ] ;
double cross ( vec2 a , inout float c ) { float c = 1f ; return mix ( a . x , c . x , 2 ) ; }
void mainImage ( out vec4 o , vec2 p ) { const float k = M( v ) ; S s ;
  for ( int i = 0 ; i < p . length ( ) ; i ++ ) switch ( i ) { case 1 : o += texture1D ( t , k ) ; }
  o = s . a > 0 ? texture ( iChannel0 , s . b [ 1 ] ) : vec4 ( b . sample , cross ( p , h [ 0 ] ) , 1 ) ; }
)";

// `text` with a few of its words dropped, or replaced by others or by pieces.
inline std::string mutated(std::string text, std::mt19937& random) {
  const auto word = [&] {
    const size_t start = text.rfind(' ', random() % text.size()) + 1;
    return std::pair(start, text.find_first_of(" \n", start) - start);
  };
  for (unsigned count = 1 + random() % 2; count > 0; --count) {
    const auto [at, length] = word();
    const auto [other, other_length] = word();
    const unsigned choice = random() % 3;
    text.replace(at, length,
                 choice == 0   ? ""
                 : choice == 1 ? text.substr(other, other_length)
                               : kPieces[random() % std::size(kPieces)]);
  }
  return text;
}

// Texts that would overflow a stack, or take minutes, if anything recursed or was quadratic.
inline std::vector<std::string> repetitions(const std::string& opening) {
  std::vector<std::string> texts;
  for (const char* piece :
       {"{", "(", "if(a)", "float a=a,", "a=b;", "\n#if A\nfloat a;a++;", "smoothstep(", "for(int a;;)",
        "uniform float a=1.;", "a+", "-", "a[", "a?a:", "struct{", "\"a\"+"}) {
    std::string text = opening;
    while (text.size() < 40'000) text += piece;
    texts.push_back(text + ";}");
  }
  return texts;
}

}  // namespace fogbow
