#include "dialect/unwrap.h"

#include "dialect/wrappers.h"

namespace fogbow {

std::vector<glsl::File> unwrap(std::vector<glsl::File> files, Diagnostics& diagnostics) {
  if (std::optional<std::string> text = from_shadertoy(files[0].text, diagnostics))
    files[0].text = std::move(*text);
  for (int file = 0; file < std::ssize(files); ++file)
    files[file].text = clean_characters(files[file].text, file, diagnostics);
  for (const auto step : {from_cocos_effect, from_vertex_arrays, from_strings, with_buffer_passes}) {
    if (std::optional<std::string> text = step(files[0].text, diagnostics)) files[0].text = std::move(*text);
  }
  return files;
}

}  // namespace fogbow
