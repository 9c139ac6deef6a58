// The text of every file in shaders/lessons.
#pragma once

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <sstream>
#include <string>
#include <vector>

inline std::vector<std::string> built_in_lessons() {
  std::vector<std::string> sources;
  for (const auto& file : std::filesystem::directory_iterator(FOGBOW_ROOT "/shaders/lessons"))
    sources.push_back((std::ostringstream() << std::ifstream(file.path()).rdbuf()).str());
  std::ranges::sort(sources);
  return sources;
}
