#include "figure/gestures.h"

#include <cmath>
#include <glm/common.hpp>

#include "figure/camera.h"

namespace fogbow {
namespace {

void assign(Figure& figure, const Operand& operand, double number) {
  if (operand.parameter < 0 || !std::isfinite(number)) return;
  const Parameter& parameter = figure.lesson()->parameters[operand.parameter];
  if (parameter.kind != Kind::number) return;
  if (parameter.max - parameter.min == 360) number -= 360 * std::floor((number - parameter.min) / 360);
  figure.set(operand.parameter, {number});
}

glm::dvec2 upright(const Aid& handle, glm::dvec2 point) {
  return {point.x, handle.from_top ? 1 - point.y : point.y};
}

// A point of the scene as the reader sees it: its place in the picture, and how far it moves in the scene
// when that place moves across the picture's width or up its height, at the same depth.
struct Sighting {
  glm::vec2 position;
  glm::vec3 across, up;
};

Sighting sight(const Figure& figure, glm::vec3 point) {
  const Camera camera = reader_camera(figure, glm::max(figure.size, 1));
  const glm::vec4 clip = camera.projection * (camera.view * glm::vec4(point, 1));
  const float depth = std::max(clip.w, 0.1F);
  const auto axis = [&](int i) {
    return glm::vec3(camera.view[0][i], camera.view[1][i], camera.view[2][i]) *
           (2 * depth / camera.projection[i][i]);
  };
  return {glm::vec2(clip) / depth * 0.5F + 0.5F, axis(0), axis(1)};
}

}  // namespace

glm::dvec2 handle_position(const Figure& figure, const Aid& handle) {
  if (handle.operands.size() == 3) {
    // It waits at the edge when it is out of view, so that it can be brought back.
    return glm::clamp(sight(figure, figure.vector(handle.operands.data())).position, 0.03F, 0.97F);
  }
  const glm::dvec2 point(figure.evaluate(handle.operands[0]), figure.evaluate(handle.operands[1]));
  return upright(handle, (point - handle.extent[0]) / (handle.extent[1] - handle.extent[0]));
}

void move_handle(Figure& figure, const Aid& handle, glm::dvec2 position) {
  if (handle.operands.size() == 3) {
    glm::vec3 point = figure.vector(handle.operands.data());
    const auto [seen, across, up] = sight(figure, point);
    const glm::vec2 shift = glm::vec2(position) - seen;
    point += shift.x * across + shift.y * up;
    for (int axis = 0; axis < 3; ++axis) assign(figure, handle.operands[axis], point[axis]);
    return;
  }
  const glm::dvec2 point =
      handle.extent[0] + upright(handle, position) * (handle.extent[1] - handle.extent[0]);
  for (int axis = 0; axis < 2; ++axis) assign(figure, handle.operands[axis], point[axis]);
}

void drag(Figure& figure, glm::dvec2 movement) {
  for (const Aid& aid : figure.lesson()->aids) {
    if (aid.kind != AidKind::drag) continue;
    for (int axis = 0; axis < 2; ++axis) {
      const double change = movement[axis] * aid.extent[axis];
      if (change != 0) assign(figure, aid.operands[axis], figure.evaluate(aid.operands[axis]) + change);
    }
  }
}

}  // namespace fogbow
