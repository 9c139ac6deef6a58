#include "probe/stepping.h"

#include <algorithm>
#include <cmath>
#include <map>

namespace fogbow {
namespace {

bool is_in_run(const Trace& trace, int value) { return value >= trace.begin && value < trace.end; }

int call_at(const Trace& trace, int cursor) {
  return is_in_run(trace, cursor) ? trace.values[cursor].call : 0;
}

std::vector<int> values_of_site(const Trace& trace, int site, const Trace::Call& within) {
  std::vector<int> found;
  for (int value = within.begin; value < within.end; ++value) {
    if (trace.values[value].site == site) found.push_back(value);
  }
  return found;
}

}  // namespace

int step_over(const Trace& trace, int cursor, int direction) {
  const int call = call_at(trace, cursor);
  const Trace::Call& current = trace.calls[call];
  int next = std::clamp(cursor + direction, trace.begin, trace.end);
  // At file scope, stepping over main would leave nothing to see.
  while (call > 0 && next >= current.begin && next < current.end && trace.values[next].call != call)
    next += direction;
  return std::max(next, trace.begin);
}

int step_out(const Trace& trace, int cursor) { return trace.calls[call_at(trace, cursor)].end; }

std::vector<int> stack_at(const Trace& trace, int cursor) {
  std::vector<int> stack;
  for (int call = call_at(trace, cursor); call > 0; call = trace.calls[call].parent) stack.push_back(call);
  std::ranges::reverse(stack);
  return stack;
}

std::vector<int> values_so_far(const Trace& trace, int cursor) {
  std::vector<int> latest(trace.program->sites.size(), -1);
  const int count = cursor < trace.end ? cursor + 1 : static_cast<int>(trace.values.size());
  for (int value = 0; value < count; ++value) latest[trace.values[value].site] = value;
  return latest;
}

std::vector<int> turns_of(const Trace& trace, int value) {
  if (!is_in_run(trace, value)) return {};
  std::vector<int> turns;
  for (int call = trace.values[value].call; call >= 0 && turns.size() < 2; call = trace.calls[call].parent)
    turns = values_of_site(trace, trace.values[value].site, trace.calls[call]);
  return turns;
}

int turn_of(const Trace& trace, int value) {
  if (!is_in_run(trace, value)) return 0;
  const std::vector<int> all = values_of_site(trace, trace.values[value].site, trace.calls[0]);
  const int turn = static_cast<int>(std::ranges::find(all, value) - all.begin()) + 1;
  return turn == std::ssize(all) && !trace.cut ? 0 : turn;
}

int find_turn(const Trace& trace, int site, int turn) {
  const std::vector<int> all = values_of_site(trace, site, trace.calls[0]);
  if (all.empty()) return trace.end;
  return turn > 0 && turn <= std::ssize(all) ? all[turn - 1] : all.back();
}

int first_fault(const Trace& trace) {
  for (int value = 0; value < trace.end; ++value) {
    if (!std::ranges::all_of(trace.components(value), [](double each) { return std::isfinite(each); }))
      return value;
  }
  return -1;
}

std::vector<int> busiest_variable(const Trace& trace) {
  std::map<int, std::vector<int>> by_variable;
  for (int value = 0; value < trace.end; ++value) by_variable[trace.site_of(value).variable].push_back(value);
  std::vector<int> busiest;
  for (auto& [variable, values] : by_variable) {
    if (values.size() > busiest.size()) busiest = std::move(values);
  }
  return busiest;
}

}  // namespace fogbow
