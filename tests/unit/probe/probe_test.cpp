// Which sites a shader has, and that the rewritten shaders are well formed. What they compute is tested in a
// browser.
#include <doctest/doctest.h>

#include "probe/capture.h"
#include "probe/stage.h"

using namespace fogbow;

namespace {

constexpr char kAwkward[] = R"(precision highp float;
struct Ray { vec3 from; float lengths[2]; };
struct Hit { float t; };
uniform sampler2D map; uniform float unused, k;
flat in ivec2 cell; in mat2 turn;
layout(location = 0) out vec3 color; layout(location = 1) out vec4 other;
float[2] pair(void);
Hit hit(float) { Hit Hit = Hit(1.0); return Hit; }
void move(inout Ray ray, out float by) { ray.lengths[cell.x] += by = k; if (k > 1.0) discard; }
float[2] pair(void) { return float[](1.0, 2.0); }
void main() {
  struct Local { int n; } a = Local(1), b = a;
  Ray rays[2]; float x, list[2] = pair();
  for (move(rays[cell.y], x); bool more = x < 3.0; x++, a.n--) if (more) float y = x, z = y; else break;
  for (;; move(rays[0], x)) do rays[1] = rays[a.n++]; while ((b = a).n < 0);
  switch (cell.x) { case 0: int n = 1; break; default: x = modf(x, list[1]); }
  color = texture(map, turn[0]).rgb * hit(x).t;
})";

void check_reads(const std::string& text, glsl::Stage stage = glsl::Stage::fragment) {
  CHECK(Read(text, stage).shader.function("main"));
}

std::string sites_of(const std::string& text, Purpose purpose, const Watched& watched = {}) {
  std::string list;
  for (const Site& site : instrument(Read(text).shader, purpose, watched).sites) {
    if (site.kind != Change::Kind::call)
      append_listed(list, fill("{0} {1}:{2}", {site.type, site.name, std::to_string(site.place.line)}));
  }
  return list;
}

}  // namespace

TEST_CASE("a probe has the inputs that are read, and every variable of main but no other function's") {
  CHECK(sites_of(
            "uniform float a, unused; struct Hit { float t; vec3 n; };\nin vec2 uv; uniform sampler2D map;\n"
            "float f(float x) { float y = x; return y; }\nvoid main() {\ntexture(map, f(a) * uv);\n"
            "for (int i = 0; i < 2; i++) { mat2 a; }\nHit hit; float b[2], big[33]; bool fogbow_sample; }",
            Purpose::probe) ==
        "vec4 gl_FragCoord:0, float a:1, vec2 uv:2, int i:6, mat2 a:6, float hit.t:7, vec3 hit.n:7, "
        "float[2] b:7, bool sample:7");
}

TEST_CASE("a trace has a site wherever a value is set, in the functions that main can reach") {
  CHECK(sites_of("void g(float x, out float y) { y = x; }\nvoid never() { int n = 0; }\nvoid main() {\n"
                 "vec2 p; float a = 0., b[4];\np.x = a;\nif (a == a - -a) a++;\ng(a, b[int(a)]);\n}",
                 Purpose::trace) ==
        "vec4 gl_FragCoord:0, float x:1, float y:1, float a:4, vec2 p:5, float a:6, float b[{0}]:7");
}

TEST_CASE("a watch that stands in a function keeps to that function's variable") {
  const std::string text = "float f(float t) { return t; }\nvoid main() {\nfloat t = 0.;\nt += f(t);\n}";
  CHECK(sites_of(text, Purpose::watch, {"t", ""}) == "float t:1, float t:3, float t:4");
  CHECK(sites_of(text, Purpose::watch, {"t", "main"}) == "float t:3, float t:4");
}

TEST_CASE("every rewriting of awkward code is a shader again") {
  const Read fragment(kAwkward);
  const Read vertex(
      "in vec3 p; flat out ivec2 cell; out mat2 turn; invariant gl_Position;\n"
      "void main() { gl_Position.xyz = p; cell = ivec2(gl_InstanceID); gl_PointSize = 2.0; }",
      glsl::Stage::vertex);
  for (const Purpose purpose : {Purpose::probe, Purpose::watch, Purpose::trace, Purpose::value,
                                Purpose::fault, Purpose::work, Purpose::blank})
    check_reads(instrument(fragment.shader, purpose, {"x", ""}).shader);
  check_reads(instrument(vertex.shader, Purpose::trace).shader);
  const Capture capture = capture_fragment(vertex.shader, fragment.shader);
  check_reads(capture.vertex, glsl::Stage::vertex);
  check_reads(capture.fragment);
  check_reads(capture_vertex(vertex.shader).vertex, glsl::Stage::vertex);
  // gl_FragCoord, `cell` and two columns, in four lanes because of the texture.
  CHECK(capture.slots == 2 + 4 * 4);
  CHECK(capture.discards);
}

TEST_CASE("records are numbered without a gap, and lead back to their sites") {
  const Instrumented made = instrument(Read(kAwkward).shader, Purpose::trace);
  int record = 1;
  for (int index = 0; const Site& site : made.sites) {
    REQUIRE(site.record == record);
    for (int i = 0; i < site.records(); ++i) REQUIRE(made.site_of(record++) == index);
    ++index;
  }
  CHECK((made.site_of(0) == -1 && made.site_of(record) == -1));
}

TEST_CASE("a long function gives output in proportion, and a probe of it has a limit") {
  std::string text = "void main() { float v0 = 0.;\n";
  for (int i = 1; i <= 2000; ++i)
    text += fill("float v{0} = v{1}++;\n", {std::to_string(i), std::to_string(i - 1)});
  const Read read(text + "}");
  CHECK(instrument(read.shader, Purpose::trace).shader.size() < 12 * text.size());
  CHECK(instrument(read.shader, Purpose::probe).sites.size() == kMostProbedColumns + 1);
}
