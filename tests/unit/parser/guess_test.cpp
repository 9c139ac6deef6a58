// What docs/inputs.md promises of a pair that nobody annotated. The names here say nothing, so use must
// decide.
#include <GLES3/gl3.h>
#include <doctest/doctest.h>

#include <algorithm>
#include <random>

#include "base/text.h"
#include "parsing.h"

using namespace fogbow;

namespace {

struct Guessed {
  Parsed parsed;
  std::vector<Diagnostic> advice;

  const Program& program() const { return parsed.lesson.programs.at(0); }
  const Draw& draw() const { return parsed.lesson.passes.at(0).draws.at(0); }
  const Uniform& uniform(std::string_view name) const {
    const auto found = std::ranges::find(program().uniforms, name, &Uniform::name);
    return program().uniforms.at(found - program().uniforms.begin());
  }
  Input input(std::string_view name) const { return uniform(name).input; }
  double value(const Operand& operand) const {
    return operand.parameter < 0 ? operand.constant
                                 : parsed.lesson.parameters[operand.parameter].initial[operand.component];
  }
  double start(std::string_view name, int component = 0) const {
    return value(uniform(name).operands.at(component));
  }
  std::string asset(const Operand& operand) const {
    return operand.constant < 0 ? "" : parsed.lesson.assets.at(static_cast<size_t>(operand.constant)).key;
  }
  std::string model() const { return asset(draw().object.shape); }

  // All that decides the picture, in no order that pinning a guess could change.
  std::vector<std::string> summary() const {
    std::vector<std::string> lines = {model(), std::to_string(static_cast<int>(program().screen))};
    const auto add = [&](std::string line, int kind, const Operands& operands) {
      line += " " + std::to_string(kind);
      for (const Operand& operand : operands) line += " " + std::to_string(value(operand));
      lines.push_back(std::move(line));
    };
    for (const Uniform& each : program().uniforms)
      add(each.name, static_cast<int>(each.input), each.operands);
    for (const Attribute& each : program().attributes)
      add(each.value.name,
          100 * static_cast<int>(each.value.input) + 10 * static_cast<int>(each.field) + each.column,
          each.value.operands);
    for (const Sampler& each : program().samplers) lines.push_back(each.name + asset(each.asset));
    for (const Operands* each : {&draw().object.table.vertices, &draw().state.blend, &draw().state.depth,
                                 &draw().state.primitive, &parsed.lesson.scene.light})
      add("", parsed.outline.top_left_origin, *each);
    std::ranges::sort(lines);
    return lines;
  }
};

Guessed guessed(std::string_view source) {
  CAPTURE(source);
  Diagnostics diagnostics;
  Guessed result{.parsed = parse_text(source, "", diagnostics)};
  for (const Diagnostic& each : diagnostics.all()) {
    if (each.severity != Severity::note) FAIL_CHECK(english(each));
    if (each.phrase.starts_with("guess-")) result.advice.push_back(each);
  }
  return result;
}

// As the editor does it.
std::string followed(std::string source, const Diagnostic& advice) {
  size_t at = 0;
  for (int line = 1; line < advice.line; ++line) at = source.find('\n', at) + 1;
  const auto& [text, own_lines] = advice.insertion;
  return own_lines ? source.insert(at, text + "\n") : source.insert(source.find('\n', at), " " + text);
}

// Also follows every piece of advice, in a random order, and checks that none changes anything.
Guessed pair_of(std::string_view vertex, std::string_view fragment) {
  std::string source =
      fill("#version 300 es\nprecision highp float;\n#ifdef VERTEX\n{0}\n#else\nout vec4 o;\n{1}\n#endif\n",
           {vertex, fragment});
  Guessed first = guessed(source);
  std::mt19937 random(doctest::getContextOptions()->rand_seed);
  for (Guessed now = first; !now.advice.empty();) {
    const Diagnostic advice = now.advice[random() % now.advice.size()];
    CHECK(english(advice).contains(advice.insertion.text));
    source = followed(source, advice);
    CAPTURE(source);
    const size_t before = now.advice.size();
    now = guessed(source);
    CHECK(now.summary() == first.summary());
    CHECK(now.advice.size() < before);
    if (now.advice.size() >= before) break;
  }
  return first;
}

constexpr std::string_view kRed = "void main() { o = vec4(1, 0, 0, 1); }";
constexpr std::string_view kGradient = "void main() { o = gl_FragCoord / 100.0; }";
constexpr std::string_view kQuad =
    "in vec2 p;\nout vec2 t;\nvoid main() { t = p; gl_Position = vec4(p, 0, 1); }";

}  // namespace

TEST_CASE("matrices share out the way to clip space by their places in the product") {
  using enum Input;
  const std::pair<const char*, std::vector<Input>> cases[] = {
      {"a * p", {model_view_projection}},
      {"b * a * p", {model_view, projection}},
      {"c * (b * (a * p))", {model, view, projection}},
      {"f(c * b, a * p)", {model, view, projection}},
      {"cameraAndLens * a * p", {model}},
      {"projection * view * a * p", {model}},
      {"b * model * p", {none, view_projection}},
  };
  for (const auto& [product, roles] : cases) {
    const Guessed pair = pair_of(
        fill("in vec4 p;\nuniform mat4 a;\nuniform mat4 b, c; // two\nuniform mat4 cameraAndLens, "
             "projection, view, model;\n"
             "vec4 f(mat4 m, vec4 v) { return m * v; }\nvoid main() { vec4 q = {0}; gl_Position = q; }",
             {product}),
        kRed);
    CAPTURE(product);
    for (size_t i = 0; i < roles.size(); ++i)
      CHECK(pair.input(std::string_view("abc").substr(i, 1)) == roles[i]);
    CHECK((pair.model() == "shape cube" && pair.parsed.lesson.find_parameter("yaw") >= 0));
  }
  const Guessed rows = pair_of("in vec4 p;\nuniform mat4 a;\nvoid main() { gl_Position = p * a; }", kRed);
  CHECK(rows.program().shaders.vertex.contains("transpose(a)"));
  const Guessed placed = pair_of(
      "in vec3 p;\nin mat4 a;\nuniform mat4 vp;\nvoid main() { gl_Position = vp * a * vec4(p, 1); }", kRed);
  CHECK((placed.program().attributes[1].value.input == model && placed.input("vp") == view_projection));
}

TEST_CASE("a lit shader has its attributes, its light and its material from their use") {
  const Guessed pair = pair_of(R"(in vec2 x;
    in vec3 y;
    in vec3 z;
    uniform mat4 a;
    uniform mat4 b;
    uniform mat3 c;
    out vec3 where, facing;
    out vec2 t;
    void main() { t = x; facing = c * y; where = (b * vec4(z, 1)).xyz; gl_Position = a * vec4(z, 1); })",
                               R"(in vec3 where, facing;
    in vec2 t;
    struct Source { vec3 q; vec3 hue; };
    uniform Source sources[3];
    uniform struct { float k; sampler2D s; } stuff;
    vec3 lit(Source s) { return s.hue * pow(max(dot(normalize(facing), normalize(s.q - where)), 0.0), stuff.k); }
    void main() { o = texture(stuff.s, t); for (int i = 0; i < 3; ++i) o.rgb += lit(sources[i]); })");
  const std::vector<Attribute>& fed = pair.program().attributes;
  CHECK((fed[0].field == Field::uv && fed[1].field == Field::normal && fed[2].field == Field::position));
  CHECK((pair.input("b") == Input::model && pair.input("c") == Input::world_normal_matrix));
  CHECK((pair.input("sources[0].q") == Input::light_position && pair.start("stuff.k") == 32));
  CHECK(pair.start("sources[1].q") != pair.start("sources[2].q"));
  CHECK((pair.parsed.lesson.find_parameter("sources[2].hue") >= 0 && pair.start("sources[2].hue", 2) > 0));
}

TEST_CASE("normals go to the space in which the light is worked out, whatever their matrix is called") {
  for (const auto& [to_light, role] :
       {std::pair("model", Input::world_normal_matrix), {"view * model", Input::normal_matrix}}) {
    const Guessed pair = pair_of(fill(R"(in vec4 position;
      in vec3 normal;
      uniform mat4 model, view, projection;
      uniform mat3 normalMatrix;
      uniform vec3 q;
      out float k;
      void main() { k = dot(normalMatrix * normal, q - ({0} * position).xyz); gl_Position = projection * view * model * position; })",
                                      {to_light}),
                                 "in float k;\nvoid main() { o = vec4(k); }");
    CHECK((pair.input("normalMatrix") == role && pair.model() == "shape knot"));
  }
}

TEST_CASE("a flat shader gets the range of positions that fills the picture") {
  const std::pair<const char*, Screen> cases[] = {{"p", Screen::clip},
                                                  {"p * 0.5 + sin(r)", Screen::clip},
                                                  {"p * 2.0 - 1.0", Screen::unit},
                                                  {"(p - vec2(400, 300)) / vec2(400, 300)", Screen::unit},
                                                  {"(p / r * 2.0 - 1.0) * vec2(1, -1)", Screen::pixels}};
  for (const auto& [position, screen] : cases) {
    const Guessed pair = pair_of(
        fill("in vec2 p;\nuniform vec2 r;\nvoid main() { gl_Position = vec4({0}, 0, 1); }", {position}),
        kGradient);
    CAPTURE(position);
    CHECK((pair.program().screen == screen && pair.draw().object.shape == fixed(Object::kScreen)));
    CHECK((pair.input("r") == Input::resolution) == (screen == Screen::pixels));
    CHECK(pair.program().shaders.vertex.contains("800") == std::string_view(position).contains("400"));
  }
}

TEST_CASE("what would be one flat colour gets a triangle, points, blending or a sky") {
  CHECK(pair_of(kQuad, kRed).draw().object.table.rows() == 3);
  const Guessed colored =
      pair_of("in vec2 p;\nin vec3 q;\nout vec3 c;\nvoid main() { c = q; gl_Position = vec4(p, 0, 1); }",
              "in vec3 c;\nvoid main() { o = vec4(c, 1); }");
  const Operands& cells = colored.draw().object.table.vertices;
  CHECK((cells.size() == 15 && cells[2] == fixed(1) && cells[8] == fixed(1) && cells[14] == fixed(1)));
  CHECK(pair_of("void main() { gl_Position = vec4(0, 0, 0, 1); gl_PointSize = 9.0; }", kRed)
            .draw()
            .state.primitive == Operands{fixed(GL_POINTS)});
  CHECK(pair_of(kQuad, "in vec2 t;\nvoid main() { o = vec4(1, 1, 1, t.x); }").draw().state.blend.at(0) ==
        fixed(GL_SRC_ALPHA));
  CHECK(pair_of("in vec4 p;\nuniform mat4 a;\nvoid main() { gl_Position = (a * p).xyww; }", kGradient)
            .draw()
            .state.depth.at(0) == fixed(GL_LEQUAL));
}

TEST_CASE("a skybox gets a camera, whether it fills the picture or stands on a model") {
  const auto sky = [](const char* matrices, const char* direction, const char* position) {
    return pair_of(fill("in vec4 p;\nout vec3 d;\n{0}\nvoid main() { d = ({1}).xyz; gl_Position = {2}; }",
                        {matrices, direction, position}),
                   "in vec3 d;\nuniform samplerCube s;\nvoid main() { o = texture(s, d); }");
  };
  const Guessed one = sky("uniform mat4 a;", "a * p", "p");
  CHECK((one.input("a") == Input::sky_matrix && one.model().empty() &&
         !one.parsed.lesson.scene.camera.empty()));
  const Guessed named =
      sky("uniform mat4 view;\nuniform mat4 projection;", "inverse(view) * inverse(projection) * p", "p");
  CHECK((named.input("projection") == Input::sky_matrix && named.input("view") == Input::identity));
  const Guessed solid = sky("uniform mat4 a;", "p", "a * p");
  CHECK((solid.input("a") == Input::model_view_projection && solid.model() == "shape cube"));
}

TEST_CASE("a shader that fills the picture with something keeps it, and an author's scene stands") {
  CHECK(pair_of(kQuad, "in vec2 t;\nvoid main() { if (t.x > 0.0) discard; o = vec4(1); }")
            .draw()
            .object.shape == fixed(Object::kScreen));
  CHECK(pair_of(
            "in vec2 position;\nuniform mat4 mvp;\nvoid main() { gl_Position = mvp * vec4(position, 0, 1); }",
            kGradient)
            .advice.empty());
  const Guessed own =
      pair_of("//! scene[torus]\nin vec4 p;\nuniform mat4 a;\nvoid main() { gl_Position = a * p; }", kRed);
  CHECK((own.model() == "shape torus" && own.input("a") == Input::model_view_projection));
}

TEST_CASE("unfed samplers hold different images") {
  const Guessed pair =
      pair_of(kQuad,
              "in vec2 t;\nuniform sampler2D a, b;\nuniform sampler2D c;\n"
              "void main() { o = texture(a, t) - texture(b, t) + normalize(texture(c, t)); }");
  std::vector<std::string> images;
  for (const Sampler& each : pair.program().samplers) images.push_back(pair.asset(each.asset));
  CHECK(images == std::vector<std::string>{"texture card", "texture checks", "texture normals"});
}

TEST_CASE("guesses stay within the limit on parameters, and a kernel sums to one") {
  std::string uniforms, sum;
  for (int i = 0; i < 24; ++i) {
    uniforms += fill("uniform vec3 offset{0};\n", {std::to_string(i)});
    sum += fill(" + offset{0}", {std::to_string(i)});
  }
  const Guessed many = guessed(fill(
      "{0}uniform float kernel[8];\nout vec4 o;\nvoid main() { o.xyz = gl_FragCoord.xyz * kernel[3] {1}; }",
      {uniforms + "uniform vec4 extra[99];\n", sum}));
  CHECK(many.parsed.lesson.parameters.size() <= 64);
  CHECK(many.uniform("offset23").operands.size() >= 3);
  CHECK(many.start("kernel[7]") == 0.125);
}

TEST_CASE("the note on a vertex table with matrices puts it in space") {
  const std::string source =
      "//! vertex[0, 0, 0]\n#ifdef VERTEX\nin vec4 p;\nuniform mat4 a;\nvoid main() { gl_Position = a * p; "
      "}\n#else\nvoid main() {}\n#endif\n";
  Diagnostics diagnostics;
  CHECK(parse_text(source, "", diagnostics).lesson.programs.at(0).uniforms.at(0).input == Input::identity);
  const auto note = std::ranges::find(diagnostics.all(), "table-is-flat", &Diagnostic::phrase);
  REQUIRE(note != diagnostics.all().end());
  const Guessed spatial = guessed(followed(source, *note));
  CHECK((spatial.input("a") == Input::model_view_projection && !spatial.draw().state.depth.empty()));
}

// This would take years if every call were followed.
TEST_CASE("a shader whose calls fan out is guessed at once") {
  std::string source = "uniform float k;\nout vec4 o;\nfloat f0() { return k; }\n";
  for (int i = 1; i <= 300; ++i)
    source += fill("float f{0}() { return f{1}() + f{1}(); }\n", {std::to_string(i), std::to_string(i - 1)});
  CHECK(guessed(source + "void main() { o = vec4(f300()); }").start("k") > 0);
}
