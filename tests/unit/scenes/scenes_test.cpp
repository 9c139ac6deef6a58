#include <doctest/doctest.h>

#include <glm/gtc/type_ptr.hpp>
#include <glm/matrix.hpp>

#include "figure/gestures.h"
#include "scenes/inputs.h"
#include "scenes/vertex_table.h"

using namespace fogbow;
using doctest::Approx;

namespace {

Operands constants(std::initializer_list<double> numbers) {
  Operands operands;
  for (const double number : numbers) operands.push_back(fixed(number));
  return operands;
}

Figure figure_of(Lesson lesson) {
  lesson.passes.emplace_back();
  Figure figure;
  figure.show(std::make_shared<Lesson>(std::move(lesson)));
  return figure;
}

Numbers input_of(const Figure& figure, Input input, const Object& object = {}) {
  const Moment moment{figure, 0, {200, 100}, figure.time_s};
  return Inputs(moment, object).value({.shape = {.size = 4}, .input = input});
}

glm::mat4 matrix_of(const Figure& figure, Input input, const Object& object = {}) {
  return glm::make_mat4(input_of(figure, input, object).data());
}

}  // namespace

TEST_CASE("at any stride and offset, GL reads only within the buffer") {
  const Figure figure =
      figure_of({.programs = {{.attributes = {{.column = 0, .columns = 2}, {.column = 2, .columns = 1}}}}});
  for (int stride = -4; stride < 300; stride += 3) {
    for (int offset = -4; offset < 300; offset += 37) {
      const VertexTable given{.vertices = constants({1, 2, 3, 4, 5, 6, 7, 8, 9}),
                              .columns = 3,
                              .layout = constants({1.0 * stride, 1.0 * offset})};
      const PackedTable table = pack_vertex_table(figure, {.object = {.table = given}});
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
  Figure figure = figure_of({.scene = {.camera = constants({20, 10, 1})}});
  const Object object{.placement = constants({0, 15, 0, 0, 0, 0, 10, 2, 5, 60})};
  for (const double time_s : {1.5, 6e6 + 1.5}) {
    figure.time_s = time_s;
    const glm::vec3 front = matrix_of(figure, Input::model, object) * glm::vec4(0, 0, 1, 0);
    CHECK(glm::distance(glm::normalize(front), glm::vec3(1, 0, 0)) < 1e-5F);
  }
  const glm::mat3 exact =
      glm::transpose(glm::inverse(glm::mat3(matrix_of(figure, Input::model_view, object))));
  const glm::mat3 given(matrix_of(figure, Input::normal_matrix, object));
  for (int axis = 0; axis < 3; ++axis) CHECK(glm::distance(given[axis], 10.0F * exact[axis]) < 1e-4F);
}

TEST_CASE("an object is scaled, turned about x, y and z in that order, and then moved") {
  const glm::mat4 model =
      matrix_of(figure_of({}), Input::model, {.placement = constants({1, 2, 3, 90, 90, 90, 1, 2, 1, 0})});
  // y goes to z, then to x, and then to y again.
  CHECK(glm::distance(model * glm::vec4(0, 1, 0, 1), glm::vec4(1, 4, 3, 1)) < 1e-5F);
}

TEST_CASE("the light follows its handle at a fixed depth, and its matrix looks along it") {
  Lesson lesson{.scene = {.camera = constants({25, 20, 1})}};
  for (int axis = 0; axis < 3; ++axis) {
    lesson.parameters.push_back(
        {.name = std::string(1, "xyz"[axis]), .initial = {0.5}, .min = -10, .max = 10});
    lesson.scene.light.push_back({.parameter = axis});
  }
  Figure figure = figure_of(lesson);
  figure.size = {200, 100};
  const Aid handle{.kind = AidKind::handle, .operands = lesson.scene.light};
  const auto seen = [&] {
    return matrix_of(figure, Input::view_projection) * glm::vec4(light_position(figure), 1);
  };
  const float depth = seen().w;
  move_handle(figure, handle, {0.25, 0.875});
  CHECK(seen().w == Approx(depth));
  CHECK(glm::distance(glm::vec2(seen()) / depth, glm::vec2(-0.5, 0.75)) < 1e-5F);
  CHECK(glm::distance(handle_position(figure, handle), glm::dvec2(0.25, 0.875)) < 1e-5);
  const glm::vec4 towards = matrix_of(figure, Input::light_matrix) * glm::vec4(light_direction(figure), 1);
  CHECK((glm::length(glm::vec2(towards)) < 1e-5F && towards.z < 0 && towards.z > -1));
}

TEST_CASE("iMouse is as Shadertoy has it: z is positive while pressed, and w for the frame of the click") {
  Figure figure = figure_of({});
  const auto mouse = [&](Input input = Input::mouse_shadertoy) {
    return glm::make_vec4(input_of(figure, input).data());
  };
  figure.pointer.move({0.25F, 0.5F}, true);
  figure.run(1 / kFramesPerSecond, 1);
  CHECK(mouse() == glm::dvec4(50, 50, 50, 50));
  figure.run(1 / kFramesPerSecond, 1);
  CHECK(mouse().w == -50);
  figure.pointer.move({0.5F, 0.75F}, true);
  CHECK(mouse() == glm::dvec4(100, 75, 50, -50));
  figure.pointer.move({1, 1}, false);
  CHECK(mouse() == glm::dvec4(100, 75, -50, -50));
  CHECK(mouse(Input::mouse_pixels) == glm::dvec4(200, 100, 0, 0));
}

TEST_CASE("a simulation's clock slows rather than skip frames, and frame n is at n / 60") {
  Figure figure = figure_of({.passes = {{.stepped = true}}});
  figure.run(1, 3);
  CHECK(frame_at(figure.time_s) == 3);
  for (int frame = 0; frame < 10000; ++frame) REQUIRE(frame_at(frame / 60.0) == frame);
}
