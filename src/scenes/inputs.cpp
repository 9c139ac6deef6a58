#include "scenes/inputs.h"

namespace fogbow {
namespace {

// The inverse transpose of a matrix whose axes are perpendicular, without its overall scale.
glm::mat4 for_normals(glm::mat4 matrix) {
  const float scale = glm::length(matrix[0]);
  for (int axis = 0; axis < 3; ++axis) matrix[axis] *= scale / glm::dot(matrix[axis], matrix[axis]);
  matrix[3] = {0, 0, 0, 1};
  return matrix;
}

glm::mat4 to_clip(const Camera& camera) { return camera.projection * camera.view; }

}  // namespace

Inputs::Inputs(const Moment& moment, const Object& object)
    : moment_(moment),
      camera_(moment.figure.whole(moment.figure.lesson()->passes[moment.pass].from_light)
                  ? light_camera(moment.figure)
                  : reader_camera(moment.figure, moment.size)),
      model_(model_matrix(moment.figure, object, moment.time_s)) {}

glm::dvec4 Inputs::vector(Input input) const {
  const Pointer& pointer = moment_.figure.pointer;
  const glm::vec2 size = moment_.size;
  switch (input) {
    case Input::resolution: return {size, 1, 0};
    case Input::height: return glm::dvec4(size.y);
    case Input::ratio: return glm::dvec4(size.x / size.y);
    case Input::time: return glm::dvec4(moment_.time_s);
    case Input::time_delta: return glm::dvec4(1 / kFramesPerSecond);
    case Input::frame: return glm::dvec4(frame_at(moment_.time_s));
    case Input::repeat_index: return glm::dvec4(moment_.repeat_index);
    case Input::mouse_unit: return {pointer.position, 0, 0};
    case Input::mouse_pixels: return {pointer.position * size, 0, 0};
    case Input::mouse_shadertoy: {
      const glm::vec2 signs(pointer.pressed ? 1 : -1, pointer.just_pressed() ? 1 : -1);
      return {pointer.held_at * size, pointer.pressed_at * size * signs};
    }
    case Input::camera_position: return {camera_.eye, 1};
    case Input::light_direction: return {light_direction(moment_.figure), 0};
    case Input::light_position: return {light_position(moment_.figure), 1};
    default: return {};
  }
}

glm::mat4 Inputs::matrix(Input input) const {
  switch (input) {
    case Input::model: return model_;
    case Input::view: return camera_.view;
    case Input::projection: return camera_.projection;
    case Input::model_view: return camera_.view * model_;
    case Input::view_projection: return to_clip(camera_);
    case Input::model_view_projection: return camera_.projection * (camera_.view * model_);
    case Input::normal_matrix: return for_normals(camera_.view * model_);
    case Input::world_normal_matrix: return for_normals(model_);
    case Input::light_matrix: return to_clip(light_camera(moment_.figure));
    case Input::light_model_matrix: return to_clip(light_camera(moment_.figure)) * model_;
    case Input::sky_matrix: return camera_.projection * glm::mat4(glm::mat3(camera_.view));
    default: return glm::mat4(1);
  }
}

Numbers Inputs::value(const Uniform& uniform) const {
  Numbers numbers{};
  const int side = uniform.shape.size;
  if (uniform.input >= Input::model) {
    const glm::mat4 value = matrix(uniform.input);
    for (int i = 0; i < side * side; ++i) numbers[i] = value[i / side][i % side];
  } else if (uniform.input != Input::none) {
    const glm::dvec4 value = vector(uniform.input);
    for (int i = 0; i < 4; ++i) numbers[i] = value[i];
  } else {
    for (size_t i = 0; i < uniform.operands.size() && i < numbers.size(); ++i)
      numbers[i] = moment_.figure.evaluate(uniform.operands[i]);
  }
  return numbers;
}

}  // namespace fogbow
