// What adapt writes and says. That the result compiles, and draws the right picture, is tested in a browser.
#include "dialect/adapt.h"

#include <doctest/doctest.h>

#include <algorithm>
#include <string>

#include "dialect/soup.h"
#include "glsl/tokens.h"
#include "lessons.h"
#include "words.h"

using namespace fogbow;

namespace {

Adapted adapted_from(std::string_view source) { return adapt(std::string(source)).finish(); }

// One of the author's lines after adaptation, with a single space between its tokens.
std::string line_of(std::string_view source, int line) {
  const Adapted adapted = adapted_from(source);
  std::string text;
  for (const Token& token : tokenize(adapted.text)) {
    if (token.line == adapted.lead_lines + line) text += (text.empty() ? "" : " ") + std::string(token.text);
  }
  return text;
}

// The first line with a diagnostic of that severity that holds `words`, or 0.
int line_saying(std::string_view source, Severity severity, std::string_view words) {
  for (const Diagnostic& diagnostic : adapted_from(source).diagnostics.all()) {
    if (diagnostic.severity == severity && english(diagnostic).contains(words)) return diagnostic.line;
  }
  return 0;
}

constexpr std::string_view kClean = R"(#version 300 es
precision highp float;
// gl_FragColor, texture2D and iTime in a comment; 全角，　也可以“这样”
uniform float my_texture2D; //! slider[0, 1, 2] zh="浓度（每米）"
layout(location = 0) out vec4 color;
#if __VERSION__ < 300
float round(float x) { return floor(x + 0.5); }
#endif
#define TWICE(time) (2.0 * time)
struct Clock { float iTime; };
const float k = sin(1.0f);
vec2 offset = vec2(k, TWICE(k));
float wave(float iTime) { float trunc = iTime; return trunc; }
void main() {
  Clock clock = Clock(round(0.4));
  for (int mouse = 0; mouse < 2; mouse++) color.x += float(mouse);
  color = vec4(wave(clock.iTime));
}
)";

}  // namespace

TEST_CASE("clean GLSL ES 3.00 is left alone, whatever its comments and local names") {
  const Adapted adapted = adapted_from(kClean);
  CHECK(adapted.text == kClean);
  CHECK(adapted.lead_lines == 0);
  CHECK(adapted.diagnostics.all().empty());
}

TEST_CASE("so are the built-in lessons, and an edit of one starts with nothing to report") {
  for (const std::string& source : built_in_lessons()) {
    const Adapted adapted = adapted_from(source);
    CHECK(adapted.text == source);
    for (const Diagnostic& diagnostic : adapted.diagnostics.all()) FAIL_CHECK(english(diagnostic));
  }
}

TEST_CASE("a label in another encoding, and a sampler with no image, are pointed out") {
  CHECK(line_saying("// \uFFFD\n//! lesson zh=\"\uFFFD\"", Severity::warning, "UTF-8") == 2);
  CHECK(line_saying("\nuniform sampler2D noise;", Severity::note, "noise holds a test card") == 2);
  CHECK(line_saying("//! scene[cube]\nuniform sampler2D map;", Severity::note, "test card") == 0);
}

TEST_CASE("line ends, a byte order mark and odd spaces make no difference") {
  CHECK(adapted_from("\uFEFFa\r\nb\rc\n").text == adapted_from("a\nb\nc\n").text);
  CHECK(adapted_from("float\u00A0x\u200By\u3000=\u20031.;").text == adapted_from("float xy = 1.;").text);
  CHECK(line_of("uniform float a; //!\u00A0slider[0,\u30001, 2] zh=\"甲\u3000乙\"", 1) ==
        "uniform float a ; //! slider[0, 1, 2] zh=\"甲\u3000乙\"");
}

TEST_CASE("ES 1.00 is respelled on tokens, in macros too, with a note at each line") {
  const std::string_view source =
      "varying vec2 uv; // varying\n#define TAP(p) texture2D(map, p)\nvoid main() { gl_FragData[0] = "
      "TAP(uv); }";
  CHECK(line_of(source, 1) == "in vec2 uv ; // varying");
  CHECK(line_of(source, 2) == "# define TAP ( p ) texture ( map , p )");
  CHECK(line_of(source, 3) == "void main ( ) { fogbow_gl_FragColor = TAP ( uv ) ; }");
  CHECK(line_saying(source, Severity::note, "varying") == 1);
  CHECK(line_saying(source, Severity::note, "texture2D") == 2);
  CHECK(line_saying(source, Severity::note, "gl_FragData") == 3);
}

TEST_CASE("each stage is adapted as that stage") {
  const std::string_view source =
      "#ifdef VERTEX\n#version 450\nin layout(location=0) vec2 p;\nlayout(location=0) out vec2 q;\nvarying "
      "float a;\n"
      "#else\n#version 450\nlayout(location=0) in vec2 q;\nvarying float a;\nlayout(location=0) out vec4 "
      "c;\n#endif";
  CHECK(line_of(source, 2).empty());
  CHECK(line_of(source, 3) == "layout ( location = 0 ) in vec2 p ;");
  CHECK(line_of(source, 4) == "out vec2 q ;");
  CHECK(line_of(source, 5) == "out float a ;");
  CHECK(line_of(source, 8) == "in vec2 q ;");
  CHECK(line_of(source, 9) == "in float a ;");
  CHECK(line_of(source, 10) == "layout ( location = 0 ) out vec4 c ;");
}

TEST_CASE("a name that ES 3.00 has taken is changed, and its parameter keeps it") {
  const std::string_view source =
      "uniform sampler2D texture; //! texture[\"a.png\"]\n"
      "float round(float sample) { return texture2D(texture, vec2(sample)).r; }\nsmooth in float x;";
  CHECK(line_of(source, 1) == "uniform sampler2D fogbow_texture ; //! texture[\"a.png\"] name=texture");
  CHECK(line_of(source, 2) ==
        "float fogbow_round ( float fogbow_sample ) { return texture ( fogbow_texture , vec2 ( fogbow_sample "
        ") ) . r ; }");
  CHECK(line_of(source, 3) == "smooth in float x ;");
}

TEST_CASE("an input is declared only where nothing else declares it") {
  const auto declares = [](std::string_view source) {
    return adapted_from(source).text.contains("uniform float iTime;");
  };
  CHECK(declares("void main() { float iTime = iTime * 2.0; }"));
  CHECK(declares("#define T iTime\n"));
  CHECK(declares("void f(float iTime) {} void main() { f(iTime); }"));
  CHECK_FALSE(declares("uniform float time;\n#define iTime time\nvoid main() { f(iTime); }"));
  CHECK_FALSE(declares("void main() { f(myiTime, a.iTime); } // iTime"));
}

TEST_CASE("a default becomes a control whose range holds it") {
  const std::pair<const char*, const char*> cases[] = {
      {"uniform float a; // = 2.5", "uniform float a ; //! slider[0, 2.5, 5]"},
      {"uniform float a;// =.4 ; // a remark", "uniform float a ; //! slider[0, 0.4, 1]"},
      {"uniform float a = -0.02f;", "uniform float a ; //! slider[-0.05, -0.02, 0.05]"},
      {"uniform ivec2 a; // = ivec2(4)", "uniform ivec2 a ; //! slider[(1, 1), (4, 4), (10, 10)]"},
      {"uniform bool a; // = 1", "uniform bool a ; //! checkbox[true]"},
      {"uniform vec3 tint = vec3(1, .5, 0);", "uniform vec3 tint ; //! color[1, 0.5, 0]"},
      {"uniform float a = 1.0; //! slider[0, 2, 3]", "uniform float a ; //! slider[0, 2, 3]"},
      {"uniform float a; // = 2 * pi", "uniform float a ; // = 2 * pi"},
      {"uniform float time = 0.0;", "uniform float time ;"},
      {"uniform float a /* = 1.0 */, b, c /* = 3.0 */;", "uniform float /* = 1.0 */ b /* = 3.0 */ ;"},
  };
  for (const auto& [source, expected] : cases) CHECK(line_of(source, 1) == expected);
  CHECK(adapted_from("uniform float a, b; // = 1.0").text.contains("uniform float b; //! slider[0, 1, 2]\n"));
}

TEST_CASE("an initialiser that is not constant moves into a function on its line") {
  CHECK(line_of("#define T iTime\nfloat a = 1., b = T, c = 2.;", 2) ==
        "float a = 1. , b ; void fogbow_set1 ( ) { b = T ; } float c = 2. ;");
}

TEST_CASE("what cannot be adapted is an error at its line that names the cause") {
  struct Case {
    const char* source;
    int line;
    const char* cause;
  };
  const Case cases[] = {
      {"void main() {\n  f()；\n}", 2, "full-width"},
      {"\n\nvoid main（) {}", 3, "full-width"},
      {"\nfloat a = 1.0 – b;", 2, "typographic"},
      {"\nuniform sampler2D a; //! texture[“a.png”]", 2, "curly quote"},
      {"\nuniform float a; //! slider[0，1，2]", 2, "full-width"},
      {"\nfloat 半径;", 2, "not an ASCII"},
      {"1 precision highp float;\n2 void main() {}", 1, "Line numbers"},
      {"1. #version 300 es\n2. void main() {}", 1, "Line numbers"},
      {"void main() {}\n1\n2\n", 2, "Line numbers"},
      {"\nbool b = a &lt; 1.0;", 2, "HTML"},
      {"```glsl\nvoid main() {}", 1, "Markdown"},
      {"\n/* open", 2, "never closed"},
      {"\n#include \"noise.glsl\"", 2, "#include"},
      {"void main() {\nEmitVertex(); }", 2, "geometry"},
      {"\nlayout(local_size_x = 8) in;", 2, "compute"},
      {"void mainImage(out vec4 c, vec2 p) {}\nvoid mainImage(out vec4 c, vec2 p) {}", 2, "buffers"},
      {"uniform sampler2D backbuffer;\nvoid main() { f(backbuffer); }", 2, "buffer"},
      {"void main() {\ngl_FragData[1] = vec4(0); }", 2, "one render target"},
      {"void main() {\ngl_Position = vec4(0); }", 2, "vertex shader"},
      {"\nfloat4 f() {}", 2, "HLSL"},
  };
  for (const Case& each : cases) {
    CAPTURE(std::string(each.source));
    CHECK(line_saying(each.source, Severity::error, each.cause) == each.line);
  }
  CHECK(line_saying("int a[] = {\n1,\n2\n};\n#if 0\n半径\n#endif", Severity::error, "") == 0);
}

TEST_CASE("smoothstep with constant edges reversed is a warning") {
  const auto warns = [](const std::string& edges) {
    const std::string source =
        "const float k = 0.5; uniform float u;\n#define M 0.7\nvoid f() { smoothstep(" + edges + ", x); }";
    return line_saying(source, Severity::warning, "smoothstep") == 3;
  };
  for (const char* edges : {"1.0, 0.0", "0., -1.", "M, k", "vec2(1), vec2(0)", "k, .5"}) CHECK(warns(edges));
  for (const char* edges : {"0.0, 1.0", "-1., 0.", "k, M", "1.0, u", "1.0 - u, 0.5"})
    CHECK_FALSE(warns(edges));
}

TEST_CASE("a compiler's complaint about int and float is explained") {
  const auto cause = [](std::string_view message) {
    Diagnostics diagnostics;
    explain(1, message, diagnostics);
    return english(diagnostics.all()[0]);
  };
  CHECK(cause("'=' : cannot convert from 'const int' to 'highp float'").contains("implicit conversion"));
  CHECK_FALSE(cause("'=' : cannot convert from 'highp 2-component vector of float' to 'highp float'")
                  .contains("implicit"));
  CHECK(cause("'fogbow_sample' : redefinition") == "'sample' : redefinition");
  CHECK(cause("something else") == "something else");
}

TEST_CASE("any text is adapted, and the author's lines keep their places") {
  std::mt19937 random(doctest::getContextOptions()->rand_seed);
  for (int i = 0; i < 2000; ++i) {
    const std::string source = soup(random) + "\n/*last*/";
    CAPTURE(source);
    const Adapted adapted = adapted_from(source);
    int lines = 1;
    for (size_t at = 0; at < source.size(); ++at)
      lines += source[at] == '\n' || (source[at] == '\r' && source[at + 1] != '\n');
    const std::string_view before_last =
        std::string_view(adapted.text).substr(0, adapted.text.find("/*last*/"));
    REQUIRE(std::ranges::count(before_last, '\n') + 1 == adapted.lead_lines + lines);
    for (const Diagnostic& diagnostic : adapted.diagnostics.all()) {
      REQUIRE((diagnostic.line >= 1 && diagnostic.line <= lines));
      REQUIRE(!english(diagnostic).empty());
    }
  }
}

TEST_CASE("deep and long texts give output in proportion") {
  for (const std::string& source : repetitions(""))
    CHECK(adapted_from(source).text.size() < 10 * source.size());
}

TEST_CASE("an initialiser does not stop the clock, and one in a list is not applied to its neighbours") {
  CHECK(line_of("uniform float uTime = 0.0;", 1) == "uniform float uTime ;");
  CHECK(line_of("uniform mat4 mvp = mat4(1.0);", 1) == "uniform mat4 mvp ;");
  CHECK(line_of("uniform float ratio = 0.5;", 1).contains("slider[0, 0.5, 1]"));
  CHECK(line_saying("\nuniform float k = 1.0 / 3.0, time;", Severity::error, "Declare it apart") == 2);
}

TEST_CASE("a name that WebGL2 would refuse is refused before it is copied") {
  CHECK(line_saying("\n" + std::string(1025, 'T') + " a = {}, b = {};", Severity::error, "1,024") == 2);
  CHECK(line_saying("float " + std::string(1024, 'a') + ";", Severity::error, "1,024") == 0);
}
