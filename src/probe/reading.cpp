#include "probe/reading.h"

#include <bit>

namespace fogbow {
namespace {

bool has_bit(Bits flags, int bit) { return flags[bit / 32] >> bit % 32 & 1; }

}  // namespace

double decode(uint32_t word, Scalar scalar) {
  if (scalar == Scalar::real) return std::bit_cast<float>(word);
  return scalar == Scalar::integer ? static_cast<double>(std::bit_cast<int32_t>(word)) : word;
}

int flag_slot_of(const Instrumented& instrumented, int watch) {
  return instrumented.first_flag_slot + watch / kWatchesPerFlagSlot;
}

bool is_reached(Bits flags, int watch) {
  return has_bit(flags, kFirstWatchBit + watch % kWatchesPerFlagSlot);
}

Reading read_pixel(const Instrumented& instrumented, Bits words) {
  Reading reading;
  if (std::ssize(words) != 4 * instrumented.slots) return reading;
  const auto slot = [words](int index) { return words.subspan(4 * index, 4); };
  reading.drawn = has_bit(slot(instrumented.first_flag_slot), kDrawnBit);
  reading.discarded = has_bit(slot(instrumented.first_flag_slot), kDiscardedBit);
  for (const uint32_t word : slot(0)) reading.color.push_back(decode(word, Scalar::real));
  for (int index = 0; index < std::ssize(instrumented.watches); ++index) {
    const Watch& watch = instrumented.watches[index];
    std::vector<double>& values = reading.values.emplace_back();
    if (!is_reached(slot(flag_slot_of(instrumented, index)), index)) continue;
    for (int i = 0; i < watch.slots(); ++i) {
      for (const uint32_t word : slot(watch.slot + i).first(watch.shape.rows))
        values.push_back(decode(word, watch.shape.scalar));
    }
  }
  return reading;
}

}  // namespace fogbow
