// The names under which shaders ask for what a figure supplies. Each tool has its own spelling of them.
#pragma once

#include <string_view>

#include "lesson/lesson.h"

namespace fogbow {

Input input_named(std::string_view name, std::string_view type);
Field field_named(std::string_view name);

}  // namespace fogbow
