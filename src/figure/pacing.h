// When a figure's clock moves, and how finely a slow machine draws it. Time is always passed in.
#pragma once

#include <algorithm>
#include <cmath>
#include <utility>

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

// Chooses a resolution for pictures in motion from what earlier frames cost.
class Pacer {
 public:
  double scale() const { return scale_; }

  void observe(double drawn_scale, double cost_ms) {
    // Cost goes with the number of pixels. Resizing has a cost too, so small differences are left alone.
    const double fitting =
        std::clamp(drawn_scale * std::sqrt(kBudgetMs / std::max(cost_ms, 1.0)), kCoarsest, 1.0);
    // One late frame is a hiccup, and only two in a row are a slow machine.
    const double wanted = std::max(fitting, last_fitting_);
    last_fitting_ = fitting;
    if (wanted == 1 || std::abs(wanted / scale_ - 1) > 0.15) scale_ = wanted;
  }

 private:
  static constexpr double kBudgetMs = 24;
  static constexpr double kCoarsest = 0.2;

  double scale_ = 1;
  double last_fitting_ = 0;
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
      frames_ = static_cast<int>(std::clamp(std::ceil(fitting), 1.0, std::min(2.0 * frames_, kMostFrames)));
  }

 private:
  static constexpr double kBudgetMs = 40;
  static constexpr double kMostFrames = 512;

  int frames_ = 2;
  int unobserved_ = 0;
};

}  // namespace fogbow
