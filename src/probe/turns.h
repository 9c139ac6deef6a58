// Plots values of a trace one after another, as a variable has them over the turns of a loop.
#pragma once

#include <span>

#include "figure/plot.h"
#include "probe/trace.h"

namespace fogbow {

// A curve for each of the first four components. The turns count from 1.
Plot plot_turns(const Trace& trace, std::span<const int> values, bool logarithmic);

}  // namespace fogbow
