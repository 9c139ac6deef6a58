#include "textures/radiance.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <glm/ext/vector_uint4_sized.hpp>
#include <span>

namespace fogbow {
namespace {

constexpr int kLongestSide = 32767;  // that run lengths can encode

bool skip(std::string_view& text, std::string_view expected) {
  const bool found = text.starts_with(expected);
  if (found) text.remove_prefix(expected.size());
  return found;
}

bool take_side(std::string_view& text, int& side) {
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), side);
  text.remove_prefix(end - text.data());
  return error == std::errc() && side > 0 && side <= kLongestSide;
}

// A row is plain RGBE, or after a mark, each channel on its own in runs.
bool take_row(std::string_view& data, std::span<glm::u8vec4> row) {
  const char mark[] = {2, 2, static_cast<char>(row.size() >> 8), static_cast<char>(row.size())};
  if (row.size() < 8 || !skip(data, {mark, 4})) {
    if (data.size() < 4 * row.size()) return false;
    for (size_t i = 0; i < 4 * row.size(); ++i) row[i / 4][static_cast<int>(i % 4)] = data[i];
    data.remove_prefix(4 * row.size());
    return true;
  }
  for (int channel = 0; channel < 4; ++channel) {
    for (size_t x = 0; x < row.size();) {
      if (data.empty()) return false;
      const auto code = static_cast<uint8_t>(data[0]);
      const bool repeats = code > 128;
      const size_t count = repeats ? code - 128 : code, length = 1 + (repeats ? 1 : count);
      if (count == 0 || x + count > row.size() || data.size() < length) return false;
      for (size_t i = 0; i < count; ++i) row[x++][channel] = data[repeats ? 1 : 1 + i];
      data.remove_prefix(length);
    }
  }
  return true;
}

// What the mantissas are multiplied by, for each exponent. 0 stands for black.
std::array<float, 256> scales() {
  std::array<float, 256> all{};
  for (int exponent = 1; exponent < 256; ++exponent) all[exponent] = std::ldexp(1.0F, exponent - 136);
  return all;
}

}  // namespace

std::expected<Image, const char*> read_radiance(std::string_view file, int longest_side) {
  const size_t header = file.find("\n\n");
  if (!file.starts_with("#?") || header == file.npos) return std::unexpected("hdr-damaged");
  if (file.substr(0, header).contains("_xyze")) return std::unexpected("hdr-unsupported");
  file.remove_prefix(header + 2);
  const bool upwards = skip(file, "+Y ");
  int width = 0, height = 0;
  if (!(upwards || skip(file, "-Y ")) || !take_side(file, height) || !skip(file, " +X ") ||
      !take_side(file, width) || !skip(file, "\n"))
    return std::unexpected("hdr-unsupported");

  const int factor = (std::max(width, height) + longest_side - 1) / longest_side;
  Image image({(width + factor - 1) / factor, (height + factor - 1) / factor, 1}, true);
  const std::array<float, 256> scale = scales();
  std::vector<glm::u8vec4> row(width);
  std::vector<glm::vec4> sums(image.size.x, glm::vec4(0));
  for (int y = 0; y < height; ++y) {
    if (!take_row(file, row)) return std::unexpected("hdr-damaged");
    for (int x = 0; x < width; ++x) sums[x / factor] += glm::vec4(glm::vec3(row[x]) * scale[row[x].a], 1);
    if ((y + 1) % factor != 0 && y + 1 != height) continue;
    const int v = upwards ? y / factor : image.size.y - 1 - y / factor;
    for (size_t u = 0; glm::vec4& sum : sums) {
      image.set(v * sums.size() + u++, sum / sum.a);
      sum = {};
    }
  }
  return image;
}

}  // namespace fogbow
