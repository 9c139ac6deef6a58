#include <doctest/doctest.h>

#include <glm/matrix.hpp>

#include "scenes/inputs.h"
#include "scenes/vertex_table.h"

using namespace fogbow;

namespace {

Operands constants(std::initializer_list<double> numbers) {
  Operands operands;
  for (const double number : numbers) operands.push_back({.constant = number});
  return operands;
}

Figure figure_of(Lesson lesson) {
  Figure figure;
  figure.show(std::make_shared<Lesson>(std::move(lesson)));
  return figure;
}

glm::mat4 input_of(const Figure& figure, Input input) {
  const Scenery scenery = arrange_scenery(figure, 2);
  return matrix_value(input, scenery.camera, scenery.parts[0].model);
}

}  // namespace

TEST_CASE("at any stride and offset, GL reads only within the buffer") {
  for (int stride = -4; stride < 300; stride += 3) {
    for (int offset = -4; offset < 300; offset += 37) {
      const VertexTable table =
          pack_vertex_table(figure_of({.attributes = {{.size = 2, .column = 0}, {.size = 1, .column = 2}},
                                       .scene = {.kind = SceneKind::table,
                                                 .vertices = constants({1, 2, 3, 4, 5, 6, 7, 8, 9}),
                                                 .columns = 3,
                                                 .layout = constants({1.0 * stride, 1.0 * offset})}}));
      CHECK(table.floats[8] == 9);
      for (const Reach& reach : table.reaches) {
        const int last = reach.offset + 2 * (reach.stride ? reach.stride : reach.size) + reach.size;
        CHECK((reach.offset >= 0 && reach.stride >= 0 && 4 * reach.stride <= 255));
        CHECK(last <= static_cast<int>(table.floats.size()));
      }
    }
  }
}

TEST_CASE("the model turns with the clock, even after days, and normals turn with it") {
  Figure figure = figure_of(
      {.scene = {.kind = SceneKind::field, .camera = constants({20, 10, 1}), .spin_deg_per_s = 60}});
  for (const double time_s : {1.5, 6e6 + 1.5}) {
    figure.time_s = time_s;
    const glm::vec3 front = input_of(figure, Input::model) * glm::vec4(0, 0, 1, 0);
    CHECK(glm::distance(glm::normalize(front), glm::vec3(1, 0, 0)) < 1e-5F);
  }
  const glm::mat3 exact = glm::transpose(glm::inverse(glm::mat3(input_of(figure, Input::model_view))));
  const glm::mat3 given(input_of(figure, Input::normal_matrix));
  for (int axis = 0; axis < 3; ++axis) CHECK(glm::distance(given[axis], glm::normalize(exact[axis])) < 1e-5F);
}

TEST_CASE("iMouse is as Shadertoy has it: where the button was last down, and its sign in z") {
  Figure figure = figure_of({});
  const auto mouse = [&](Input input) { return vector_value({.input = input}, figure, {200, 100}, {}); };
  figure.pointer.move({0.25F, 0.5F}, true);
  figure.pointer.move({0.5F, 0.75F}, true);
  CHECK(mouse(Input::mouse_shadertoy) == glm::dvec4(100, 75, 50, -50));
  figure.pointer.move({1, 1}, false);
  CHECK(mouse(Input::mouse_shadertoy) == glm::dvec4(100, 75, -50, -50));
  CHECK(mouse(Input::mouse_pixels) == glm::dvec4(200, 100, 0, 0));
}
