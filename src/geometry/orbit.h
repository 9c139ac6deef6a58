// A camera that circles a point and looks at it.
#pragma once

#include <glm/ext/matrix_clip_space.hpp>
#include <glm/ext/matrix_transform.hpp>

#include "geometry/angles.h"

namespace fogbow {

struct Camera {
  glm::vec3 eye{0, 0, 1};
  glm::mat4 view{1};
  glm::mat4 projection{1};
};

struct Orbit {
  glm::vec3 target;
  float distance;
  float yaw_deg;    // 0 looks along -z
  float pitch_deg;  // above the horizontal
  float far;
};

inline Camera orbit_camera(const Orbit& orbit, float aspect) {
  constexpr float kFieldOfViewDeg = 42;  // across the picture's shorter side
  const glm::vec3 pitch = around_y(orbit.pitch_deg / 360);
  const glm::vec3 eye =
      orbit.target + orbit.distance * (around_y(orbit.yaw_deg / 360) * pitch.z + glm::vec3(0, pitch.x, 0));
  glm::mat4 projection =
      glm::perspective(glm::radians(kFieldOfViewDeg), aspect, orbit.distance / 16, orbit.far);
  if (aspect < 1) projection[0][0] *= aspect, projection[1][1] *= aspect;
  return {eye, glm::lookAt(eye, orbit.target, {0, 1, 0}), projection};
}

}  // namespace fogbow
