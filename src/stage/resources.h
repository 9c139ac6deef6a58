// One context's copies of programs, meshes and textures. Each is made when first asked for, and those of a
// lesson or an asset go when nothing else holds it.
#pragma once

#include <forward_list>
#include <memory>
#include <optional>
#include <vector>

#include "figure/asset.h"
#include "gl/program.h"
#include "gl/target.h"
#include "lesson/lesson.h"

namespace fogbow {

// A compiled program, with the locations of a Program's names in their order. One that it never reads has -1.
struct Pipeline {
  std::shared_ptr<gl::Program> program;
  std::vector<GLint> uniforms;
  std::vector<GLint> samplers;
  std::vector<GLint> attributes;
  GLint stretch = -1;  // of shaders/lib/stretch.frag
};

class Resources {
 public:
  // Starts to compile `shaders`, which are those of `program` or stand in for them.
  gl::Program& compile(const std::shared_ptr<const Lesson>& lesson, const Program& program,
                       const Shaders& shaders);
  int programs_begun() const { return programs_begun_; }
  bool compiling(const Lesson& lesson) const;  // any program that was asked for in its name
  // Null if they do not link.
  const Pipeline* pipeline(const std::shared_ptr<const Lesson>& lesson, const Program& program,
                           const Shaders& shaders);

  // Binds a texture to the active unit, or a buffer.
  void bind(GLenum target, const std::shared_ptr<const Asset>& asset, Stream stream, int part = 0);

  // A target to use and leave at once, which the next caller may get too.
  const gl::Target& scratch(const gl::Layout& layout);

  // Frees what belonged to lessons and assets that are gone.
  void sweep();

 private:
  struct Compiled {
    std::weak_ptr<const Lesson> lesson;
    const Program* program;
    Shaders shaders;
    Pipeline pipeline;
    bool located = false;
  };
  struct Uploaded {
    std::weak_ptr<const Asset> asset;
    int serial;
    int item;  // a stream of a part
    std::optional<gl::Texture> texture{};
    std::optional<gl::Buffer> buffer{};
  };

  Compiled& find(const std::shared_ptr<const Lesson>& lesson, const Program& program, const Shaders& shaders);

  int programs_begun_ = 0;
  std::forward_list<Compiled> compiled_;
  std::forward_list<Uploaded> uploaded_;
  std::forward_list<gl::Target> scratches_;  // the last used first
};

// Moves the first item that `matches` to the front of the list, and returns whether there was one.
template <typename Item>
bool bring_forward(std::forward_list<Item>& items, auto matches) {
  for (auto before = items.before_begin(), at = items.begin(); at != items.end(); before = at++) {
    if (!matches(*at)) continue;
    items.splice_after(items.before_begin(), items, before);
    return true;
  }
  return false;
}

}  // namespace fogbow
