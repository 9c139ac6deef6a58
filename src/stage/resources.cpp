#include "stage/resources.h"

#include <algorithm>

namespace fogbow {
namespace {

// Gives a fragment stage that shades fewer pixels than its pass has the centre of the pass's nearest one.
constexpr char kStretch[] = {
#embed "shaders/lib/stretch.frag"
    , 0};

// It takes the place of the #version, and leaves the lines their numbers.
std::string stretchable(const std::string& fragment) {
  return kStretch + fragment.substr(std::min(fragment.find('\n'), fragment.size()));
}

}  // namespace

Resources::Compiled& Resources::find(const std::shared_ptr<const Lesson>& lesson, const Program& program,
                                     const Shaders& shaders) {
  std::shared_ptr<gl::Program> compiled;
  for (Compiled& known : compiled_) {
    if (known.program == &program && !known.lesson.expired() && known.shaders == shaders) return known;
  }
  for (const Compiled& known : compiled_) {
    if (known.shaders == shaders) compiled = known.pipeline.program;
  }
  if (!compiled) {
    const bool own = shaders == program.shaders;
    compiled =
        std::make_shared<gl::Program>(shaders.vertex, own ? stretchable(shaders.fragment) : shaders.fragment);
    ++programs_begun_;
  }
  return compiled_.emplace_front(Compiled{lesson, &program, shaders, {.program = compiled}});
}

gl::Program& Resources::compile(const std::shared_ptr<const Lesson>& lesson, const Program& program,
                                const Shaders& shaders) {
  return *find(lesson, program, shaders).pipeline.program;
}

bool Resources::compiling(const Lesson& lesson) const {
  return std::ranges::any_of(compiled_, [&](const Compiled& known) {
    return known.lesson.lock().get() == &lesson && known.pipeline.program->compiling();
  });
}

const Pipeline* Resources::pipeline(const std::shared_ptr<const Lesson>& lesson, const Program& program,
                                    const Shaders& shaders) {
  Compiled& compiled = find(lesson, program, shaders);
  Pipeline& pipeline = compiled.pipeline;
  if (!pipeline.program->linked()) return nullptr;
  if (compiled.located) return &pipeline;
  compiled.located = true;
  const GLuint name = pipeline.program->name();
  pipeline.stretch = glGetUniformLocation(name, "fogbow_stretch");
  for (const Uniform& each : program.uniforms)
    pipeline.uniforms.push_back(glGetUniformLocation(name, each.name.c_str()));
  for (const Sampler& each : program.samplers)
    pipeline.samplers.push_back(glGetUniformLocation(name, each.name.c_str()));
  for (const Attribute& each : program.attributes)
    pipeline.attributes.push_back(glGetAttribLocation(name, each.value.name.c_str()));
  sweep();
  return &pipeline;
}

void Resources::bind(GLenum target, const std::shared_ptr<const Asset>& asset, Stream stream, int part) {
  const int item = 16 * part + static_cast<int>(stream);
  const bool known = bring_forward(
      uploaded_, [&](const Uploaded& each) { return each.serial == asset->serial && each.item == item; });
  if (!known) {
    sweep();
    uploaded_.emplace_front(asset, asset->serial, item);
  }
  Uploaded& copy = uploaded_.front();
  if (stream == Stream::texels) {
    glBindTexture(target, (copy.texture ? *copy.texture : copy.texture.emplace()).name());
  } else {
    glBindBuffer(target, (copy.buffer ? *copy.buffer : copy.buffer.emplace()).name());
  }
  if (known) return;
  asset->upload(stream, part);
  if (asset->mipmapped) glGenerateMipmap(target);
}

const gl::Target& Resources::scratch(const gl::Layout& layout) {
  if (bring_forward(scratches_, [&](const gl::Target& each) { return each.layout() == layout; }))
    return scratches_.front();
  // A picture takes up to three at once. Beyond those, a few small ones are worth keeping.
  constexpr double kSpareBytes = 64e6;
  double bytes = layout.bytes();
  int count = 0;
  scratches_.remove_if([&](const gl::Target& each) {
    bytes += each.layout().bytes();
    return ++count > (bytes > kSpareBytes ? 2 : 7);
  });
  return scratches_.emplace_front(layout);
}

void Resources::sweep() {
  compiled_.remove_if([](const Compiled& known) { return known.lesson.expired(); });
  uploaded_.remove_if([](const Uploaded& known) { return known.asset.expired(); });
}

}  // namespace fogbow
