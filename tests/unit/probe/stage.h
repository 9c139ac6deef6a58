// A stage that has been read without an error.
#pragma once

#include <doctest/doctest.h>

#include "probe/instrument.h"
#include "words.h"

namespace fogbow {

struct Read {
  explicit Read(std::string text, glsl::Stage stage = glsl::Stage::fragment)
      : file{.text = std::move(text)}, shader(glsl::analyse({&file, 1}, {.stage = stage}, diagnostics)) {
    INFO(file.text);
    for (const Diagnostic& each : diagnostics.all()) FAIL_CHECK(each.line << ": " << english(each));
  }

  glsl::File file;
  Diagnostics diagnostics;
  glsl::Shader shader;
};

}  // namespace fogbow
