#include "figure/gestures.h"

#include <cmath>

namespace fogbow {
namespace {

void assign(Figure& figure, const Operand& operand, double number) {
  if (operand.parameter < 0 || !std::isfinite(number)) return;
  const Parameter& parameter = figure.lesson()->parameters[operand.parameter];
  if (parameter.kind != Kind::number) return;
  if (parameter.max - parameter.min == 360) number -= 360 * std::floor((number - parameter.min) / 360);
  figure.set(operand.parameter, {number});
}

}  // namespace

glm::dvec2 handle_position(const Figure& figure, const Aid& handle) {
  const glm::dvec2 point(figure.evaluate(handle.operands[0]), figure.evaluate(handle.operands[1]));
  return (point - handle.extent[0]) / (handle.extent[1] - handle.extent[0]);
}

void move_handle(Figure& figure, const Aid& handle, glm::dvec2 position) {
  const glm::dvec2 point = handle.extent[0] + position * (handle.extent[1] - handle.extent[0]);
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
