#include "geometry/patterns.h"

#include <glm/common.hpp>
#include <glm/vec3.hpp>

namespace fogbow {
namespace {

constexpr int kSide = kPatternSide;
constexpr int kSwatches = 7;

constexpr unsigned kPalette[kSwatches][2] = {
    {0x1a5a48, 0x62b86c}, {0xc4601e, 0xffd060}, {0xd8c6a8, 0xfffaee}, {0x7cb45c, 0x5c9c86},
    {0x7fa6c4, 0xffffff}, {0x5c9448, 0x5c9448}, {0xc4e0fa, 0x3f7fe0},
};

glm::vec3 rgb(unsigned hex) { return glm::vec3(hex >> 16, (hex >> 8) & 255, hex & 255); }

// From 0 to 255.
glm::vec3 texel(Pattern pattern, int x, int y) {
  const float grain = scatter(y * kSide + x) - 0.5F;
  const auto checker = [x, y](int side) { return (x / side + y / side) % 2 == 0; };
  switch (pattern) {
    case Pattern::lawn: return rgb(checker(64) ? 0x9ccf62 : 0x90c55c) + 14 * grain;
    case Pattern::paving: {
      const int along = (x + (y / 32 % 2) * 32) % kSide;
      const bool joint = along % 64 < 2 || y % 32 < 2;
      return rgb(joint ? 0xbba88a : 0xf6e6c8) + 22 * (scatter(along / 64 + y / 32 * 7) - 0.5F) + 9 * grain;
    }
    case Pattern::stripes: {
      const int band = (x + y) % 64;
      return rgb(band < 38 ? 0xff5a32 : band < 42 || band >= 60 ? 0x7c1d1d : 0xfff0d4);
    }
    case Pattern::palette: {
      const unsigned* ends = kPalette[x * kSwatches / kSide];
      return glm::mix(rgb(ends[0]), rgb(ends[1]), y / (kSide - 1.0F));
    }
  }
  return {};
}

}  // namespace

glm::vec2 swatch_uv(Swatch swatch, float lightness) {
  return {(static_cast<int>(swatch) + 0.5F) / kSwatches, glm::mix(0.02F, 0.98F, lightness)};
}

std::vector<uint8_t> pattern_texels(Pattern pattern) {
  std::vector<uint8_t> bytes(4 * kSide * kSide, 255);
  for (int i = 0; i < kSide * kSide; ++i) {
    const glm::vec3 color = texel(pattern, i % kSide, i / kSide);
    for (int channel = 0; channel < 3; ++channel)
      bytes[4 * i + channel] = static_cast<uint8_t>(glm::clamp(color[channel], 0.0F, 255.0F));
  }
  return bytes;
}

float scatter(unsigned seed) {
  // Two rounds of multiply and xor-shift mix neighbouring seeds well enough for the eye.
  for (int round = 0; round < 2; ++round) {
    seed = (seed + 1) * 0x9e3779b1U;
    seed ^= seed >> 15;
  }
  return (seed >> 8) / 16777216.0F;
}

}  // namespace fogbow
