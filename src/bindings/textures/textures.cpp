// Textures as web/textures/make.ts sees them. Each call returns {size, halves, bytes}, or a Phrase.
#include <emscripten/bind.h>

#include <algorithm>
#include <bit>

#include "bindings/record.h"
#include "bindings/typed_array.h"
#include "textures/built_in.h"
#include "textures/cube.h"
#include "textures/radiance.h"

namespace fogbow {
namespace {

using emscripten::val;

constexpr int kLongestSide = 4096;
constexpr int kSkySide = 512;

val image_record(const Image& image) {
  return Record()
      .with("size", numbers({image.size.x, image.size.y, image.size.z}))
      .flag("halves", image.halves)
      .with("bytes", typed_array<uint8_t>(image.bytes));
}

// A face spans a quarter of the panorama.
val cube_from(const Image& panorama) {
  const int side = static_cast<int>(std::bit_ceil(std::clamp(panorama.size.x / 4U, 16U, 1024U)));
  return image_record(
      make_cube(side, panorama.halves, [&](glm::vec3 to) { return panorama_color(panorama, to); }));
}

val radiance(const std::string& file, bool cube) {
  const auto image = read_radiance(file, kLongestSide);
  return !image ? val(std::string(image.error())) : cube ? cube_from(*image) : image_record(*image);
}

val panorama(const std::string& rgba, int width, int height) {
  Image image({width, height, 1}, false);
  std::ranges::copy(rgba.substr(0, image.bytes.size()), image.bytes.begin());
  return cube_from(image);
}

val built_in(const std::string& kind, const std::string& name) {
  return image_record(kind == "cube"     ? make_cube(kSkySide, false, sky_color)
                      : kind == "volume" ? noise_volume()
                                         : built_in_texture(name));
}

}  // namespace

EMSCRIPTEN_BINDINGS(textures) {
  emscripten::function("builtIn", &built_in);
  emscripten::function("radiance", &radiance);
  emscripten::function("panorama", &panorama);
}

}  // namespace fogbow
