// The steps of `unwrap`. Each returns nothing for a text that is not of its form. Private to this folder.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "base/diagnostics.h"

namespace fogbow {

// Mends line ends, and the odd spaces that come with text copied from a page.
std::string clean_characters(std::string_view source, int file, Diagnostics& diagnostics);

std::optional<std::string> from_shadertoy(std::string_view text, Diagnostics& diagnostics);
std::optional<std::string> from_cocos_effect(std::string_view text, Diagnostics& diagnostics);
std::optional<std::string> from_vertex_arrays(std::string_view text, Diagnostics& diagnostics);
std::optional<std::string> from_strings(std::string_view text, Diagnostics& diagnostics);
std::optional<std::string> with_buffer_passes(std::string_view text, Diagnostics& diagnostics);

}  // namespace fogbow
