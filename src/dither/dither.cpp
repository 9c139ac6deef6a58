#include "dither/dither.h"

#include <algorithm>
#include <bit>
#include <climits>
#include <cmath>
#include <glm/geometric.hpp>
#include <glm/vec3.hpp>

namespace fogbow {
namespace {

constexpr uint8_t kBayer[4][4] = {{0, 8, 2, 10}, {12, 4, 14, 6}, {3, 11, 1, 9}, {15, 7, 13, 5}};
constexpr int kCacheBits = 16;
// What visible grain costs, beside the same error in the mean colour.
constexpr float kGrainCost = 0.06F;

// Floats from 0 up sort as their bits do. With an index in the last byte, a plain minimum or maximum, which
// vectorises, also says where it was found.
int tagged(float score, size_t index) {
  return (std::bit_cast<int>(score) & ~0xff) | static_cast<int>(index);
}

// Fibonacci hashing.
size_t cache_slot(Pixel color) { return (std::bit_cast<uint32_t>(color) * 0x9e3779b1U) >> (32 - kCacheBits); }

}  // namespace

Dither::Dither(std::span<const uint8_t> palette) : cache_(1U << kCacheBits) {
  for (size_t i = 0; i + 2 < palette.size(); i += 3) {
    red_.push_back(palette[i]);
    green_.push_back(palette[i + 1]);
    blue_.push_back(palette[i + 2]);
  }
}

Dither::Mixture Dither::mix(Pixel color) const {
  const auto entry = [this](size_t i) { return glm::vec3(red_[i], green_[i], blue_[i]); };
  const glm::vec3 wanted = color;

  int least_error = INT_MAX;
  for (size_t i = 0; i < red_.size(); ++i) {
    const glm::vec3 error = wanted - entry(i);
    least_error = std::min(least_error, tagged(glm::dot(error, error), i));
  }
  const uint8_t near = least_error & 0xff;
  const glm::vec3 start = entry(near), error = wanted - start;

  // A share t of another colour takes t * along off the squared error, and adds (1 - t) * along of variance.
  const auto share = [&](glm::vec3 step) { return glm::dot(step, error) / (glm::dot(step, step) + 1e-6F); };
  int most_gain = 0;
  for (size_t i = 0; i < red_.size(); ++i) {
    const glm::vec3 step = entry(i) - start;
    const float along = std::max(glm::dot(step, error), 0.0F), t = share(step);
    most_gain = std::max(most_gain, tagged(along * (t - kGrainCost * (1 - t)), i));
  }
  const uint8_t far = most_gain > 0xff ? most_gain & 0xff : near;
  return {color, near, far, static_cast<uint8_t>(std::lround(16 * share(entry(far) - start)))};
}

std::vector<uint8_t> Dither::indices(std::span<const Pixel> rows, size_t width, size_t top) {
  std::vector<uint8_t> indices(rows.size(), kTransparent);
  for (size_t y = 0; y < rows.size() / width; ++y) {
    for (size_t x = 0; x < width; ++x) {
      const Pixel color = rows[y * width + x];
      if (!is_painted(color)) continue;
      Mixture& mixture = cache_[cache_slot(color)];
      if (mixture.color != color) mixture = mix(color);
      const bool takes_far = kBayer[(top + y) % 4][x % 4] < mixture.sixteenths;
      indices[y * width + x] = 1 + (takes_far ? mixture.far : mixture.near);
    }
  }
  return indices;
}

}  // namespace fogbow
