// Laws that hold for any text. `--rand-seed=N` tries other texts.
#include <doctest/doctest.h>

#include <algorithm>
#include <boost/pfr/core.hpp>
#include <cstdio>
#include <random>

#include "lessons.h"
#include "parsing.h"

using namespace fogbow;

namespace {

// clang-format off
constexpr const char* kPieces[] = {
    "[", "]", "(", ")", "{", "}", ",", ";", "=", "\"", "\\", "\n", "\\\n", " ", "/*", "*/", "//", "//!", "#", "雾", "\xE9",
    "0", "-1", "0.5", "1e38", "1e999", "nan", "0x", "a", "a.x", "f", "VERTEX", "STEP_A", " name=a", " log", " marker=a",
    " values=\"a=1&b\"", " controls=a", " digits=99", " showpiece", "uniform ", "in ", "float ", "vec3 ", "mat2 ", "int ",
    "\nuniform float a; ", "\nuniform vec3 b; ", "\nuniform int c; ", "\nuniform sampler2D s; ", "\nin vec2 uv;",
    "\nfloat f(float x) {}", "layout(location = 1) ", "//! slider[0, 1, 2]", "//! slider[", "//! color[1, 0, 0]",
    "//! checkbox[true]", "//! combobox[0, a, b]", "//! texture[a]", "//! table[bow, a]", "\n//! step[a]", "\n//! step[b]",
    "\n//! scene[knot]", "\n//! vertex[a, b]", "\n//! vertex[0, 0]", "\n//! indices[0", "\n//! layout[a]",
    "\n//! background[b]", "\n//! plot[f, 0, a]", "\n//! label[f]", "\n//! handle[a, b]", "\n//! drag[a, 0]",
    "\n#ifdef VERTEX\n", "\n#ifdef STEP_A\n", "\n#if ", "\n#elif ", "defined", "!", "&&", "\n#else\n", "\n#endif\n"};
// clang-format on

std::mt19937 seeded() { return std::mt19937(doctest::getContextOptions()->rand_seed); }

const char* piece(std::mt19937& random) { return kPieces[random() % std::size(kPieces)]; }

// Lines that are right in some files, so that a good share of the texts get past the compiler.
// clang-format off
constexpr const char* kLines[] = {
    "uniform float a; //! slider[0, 1, 2]", "uniform vec3 b; //! color[1, 0, 0]", "uniform int c; //! combobox[0, a, b]",
    "uniform sampler2D s; //! texture[a]", "uniform mat4 m; //! input[mvp]", "in vec2 uv;", "in vec3 n; //! input[normal]",
    "struct S { vec3 t; //! color[0, 1, 0]\n}; uniform S e[2];", "//! value[a, 1, 0] name=\"e[1].t\"", "//! step[a]",
    "//! step[b]", "//! scene[knot]", "//! pass[p]", "//! object[o, cube]", "//! background[b]", "//! handle[a, 0]",
    "float f(float x) { return x; } //! plot[f, 0, 1]", "#ifdef VERTEX\nin vec2 p; //! vertex[a, 0]\n#endif",
    "#ifdef STEP_A\nuniform bool d; //! checkbox[true]\n#endif"};
// clang-format on

std::string soup(std::mt19937& random, bool whole_lines = false) {
  std::string text;
  for (unsigned count = whole_lines ? random() % 8 : 0; count > 0; --count)
    text += fill("{0}\n", {kLines[random() % std::size(kLines)]});
  for (unsigned count = whole_lines ? 0 : random() % 24; count > 0; --count)
    text += random() % 50 == 0 ? std::string(1, static_cast<char>(random())) : piece(random);
  return text;
}

// Whether every operand in `value` is a constant, or has a meaning for every value of its parameter.
template <typename T>
bool operands_exist(const Lesson& lesson, const T& value) {
  if constexpr (std::is_same_v<T, Operand>) {
    return value.parameter < std::ssize(lesson.parameters) && value.component < 3 &&
           (value.meanings.empty() || value.meanings.size() == lesson.parameters[value.parameter].max + 1);
  } else if constexpr (std::is_scalar_v<T> || std::is_same_v<T, std::string>) {
    return true;
  } else if constexpr (requires { value.begin(); }) {
    return std::ranges::all_of(value, [&](const auto& item) { return operands_exist(lesson, item); });
  } else {
    bool all = true;
    boost::pfr::for_each_field(value, [&](const auto& field) { all &= operands_exist(lesson, field); });
    return all;
  }
}

// What the engine takes on trust.
bool is_drawable(const Lesson& lesson) {
  const auto none_or = [](const Operands& operands, size_t size) {
    return operands.empty() || operands.size() == size;
  };
  bool holds = lesson.parameters.size() <= 64 && operands_exist(lesson, lesson) && !lesson.passes.empty() &&
               none_or(lesson.scene.camera, 3) && none_or(lesson.scene.light, 3);
  for (const Parameter& each : lesson.parameters)
    holds &= each.min <= each.max && clamp(each, each.initial) == each.initial;
  for (const Program& program : lesson.programs) {
    for (const Uniform& each : program.uniforms) holds &= each.shape.size >= 1 && each.shape.size <= 4;
    for (const Sampler& each : program.samplers)
      holds &=
          each.pass.constant < std::ssize(lesson.passes) && each.asset.constant < std::ssize(lesson.assets);
  }
  for (const Aid& each : lesson.aids) {
    const bool has_two =
        each.kind != AidKind::label && each.kind != AidKind::magnifier && each.kind != AidKind::watch;
    holds &=
        (!has_two || each.operands.size() >= 2) && each.draw < std::ssize(lesson.passes.at(each.pass).draws);
  }
  for (const Pass& pass : lesson.passes) {
    holds &= !pass.draws.empty() && none_or(pass.background, 3) && pass.outputs <= 8;
    for (const auto& [program, object, state] : pass.draws) {
      holds &= program < std::ssize(lesson.programs) && none_or(object.placement, 10) &&
               none_or(state.blend, 9) && none_or(state.stencil, 7);
      for (const int index : object.table.indices) holds &= index < object.table.rows();
    }
  }
  return holds;
}

// Returns whether it parsed.
bool check_laws(const std::string& source, std::string_view step) {
  CAPTURE(source);
  Diagnostics diagnostics;
  const auto [lesson, outline] = parse_text(source, step, diagnostics);
  const auto breaks = std::ranges::count(source, '\n');
  for (const Diagnostic& diagnostic : diagnostics.all()) {
    CHECK((diagnostic.line >= 0 && diagnostic.line <= breaks + 2));
    CHECK(!english(diagnostic).empty());
  }
  if (diagnostics.failed()) return false;
  CHECK(is_drawable(lesson));
  CHECK((outline.controls.size() == lesson.parameters.size() && outline.aids.size() == lesson.aids.size() &&
         outline.requests.size() == lesson.assets.size()));
  CHECK(std::ranges::is_sorted(outline.hidden_lines));
  return true;
}

}  // namespace

TEST_CASE("every step of every built-in lesson parses without a word, and speaks both languages") {
  const std::vector<std::string> sources = built_in_lessons();
  CHECK(sources.size() >= 5);
  for (const std::string& source : sources) {
    Diagnostics diagnostics;
    for (const Step& step : parse_text(source, "", diagnostics).outline.steps) {
      CAPTURE(step.name);
      const auto [lesson, outline] = parse_text(source, step.name, diagnostics);
      CHECK(outline.steps[outline.step].name == step.name);
      CHECK(is_drawable(lesson));
      CHECK(step.caption.zh != step.caption.en);
    }
    CHECK(diagnostics.all().empty());
  }
}

TEST_CASE("a slider comes back as it was written, however it is spaced") {
  std::mt19937 random = seeded();
  const auto gap = [&] { return std::string(random() % 3, random() % 2 ? ' ' : '\t'); };
  for (int round = 0; round < 300; ++round) {
    std::array<double, 3> numbers{};
    for (double& number : numbers)
      number = std::ldexp(random() % 2001 - 1000.0, static_cast<int>(random() % 60) - 30);
    std::ranges::sort(numbers);
    std::string source = "uniform float a;" + gap() + "//!" + gap() + "slider" + gap(), label;
    for (const double& number : numbers) {
      char digits[32];
      std::snprintf(digits, sizeof digits, "%.17g", number);
      source += (&number == numbers.data() ? "[" : ",") + gap() + digits + gap();
    }
    source += "]" + gap() + "en" + gap() + "=" + gap() + '"';
    for (const char letter : "x" + soup(random)) {
      if (letter == '\n') continue;
      label += letter;
      source += letter == '"' || letter == '\\' ? std::string{'\\', letter} : std::string{letter};
    }
    CAPTURE(source);
    Diagnostics diagnostics;
    const auto [lesson, outline] = parse_text(source + '"', "", diagnostics);
    REQUIRE(lesson.parameters.size() == 1);
    const Parameter& slider = lesson.parameters.at(0);
    CHECK(std::array{slider.min, slider.initial[0], slider.max} == numbers);
    CHECK(outline.controls[0].label.en == label);
  }
}

TEST_CASE("any text is an error at one of its lines, or a lesson that can be drawn") {
  std::mt19937 random = seeded();
  int parsed = 0;
  for (int round = 0; round < 1000; ++round)
    parsed += check_laws(soup(random, round % 2), round % 4 > 1 ? "a" : "b");
  CHECK((parsed > 100 && parsed < 900));
}

TEST_CASE("so is a built-in lesson with its annotations damaged") {
  std::mt19937 random = seeded();
  const std::vector<std::string> sources = built_in_lessons();
  for (int round = 0; round < 40; ++round) {
    std::string source = sources[random() % sources.size()];
    for (int damage = 0; damage < 2; ++damage) {
      const size_t at = source.rfind("//!", random() % source.size()) + random() % 40;
      source.replace(std::min(at, source.size()), random() % 4, piece(random));
    }
    check_laws(source, "");
  }
}

// These would overflow the stack, or take minutes, if anything recursed or was quadratic.
TEST_CASE("so is a text that is very deep or very long") {
  for (const char* repeated :
       {"(", "#if A\n", "#ifdef STEP_A\na;\n#endif\n", "uniform float time;", "a,", "//! a=b\n"}) {
    std::string source = "//! step[a]\n#if ";
    while (source.size() < 100'000) source += repeated;
    check_laws(source, "");
  }
}
