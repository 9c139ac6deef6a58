// Reads Radiance pictures (.hdr): Ward, "Real Pixels", in Graphics Gems II.
#pragma once

#include <expected>
#include <string_view>

#include "textures/image.h"

namespace fogbow {

// One that is longer than `longest_side` is averaged down by a whole factor. The error is a Phrase.
std::expected<Image, const char*> read_radiance(std::string_view file, int longest_side);

}  // namespace fogbow
