// The frames of a GIF as JavaScript sees them. Pictures go in and indices come out a few rows at a time, so
// that no call is long.
#include "dither/dither.h"
#include "bindings/typed_array.h"

#include <emscripten/bind.h>

#include <memory>
#include <span>
#include <vector>

#include "dither/patch.h"

namespace fogbow {
namespace {

using emscripten::val;

EMSCRIPTEN_DECLARE_VAL_TYPE(Bytes);

std::vector<uint8_t> copy_in(const Bytes& bytes) {
  return emscripten::convertJSArrayToNumberVector<uint8_t>(bytes);
}

template <class Item>
Bytes copy_out(const std::vector<Item>& items) {
  const auto* bytes = reinterpret_cast<const uint8_t*>(items.data());
  return Bytes(typed_array(std::span(bytes, items.size() * sizeof(Item))));
}

class Frames {
 public:
  Frames(size_t width, size_t height) : width_(width), screen_(width * height) {}

  void show(const Bytes& rgba) {
    const std::vector<uint8_t> bytes = copy_in(rgba);
    screen_.show({reinterpret_cast<const Pixel*>(bytes.data()), bytes.size() / sizeof(Pixel)});
  }

  Bytes samples(bool backward) const { return copy_out(patch(backward).samples()); }

  void set_palette(const Bytes& rgb) { dither_ = std::make_unique<Dither>(copy_in(rgb)); }

  Bytes indices(bool backward, size_t top, size_t rows) {
    return copy_out(
        dither_->indices(patch(backward).pixels().subspan(top * width_, rows * width_), width_, top));
  }

 private:
  const Patch& patch(bool backward) const { return backward ? screen_.backward() : screen_.forward(); }

  size_t width_;
  Screen screen_;
  std::unique_ptr<Dither> dither_;
};

}  // namespace

EMSCRIPTEN_BINDINGS(dither) {
  using namespace emscripten;
  register_type<Bytes>("Uint8Array");
  class_<Frames>("Frames")
      .constructor<size_t, size_t>()
      .function("show", &Frames::show)
      .function("samples", &Frames::samples)
      .function("setPalette", &Frames::set_palette)
      .function("indices", &Frames::indices);
}

}  // namespace fogbow
