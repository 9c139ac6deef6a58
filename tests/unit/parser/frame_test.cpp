// What docs/annotations.md promises of passes, objects, state and textures, and of their compiled form.
#include <GLES3/gl3.h>
#include <doctest/doctest.h>

#include <algorithm>

#include <random>
#include <variant>

#include "lesson/wire.h"
#include "parsing.h"

using namespace fogbow;

namespace {

Parsed frame_of(std::string_view body) {
  Diagnostics diagnostics;
  Parsed result = parse_text(fill("#version 300 es\n{0}", {body}), "", diagnostics);
  for (const Diagnostic& diagnostic : diagnostics.all()) {
    if (diagnostic.severity != Severity::note) FAIL_CHECK(english(diagnostic));
  }
  return result;
}

std::string complaints(std::string_view body) {
  Diagnostics diagnostics;
  parse_text(fill("#version 300 es\n{0}\nvoid main() {}", {body}), "", diagnostics);
  std::string all;
  for (const Diagnostic& diagnostic : diagnostics.all()) all += english(diagnostic);
  return all;
}

struct Tape {
  std::vector<std::variant<double, std::string>> items;
  size_t next = 0;

  void put(const auto& item) { items.emplace_back(item); }
  int left() const { return static_cast<int>(items.size() - next); }
  template <typename T>
  bool take(T& value) {
    const T* item = left() > 0 ? std::get_if<T>(&items[next++]) : nullptr;
    if (item) value = *item;
    return item;
  }
};

constexpr char kTwoPasses[] = R"(//! pass[first]
//! pass[second]
uniform sampler2D map; //! buffer[first]
out vec4 color;
vec4 look() { return texture(map, vec2(0)); }
void main() {
#ifdef PASS_{0}
  color = look();
#else
  color = vec4(1);
#endif
})";

}  // namespace

TEST_CASE("a figure is a simulation only if a pass can really read an earlier frame") {
  const Lesson chain = frame_of(fill(kTwoPasses, {"SECOND"})).lesson;
  CHECK((!chain.is_simulation() && chain.passes[0].kept && !chain.passes[1].kept));
  const Lesson loop = frame_of(fill(kTwoPasses, {"FIRST"})).lesson;
  CHECK((loop.passes[0].stepped && !loop.passes[1].stepped));
}

TEST_CASE("an annotation belongs to the pass and the object whose branch it stands in") {
  const auto [lesson, outline] = frame_of(R"(//! pass[scene]
//! pass[show]
//! combobox[0, one, dst_color] name=factor
#ifdef PASS_SCENE
//! object[ball, sphere] position="0, 1, 0" scale=2
//! object[pane, "a.obj"]
#ifdef OBJECT_PANE
//! blend[factor, zero]
//! depth[lequal] write=false
#endif
#endif
void main() {})");
  REQUIRE(lesson.passes[0].draws.size() == 2);
  const Draw &ball = lesson.passes[0].draws[0], &pane = lesson.passes[0].draws[1];
  CHECK((ball.state.blend.empty() && ball.state.depth[0] == fixed(GL_LESS)));
  CHECK((ball.object.placement[1] == fixed(1) && ball.object.placement[8] == fixed(2)));
  CHECK(pane.state.blend[0].meanings == std::vector<double>{GL_ONE, GL_DST_COLOR});
  CHECK((pane.state.depth == Operands{fixed(GL_LEQUAL), fixed(0)} && outline.requests[1].kind == "model"));
  CHECK(ball.program == pane.program);
  CHECK((lesson.passes[1].draws.size() == 1 &&
         lesson.passes[1].draws[0].object.shape == fixed(Object::kScreen)));
  CHECK((lesson.passes[0].depth && !lesson.passes[1].depth));
}

TEST_CASE("a mistake in a frame says what is wrong") {
  const std::pair<const char*, const char*> cases[] = {
      {"//! pass[a] width=4", "both a width and a height"},
      {"//! pass[a] width=5000 height=4", "4096"},
      {"//! pass[a] format=rgb", "rgba8, rgba16f"},
      {"//! pass[a]\n//! pass[A]", "twice"},
      {"//! pass[a]\n#ifdef PASS_B\n#endif", "PASS_A"},
      {"//! pass[a]\nuniform sampler2D s; //! buffer[b]", "Choose from: a"},
      {"//! object[a, teapot]", "knot, sphere"},
      {"//! object[a, cube] position=\"1, 2\"", "3 numbers"},
      {"//! object[a, table]", "no vertex"},
      {"//! blend[one]", "two factors"},
      {"//! combobox[0, one, won] name=f\n//! blend[f, one]", "“won”"},
      {"uniform samplerCube s; //! cubemap[\"a.png\", \"b.png\"]", "six images"},
      {"//! scene[knot] dome", "scene[field]"},
      {"//! points", "primitive[points]"},
      {"//! vertex[0, 0, 0]\n#ifdef VERTEX\nin vec4 p; uniform mat4 mvp; vec4 q = mvp * p;\n#endif",
       "scene[table]"},
  };
  for (const auto& [mistake, cause] : cases) {
    CAPTURE(mistake);
    CHECK(complaints(mistake).contains(cause));
  }
}

TEST_CASE("a compiled lesson reads back whole, and any damage to its numbers or its length is refused") {
  const Lesson lesson = frame_of(fill(kTwoPasses, {"FIRST"})).lesson;
  Tape tape;
  WireWriter(tape, lesson);
  const auto reads = [](Tape copy, Lesson into = {}) {
    return WireReader(copy).read_lesson(into) ? into.programs : std::vector<Program>();
  };
  CHECK(reads(tape) == lesson.programs);

  std::mt19937 random(1);
  for (size_t i = 0; i < tape.items.size(); ++i) {
    const double others[] = {1, -1, 0.5, 1e9, NAN};
    Tape changed = tape, cut = tape;
    const double* number = std::get_if<double>(&tape.items[i]);
    changed.items[i] = (number ? *number : 0) + others[random() % std::size(others)];
    cut.items.resize(i);
    CHECK((reads(changed).empty() && reads(cut).empty()));
  }
}

TEST_CASE("a varying that the stages disagree on is marked where the fragment stage declares it") {
  const auto error = [](const char* output, const char* input, const char* read) {
    Diagnostics diagnostics;
    parse_text(fill("#ifdef VERTEX\n{0}\nvoid main() { gl_Position = vec4(1); }\n#else\n{1}\n"
                    "void main() { gl_FragColor = vec4({2}); }\n#endif",
                    {output, input, read}),
               "", diagnostics);
    const auto found = std::ranges::find(diagnostics.all(), Severity::error, &Diagnostic::severity);
    return found == diagnostics.all().end() ? "" : fill("{0}: {1}", {found->line, english(*found)});
  };
  CHECK(error("out vec2 uv, st;", "in vec2 vUv;", "vUv.x") ==
        "5: The fragment stage reads vUv, but the vertex stage has no output of that name. It has: uv, st.");
  CHECK(error("out vec2 v;", "in vec3 v;", "v.x").starts_with("5: v is a vec3 here, and a vec2 in"));
  CHECK(error("flat out float v;", "in float v;", "v")
            .starts_with("5: v is a float here, and a flat float in"));
  CHECK(error("out vec2 uv;", "in vec2 unread;", "1").empty());
  CHECK(error("varying lowp float v[2];", "varying highp float v[2];", "v[1]").empty());
  CHECK(error("out Block { int n; } a;", "in Block { int n; } b;", "b.n").empty());
  CHECK(error("out vec4 gl_Position;", "in vec4 gl_FragCoord;", "gl_FragCoord").empty());
}
