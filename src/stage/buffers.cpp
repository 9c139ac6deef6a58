#include "stage/buffers.h"

#include <algorithm>
#include <cmath>
#include <glm/common.hpp>

namespace fogbow {
namespace {

constexpr int kLongestSide = 4096;
constexpr double kMostBytes = 1 << 30;

glm::ivec2 size_of(const Figure& figure, const Pass& pass, glm::dvec2 picture) {
  if (pass.size.size() == 1) picture *= figure.evaluate(pass.size[0]);
  if (pass.size.size() == 2) picture = {figure.evaluate(pass.size[0]), figure.evaluate(pass.size[1])};
  return glm::clamp(picture + 0.5, 1.0, 1.0 * kLongestSide);
}

// Whether the state of a simulation is as large as its picture, or is made from something that is.
bool state_follows_picture(const Lesson& lesson) {
  bool follows = false;
  for (const Pass& pass : lesson.passes) {
    follows |= pass.size.size() < 2;
    if (follows && pass.stepped) return true;
  }
  return false;
}

bool is_mipmapped(const Figure& figure, int pass) {
  for (const Program& program : figure.lesson()->programs) {
    for (const Sampler& sampler : program.samplers) {
      if (figure.whole(sampler.pass) == pass &&
          figure.whole(sampler.filter) == static_cast<int>(Filter::mipmap))
        return true;
    }
  }
  return false;
}

// The format that was asked for, or the next best that the device can draw to.
Format usable_format(Format format, const Pass& pass, EnableExtension enable) {
  if (format == Format::rgba8) return format;
  if (!enable("EXT_color_buffer_float"))
    return enable("EXT_color_buffer_half_float") ? Format::rgba16f : Format::rgba8;
  const bool blends =
      std::ranges::any_of(pass.draws, [](const Draw& draw) { return !draw.state.blend.empty(); });
  return blends && !enable("EXT_float_blend") ? Format::rgba16f : format;
}

}  // namespace

void Buffers::fit(const Figure& shown, glm::ivec2 picture, EnableExtension enable) {
  const Lesson& wanted = *shown.lesson();
  bool restart = lesson.lock() != shown.lesson() || frame > std::max(frame_at(shown.time_s), 0);
  if (state_follows_picture(wanted)) {
    if (shown.size.x > 0) picture = shown.size;
    // Once it runs, it is scaled to a picture of the same shape.
    const bool same_shape =
        std::abs(1.0 * picture.x * size.y - 1.0 * picture.y * size.x) < 0.02 * picture.x * size.y;
    if (!restart && frame > 0 && same_shape) picture = size;
  }
  if (restart) passes = std::vector<Buffer>(wanted.passes.size());
  lesson = shown.lesson();
  size = picture;
  if (values != shown.values()) {
    values = shown.values();
    restart |= frame == 0 && frame_at(shown.time_s) <= 0;
  }

  double bytes = 0;
  notice = "";
  for (int i = 0; const Pass& pass : wanted.passes) {
    constexpr GLenum kFormats[] = {GL_RGBA8, GL_RGBA16F, GL_RGBA32F};
    Buffer& buffer = passes[i];
    buffer.layout = {.size = size_of(shown, pass, size),
                     .format = static_cast<GLenum>(wanted.transparent ? GL_RGBA8 : GL_RGB8),
                     .depth = pass.depth};
    if (pass.kept) {
      const auto asked = static_cast<Format>(shown.whole(pass.format));
      const Format format = usable_format(asked, pass, enable);
      buffer.filterable = format != Format::rgba32f || enable("OES_texture_float_linear");
      if (!buffer.filterable) notice = "floats-unfiltered";
      if (format != asked) notice = "format-lowered";
      buffer.layout.format = kFormats[static_cast<int>(format)];
      buffer.layout.outputs = pass.outputs;
      buffer.layout.mipmapped = buffer.filterable && is_mipmapped(shown, i);
      bytes += buffer.layout.bytes() * (pass.stepped ? 2 : 1);
      restart |= pass.stepped && !(buffer.latest && buffer.latest->layout() == buffer.layout);
    }
    ++i;
  }

  if (restart) frame = -1;
  usable = bytes <= kMostBytes;
  if (!usable) notice = "too-much-memory";
  for (int i = 0; Buffer& buffer : passes) {
    if (!wanted.passes[i++].kept || (!restart && buffer.latest && buffer.latest->layout() == buffer.layout))
      continue;
    buffer.latest = buffer.previous = nullptr;
    buffer.reads.clear();
    if (!usable) continue;
    buffer.latest = std::make_shared<gl::Target>(buffer.layout);
    if (glCheckFramebufferStatus(GL_FRAMEBUFFER) == GL_FRAMEBUFFER_COMPLETE) continue;
    buffer.latest = nullptr;
    usable = false;
    notice = "target-refused";
  }
}

const gl::Target& Buffers::begin_run(const Pass& pass, int index) {
  Buffer& buffer = passes[index];
  if (pass.stepped) buffer.latest.swap(buffer.previous);
  if (buffer.latest.use_count() != 1) buffer.latest = std::make_shared<gl::Target>(buffer.layout);
  ++buffer.version;
  return *buffer.latest;
}

}  // namespace fogbow
