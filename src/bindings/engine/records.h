// Puts the engine's data in the outbox, as plain objects. web/engine/records.ts declares their types.
#pragma once

#include <glm/vec4.hpp>
#include <span>

#include "figure/figure.h"

namespace fogbow {

// What changes with every value.
void put_state(const Figure& figure);

// `samples` are as Stage::read_aids has them.
void put_readings(const Figure& figure, std::span<const glm::vec4> samples);

}  // namespace fogbow
