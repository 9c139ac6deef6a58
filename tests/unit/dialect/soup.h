// Inputs for fuzzing: seeded mixtures of the pieces that the adapter and the probe react to.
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

// Texts that would overflow a stack, or take minutes, if anything recursed or was quadratic.
inline std::vector<std::string> repetitions(const std::string& opening) {
  std::vector<std::string> texts;
  for (const char* piece : {"{", "(", "if(a)", "float a=a,", "a=b;", "\n#if A\nfloat a;a++;", "smoothstep(",
                            "for(int a;;)", "uniform float a=1.;"}) {
    std::string text = opening;
    while (text.size() < 40'000) text += piece;
    texts.push_back(text + ";}");
  }
  return texts;
}

}  // namespace fogbow
