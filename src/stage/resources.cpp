#include "stage/resources.h"

namespace fogbow {

const Pipeline& Resources::pipeline(const std::shared_ptr<const Lesson>& lesson, Purpose purpose,
                                    const Shaders& shaders) {
  // A lesson's own shaders never change, which saves comparing them every frame.
  for (const Compiled& known : compiled_) {
    if (known.purpose != purpose || known.lesson.lock() != lesson) continue;
    if (purpose != Purpose::probing || known.shaders == shaders) return known.pipeline;
  }

  Pipeline made;
  for (const Compiled& known : compiled_) {
    if (known.shaders == shaders) made.program = known.pipeline.program;
  }
  if (!made.program) made.program = std::make_shared<gl::Program>(shaders.vertex, shaders.fragment);
  if (const GLuint name = made.program->name(); made.program->linked()) {
    for (const Uniform& each : lesson->uniforms)
      made.uniforms.push_back(glGetUniformLocation(name, each.name.c_str()));
    for (const Sampler& each : lesson->samplers)
      made.samplers.push_back(glGetUniformLocation(name, each.name.c_str()));
    for (const Attribute& each : lesson->attributes) {
      made.attributes.push_back(glGetAttribLocation(name, each.name.c_str()));
    }
  }
  sweep();
  compiled_.push_front({lesson, purpose, shaders, std::move(made)});
  return compiled_.front().pipeline;
}

const Resources::MeshBuffer& Resources::bind_mesh(MeshMaker maker) {
  for (const MeshBuffer& known : meshes_) {
    if (known.maker != maker) continue;
    glBindBuffer(GL_ARRAY_BUFFER, known.buffer.name());
    return known;
  }
  const Mesh mesh = maker();
  MeshBuffer& made = meshes_.emplace_front();
  made.maker = maker;
  made.vertices = static_cast<int>(mesh.size());
  glBindBuffer(GL_ARRAY_BUFFER, made.buffer.name());
  glBufferData(GL_ARRAY_BUFFER, mesh.size() * sizeof(Vertex), mesh.data(), GL_STATIC_DRAW);
  return made;
}

void Resources::bind_texture(const std::shared_ptr<const Image>& image) {
  for (const Uploaded& known : uploaded_) {
    if (known.image.lock() != image) continue;
    glBindTexture(GL_TEXTURE_2D, known.texture.name());
    return;
  }
  sweep();
  uploaded_.emplace_front().image = image;
  glBindTexture(GL_TEXTURE_2D, uploaded_.front().texture.name());
  // Half floats are the only ones that core WebGL2 can filter.
  glTexImage2D(GL_TEXTURE_2D, 0, image->floating ? GL_RGBA16F : GL_RGBA8, image->size.x, image->size.y, 0,
               GL_RGBA, image->floating ? GL_FLOAT : GL_UNSIGNED_BYTE, image->bytes.data());
  if (!image->floating) glGenerateMipmap(GL_TEXTURE_2D);
}

const std::shared_ptr<const Image>& Resources::pattern(Pattern pattern) {
  std::shared_ptr<const Image>& image = patterns_[static_cast<int>(pattern)];
  if (!image) image = std::make_shared<Image>(generate_image(pattern));
  return image;
}

void Resources::sweep() {
  std::erase_if(compiled_, [](const Compiled& known) { return known.lesson.expired(); });
  std::erase_if(uploaded_, [](const Uploaded& known) { return known.image.expired(); });
}

}  // namespace fogbow
