// A figure with the pacing that it has on a page.
#pragma once

#include "figure/figure.h"
#include "figure/pacing.h"

namespace fogbow {

struct PageFigure : Figure {
  Clock clock;
  Pacer pacer;
  Slicer slicer;
};

}  // namespace fogbow
