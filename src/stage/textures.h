// Finds and binds what a sampler reads.
#pragma once

#include "stage/buffers.h"
#include "stage/resources.h"

namespace fogbow {

// A pass's output, an asset, or neither.
struct Source {
  const gl::Target* target = nullptr;
  int output = 0;
  std::shared_ptr<const Asset> asset;
  glm::ivec2 size{};
  int version = 0;
  Filter filter = Filter::nearest;  // the nearest to the sampler's own that it allows
  Wrap wrap = Wrap::clamp;
};

// Passes from `first_unfinished` on give their output before the latest. `part` may be null.
Source source_of(const Figure& figure, const Sampler& sampler, const Buffers& buffers, int first_unfinished,
                 const Part* part);

class TextureUnits {
 public:
  TextureUnits();

  void bind(int unit, SamplerKind kind, const Source& source, Resources& resources);

 private:
  static constexpr int kSettings = 2 * 3 * 3;  // of comparison, filter and wrap

  gl::Texture blank_;
  std::unique_ptr<gl::Sampler> samplers_[kSettings];
};

}  // namespace fogbow
