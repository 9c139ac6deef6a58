#include "figure/pacing.h"

#include <doctest/doctest.h>

using namespace fogbow;

namespace {

// Draws some frames on a machine whose pixels take `pixels_ms` at full resolution. Returns the next one's
// cost.
double run(Pacer& pacer, double pixels_ms, int frames, double fixed_ms = 0) {
  const auto cost_ms = [&] { return fixed_ms + pixels_ms * pacer.scale() * pacer.scale(); };
  for (int frame = 0; frame < frames; ++frame) pacer.observe(pacer.scale(), cost_ms());
  return cost_ms();
}

}  // namespace

TEST_CASE("two frames are enough to bring a slow machine to 30 a second") {
  for (const double pixels_ms : {60, 150, 500}) {
    Pacer pacer;
    const double cost_ms = run(pacer, pixels_ms, 2);
    CHECK((cost_ms > 20 && cost_ms <= 1000.0 / 30));
  }
}

TEST_CASE("a fast machine recovers from a slow start, and ignores a hiccup") {
  Pacer pacer;
  run(pacer, 5000, 2);
  CHECK(pacer.scale() == 0.2);
  CHECK(run(pacer, 10, 4) == 10);
  CHECK(run(pacer, 300, 1) == 300);
  CHECK(run(pacer, 300, 1) <= 50);
}

TEST_CASE("the resolution is lowered only as far as that gains frames") {
  for (const double fixed_ms : {1000.0 / 30, 50.0, 200.0}) {
    Pacer light, heavy;
    run(light, 2, 20, fixed_ms);
    CHECK(light.scale() == 1);
    const double cost_ms = run(heavy, 2 * fixed_ms, 20, fixed_ms);
    CHECK((cost_ms > 1.1 * fixed_ms && cost_ms < 1.5 * fixed_ms));
  }
}

TEST_CASE("costs that scatter by a fifth do not keep the canvas changing its size") {
  Pacer pacer;
  int changes = 0;
  for (int frame = 0; frame < 200; ++frame) {
    const double scale = pacer.scale();
    pacer.observe(scale, (30 + 90 * scale * scale) * (1 + 0.2 * std::sin(2.0 * frame)));
    changes += pacer.scale() != scale;
  }
  CHECK((changes > 0 && changes <= 3));
}

TEST_CASE("a stall that comes with a new size does not pass for a fixed cost") {
  Pacer pacer;
  run(pacer, 90, 2, 20);
  run(pacer, 90, 3, 110);
  CHECK(run(pacer, 90, 30, 20) < 1000.0 / 20);
}

TEST_CASE("a picture does not stay coarse once a busy machine has calmed down") {
  Pacer pacer;
  run(pacer, 400, 10, 25);
  CHECK(pacer.scale() == 0.2);
  run(pacer, 1, 300, 30);
  CHECK(pacer.scale() == 1);
}

TEST_CASE("a very slow machine moves coarsely from its first frame, but not after one hiccup at rest") {
  Pacer slow, fast;
  for (const double cost_ms : {400, 400}) slow.observe(0, cost_ms);
  for (const double cost_ms : {5, 400, 5}) fast.observe(0, cost_ms);
  CHECK(400 * slow.scale() * slow.scale() < 1000 / 30.0);
  CHECK(fast.scale() == 1);
}

TEST_CASE("the clock skips the time that it was held") {
  Clock clock;
  CHECK(clock.tick(1000) == 0);
  CHECK(clock.tick(1250) == 0.25);
  clock.hold();
  CHECK(clock.tick(9000) == 0);
  CHECK(clock.tick(9500) == 0.5);
  CHECK(clock.tick(9400) == 0);
}

TEST_CASE("slices of a simulation grow to about 40 ms of work, and shrink to one frame on a slow machine") {
  Slicer slicer;
  const auto run = [&](double frame_ms) {
    for (int slice = 0; slice < 12; ++slice) {
      slicer.ran(slicer.frames());
      slicer.observe(slicer.frames() * frame_ms);
    }
    return slicer.frames();
  };
  CHECK(run(0.5) == 80);
  CHECK(run(100) == 1);
}
