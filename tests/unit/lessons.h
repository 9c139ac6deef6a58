// The text of every file in shaders/lessons, with its includes pasted in.
#pragma once

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <string>
#include <vector>

inline std::string read_shader(const std::filesystem::path& path) {
  std::ifstream file(path);
  std::string text;
  for (std::string line; std::getline(file, line);) {
    const size_t name = line.find('"') + 1;
    text += line.starts_with("#include")
                ? read_shader(path.parent_path() / line.substr(name, line.rfind('"') - name))
                : line + '\n';
  }
  return text;
}

inline std::vector<std::string> built_in_lessons() {
  std::vector<std::string> sources;
  for (const auto& file : std::filesystem::directory_iterator(FOGBOW_ROOT "/shaders/lessons"))
    sources.push_back(read_shader(file.path()));
  std::ranges::sort(sources);
  return sources;
}
