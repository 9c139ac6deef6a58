// The landscape of the field scene: an avenue of columns along -z, woods, hills and mountains. Units are
// metres.
#pragma once

#include "geometry/mesh.h"

namespace fogbow {

// Towards the sun: to the right of the default camera, so that the model is lit and haze glows on that side.
inline constexpr glm::vec3 kSunDirection{0.8F, 0.6F, 0};

inline constexpr float kFieldRadius = 1500;

Mesh field_lawn(bool coarse);     // textured with the lawn
Mesh field_avenue();              // with the paving
Mesh field_scenery(bool coarse);  // with the palette
Mesh field_dome();                // with the palette; its normals all face the sun, so it is lit evenly

}  // namespace fogbow
