#include "stage/textures.h"

#include <algorithm>
#include <bit>

namespace fogbow {

Source source_of(const Figure& figure, const Sampler& sampler, const Buffers& buffers, int first_unfinished,
                 const Part* part) {
  Source source{.wrap = static_cast<Wrap>(figure.whole(sampler.wrap))};
  Filter finest = Filter::nearest;
  if (const int pass = figure.whole(sampler.pass); pass != kOff) {
    const Buffers::Buffer& buffer = buffers.passes[pass];
    source.output = figure.whole(sampler.output);
    const bool exists = source.output < 0 ? buffer.layout.depth : source.output < buffer.layout.outputs;
    if (exists) source.target = (pass < first_unfinished ? buffer.latest : buffer.previous).get();
    source.size = buffer.layout.size;
    source.version = buffer.version;
    // Depths can be filtered only after they are compared.
    if (source.output < 0 ? sampler.kind == SamplerKind::shadow : buffer.filterable)
      finest = source.output >= 0 && buffer.layout.mipmapped ? Filter::mipmap : Filter::linear;
  } else {
    if (part && sampler.part_texture != kOff) source.asset = part->textures[sampler.part_texture];
    if (!source.asset) source.asset = figure.asset(figure.whole(sampler.asset));
    if (source.asset) {
      source.size = source.asset->size;
      source.version = source.asset->serial;
      finest = source.asset->mipmapped ? Filter::mipmap : Filter::linear;
    }
  }
  if (source.wrap == Wrap::webgl1) {
    const bool repeats =
        std::has_single_bit<unsigned>(source.size.x) && std::has_single_bit<unsigned>(source.size.y);
    source.wrap = repeats ? Wrap::repeat : Wrap::clamp;
  }
  source.filter = std::min(static_cast<Filter>(figure.whole(sampler.filter)), finest);
  return source;
}

// An image that is still on its way is black and transparent.
TextureUnits::TextureUnits() {
  glBindTexture(GL_TEXTURE_2D, blank_.name());
  glTexStorage2D(GL_TEXTURE_2D, 1, GL_RGBA8, 1, 1);
}

void TextureUnits::bind(int unit, SamplerKind kind, const Source& source, Resources& resources) {
  constexpr GLenum kTargets[] = {GL_TEXTURE_2D, GL_TEXTURE_2D, GL_TEXTURE_CUBE_MAP, GL_TEXTURE_3D};
  const GLenum target = kTargets[static_cast<int>(kind)];
  glActiveTexture(GL_TEXTURE0 + unit);
  if (source.asset) {
    resources.bind(target, source.asset, Stream::texels);
  } else {
    const GLuint blank = kind == SamplerKind::flat ? blank_.name() : 0;
    glBindTexture(target, source.target ? source.target->texture(source.output) : blank);
  }

  const bool compares = kind == SamplerKind::shadow;
  const int filter = static_cast<int>(source.filter), wrap = static_cast<int>(source.wrap);
  std::unique_ptr<gl::Sampler>& sampler = samplers_[compares * 9 + filter * 3 + wrap];
  if (!sampler) {
    constexpr GLint kFilters[] = {GL_NEAREST, GL_LINEAR, GL_LINEAR_MIPMAP_LINEAR};
    constexpr GLint kWraps[] = {GL_REPEAT, GL_CLAMP_TO_EDGE, GL_MIRRORED_REPEAT};
    sampler = std::make_unique<gl::Sampler>();
    const GLuint name = sampler->name();
    glSamplerParameteri(name, GL_TEXTURE_MIN_FILTER, kFilters[filter]);
    glSamplerParameteri(name, GL_TEXTURE_MAG_FILTER, kFilters[std::min(filter, 1)]);
    glSamplerParameteri(name, GL_TEXTURE_COMPARE_MODE, compares ? GL_COMPARE_REF_TO_TEXTURE : GL_NONE);
    for (const GLenum axis : {GL_TEXTURE_WRAP_S, GL_TEXTURE_WRAP_T, GL_TEXTURE_WRAP_R})
      glSamplerParameteri(name, axis, kWraps[wrap]);
  }
  glBindSampler(unit, sampler->name());
}

}  // namespace fogbow
