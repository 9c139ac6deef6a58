#include "probe/trace.h"

#include <algorithm>
#include <bit>
#include <climits>

namespace fogbow {
namespace {

// Most runs fit in the first band, which also tells how long the run is.
constexpr int kFirstBandItems = 2048;
constexpr int kMostBandItems = 1 << 16;
constexpr int kMostItems = 1 << 20;

int clamped(uint32_t count) { return static_cast<int>(std::min<uint32_t>(count, INT_MAX / 2)); }

}  // namespace

double decode(uint32_t word, glsl::Base base) {
  if (base == glsl::Base::real) return std::bit_cast<float>(word);
  return base == glsl::Base::integer ? static_cast<double>(std::bit_cast<int32_t>(word)) : word;
}

std::span<const double> Trace::components(int value) const {
  const Site& site = site_of(value);
  return std::span(numbers).subspan(values[value].start + (site.indexed ? kMostIndices : 0),
                                    static_cast<size_t>(site.rows) * site.columns);
}

TraceReader::TraceReader(std::shared_ptr<const Instrumented> program, int lane, bool only_last)
    : trace_{.program = std::move(program)},
      lane_(lane & 3),
      phase_(only_last ? Phase::last_values : Phase::steps) {}

TraceReader::Band TraceReader::band(int slot, int items) const {
  return {slot, {side() * kItemsPerRow, side() * ((items + kItemsPerRow - 1) / kItemsPerRow)}};
}

TraceReader::Band TraceReader::next() const {
  if (phase_ == Phase::done) return {};
  if (phase_ == Phase::last_values) return band(-1, kFirstRecordItem + trace_.program->records());
  if (items_ == 0) return band(0, kFirstBandItems);
  // As many as the events so far suggest, and a little more, since another band would cost a wait.
  const double likely = 1.1 * items_ / std::max(events_, 1) * (kMostEvents + 1 - events_);
  const double left = kFirstRecordItem + records_ - items_;
  return band(items_, static_cast<int>(std::min({likely, left, double{kMostBandItems}})));
}

void TraceReader::add(Bits words) {
  const size_t side = this->side(), width = side * kItemsPerRow;
  std::vector<Item> items;
  for (size_t y = lane_ / 2 % side; y < words.size() / 4 / width; y += side) {
    for (size_t x = lane_ % side; x < width; x += side)
      std::ranges::copy(words.subspan(4 * (y * width + x), 4), items.emplace_back().begin());
  }
  if (items.empty()) {
    phase_ = Phase::done;
    return;
  }

  std::span<const Item> records = items;
  if (items_ == 0 || phase_ == Phase::last_values) {
    records_ = clamped(items[0][0]);
    trace_.steps = clamped(items[0][1]);
    trace_.discarded = items[0][2] != 0;
    for (int i = 0; i < 4; ++i) trace_.color[i] = decode(items[1][i], glsl::Base::real);
    records = records.subspan(kFirstRecordItem);
  }
  if (phase_ == Phase::last_values) return add_last_values(records);

  for (const Item& record : records) {
    if (!trace_.cut) add_record(record);
  }
  items_ += static_cast<int>(items.size());
  const bool has_all = items_ >= kFirstRecordItem + records_;
  trace_.cut = trace_.cut || (!has_all && items_ >= kMostItems);
  if (trace_.cut || has_all) end_steps();
}

void TraceReader::add_record(const Item& record) {
  const Instrumented& program = *trace_.program;
  const int index = program.site_of(clamped(record[0]));
  if (index < 0) return;
  const Site& site = program.sites[index];
  if (static_cast<int>(record[0]) == site.record) pending_.clear();
  pending_.push_back(record);
  if (std::ssize(pending_) != site.records()) return;

  if (site.kind == Change::Kind::call) {
    const Caller& caller = program.callers[std::min<size_t>(record[1], program.callers.size() - 1)];
    leave_calls_above(caller.function);
    const int begin = static_cast<int>(trace_.values.size());
    trace_.calls.push_back({site.function, call_, caller.place, trace_.calls[call_].depth + 1, begin, begin});
    call_ = static_cast<int>(trace_.calls.size()) - 1;
    return;
  }
  if (is_event(site.kind) && ++events_ > kMostEvents) {
    trace_.cut = true;
    return;
  }
  // The initialisers of globals may run within main.
  if (site.function >= 0) leave_calls_above(site.function);
  add_value(index, call_, pending_);
  if (site.kind == Change::Kind::input) trace_.begin = static_cast<int>(trace_.values.size());
}

// GLSL has no recursion, so a function is on the stack at most once, and a return needs no record.
void TraceReader::leave_calls_above(int function) {
  for (; call_ > 0 && trace_.calls[call_].function != function; call_ = trace_.calls[call_].parent)
    trace_.calls[call_].end = static_cast<int>(trace_.values.size());
}

void TraceReader::end_steps() {
  leave_calls_above(-1);
  trace_.calls[0].end = trace_.end = static_cast<int>(trace_.values.size());
  phase_ = trace_.cut ? Phase::last_values : Phase::done;
}

void TraceReader::add_last_values(std::span<const Item> records) {
  for (int index = 0; const Site& site : trace_.program->sites) {
    const bool is_read = site.record - 1 + site.records() <= std::ssize(records);
    if (is_read && records[site.record - 1][0] != 0 && site.kind != Change::Kind::call)
      add_value(index, 0, records.subspan(site.record - 1, site.records()));
    ++index;
  }
  phase_ = Phase::done;
}

void TraceReader::add_value(int index, int call, std::span<const Item> records) {
  const Site& site = trace_.program->sites[index];
  trace_.values.push_back({index, call, static_cast<int>(trace_.numbers.size())});
  for (int i = 0; site.indexed && i < kMostIndices; ++i)
    trace_.numbers.push_back(decode(records[0][1 + i], glsl::Base::integer));
  for (int column = 0; column < site.columns; ++column) {
    for (int row = 0; row < site.rows; ++row) {
      const Item& record = records[site.indexed + column * site.records_per_column() + row / 3];
      trace_.numbers.push_back(decode(record[1 + row % 3], site.base));
    }
  }
}

}  // namespace fogbow
