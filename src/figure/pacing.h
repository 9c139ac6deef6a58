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

// Whether a draw can tell how far apart its pixels are: by the width of a point or a line, by a derivative,
// or by the level of a mipmap.
inline bool feels_resolution(const Figure& figure, const Draw& draw) {
  constexpr unsigned kTriangles = 4;  // GL's points and lines come before them
  const Operands& primitive = draw.state.primitive;
  if (!primitive.empty() && static_cast<unsigned>(figure.whole(primitive[0])) < kTriangles) return true;
  const Program& program = figure.lesson()->programs[draw.program];
  return program.differentiates || std::ranges::any_of(program.samplers, [&](const Sampler& sampler) {
           const std::shared_ptr<const Asset> asset = figure.asset(figure.whole(sampler.asset));
           return figure.whole(sampler.filter) == static_cast<int>(Filter::mipmap) &&
                  (!asset || asset->mipmapped);
         });
}

// Whether the last pass can shade only some of its pixels, and give each the colour that it has in the whole
// picture. One with a size of its own is a grid, which would lose cells.
inline bool can_stretch(const Figure& figure) {
  const Pass& pass = figure.lesson()->passes.back();
  return pass.size.empty() &&
         std::ranges::none_of(pass.draws, [&](const Draw& draw) { return feels_resolution(figure, draw); });
}

// Chooses a resolution for pictures in motion from what earlier frames cost. Part of a frame's cost goes with
// its pixels. The rest, such as its vertices and the page round it, is fixed, and no reason for a blur.
class Pacer {
 public:
  double scale() const { return scale_; }

  void observe(double drawn_scale, double cost_ms) {
    if (drawn_scale != scale_) return;
    // One frame may be a hiccup, so only what two in a row agree on counts.
    const double before_ms = std::exchange(last_ms_, cost_ms);
    const double least_ms = std::min(before_ms, cost_ms), most_ms = std::max(before_ms, cost_ms);
    if (least_ms <= 0) return;

    // The line through the costs before and after lowering the resolution meets the fixed cost at no pixels.
    const double kept = std::exchange(share_kept_, 1);
    if (kept < 1) fixed_ms_ = (least_ms - kept * before_lowering_ms_) / (1 - kept);
    fixed_ms_ = std::clamp(fixed_ms_, 0.0, least_ms);

    const double aim_ms = std::max(kBudgetMs, kOverFixed * fixed_ms_);
    const double share = (aim_ms - fixed_ms_) / std::max(least_ms - fixed_ms_, 1e-3);
    // Resizing a canvas stalls it for some frames, so it has to be well worth that.
    const bool lowers = least_ms > kSlack * aim_ms;
    const bool raises = kept < 1 ? share > 2 : most_ms * kSlack < aim_ms;
    const double wanted = std::clamp(scale_ * std::sqrt(share), kCoarsest, 1.0);
    if (!(lowers || raises) || wanted == scale_) return;
    share_kept_ = wanted * wanted / (scale_ * scale_);
    before_lowering_ms_ = least_ms;
    scale_ = wanted;
    last_ms_ = 0;
  }

 private:
  static constexpr double kBudgetMs = 26;
  static constexpr double kSlack = 1.3;       // so a picture that makes thirty frames a second is left alone
  static constexpr double kOverFixed = 1.15;  // this near its fixed cost, a frame has little more to gain
  static constexpr double kCoarsest = 0.2;

  double scale_ = 1;
  double last_ms_ = 0;  // at that scale
  double fixed_ms_ = 0;
  double share_kept_ = 1;  // of the pixels, by a change whose gain is yet to be seen
  double before_lowering_ms_ = 0;
};

// Chooses how many frames of a simulation to run before the page gets its turn.
class Slicer {
 public:
  int frames() const { return frames_; }

  void ran(int frames) { unobserved_ += frames; }

  // The cost of each of the slices that were run since the last call.
  void observe(double cost_ms, int slices = 1) {
    const double frames_run = 1.0 * std::exchange(unobserved_, 0) / slices;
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
