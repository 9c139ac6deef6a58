// Moves through a trace as a debugger does. A cursor is the index of a step's value, or Trace::end once the
// run is over.
#pragma once

#include <vector>

#include "probe/trace.h"

namespace fogbow {

// The next step forwards (1) or backwards (-1) that is not within a call which this function makes.
int step_over(const Trace& trace, int cursor, int direction);
// The first step after this call has returned.
int step_out(const Trace& trace, int cursor);

// The calls that led to the cursor, the outermost first.
std::vector<int> stack_at(const Trace& trace, int cursor);

// For each site, its latest value up to and at the cursor, or -1.
std::vector<int> values_so_far(const Trace& trace, int cursor);

// The values that a step's site takes over the turns of the loop around it: those within its call or, if it
// runs only once there, within the nearest call around that in which it runs again.
std::vector<int> turns_of(const Trace& trace, int value);

// How often a step's site has run up to and at that step; or 0 if it never runs again, which stands for
// "last".
int turn_of(const Trace& trace, int value);
// The step at which a site runs for that turn, or failing that for the last time. Trace::end if it never
// does.
int find_turn(const Trace& trace, int site, int turn);

// The first input or step that holds a NaN or an infinity, or -1.
int first_fault(const Trace& trace);

// All the values of the variable that has the most.
std::vector<int> busiest_variable(const Trace& trace);

}  // namespace fogbow
