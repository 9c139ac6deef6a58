// One context's copies of programs, meshes and textures. Each is made when first asked for, and those of a
// lesson or an image go when nothing else holds it.
#pragma once

#include <forward_list>
#include <memory>
#include <vector>

#include "geometry/image.h"
#include "gl/handle.h"
#include "gl/program.h"
#include "lesson/lesson.h"
#include "scenes/scenery.h"

namespace fogbow {

// A program, with the locations of a lesson's names in the lesson's order.
struct Pipeline {
  std::shared_ptr<const gl::Program> program;
  std::vector<GLint> uniforms;
  std::vector<GLint> samplers;
  std::vector<GLint> attributes;
};

enum class Purpose { picture, sampling, probing };

class Resources {
 public:
  struct MeshBuffer {
    MeshMaker maker;
    gl::Buffer buffer;
    int vertices;
  };

  const Pipeline& pipeline(const std::shared_ptr<const Lesson>& lesson, Purpose purpose,
                           const Shaders& shaders);
  const MeshBuffer& bind_mesh(MeshMaker maker);

  // Binds it to the active texture unit.
  void bind_texture(const std::shared_ptr<const Image>& image);

  const std::shared_ptr<const Image>& pattern(Pattern pattern);

  // Frees what belonged to lessons and images that are gone.
  void sweep();

 private:
  struct Compiled {
    std::weak_ptr<const Lesson> lesson;
    Purpose purpose;
    Shaders shaders;
    Pipeline pipeline;
  };
  struct Uploaded {
    std::weak_ptr<const Image> image;
    gl::Texture texture;
  };

  std::forward_list<Compiled> compiled_;
  std::forward_list<MeshBuffer> meshes_;
  std::forward_list<Uploaded> uploaded_;
  std::shared_ptr<const Image> patterns_[static_cast<int>(Pattern::black) + 1];
};

}  // namespace fogbow
