// Reads a driver's log. The front end has already reported most mistakes, so these are the rest.
#pragma once

#include <string_view>

#include "base/diagnostics.h"

namespace fogbow {

// Adds an error for each complaint in the log of a failed compile or link, and always at least one. Each has
// the author's place and names, and its likely cause if that is known.
void report_driver_log(std::string_view log, Diagnostics& diagnostics);

}  // namespace fogbow
