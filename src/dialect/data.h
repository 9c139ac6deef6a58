// Reads JSON, and as much more of YAML as Cocos's effects use: indented maps and lists, bare words and
// comments.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace fogbow {

// A scalar, a list, or a map.
struct Data {
  std::string key;  // within a map
  std::string text;
  std::vector<Data> items;

  // An empty one if there is no such key.
  const Data& operator[](const char* name) const;
  // The first with that key at any depth, likewise.
  const Data& find(const char* name) const;
  bool empty() const { return text.empty() && items.empty(); }
};

// Nothing if a bracket or a quote is left open, or the text nests too deep.
std::optional<Data> read_data(std::string_view text);

}  // namespace fogbow
