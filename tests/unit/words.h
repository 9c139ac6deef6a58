// A diagnostic as an English reader sees it.
#pragma once

#include <fstream>
#include <map>
#include <string>

#include "base/diagnostics.h"

// Biome keeps the catalogue at one `"key": "sentence"` a line.
inline std::map<std::string, std::string> read_catalogue() {
  std::map<std::string, std::string> sentences;
  std::ifstream file(FOGBOW_ROOT "/web/words/en.json");
  for (std::string line; std::getline(file, line);) {
    const size_t start = line.find('"') + 1, middle = line.find("\": \"");
    if (middle == line.npos) continue;
    std::string& sentence = sentences[line.substr(start, middle - start)];
    for (size_t i = middle + 4; i < line.rfind('"'); ++i) sentence += line[line[i] == '\\' ? ++i : i];
  }
  return sentences;
}

// Empty if the catalogue has no such phrase.
inline std::string english(const fogbow::Diagnostic& diagnostic) {
  static auto sentences = read_catalogue();
  std::string text = sentences[diagnostic.phrase];
  for (size_t i = 0; i < diagnostic.arguments.size(); ++i) {
    const std::string hole = "{" + std::to_string(i) + "}";
    for (size_t at = 0; (at = text.find(hole, at)) != text.npos; at += diagnostic.arguments[i].size())
      text.replace(at, hole.size(), diagnostic.arguments[i]);
  }
  return text;
}
