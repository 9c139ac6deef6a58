// The built-in models, generated from formulas. Each but the plane fits a sphere of radius 1.3.
#pragma once

#include "geometry/mesh.h"

namespace fogbow {

Mesh plane();  // from -1 to 1 in x and y, facing +z
Mesh knot(bool coarse);
Mesh sphere();
Mesh cube();
Mesh torus();

}  // namespace fogbow
