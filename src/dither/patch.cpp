#include "dither/patch.h"

#include <algorithm>
#include <cstdlib>
#include <iterator>

namespace fogbow {
namespace {

bool looks_the_same(Pixel a, Pixel b) {
  return std::max({std::abs(a.r - b.r), std::abs(a.g - b.g), std::abs(a.b - b.b)}) <= Screen::kTolerance;
}

}  // namespace

void Patch::clear() {
  pixels_.clear();
  painted_ = 0;
  by_area_.clear();
  by_color_.fill(kUnpainted);
  // Like pictures then get like samples, and so like palettes, which keeps the grain from flickering.
  random_ = {};
}

void Patch::append(Pixel pixel) {
  pixels_.push_back(pixel);
  if (!is_painted(pixel)) return;
  by_color_[(pixel.r / 16) * 256 + (pixel.g / 16) * 16 + pixel.b / 16] = pixel;

  // Reservoir sampling: every painted pixel so far is equally likely to be held.
  if (++painted_ <= kSamples)
    by_area_.push_back(pixel);
  else if (const size_t slot = random_() % painted_; slot < kSamples)
    by_area_[slot] = pixel;
}

std::vector<Pixel> Patch::samples() const {
  std::vector<Pixel> colors;
  std::ranges::copy_if(by_color_, std::back_inserter(colors), is_painted);
  std::vector<Pixel> samples = by_area_;
  std::ranges::sample(colors, std::back_inserter(samples), kSamples, std::minstd_rand());
  return samples;
}

void Screen::show(std::span<const Pixel> pixels) {
  for (Pixel pixel : pixels) {
    if (forward_.pixels().size() == shown_.size()) {
      forward_.clear();
      backward_.clear();
    }
    pixel.a = 255;
    Pixel& shown = shown_[forward_.pixels().size()];
    const bool kept = is_painted(shown) && looks_the_same(shown, pixel);
    forward_.append(kept ? kUnpainted : pixel);
    backward_.append(kept ? kUnpainted : shown);
    if (!kept) shown = pixel;
  }
}

}  // namespace fogbow
