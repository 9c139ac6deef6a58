// Reads a shader compiler's log.
#pragma once

#include <string_view>

#include "glsl/diagnostics.h"

namespace fogbow {

// Adds an error for each complaint in the log of a failed compile or link, and always at least one.
void report_driver_log(std::string_view log, Diagnostics& diagnostics);

}  // namespace fogbow
