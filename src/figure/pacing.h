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
    // A slow machine would take seconds to convince it in motion, so frames at rest, whose `drawn_scale` is
    // 0, give it a first guess. They say nothing of the fixed cost.
    if (before_change_ms_ == 0 && (drawn_scale == 0 || drawn_scale_ == 0)) {
      const double least_ms = std::min(std::exchange(last_full_ms_, cost_ms), cost_ms);
      if (least_ms > 2 * kBudgetMs) change(kBudgetMs / least_ms, least_ms);
      change_ = 1;
    }
    // Resizing a canvas stalls it, so the first frame at a size says nothing.
    if (std::exchange(drawn_scale_, drawn_scale) != drawn_scale || drawn_scale != scale_) return;
    const double typical_ms = costs_.add(cost_ms);
    if (costs_.count == 0) return;
    const double mean_ms = costs_.mean_ms;

    // The line through the costs before and after a change meets the fixed cost at no pixels.
    if (costs_.count <= kSettlingFrames && change_ != 1)
      fixed_ms_ = (mean_ms - change_ * before_change_ms_) / (1 - change_);
    fixed_ms_ = std::clamp(fixed_ms_, 0.0, mean_ms);
    const double aim_ms = std::max(kBudgetMs, kOverFixed * fixed_ms_);
    const auto fitting = [&](double ms) { return (aim_ms - fixed_ms_) / std::max(ms - fixed_ms_, 1e-3); };

    if (typical_ms > aim_ms * (costs_.count < kSettlingFrames ? 2 : kSlack)) {
      change(fitting(typical_ms), typical_ms);
    } else if (typical_ms * kSlack * kSlack < kBudgetMs) {
      change(kBudgetMs / typical_ms, typical_ms);
    } else if (costs_.count == kSettlingFrames && fitting(mean_ms) > kWorthRaising) {
      // A line is not to be trusted far beyond its two points.
      change(std::min(fitting(mean_ms), std::max(4.0, 1 / change_)), mean_ms);
    } else if (costs_.count % patience_ == 0 &&
               (scale_ == kCoarsest || (scale_ < 1 && fitting(mean_ms) > kWorthRaising))) {
      // The machine may only have been busy, so more pixels are tried, ever more seldom.
      patience_ *= 2;
      change(2, mean_ms);
    }
  }

 private:
  static constexpr double kBudgetMs = 26;
  static constexpr double kSlack = 1.3;       // so a picture that makes thirty frames a second is left alone
  static constexpr double kOverFixed = 1.15;  // this near its fixed cost, a frame has little more to gain
  static constexpr double kWorthRaising = 1.7;  // times the pixels
  static constexpr double kCoarsest = 0.2;
  static constexpr int kSettlingFrames = 6;

  // Of the frames at one scale. One may be a hiccup, so each counts as the median of the last three.
  struct Costs {
    double last_ms[2]{};
    double mean_ms = 0;
    int count = 0;

    double add(double cost_ms) {
      const auto [a, b] = last_ms;
      const double median_ms = std::clamp(cost_ms, std::min(a, b), std::max(a, b));
      last_ms[0] = b;
      last_ms[1] = cost_ms;
      count += median_ms > 0;
      // The first is only the lesser of two, and soon forgotten.
      if (count > 0) mean_ms += (median_ms - mean_ms) / std::max(count - 1, 1);
      return median_ms;
    }
  };

  // Multiplies the number of pixels by `factor`, as far as it can go.
  void change(double factor, double cost_ms) {
    const double scale = std::clamp(scale_ * std::sqrt(factor), kCoarsest, 1.0);
    if (scale == scale_) return;
    change_ = scale * scale / (scale_ * scale_);
    before_change_ms_ = cost_ms;
    scale_ = scale;
    costs_ = {};
  }

  double scale_ = 1;
  double drawn_scale_ = 1;  // of the last frame
  Costs costs_;
  double fixed_ms_ = 0;
  double change_ = 1;            // the last factor
  double before_change_ms_ = 0;  // 0 until there has been one
  double last_full_ms_ = 0;
  int patience_ = 64;  // frames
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
