// When a figure's clock moves, and how finely a slow machine draws it. Time is always passed in.
#pragma once

#include <algorithm>
#include <cmath>
#include <utility>

#include "figure/figure.h"

namespace fogbow {

class Clock {
 public:
  // Seconds since the last tick; 0 after a hold, so that time spent paused or out of sight does not count.
  double tick(double now_ms) {
    const double elapsed_ms = running_ ? std::clamp(now_ms - last_ms_, 0.0, kLongestFrameMs) : 0;
    last_ms_ = now_ms;
    running_ = true;
    return elapsed_ms / 1000;
  }

  void hold() { running_ = false; }

 private:
  static constexpr double kLongestFrameMs = 1000;  // any longer and the machine was asleep

  double last_ms_ = 0;
  bool running_ = false;
};

// Points and lines are so many pixels wide, so a picture that has them would change with its resolution.
inline bool can_be_coarse(const Figure& figure) {
  constexpr unsigned kTriangles = 4;  // GL's points and lines come before them
  return std::ranges::none_of(figure.lesson()->passes.back().draws, [&](const Draw& draw) {
    const Operands& primitive = draw.state.primitive;
    return !primitive.empty() && static_cast<unsigned>(figure.whole(primitive[0])) < kTriangles;
  });
}

// Chooses a resolution for pictures in motion from what earlier frames cost. Part of a frame's cost goes with
// its pixels. The rest, such as its vertices and the page round it, is fixed, and no reason for a blur.
class Pacer {
 public:
  double scale() const { return scale_; }

  void observe(double drawn_scale, double observed_ms) {
    if (drawn_scale != scale_) return;
    // One late frame is a hiccup, and only two in a row are a slow machine.
    const Frame now{scale_ * scale_, std::min(observed_ms, std::exchange(last_ms_, observed_ms))};
    if (now.ms <= 0) return;
    // The line through the costs before and after a change of resolution meets the fixed cost at no pixels.
    const Frame before = std::exchange(known_, now);
    if (before.pixels != now.pixels)
      fixed_ms_ = (now.ms * before.pixels - before.ms * now.pixels) / (before.pixels - now.pixels);
    fixed_ms_ = std::clamp(fixed_ms_, 0.0, 0.9 * now.ms);

    const double allowed_ms = std::max(kBudgetMs - fixed_ms_, kLeastGain * fixed_ms_);
    const double wanted = std::clamp(scale_ * std::sqrt(allowed_ms / (now.ms - fixed_ms_)), kCoarsest, 1.0);
    // Resizing has a cost too, so small differences are left alone.
    const bool differs = std::abs(wanted / scale_ - 1) > 0.15;
    if (scale_ == 1 ? !differs || now.ms < kSlowMs : !differs && wanted < 1) return;
    scale_ = wanted;
    last_ms_ = 0;
  }

 private:
  struct Frame {
    double pixels;  // a share of the full resolution's
    double ms;
  };

  static constexpr double kBudgetMs = 28;
  static constexpr double kSlowMs = 36;      // some screens show only thirty frames a second
  static constexpr double kLeastGain = 0.2;  // of the fixed cost, that is worth a lower resolution
  static constexpr double kCoarsest = 0.2;

  double scale_ = 1;
  double last_ms_ = 0;  // at that scale
  double fixed_ms_ = 0;
  Frame known_{1, 0};
};

// Chooses how many frames of a simulation to run before the page gets its turn.
class Slicer {
 public:
  int frames() const { return frames_; }

  void ran(int frames) { unobserved_ += frames; }

  // The cost of what was run since the last call.
  void observe(double cost_ms) {
    const int frames_run = std::exchange(unobserved_, 0);
    if (frames_run == 0) return;
    // A wait for the GPU costs some milliseconds however little was asked, so a slice grows by steps.
    const double fitting = frames_run * kBudgetMs / std::max(cost_ms, 1.0);
    if (frames_run >= frames_ || cost_ms > kBudgetMs)
      frames_ = static_cast<int>(std::clamp(fitting, 1.0, std::min(2.0 * frames_, kMostFrames)));
  }

 private:
  static constexpr double kBudgetMs = 40;
  static constexpr double kMostFrames = 512;

  int frames_ = 2;
  int unobserved_ = 0;
};

}  // namespace fogbow
