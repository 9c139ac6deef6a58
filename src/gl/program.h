// A linked pair of shaders.
#pragma once

#include <GLES3/gl3.h>

#include <string>

namespace fogbow::gl {

class Program {
 public:
  // Only starts the driver's work, so that several programs can compile at once.
  Program(const std::string& vertex, const std::string& fragment);
  Program(const Program&) = delete;
  Program& operator=(const Program&) = delete;
  ~Program();

  GLuint name() const { return name_; }
  bool compiling() const;   // needs KHR_parallel_shader_compile
  bool linked();            // waits for the driver the first time
  std::string log() const;  // of the first step that failed

 private:
  GLuint name_ = glCreateProgram();
  GLuint shaders_[2] = {glCreateShader(GL_VERTEX_SHADER), glCreateShader(GL_FRAGMENT_SHADER)};
  GLint status_ = -1;
};

}  // namespace fogbow::gl
