// What docs/annotations.md promises of the parser.
#include "parsing.h"

#include <doctest/doctest.h>

#include <algorithm>
#include <string>

using namespace fogbow;

namespace {

using Texts = std::vector<std::string>;

// Of a source that has to parse without a warning.
Parsed parsed(std::string_view source, std::string_view step = "") {
  Diagnostics diagnostics;
  Parsed result = parse_text(source, step, diagnostics);
  for (const Diagnostic& diagnostic : diagnostics.all()) {
    if (diagnostic.severity != Severity::note) FAIL_CHECK(english(diagnostic));
  }
  return result;
}

// The first line with a diagnostic of that severity that holds `words`, or -1.
int line_saying(std::string_view source, Severity severity, std::string_view words) {
  Diagnostics diagnostics;
  parse_text(source, "", diagnostics);
  for (const Diagnostic& diagnostic : diagnostics.all()) {
    if (diagnostic.severity == severity && english(diagnostic).contains(words)) return diagnostic.line;
  }
  return -1;
}

// `pattern` for {0} from 0 up to `count`.
std::string repeated(const char* pattern, int count) {
  std::string text;
  for (int i = 0; i < count; ++i) text += fill(pattern, {std::to_string(i)});
  return text;
}

constexpr std::string_view kVertexStage = "#ifdef VERTEX\nin vec2 p;\n#endif\n";

}  // namespace

TEST_CASE("each annotation gives a parameter of its kind, in the order of the file") {
  const auto [lesson, outline] = parsed(R"(
    uniform float density; //! slider[0.001, 0.02, 0.2] log unit="1/m" en="Density" zh="浓度"
    uniform int bands;     //!slider [ 1,3 , 7 ] more // a remark
    uniform vec2 center;   //! slider[(0, -1), (0.5, 0.25), (1, 2)]
    uniform vec4 color;    //! color[0.6, 0.8, 1.0, 0.5]
    uniform bool perPixel; //! checkbox[true] name=fine
    uniform int law;       //! combobox[1, "linear", "exp"] options.zh="线性|指数"
    //! slider[0, 2, 4] name=free step=0.5 en="A \"free\" one")");
  REQUIRE(lesson.parameter_names() == "density, bands, center.x, center.y, color, fine, law, free");
  const auto& all = lesson.parameters;
  const auto& controls = outline.controls;
  CHECK((all[0].min == 0.001 && all[0].initial[0] == 0.02 && all[0].max == 0.2 && !all[0].integer));
  CHECK((controls[0].logarithmic && controls[0].unit == "1/m" && controls[0].label.zh == "浓度"));
  CHECK(
      (all[1].integer && controls[1].notch == 1 && controls[1].secondary && controls[1].label.zh == "bands"));
  CHECK((all[3].min == -1 && all[3].initial[0] == 0.25 && all[3].max == 2));
  CHECK((all[4].kind == Kind::color && all[4].initial == Value{0.6, 0.8, 1}));
  CHECK(lesson.programs[0].uniforms[3].operands[3].constant == 0.5);
  CHECK((all[5].kind == Kind::toggle && all[5].initial[0] == 1 &&
         lesson.programs[0].uniforms[4].name == "perPixel"));
  CHECK((all[6].kind == Kind::choice && all[6].initial[0] == 1 && all[6].options == Texts{"linear", "exp"}));
  CHECK(controls[6].option_labels.zh == "线性|指数");
  CHECK((controls[7].notch == 0.5 && controls[7].label.en == "A \"free\" one"));
}

TEST_CASE("prose, block comments and other scopes declare nothing") {
  CHECK(parsed("//! A Doxygen remark.\n//! color of the sky\n/* uniform float a; //! slider[0, 1, 2] */\n"
               "// slider[0, 1, 2]\nvoid f(float time) {}")
            .lesson.parameters.empty());
}

TEST_CASE("inputs are known by each of their names, and only one that is read animates") {
  const std::pair<const char*, Input> cases[] = {
      {"vec3 iResolution", Input::resolution}, {"float u_time", Input::time},
      {"float iGlobalTime", Input::time},      {"int iFrame", Input::frame},
      {"vec2 mouse", Input::mouse_unit},       {"vec2 u_mouse", Input::mouse_pixels},
      {"vec4 iMouse", Input::mouse_shadertoy}, {"mat4 uMVP", Input::model_view_projection},
      {"mat4 u_model_matrix", Input::model},   {"mat3 normalMatrix", Input::normal_matrix},
      {"vec3 viewPos", Input::camera_position}};
  for (const auto& [declared, input] : cases)
    CHECK(parsed(fill("uniform {0};", {declared})).lesson.programs[0].uniforms[0].input == input);
  CHECK_FALSE(parsed("uniform float time; // time").outline.reads_time);
  CHECK(parsed("uniform float time; float f() { return time; }").outline.reads_time);
  CHECK(parsed("uniform float time; //! slider[0, 1, 2]").lesson.programs[0].uniforms[0].input ==
        Input::none);
}

TEST_CASE("a texture is a request to the page") {
  const auto [lesson, outline] =
      parsed("uniform sampler2D bare;\nuniform sampler2D map; //! texture[\"a b.png\"] nearest");
  const std::vector<Sampler>& samplers = lesson.programs[0].samplers;
  REQUIRE(samplers.size() == 2);
  CHECK((samplers[0].asset == fixed(0) && samplers[0].filter == fixed(static_cast<int>(Filter::nearest)) &&
         samplers[0].wrap == fixed(static_cast<int>(Wrap::repeat))));
  CHECK((outline.requests[0].urls == Texts{"a b.png"} && outline.requests[0].place.line == 2));
  CHECK((samplers[1].part_texture == 0 && outline.requests[1].urls == Texts{"card"}));
}

TEST_CASE("a step has the parameters, presets and lines of the branches that it takes") {
  constexpr std::string_view kSource = R"(#version 300 es
//! step[one]
//! step[two-b] showpiece en="Second"
//!   values="a=0.25" controls="a" caption.zh="二"
//! step[three]
#ifdef FROM_TWO_B
uniform float a; //! slider[0, 0.5, 1]
#endif
#if defined(STEP_THREE) && !defined(STEP_ONE)
uniform float b; //! slider[0, 0.5, 1]
#endif
float last;)";
  const auto [lesson, outline] = parsed(kSource);
  CHECK((outline.step == 1 && outline.shown_controls == "a" && outline.steps[1].title.zh == "Second"));
  CHECK(outline.steps[1].caption.en == "二");
  CHECK((lesson.parameter_names() == "a" && lesson.parameters[0].initial[0] == 0.25));
  CHECK(outline.other_names == Texts{"b"});
  CHECK(outline.hidden_lines == std::vector{2, 3, 4, 5, 6, 8, 9, 10, 11});
  CHECK(lesson.programs[0].shaders.fragment.contains("uniform float a;\n\n\n\n\nfloat last;"));
  CHECK(parsed(kSource, "one").lesson.parameters.empty());
  CHECK(parsed(kSource, "three").lesson.parameter_names() == "a, b");
  CHECK(parsed(kSource, "three").lesson.parameters[0].initial[0] == 0.5);
  CHECK(parsed(kSource, "no such step").outline.step == 1);
  // What the author's own macros decide stays in view, and so does what divides the stages.
  for (const char* other : {"X", "VERTEX"})
    CHECK(parsed(fill("//! step[a]\n#if defined(STEP_A) && defined({0})\nfloat x;\n#endif", {other}))
              .outline.hidden_lines == std::vector{1});
}

TEST_CASE("a vertex table feeds attributes by location, and a model feeds them by name") {
  const Lesson table = parsed(R"(//! color[1, 0, 0] name=tint
    //! vertex[0, 1, tint]
    //! vertex[2, 3, 0, 0, 1]
    //! indices[1, 0, 1]
    #ifdef VERTEX
    layout(location = 1) in vec3 c;
    layout(location = 0) in vec2 p;
    #endif)")
                           .lesson;
  const VertexTable& given = table.passes[0].draws[0].object.table;
  CHECK((given.columns == 5));
  CHECK((given.vertices[4].parameter == 0 && given.vertices[4].component == 2));
  CHECK(given.indices == std::vector{1, 0, 1});
  CHECK((table.programs[0].attributes[0].value.name == "p" && table.programs[0].attributes[1].column == 2));
  CHECK_FALSE(table.programs[0].shaders.fragment.contains("vec2"));

  const Lesson model =
      parsed("//! scene[torus] spin=60\n#ifdef VERTEX\nin vec3 point, a_normal; in vec2 aTexCoord;\n#endif")
          .lesson;
  CHECK((model.assets[0].key == "shape torus" &&
         model.passes[0].draws[0].object.placement.back() == fixed(60)));
  CHECK(model.parameter_names() == "yaw, pitch, zoom");
  CHECK((model.programs[0].attributes[0].field == Field::position &&
         model.programs[0].attributes[1].field == Field::normal &&
         model.programs[0].attributes[2].field == Field::uv));
}

TEST_CASE("aids name functions and parameters") {
  const auto [lesson, outline] = parsed(
      "uniform vec2 at; //! slider[0, 0, 0, 0, 1, 1]\nfloat f(float x) { return x; }\n"
      "//! plot[f, 0, at.y] min=-1 max=2 marker=at.x x.en=d\n//! handle[at.x, at.y] clip");
  REQUIRE(lesson.aids.size() == 2);
  const Aid& plot = lesson.aids[0];
  CHECK((plot.operands[1].parameter == 1 && plot.operands[2].parameter == 0 &&
         plot.extent == std::array{-1.0, 2.0}));
  CHECK((outline.aids[0].x.en == "d" && lesson.programs[0].sampling.fragment.contains("f(fogbow_x)")));
  CHECK((lesson.aids[1].kind == AidKind::handle && lesson.aids[1].extent[0] == -1));
}

TEST_CASE("a mistake is an error at its line that says what is wrong") {
  const std::pair<const char*, const char*> cases[] = {
      {"uniform float a; //! slidr[0, 1, 2]", "Choose from: slider, color"},
      {"uniform float a; //! slider[0, 1]", "incomplete"},
      {"uniform float a; //! slider[0, 1, 2", "incomplete"},
      {"uniform float a; //! slider(0, 1, 2)", "incomplete"},
      {"uniform float a; //! slider[0, 1, 2] en=\"open", "incomplete"},
      {"uniform float a; //! slider[0, one, 2]", "“one” is not a number"},
      {"uniform float a; //! slider[0, nan, inf]", "not a number"},
      {"uniform float a; //! slider[0, 1, 2] step=fine", "“step=fine” is not a number"},
      {"uniform float a; //! slider[0, 2, 1]", "minimum, default, maximum"},
      {"uniform float a; //! slider[0, 1, 2] log", "above 0"},
      {"uniform float a; //! slider[0, 1, 1e39]", "1e39 does not fit"},
      {"uniform int a; //! slider[0, 0.5, 1]", "0.5 does not fit"},
      {"uniform vec2 a; //! slider[0, 1, 2]", "does not fit vec2 a"},
      {"uniform mat2 a[2]; //! slider[0, 1, 2]", "does not fit mat2 a"},
      {"uniform vec3 a; //! input[mvp]", "does not fit vec3 a"},
      {"uniform vec3 a; //! input[normal]", "does not fit vec3 a"},
      {"uniform mat4 a; //! input[mpv]", "modelViewMatrix"},
      {"uniform vec3 a; //! value[1, 2]", "does not fit vec3 a"},
      {"uniform float a //! slider[0, 1, 2]\nuniform float b;", "“;” is missing"},
      {"uniform float a; //! texture[\"a.png\"]", "does not fit float a"},
      {"uniform vec3 a; //! color[255, 0, 0]", "0 … 1"},
      {"uniform bool a; //! checkbox[yes]", "true, false"},
      {"uniform int a; //! combobox[2, x, y]", "x, y"},
      {"//! slider[0, 1, 2]", "belongs after a uniform"},
      {"//! slider[0, 1, 2] name=known", "twice"},
      {"//! step[first]", "twice"},
      {"//! step[b] showpiece values=\"known=3\"", "0 … 2"},
      {"//! step[b] showpiece controls=\"knwon\"", "Choose from: known"},
      {"//! scene[teapot]", "knot, sphere"},
      {"//! background[0.5]", "one colour"},
      {"//! vertex[0, 0]", "needs a vertex stage"},
      {"//! indices[0]", "no vertex 0"},
      {"//! plot[g, 0, 1]", "Choose from: f"},
  };
  for (const auto& [mistake, cause] : cases) {
    const std::string source =
        fill("uniform float known; //! slider[0, 1, 2]\nfloat f(float x); //! step[first]\n{0}\n", {mistake});
    CAPTURE(source);
    CHECK(line_saying(source, Severity::error, cause) == 3);
  }
  const std::string one_vertex = fill("{0}//! vertex[0, 0]\n", {kVertexStage});
  CHECK(line_saying(one_vertex + "//! vertex[0]", Severity::error, "same number") == 5);
  CHECK(line_saying(one_vertex + "//! indices[0.5]", Severity::error, "no vertex 0.5") == 5);
  CHECK(line_saying(one_vertex + "//! scene[cube]", Severity::error, "one scene") == 5);
}

TEST_CASE("what will run but is likely wrong is a warning at its line") {
  CHECK(line_saying("\nuniform mat2x3 gain; vec3 f() { return gain[0]; }", Severity::warning,
                    "Nothing sets gain") == 2);
  CHECK(line_saying("\nin float depth[2]; float f() { return depth[0]; }", Severity::warning,
                    "Nothing feeds depth") == 2);
  CHECK(
      line_saying("//! vertex[0, 0]\n#ifdef VERTEX\nin vec2 p, weights; vec2 f() { return weights; }\n#endif",
                  Severity::warning, "feeds weights") == 3);
  CHECK(line_saying("\n//! lesson peroid=2", Severity::warning, "period") == 2);
  CHECK(line_saying("//! step[ring]\n#ifdef STEP_RIGN\n#endif", Severity::warning, "STEP_RING") == 2);
  parsed("//! step[ring]\n#ifndef STEP_SIZE\n#define STEP_SIZE 1\n#endif");
}

TEST_CASE("each limit holds exactly, and is named at the line that passes it") {
  const std::pair<const char*, int> limits[] = {{"uniform float a{0}; //! slider[0, 1, 2]\n", 64},
                                                {"//! step[s{0}]\n", 32},
                                                {"//! pass[p{0}]\n", 32},
                                                {"//! object[o{0}, cube]\n", 256},
                                                {"uniform sampler2D s{0};\n", 16},
                                                {"//! drag[0, {0}]\n", 16},
                                                {"//! lesson\n", 4096}};
  for (const auto& [pattern, limit] : limits) {
    CAPTURE(limit);
    parsed(repeated(pattern, limit));
    CHECK(line_saying(repeated(pattern, limit + 5), Severity::error, "at most " + std::to_string(limit)) ==
          limit + 1);
  }
  CHECK(line_saying(repeated("uniform vec2 a{0}; //! slider[0, 0, 0, 0, 1, 1]\n", 33), Severity::error,
                    "64") == 33);
  CHECK(line_saying("\n//! indices[" + repeated("0,", 16385) + "]", Severity::error, "16384") == 2);
}

TEST_CASE("conditions are read through comments, and know the version") {
  const auto keeps = [](std::string_view condition) {
    const std::string source = fill("#if {0}\nuniform float a; //! slider[0, 0, 1]\n#endif", {condition});
    return !parsed(source).lesson.parameters.empty();
  };
  CHECK(keeps("0 /* off */ || 1"));
  CHECK(!keeps("1 /* on */ && 0 // off"));
  CHECK(keeps("__VERSION__ >= 130 && __VERSION__ == 300"));
  CHECK(!keeps("__VERSION__ < 300 || __VERSION__ != 300 || __VERSION__ > 300"));
}

TEST_CASE("a varying that each branch declares is fed once") {
  const std::string vertex =
      parsed("#ifdef A\nin vec2 uv;\n#else\nvarying vec2 uv;\n#endif").lesson.programs[0].shaders.vertex;
  CHECK(vertex.contains("out vec2 uv;"));
  CHECK(vertex.find("out vec2 uv;") == vertex.rfind("out vec2 uv;"));
}

TEST_CASE("a remark that starts with a negation is no annotation") {
  CHECK(parsed("// !seen[i] means free\nuniform float a; // ! slider[0, 0, 1]").lesson.parameters.size() ==
        1);
}

TEST_CASE("an aid whose function cannot be called says so") {
  for (const char* function : {"vec4 f(float x)", "int f(float x)", "float f()", "float f(float x, float y)"})
    CHECK(line_saying(fill("{0};\n//! plot[f, 0, 1]", {function}), Severity::error, "one float") == 2);
  CHECK(line_saying("vec3 f(float x);\n//! label[f]", Severity::error, "take nothing") == 2);
  CHECK(parsed("vec3 f(void) { return vec3(0); } vec2 g(in highp float x) { return vec2(x); }\n//! "
               "label[f]\n//! plot[g, 0, 1]")
            .lesson.aids.size() == 2);
}

TEST_CASE("two steps may share a macro only if it is never tested") {
  const std::string steps = "//! step[a-b]\n//! step[a_b]\n";
  CHECK(parsed(steps).outline.steps.size() == 2);
  CHECK(line_saying(steps + "#ifdef STEP_A_B\n#endif", Severity::error, "either of two steps") == 3);
}

TEST_CASE(
    "a line of its own sets a member or an element, and an annotation in a struct serves every instance") {
  const auto [lesson, outline] = parsed(R"(
    struct Lamp {
      vec3 tint; //! color[1, 0, 0] en=Tint
      float gain; //! slider[0, 1, 2] name=gain
    };
    struct Spare { float x; //! slider[0, 1, 2]
    };
    uniform Lamp lamps[2];
    //! color[0, 1, 0] name="lamps[1].tint"
    uniform struct { float shine; } material; //! slider[1, 32, 128] name=material.shine
    uniform float kernel[3]; //! value[1, 2, gain])");
  REQUIRE(lesson.parameter_names() == "lamps[0].tint, gain, lamps[1].tint, material.shine");
  CHECK((lesson.parameters[0].initial == Value{1, 0, 0} && lesson.parameters[2].initial == Value{0, 1, 0}));
  const auto first_of = [&](std::string_view name) {
    return std::ranges::find(lesson.programs[0].uniforms, name, &Uniform::name)->operands.at(0);
  };
  CHECK((first_of("lamps[1].tint").parameter == 2 && first_of("material.shine").parameter == 3));
  CHECK((first_of("lamps[0].gain").parameter == 1 && first_of("lamps[1].gain").parameter == 1));
  CHECK((first_of("kernel[1]") == fixed(2) && first_of("kernel[2]").parameter == 1));
  CHECK(parsed("uniform float a[2]; //! slider[0, 1, 2] en=A").outline.controls.at(1).label.en == "A (a[1])");
}

TEST_CASE("input feeds a uniform or an attribute of any name") {
  const Program program = parsed(R"(//! scene[cube]
    #ifdef VERTEX
    in vec3 a; //! input[normal]
    in vec3 b, c;
    //! input[position] name=c
    in mat4 place; //! input[modelMatrix]
    uniform mat4 m; //! input[mvp]
    #endif)")
                              .lesson.programs[0];
  CHECK((program.attributes[0].field == Field::normal && program.attributes[2].field == Field::position));
  CHECK((program.attributes[3].value.input == Input::model &&
         program.uniforms[0].input == Input::model_view_projection));
}

TEST_CASE("a plain comment beside a uniform is its label, and code that is commented out stays so") {
  const auto [lesson, outline] = parsed(R"(
    uniform float a; //雾浓度 //! slider[0, 0.1, 1]
    uniform float b; /* Height */ //! slider[0, 0.1, 1]
    uniform float c; // unused //! slider[0, 0.1, 1] en=Own
    // uniform float d; //! slider[0, 0.1, 1]
    float e; // uniform float e; //! slider[0, 0.1, 1])");
  REQUIRE(lesson.parameter_names() == "a, b, c");
  CHECK((outline.controls[0].label.en == "雾浓度" && outline.controls[1].label.zh == "Height"));
  CHECK(outline.controls[2].label.en == "Own");
}

TEST_CASE("an included file declares controls, and one that is missing is an error") {
  const std::vector<glsl::File> files = {{"a.frag", "#include \"b.glsl\"\nvoid main() {}"},
                                         {"b.glsl", "\nuniform float k; //! slider[0, 1, 2]"}};
  Diagnostics lacking, whole;
  parse_lesson(std::span(files).first(1), "", {}, lacking);
  CHECK(parse_lesson(files, "", {}, whole).lesson.parameter_names() == "k");
  CHECK((lacking.failed() && !whole.failed()));
}

TEST_CASE("a control that names no member of its uniform is reported where it stands") {
  CHECK(line_saying("struct Lamp { vec3 color; };\nuniform Lamp lamps[2];\n//! color[1, 1, 1] "
                    "name=\"lamps[1].colour\"\n"
                    "void main() { gl_FragColor = vec4(lamps[1].color, 1); }",
                    Severity::warning, "lamps[1].colour") == 3);
}
