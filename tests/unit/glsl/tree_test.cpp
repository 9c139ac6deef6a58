// Types and values are those of the GLSL ES 3.00 and GLSL 4.60 specifications. tests/node/glslang.test.mjs
// holds the rules against the reference compiler.
#include "glsl/tree.h"

#include <doctest/doctest.h>

#include "dialect/soup.h"
#include "glsl/edits.h"
#include "words.h"

using namespace fogbow;
using namespace fogbow::glsl;

namespace {

struct Analysed {
  explicit Analysed(std::string text, const Options& options = {})
      : file{"", std::move(text)}, shader(analyse({&file, 1}, options, diagnostics)) {}

  std::string error() const {
    return diagnostics.failed()
               ? diagnostics.all()[0].phrase + "@" + std::to_string(diagnostics.all()[0].line)
               : "";
  }

  File file;
  Diagnostics diagnostics;
  Shader shader;
};

constexpr const char* kScope =
    "struct S { vec3 p; float k[2]; }; S s; uniform sampler2D t; uniform highp usampler3D u; mat3x2 m; vec3 "
    "v; int i;"
    "const int N = 7; float f(float x); int f(int x); void main() {";

// The type of an expression, and its value if it has one.
std::string reading_of(const std::string& expression) {
  const Analysed read(kScope + expression + "; }");
  if (read.diagnostics.failed()) return read.error();
  const Node& node = (*read.shader.function("main")->node->body())[0][0];
  std::string text = node.type.name();
  for (const double value : node.value) text += " " + std::to_string(static_cast<long long>(value));
  return text;
}

}  // namespace

TEST_CASE("expressions have their types, and constant ones their values") {
  const std::pair<const char*, const char*> cases[] = {{"m * v", "vec2"},
                                                       {"v.xy * m", "vec3"},
                                                       {"transpose(m)", "mat2x3"},
                                                       {"outerProduct(v, v.xy)", "mat2x3"},
                                                       {"m[1]", "vec2"},
                                                       {"s.k", "float[2]"},
                                                       {"s.k.length()", "int 2"},
                                                       {"texture(u, v)", "uvec4"},
                                                       {"textureSize(t, 0)", "ivec2"},
                                                       {"lessThan(v, v)", "bvec3"},
                                                       {"f(1)", "int"},
                                                       {"f(1u)", "float"},
                                                       {"clamp(v, 0, 1)", "vec3"},
                                                       {"max(i, 2)", "int"},
                                                       {"i > 0 ? 1 : v.x", "float"},
                                                       {"(i, v)", "vec3"},
                                                       {"1 / 2 * 2.0", "float 0"},
                                                       {"-N / 2", "int -3"},
                                                       {"0u - 1u", "uint 4294967295"},
                                                       {"0x7FFFFFFF + 1", "int -2147483648"},
                                                       {"ivec3(2.9, N, true).zyx", "ivec3 1 7 2"},
                                                       {"mat2(3)[1]", "vec2 0 3"},
                                                       {"N > 2 && !false", "bool 1"},
                                                       {"1 / 0", "int"}};
  for (const auto& [expression, expected] : cases) CHECK(reading_of(expression) == expected);
}

TEST_CASE("conversions are those of the file's version") {
  const auto error = [](const std::string& version, const char* code) {
    return Analysed(version + "\n" + code).error();
  };
  for (const char* strict : {"#version 100", "#version 110", "#version 300 es"})
    CHECK(error(strict, "float x = 1;") == "no-conversion@2");
  for (const char* lenient : {"", "#version 120", "#version 460"})
    CHECK(error(lenient, "float x = 1;").empty());
  CHECK(error("#version 330", "uint x = 1;") == "no-conversion@2");
  CHECK(error("#version 400", "uint x = 1;").empty());
  CHECK(error("#version 460", "int x = 1.0;") == "wrong-type@2");
}

TEST_CASE("a name leads to the innermost declaration before it") {
  const Analysed read(
      "#define TWICE(x) (x + x)\nfloat a;\nvoid f(float a) {\n  float b = a;\n  { float a = TWICE(a) * b; "
      "}\n}");
  std::vector<int> lines;
  for (const Node& node : read.shader.nodes) {
    if (node.kind == Node::Kind::name) lines.push_back(node.symbol->place.line);
  }
  CHECK(lines == std::vector{3, 3, 3, 4});
}

TEST_CASE("a mistake is marked where it is") {
  const std::pair<const char*, const char*> cases[] = {
      {"void f() {\n  float a = 1.0\n\n  // so\n  float b;\n}", "missing-after@2"},
      {"uniform float a\nuniform float b;", "missing-after@1"},
      {"struct S { float a; }\nvoid f() {}", "missing-after@1"},
      {"\nvoid f() {\n  if (true) {\n  }\n", "never-closed@2"},
      {"void f() {\n  if (true) {\n}\n\nvoid g() {}", "function-not-closed@3"},
      {"void f() {\n  flaot a; }", "unknown-type@2"},
      {"void f() {\n  g(); }\nvoid g() {}", "undeclared-function@2"},
      {"void f() { { float a; }\n  a; }", "undeclared@2"},
      {"uniform vec2 a; void f() {\n  a.x++; }", "read-only@2"},
      {"vec2 a;\nfloat b = a.z;", "no-field@2"},
      {"\nvec3 a = vec3(1, 2);", "no-constructor@2"},
      {"int n;\nfloat a[n];", "length-not-constant@2"},
      {"float a;\nint a;", "declared-twice@2"}};
  for (const auto& [source, expected] : cases) CHECK(Analysed(source).error() == expected);
}

TEST_CASE("edits nest whatever their order, and printing keeps every token's place") {
  const Analysed read("#define M(x) x * 2\nint f(int a) {\n  return(M(a));\n\n\n\n\n\n\n\n\n\n\n}");
  Edits edits(read.shader);
  walk(*read.shader.root, [&](const Node& node) {
    if (node.is_expression() && node.kind != Node::Kind::literal) edits.wrap(node, "int(", ")");
  });
  const Analysed again(edits.print({.header = "int g;\n"}), {.obeys_line = true});
  std::string packed = again.file.text;
  std::erase(packed, ' ');
  CHECK(packed.contains("returnint((int(int(a)*2)));"));
  CHECK(again.error().empty());
  CHECK(again.shader.globals()[0]->is_added());
  CHECK(again.shader.function("f")->place == 2);
  CHECK(again.shader.source.tokens[again.shader.root->last].place == 14);
}

TEST_CASE("any text gives a bounded tree, or an error that has words and a line") {
  std::mt19937 random(doctest::getContextOptions()->rand_seed);
  std::vector<std::string> texts = repetitions("void main() { float a;");
  for (int i = 0; i < 1500; ++i) texts.push_back(soup(random));
  for (const std::string& text : texts) {
    CAPTURE(text.substr(0, 600));
    const Analysed read(text);
    for (const Diagnostic& diagnostic : read.diagnostics.all())
      REQUIRE((diagnostic.line > 0 && !english(diagnostic).empty()));
    if (!read.diagnostics.failed()) REQUIRE(read.shader.root->height <= kTallestTree);
  }
}
