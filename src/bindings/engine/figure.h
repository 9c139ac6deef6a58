// A figure with the pacing that it has on a page.
#pragma once

#include <emscripten/val.h>

#include "figure/figure.h"
#include "figure/pacing.h"

namespace fogbow {

struct PageFigure : Figure {
  Clock clock;
  Pacer pacer;
  Slicer slicer;
};

// Null if it is damaged, or of another version.
std::shared_ptr<const Lesson> read_lesson(const emscripten::val& wire);

}  // namespace fogbow
