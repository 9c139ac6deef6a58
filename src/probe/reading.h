// Turns the words that an instrumented shader wrote into numbers.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "probe/instrument.h"

namespace fogbow {

// Four for each slot and pixel: slot by slot, then row by row from the bottom.
using Bits = std::span<const uint32_t>;

// Exact: a double holds every float, int and uint.
double decode(uint32_t word, Scalar scalar);

// The slot that tells whether a watch was reached, and what one pixel's words of that slot say.
int flag_slot_of(const Instrumented& instrumented, int watch);
bool is_reached(Bits flags, int watch);

// What one pixel's shader did.
struct Reading {
  bool drawn = false;
  bool discarded = false;
  std::vector<double> color;
  // For each watch, its components, column by column and element by element; none if it was not reached.
  std::vector<std::vector<double>> values;
};

// `words` holds all the slots of one pixel.
Reading read_pixel(const Instrumented& instrumented, Bits words);

}  // namespace fogbow
