// A linked pair of shaders.
#pragma once

#include <GLES3/gl3.h>

#include <string>

namespace fogbow::gl {

class Program {
 public:
  Program(const std::string& vertex, const std::string& fragment);
  Program(const Program&) = delete;
  Program& operator=(const Program&) = delete;
  ~Program() { glDeleteProgram(name_); }

  GLuint name() const { return name_; }
  bool linked() const { return linked_; }
  const std::string& log() const { return log_; }  // of the first step that failed

 private:
  GLuint name_ = glCreateProgram();
  bool linked_ = false;
  std::string log_;
};

}  // namespace fogbow::gl
