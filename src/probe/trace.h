// What one run of a stage did, put together from the records of its replay.
#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "probe/instrument.h"

namespace fogbow {

// A longer run is cut.
inline constexpr int kMostEvents = 1 << 14;

// Four for each pixel, row by row from the bottom.
using Bits = std::span<const uint32_t>;

// Exact: a double holds every float, int and uint.
double decode(uint32_t word, glsl::Base base);

struct Trace {
  // One call of a function. Its steps and those of the calls that it makes are values[begin, end).
  struct Call {
    int function = -1;
    int parent = -1;
    Place from;
    int depth = 0;
    int begin = 0, end = 0;
  };
  struct Value {
    int site;
    int call;
    int start;  // in `numbers`: three indices if the site is indexed, then the components
  };

  std::shared_ptr<const Instrumented> program;
  std::vector<Call> calls{{}};  // the first stands for the file's scope
  // The inputs, then from `begin` the steps, and then from `end` each site's last value, if those were read.
  std::vector<Value> values;
  std::vector<double> numbers;
  int begin = 0, end = 0;
  int steps = 0;  // of the whole run
  bool cut = false;
  bool discarded = false;
  std::array<double, 4> color{};  // of a vertex, its position

  const Site& site_of(int value) const { return program->sites[values[value].site]; }
  std::span<const double> components(int value) const;
};

// Reads a replay in bands, until it has all of the run or kMostEvents of it.
class TraceReader {
 public:
  // One draw of the replay.
  struct Band {
    int slot = 0;
    std::array<int, 2> size{};  // in pixels; 0 if nothing more is needed
  };

  // With `only_last`, no steps are read: only each site's last value, as they are after a cut too.
  TraceReader(std::shared_ptr<const Instrumented> program, int lane, bool only_last);

  Band next() const;
  void add(Bits words);  // what `next` asked for
  Trace finish() { return std::move(trace_); }

 private:
  using Item = std::array<uint32_t, 4>;

  int side() const { return trace_.program->lanes == 4 ? 2 : 1; }  // of an item, in pixels
  Band band(int slot, int items) const;
  void add_record(const Item& record);
  void add_last_values(std::span<const Item> records);
  void add_value(int site, int call, std::span<const Item> records);
  void leave_calls_above(int function);
  void end_steps();

  Trace trace_;
  int lane_;
  enum class Phase { steps, last_values, done } phase_;
  int items_ = 0;    // read so far
  int records_ = 0;  // of the whole run
  int events_ = 0;
  int call_ = 0;
  std::vector<Item> pending_;  // the first records of a value
};

}  // namespace fogbow
