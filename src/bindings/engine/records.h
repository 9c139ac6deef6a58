// The engine's data as plain JavaScript objects. web/engine/records.ts declares their types.
#pragma once

#include <emscripten/val.h>

#include <glm/vec4.hpp>
#include <span>

#include "figure/figure.h"

namespace fogbow {

// What changes with every value.
emscripten::val state_record(const Figure& figure);

// `samples` holds a row of equal length for each aid.
emscripten::val readings_record(const Figure& figure, std::span<const glm::vec4> samples);

// A typed array with its own copy of `items`.
template <typename Item>
emscripten::val typed_array(std::span<const Item> items) {
  return emscripten::val(emscripten::typed_memory_view(items.size(), items.data()))
      .call<emscripten::val>("slice");
}

}  // namespace fogbow
