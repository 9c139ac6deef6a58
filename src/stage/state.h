// Sets the fixed functions of GL: blending, the depth and stencil tests, and culling.
#pragma once

#include "figure/figure.h"

namespace fogbow {

// The first of `arguments`, or kOff.
int mode_of(const Figure& figure, const Operands& arguments);

// What becomes of the colours of a draw.
enum class Colors {
  blended,        // as its state says
  premultiplied,  // likewise, or else multiplied by their alpha, for a picture that the page shows through
  exact,          // written as they are, whatever its state says
  dropped,
};

// Every draw sets them all, since figures share the context. But most draws turn nothing on, and a run of
// those sets it once.
class StateSetter {
 public:
  void apply(const Figure& figure, const State& state = {}, Colors colors = Colors::blended);

 private:
  bool plain_ = false;
};

}  // namespace fogbow
