// Textures as web/textures/make.ts sees them. Each call returns {size, halves, bytes}, or a Phrase.
#include <emscripten/bind.h>

#include <algorithm>

#include "bindings/record.h"
#include "bindings/typed_array.h"
#include "textures/built_in.h"
#include "textures/cube.h"
#include "textures/radiance.h"

namespace fogbow {
namespace {

using emscripten::val;

constexpr int kLongestSide = 4096;

val image_record(const Image& image) {
  return Record()
      .with("size", numbers({image.size.x, image.size.y, image.size.z}))
      .flag("halves", image.halves)
      .with("bytes", typed_array<uint8_t>(image.bytes));
}

val radiance(const std::string& file, bool cube, bool top_first) {
  auto image = read_radiance(file, kLongestSide);
  if (!image) return val(std::string(image.error()));
  if (cube) return image_record(cube_from(*image));
  if (top_first) image->flip_rows();
  return image_record(*image);
}

val panorama(const std::string& rgba, int width, int height) {
  Image image({width, height, 1}, false);
  std::copy_n(rgba.begin(), std::min(rgba.size(), image.bytes.size()), image.bytes.begin());
  return image_record(cube_from(image));
}

val built_in(const std::string& kind, const std::string& name, bool top_first) {
  if (kind == "cube") return image_record(sky_cube());
  return image_record(kind == "volume" ? noise_volume() : built_in_texture(name, top_first));
}

}  // namespace

EMSCRIPTEN_BINDINGS(textures) {
  emscripten::function("builtIn", &built_in);
  emscripten::function("radiance", &radiance);
  emscripten::function("panorama", &panorama);
}

}  // namespace fogbow
