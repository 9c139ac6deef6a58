// The names under which shaders ask for what a figure supplies. Each tool has its own spelling of them.
#pragma once

#include <string_view>

#include "lesson/lesson.h"

namespace fogbow {

// Only a matrix can be fed a matrix.
Input input_named(std::string_view name, bool is_matrix);
// The one input that is an array is Shadertoy's iChannelResolution.
Input input_of_uniform(std::string_view name, bool is_matrix, bool is_array);
Field field_named(std::string_view name);

// The words of input[…], for messages.
std::string_view input_choices();

}  // namespace fogbow
