// Rewrites a stage so that it reports the exact bits of its own values. They come from the GPU running the
// author's code: nothing here interprets GLSL.
//
// Wherever a value is set, the shader makes records of it: a number that leads back to the Site, and three
// words. A fragment can write only one uvec4, so it keeps one record, and the Purpose says which.
//
// A replay is always a fragment stage. Its inputs come from `fogbow_data`, which holds the slots of a
// Capture, so one draw runs the same pixel or vertex thousands of times. Its fragments (its quads, with 4
// lanes) are numbered in rows of kItemsPerRow, from `fogbow_slot` on, and write:
//
//   0        how many records and steps there were, and whether the fragment was discarded
//   1        the colour
//   from 2   the records in the order in which they were made; or, with a slot of -1, the last of each number
#pragma once

#include <string>
#include <vector>

#include "probe/changes.h"

namespace fogbow {

inline constexpr int kItemsPerRow = 128;
inline constexpr int kFirstRecordItem = 2;

// A probe watches no more numbers and vectors, so that it stays quick.
inline constexpr int kMostProbedColumns = 1000;

enum class Purpose {
  // Replays.
  probe,  // a site for each input, and for each variable of the entry point
  watch,  // the sites of the variables that have one name
  trace,  // all sites
  // In place of the picture, with the sites of a trace.
  value,  // record number `fogbow_slot`, at the turn `fogbow_data[0].x` from 1, or its last before that
  fault,  // the first record with a NaN or an infinity
  work,   // 1, and the number of steps
  blank,  // no record at all
};

// One piece of one change.
struct Site {
  Change::Kind kind;
  std::string name;  // as Piece::name
  std::string type;
  glsl::Base base;
  int rows;
  int columns;  // of all elements together
  bool is_array;
  bool indexed;  // its first record holds the indices in its name
  Place place;   // line 0 for what Fogbow added
  int function;  // or -1
  int variable;  // the same for all sites of one variable
  int record;    // the number of its first. A column has one, or two if it is a vec4

  int records_per_column() const { return (rows + 2) / 3; }
  int records() const { return indexed + columns * records_per_column(); }
};

struct Function {
  std::string name;
  int file;
  std::vector<int> lines;  // those that have code which is compiled
};

// Where a function is called.
struct Caller {
  int function = -1;
  Place place;
};

struct Instrumented {
  std::string shader;
  std::vector<Site> sites;  // in the order of their records, which are numbered from 1
  std::vector<Function> functions;
  std::vector<Caller> callers{{}};  // the first stands for Fogbow's own code
  int lanes = 1;

  int records() const { return sites.empty() ? 0 : sites.back().record + sites.back().records() - 1; }
  int site_of(int record) const;  // -1 if there is no such record
};

struct Watched {
  std::string name;
  std::string within;  // if a function of this name uses the variable, other functions are left out
};

// The vertex stage of a replay.
std::string screen_stage();

// `shader` is GLSL ES 3.00 that compiles.
Instrumented instrument(const glsl::Shader& shader, Purpose purpose, const Watched& watched = {});

}  // namespace fogbow
