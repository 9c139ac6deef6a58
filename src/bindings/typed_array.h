// Hands numbers to the page.
#pragma once

#include <emscripten/val.h>

#include <span>

namespace fogbow {

// A typed array with its own copy of `items`, since a view would not survive the memory's growth.
template <typename Item>
emscripten::val typed_array(std::span<const Item> items) {
  return emscripten::val(emscripten::typed_memory_view(items.size(), items.data()))
      .call<emscripten::val>("slice");
}

}  // namespace fogbow
