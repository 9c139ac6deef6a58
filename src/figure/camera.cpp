#include "figure/camera.h"

#include <algorithm>
#include <cmath>

namespace fogbow {
namespace {

// Turns the matrix's own frame about one of its axes.
void turn(glm::mat4& matrix, int axis, double degrees) {
  const double turns = degrees / 360;
  const glm::vec3 round = around_y(static_cast<float>(turns - std::floor(turns)));
  glm::vec4& from = matrix[(axis + 1) % 3];
  glm::vec4& to = matrix[(axis + 2) % 3];
  const glm::vec4 turned = from * round.z + to * round.x;
  to = to * round.z - from * round.x;
  from = turned;
}

// Of a sphere about the origin that holds every object.
float scene_radius(const Figure& figure) {
  constexpr float kModelRadius = 1.74F;  // half the diagonal of a cube with sides of 2
  float radius = kModelRadius;
  for (const Pass& pass : figure.lesson()->passes) {
    for (const Draw& draw : pass.draws) {
      const Operands& placement = draw.object.placement;
      // A lamp that marks the light casts no shadow.
      if (placement.empty() || (placement[0].parameter >= 0 && !figure.lesson()->scene.light.empty() &&
                                placement[0].parameter == figure.lesson()->scene.light[0].parameter))
        continue;
      radius = std::max(
          radius, glm::length(figure.vector(&placement[0])) + glm::length(figure.vector(&placement[6])));
    }
  }
  return radius;
}

}  // namespace

Camera reader_camera(const Figure& figure, glm::vec2 size) {
  const Scene& scene = figure.lesson()->scene;
  if (scene.camera.empty()) return {};
  const glm::vec3 view = figure.vector(scene.camera.data());
  return orbit_camera({.target = {0, scene.target_height, 0},
                       .distance = static_cast<float>(scene.distance) / view.z,
                       .yaw_deg = view.x,
                       .pitch_deg = view.y,
                       .far = static_cast<float>(scene.far)},
                      size.x / size.y);
}

glm::vec3 light_position(const Figure& figure) {
  const Scene& scene = figure.lesson()->scene;
  return scene.light.empty() ? glm::vec3(scene.sun[0], scene.sun[1], scene.sun[2])
                             : figure.vector(scene.light.data());
}

glm::vec3 light_direction(const Figure& figure) {
  const glm::vec3 position = light_position(figure);
  const float distance = glm::length(position);
  return distance > 0 ? position / distance : glm::vec3(0, 1, 0);
}

Camera light_camera(const Figure& figure) {
  const glm::vec3 direction = light_direction(figure);
  const float radius = scene_radius(figure);
  const glm::vec3 up = std::abs(direction.y) < 0.999F ? glm::vec3(0, 1, 0) : glm::vec3(0, 0, -1);
  return {light_position(figure), glm::lookAt(direction * radius, {}, up),
          glm::ortho(-radius, radius, -radius, radius, 0.0F, 2 * radius)};
}

// Scaled, turned about x, y and z in that order, spun about the vertical, and then moved.
glm::mat4 model_matrix(const Figure& figure, const Object& object, double time_s) {
  glm::mat4 matrix(1);
  const Operands& placement = object.placement;
  if (placement.empty()) return matrix;
  matrix[3] = {figure.vector(&placement[0]), 1};
  turn(matrix, 1, time_s * figure.evaluate(placement[9]));
  for (int axis = 2; axis >= 0; --axis) turn(matrix, axis, figure.evaluate(placement[3 + axis]));
  for (int axis = 0; axis < 3; ++axis) matrix[axis] *= figure.evaluate(placement[6 + axis]);
  return matrix;
}

}  // namespace fogbow
