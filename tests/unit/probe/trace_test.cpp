// How records become a trace, and how it is stepped through. The records are made here, as a replay would.
#include <doctest/doctest.h>

#include <algorithm>
#include <bit>
#include <cmath>

#include "probe/stage.h"
#include "probe/stepping.h"
#include "probe/turns.h"

using namespace fogbow;

namespace {

class Replay {
 public:
  explicit Replay(const std::string& text)
      : program_(std::make_shared<Instrumented>(instrument(Read(text).shader, Purpose::trace))) {}

  // `caller` counts the calls in the text from 1.
  void call(std::string_view function, uint32_t caller) {
    add(
        [&](const Site& site) {
          return site.kind == Change::Kind::call && program_->functions[site.function].name == function;
        },
        caller);
  }
  void set(std::string_view name, int line, float value) {
    add([&](const Site& site) { return site.name == name && site.place.line == line; },
        std::bit_cast<uint32_t>(value));
  }

  Trace read() {
    TraceReader reader(program_, 0, false);
    for (TraceReader::Band band; (band = reader.next()).size[1] > 0; ++bands) {
      std::vector<uint32_t> words(4UL * band.size[0] * band.size[1]);
      for (size_t i = 0; i < records_.size(); ++i) {
        const size_t item = band.slot < 0 ? records_[i][0] + 1 : i + kFirstRecordItem - band.slot;
        if (item < words.size() / 4) std::ranges::copy(records_[i], &words[4 * item]);
      }
      if (band.slot <= 0) words[0] = records_.size();
      reader.add(words);
    }
    return reader.finish();
  }

  int bands = 0;

 private:
  void add(auto is_it, uint32_t word) {
    records_.push_back(
        {static_cast<uint32_t>(std::ranges::find_if(program_->sites, is_it)->record), word, 0, 0});
  }

  std::shared_ptr<const Instrumented> program_;
  std::vector<std::array<uint32_t, 4>> records_;
};

constexpr char kMarch[] = R"(float map(float p) {
return 1. - p; }
void main() {
float t = 0.;
while (t < 1.) t += .5 * map(t);
float last = t; })";

// Step 0 declares t, each turn has three, and the last declares `last`.
Replay march(int turns) {
  Replay replay(kMarch);
  replay.call("main", 0);
  replay.set("t", 4, 0);
  for (int turn = 0; turn < turns; ++turn) {
    replay.call("map", 1);
    replay.set("p", 1, 1 - std::exp2(-turn));
    replay.set("return", 2, std::exp2(-turn));
    replay.set("t", 5, 1 - std::exp2(-turn - 1));
  }
  replay.set("last", 6, INFINITY);
  return replay;
}

}  // namespace

TEST_CASE("words are decoded exactly") {
  CHECK(decode(0xFFFFFFFE, glsl::Base::integer) == -2);
  CHECK(decode(0xFFFFFFFE, glsl::Base::natural) == 4294967294);
  CHECK(decode(0x3F800001, glsl::Base::real) == 1 + 0x1p-23);
}

TEST_CASE("stepping goes over and out of calls, and knows what led to them") {
  const Trace trace = march(3).read();
  REQUIRE((trace.begin == 0 && trace.end == 11 && !trace.cut));
  CHECK((step_over(trace, 0, 1) == 3 && step_over(trace, 3, 1) == 6 && step_over(trace, 6, -1) == 3));
  CHECK((step_over(trace, 4, 1) == 5 && step_over(trace, 5, 1) == 6 && step_over(trace, 0, -1) == 0));
  CHECK((step_out(trace, 4) == 6 && step_out(trace, 6) == 11 && step_over(trace, 10, 1) == 11));
  const std::vector<int> stack = stack_at(trace, 5);
  REQUIRE(stack.size() == 2);
  CHECK((trace.calls[stack[1]].from.line == 5 && trace.calls[stack[1]].begin == 4));
  CHECK(stack_at(trace, 11).empty());
  CHECK(first_fault(trace) == 10);
}

TEST_CASE("a line's turns are found within its call, or else around it") {
  const Trace trace = march(3).read();
  CHECK(turns_of(trace, 6) == std::vector{3, 6, 9});
  CHECK(turns_of(trace, 5) == std::vector{2, 5, 8});
  const int site = trace.values[6].site;
  CHECK((turn_of(trace, 6) == 2 && turn_of(trace, 9) == 0));
  CHECK((find_turn(trace, site, 2) == 6 && find_turn(trace, site, 0) == 9 && find_turn(trace, site, 7) == 9));
  CHECK((values_so_far(trace, 2)[site] == -1 && values_so_far(trace, 8)[site] == 6));
  CHECK(busiest_variable(trace) == std::vector{0, 3, 6, 9});

  CHECK(plot_turns(trace, std::vector{0, 3, 6}, false).curves[0] == std::vector<float>{0, 2.0F / 3, 1});
  const Plot halving = plot_turns(trace, std::vector{2, 5, 8}, true);
  CHECK(halving.curves[0][1] == doctest::Approx(1 + std::log10(0.5)));
  CHECK(halving.y_ticks.front().value == doctest::Approx(0.1));
}

TEST_CASE("a long run is read in a few bands and cut, and its last values are still there") {
  Replay replay = march(9000);
  const Trace trace = replay.read();
  CHECK((trace.cut && trace.end == kMostEvents && replay.bands == 3));
  const int last = values_so_far(trace, trace.end).back();
  CHECK((trace.site_of(last).name == "last" && std::isinf(trace.components(last)[0])));
  CHECK(first_fault(trace) == -1);
}
