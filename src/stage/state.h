// Sets GL's fixed functions. Every draw sets all of them, since figures share the context.
#pragma once

#include "figure/figure.h"

namespace fogbow {

// With `premultiplying`, the target is left with colours times their alpha, as a page composites them.
void apply_state(const Figure& figure, const State& state, bool premultiplying = false);

// The first of `arguments`, or kOff.
int mode_of(const Figure& figure, const Operands& arguments);

}  // namespace fogbow
