#include "gl/program.h"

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
  const GLuint shaders[] = {glCreateShader(GL_VERTEX_SHADER), glCreateShader(GL_FRAGMENT_SHADER)};
  const char* sources[] = {vertex.c_str(), fragment.c_str()};
  for (int i = 0; i < 2; ++i) {
    glShaderSource(shaders[i], 1, &sources[i], nullptr);
    glCompileShader(shaders[i]);
    glAttachShader(name_, shaders[i]);
  }
  glLinkProgram(name_);

  // Each question waits for the GPU's process, so a program that links is asked only one.
  GLint status = GL_FALSE;
  glGetProgramiv(name_, GL_LINK_STATUS, &status);
  linked_ = status == GL_TRUE;
  for (const GLuint shader : shaders) {
    if (!linked_ && !log_.contains("ERROR")) log_ = read_log(shader, glGetShaderInfoLog);
    glDeleteShader(shader);
  }
  if (!linked_ && !log_.contains("ERROR")) log_ = read_log(name_, glGetProgramInfoLog);
}

}  // namespace fogbow::gl
