// An object's vertex table as the interleaved buffer that the GPU reads, and where each attribute reads it.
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

struct PackedTable {
  std::vector<float> floats;   // padded with zeros, so that even a wrong stride or offset reads within it
  std::vector<Reach> reaches;  // one per attribute of the program; of size 0 if the table does not feed it
};

PackedTable pack_vertex_table(const Figure& figure, const Draw& draw);

// For each of the table's own floats, a bit for every attribute that reads it.
std::vector<int> readers_of(const Figure& figure, const Draw& draw);

}  // namespace fogbow
