// The engine's data as plain JavaScript objects. web/engine/records.ts declares their types.
#pragma once

#include <emscripten/val.h>

#include <glm/vec4.hpp>
#include <span>

#include "bindings/typed_array.h"
#include "figure/figure.h"

namespace fogbow {

// What changes with every value.
emscripten::val state_record(const Figure& figure);

// `samples` holds a row of equal length for each aid.
emscripten::val readings_record(const Figure& figure, std::span<const glm::vec4> samples);

}  // namespace fogbow
