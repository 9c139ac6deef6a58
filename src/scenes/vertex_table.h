// A lesson's vertex table as the interleaved buffer that the GPU reads, and where each attribute reads it.
#pragma once

#include <vector>

#include "figure/figure.h"

namespace fogbow {

// The arguments of glVertexAttribPointer, in floats.
struct Reach {
  int size;
  int stride;
  int offset;
};

struct VertexTable {
  std::vector<float> floats;   // padded with zeros, so that even a wrong stride or offset reads within it
  std::vector<Reach> reaches;  // one per attribute of the lesson
};

VertexTable pack_vertex_table(const Figure& figure);

// For each of the table's own floats, a bit for every attribute that reads it.
std::vector<int> readers_of(const Figure& figure);

}  // namespace fogbow
