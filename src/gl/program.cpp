#include "gl/program.h"

#include <GLES2/gl2ext.h>

namespace fogbow::gl {
namespace {

std::string read_log(GLuint name, void (*get_log)(GLuint, GLsizei, GLsizei*, GLchar*)) {
  char log[4096];
  GLsizei length = 0;
  get_log(name, sizeof log, &length, log);
  return {log, static_cast<size_t>(length)};
}

}  // namespace

Program::Program(const std::string& vertex, const std::string& fragment) {
  const char* sources[] = {vertex.c_str(), fragment.c_str()};
  for (int i = 0; i < 2; ++i) {
    glShaderSource(shaders_[i], 1, &sources[i], nullptr);
    glCompileShader(shaders_[i]);
    glAttachShader(name_, shaders_[i]);
  }
  glLinkProgram(name_);
}

Program::~Program() {
  for (const GLuint shader : shaders_) glDeleteShader(shader);
  glDeleteProgram(name_);
}

bool Program::compiling() const {
  GLint complete = GL_TRUE;
  if (status_ < 0) glGetProgramiv(name_, GL_COMPLETION_STATUS_KHR, &complete);
  return !complete;
}

// Each question waits for the GPU's process, so a program that links is asked only this one.
bool Program::linked() {
  if (status_ < 0) glGetProgramiv(name_, GL_LINK_STATUS, &status_);
  return status_ == GL_TRUE;
}

std::string Program::log() const {
  for (const GLuint shader : shaders_) {
    if (std::string log = read_log(shader, glGetShaderInfoLog); log.contains("ERROR")) return log;
  }
  return read_log(name_, glGetProgramInfoLog);
}

}  // namespace fogbow::gl
