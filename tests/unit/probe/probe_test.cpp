// What instrument watches, and how words become values. That the GPU computes them is tested in a browser.
#include <doctest/doctest.h>

#include <algorithm>
#include <bit>
#include <cmath>

#include "dialect/soup.h"
#include "glsl/diagnostics.h"
#include "probe/field.h"

using namespace fogbow;

namespace {

// `body` starts on line 2, as the engine has it.
Instrumented instrumented(const std::string& body) {
  return instrument("#version 300 es\n#define STEP_A 1\n#line 2\n" + body).finish();
}

std::string listed(const std::string& body, Watch::Role role) {
  std::string list;
  for (const Watch& watch : instrumented(body).watches) {
    if (watch.role == role)
      append_listed(list, fill("{0} {1}:{2}", {watch.type, watch.name, std::to_string(watch.line)}));
  }
  return list;
}

// Of the first watch, for each pixel.
PixelField field_of(const std::vector<float>& values, int width, int unreached = -1) {
  std::vector<uint32_t> words(8 * values.size());
  for (int i = 0; i < std::ssize(values); ++i) {
    words[4 * i] = i == unreached ? 0 : 1 << kFirstWatchBit;
    words[4 * (values.size() + i)] = std::bit_cast<uint32_t>(values[i]);
  }
  PixelField field({Scalar::real}, 0, width);
  field.add_rows(words);
  return field;
}

}  // namespace

TEST_CASE("the inputs are those that the shader reads") {
  CHECK(listed("uniform float a, unused;\nin vec2 uv; uniform sampler2D map;\nvoid main() { texture(map, a * "
               "uv); }",
               Watch::Role::input) == "vec4 gl_FragCoord:0, float a:2, vec2 uv:3");
}

TEST_CASE("every variable of main is watched, in every scope, and no other function's") {
  CHECK(
      listed("struct Hit { float t; vec3 n; };\nfloat f(float x) { float y = x; return y; }\nvoid main() {\n"
             "float a = 1., b[2];\nfor (int i = 0; i < 2; i++) { mat2 a; }\nHit hit; bool fogbow_sample;\n}",
             Watch::Role::variable) ==
      "float a:5, float[2] b:5, int i:6, mat2 a:6, float hit.t:7, vec3 hit.n:7, bool sample:7");
}

TEST_CASE("a line sets a variable by assignment, increment or an out parameter, and not by reading it") {
  CHECK(listed("out vec4 c; void g(float x, out float y) {}\nvoid main() {\nvec2 p; float a = 0., b = 1.;\n"
               "p.x = a;\nif (a == b - -b) a++;\ng(b, p[0]);\n}",
               Watch::Role::assignment) == "float a:4, vec2 p:5, float a:6, vec2 p:7");
}

TEST_CASE("words are decoded exactly, and only for what was reached") {
  const Instrumented probe = instrumented("void main() { int n; uint big; mat2 m; float missed; }");
  std::vector<uint32_t> words(4 * probe.slots);
  words[4 * probe.watches[1].slot] = 0xFFFFFFFE;
  words[4 * probe.watches[2].slot] = 0xFFFFFFFE;
  words[4 * (probe.watches[3].slot + 1)] = 0x3F800001;
  words[4 * probe.first_flag_slot] = 1 << kDrawnBit | 0b1110 << kFirstWatchBit;
  const Reading reading = read_pixel(probe, words);
  CHECK((reading.drawn && !reading.discarded));
  CHECK(reading.values[1] == std::vector<double>{-2});
  CHECK(reading.values[2] == std::vector<double>{4294967294});
  CHECK(reading.values[3] == std::vector<double>{0, 0, 1 + 0x1p-23, 0});
  CHECK(reading.values[4].empty());
}

TEST_CASE("a field's range leaves out what is not reached or not finite, and its picture marks both") {
  const PixelField field = field_of({1, 3, NAN, 99, 2, INFINITY}, 3, 3);
  CHECK((field.least() == 1 && field.most() == 3 && field.has_non_finite()));
  const std::vector<Rgba> picture = field.picture().finish();
  CHECK(picture[0] == kUnreached);
  CHECK(picture[2] == kNotFinite);
  CHECK(picture[3] == Rgba{68, 1, 84, 255});  // the two ends of viridis
  CHECK(picture[4] == Rgba{253, 231, 37, 255});
  CHECK(field.row(1, 0)[1] == 2);
  CHECK(std::isnan(field.row(1, 0)[0]));
  CHECK(field.row(2, 0).empty());
}

TEST_CASE("a range that spans zero is white at zero, blue below and red above") {
  const std::vector<Rgba> picture = field_of({-1, 0, 9}, 3).picture().finish();
  CHECK(picture[0][2] > picture[0][0]);
  CHECK(picture[1] == Rgba{247, 247, 247, 255});
  CHECK(picture[2][0] > picture[2][2]);
}

TEST_CASE("any text is instrumented, with slots that do not overlap") {
  std::mt19937 random(doctest::getContextOptions()->rand_seed);
  for (int i = 0; i < 1500; ++i) {
    const std::string source = "struct S { float a; S b[2]; };\nvoid main() { float a; " + soup(random) + "}";
    CAPTURE(source);
    const Instrumented probe = instrumented(source);
    int next = 1;
    for (const Watch& watch : probe.watches) next = watch.slot == next ? next + watch.slots() : -1;
    REQUIRE(next == probe.first_flag_slot);
    REQUIRE(flag_slot_of(probe, static_cast<int>(probe.watches.size()) - 1) < probe.slots);
  }
}

TEST_CASE("deep and long functions give output in proportion") {
  for (const std::string& source : repetitions("void main() { float a;"))
    CHECK(instrumented(source).shader.size() < 30 * source.size());
}
