// What the dialects write and say. That the result draws the right picture is tested in a browser.
#include <doctest/doctest.h>

#include <algorithm>

#include "annotation/setting.h"
#include "dialect/driver_log.h"
#include "dialect/soup.h"
#include "dialect/translated.h"

using namespace fogbow;

TEST_CASE("clean GLSL ES 3.00 keeps its tokens and gets no remark, whatever its comments and local names") {
  const Translation clean(R"(#version 300 es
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
})");
  CHECK(clean.diagnostics.all().empty());
  const auto authors = [](const glsl::Source& source) {
    std::string text;
    for (const glsl::Token& token : source.tokens) {
      if (token.place.file == 0)
        text += fill("{0}:{1} ", {token.text, token.text.empty() ? "" : std::to_string(token.place.line)});
    }
    return text;
  };
  CHECK(authors(clean.result.shader.source) == authors(clean.result.written));
}

TEST_CASE("ES 1.00 is respelled, in macros too, with a note at each line") {
  const Translation old(
      "varying vec2 uv; uniform sampler2D map; // varying\n#define TAP(p) texture2D(map, p)\nvoid main() {\n"
      "gl_FragData[0] = TAP(uv); gl_FragData[1] = vec4(1); }");
  CHECK(old.line(1) == "in vec2 uv ; uniform sampler2D map ; // varying");
  CHECK(old.line(4) == "fogbow_gl_FragColor = texture ( map , uv ) ; fogbow_gl_FragData1 = vec4 ( 1 ) ; }");
  CHECK(old.line_saying(Severity::note, "varying") == 1);
  CHECK(old.line_saying(Severity::note, "texture2D") == 4);
  CHECK(old.line_saying(Severity::note, "gl_FragData") == 4);
}

TEST_CASE("a built-in variable that desktop GLSL declares again loses that declaration") {
  const Translation again(
      "#version 330\nin vec4 gl_FragCoord;\nout float gl_FragDepth;\n"
      "void main() { gl_FragDepth = gl_FragCoord.z; }");
  CHECK(!again.diagnostics.failed());
  CHECK((again.line(2).empty() && again.line(3).empty()));
  CHECK(again.line(4) == "void main ( ) { gl_FragDepth = gl_FragCoord . z ; }");
}

TEST_CASE("a character that cannot be seen is named by its code") {
  CHECK(Translation("\n\x1b[32mvoid main() {}")
            .line_saying(Severity::error, "control character here (code 27)") == 2);
}

TEST_CASE("each stage is translated as that stage") {
  const std::string source =
      "#ifdef VERTEX\n#version 450\nin layout(location=0) vec2 p;\nlayout(location=0) out vec2 q; out int "
      "id;\n"
      "#else\n#version 450\nlayout(location=0) in vec2 q;\nout vec4 c, d;\n#endif\nvarying float a;\nvoid "
      "main() {}";
  const Translation vertex(source, glsl::Stage::vertex), fragment(source);
  CHECK(vertex.line(3) == "layout ( location = 0 ) in vec2 p ;");
  CHECK(vertex.line(4) == "out vec2 q ; flat out int id ;");
  CHECK(vertex.line(10) == "out float a ;");
  CHECK(fragment.line(7) == "in vec2 q ;");
  CHECK(fragment.line(8) == "layout ( location = 0 ) out vec4 c ; layout ( location = 1 ) out vec4 d ;");
  CHECK(fragment.line(10) == "in float a ;");
}

TEST_CASE("a conversion is written out around the whole operand, and for each use of a macro on its own") {
  const Translation converted =
      with_main("#version 330\n#define N 1 / 2\nfloat a = N; int b = N; vec2 c = ivec2(1) * 0.5;");
  CHECK(converted.line(3) ==
        "float a = float ( 1 / 2 ) ; int b = 1 / 2 ; vec2 c = vec2 ( ivec2 ( 1 ) ) * 0.5 ;");
}

TEST_CASE("what desktop drivers take and WebGL refuses is written another way") {
  const Translation desktop = with_main(
      "#version 400\nuniform sampler2D maps[2]; uniform int i;\nvec4 f(vec2 a__b) { return 2 * "
      "texture(maps[i], a__b); }\n"
      "void g() { switch (i) { default: } }");
  CHECK(desktop.has(
      "float(2) * (int(i) == 0 ? texture(maps[0], fogbow_a_0b) : texture(maps[1], fogbow_a_0b));"));
  CHECK(desktop.line(4) == "void g ( ) { switch ( i ) { default : break ; } }");
}

TEST_CASE("the author's macros do not break the call of mainImage") {
  const Translation wrapped(
      "#define gl_FragColor c\n#define mainImage inner(out vec4, vec2); void mainImage(out vec4 c, vec2 p) { "
      "inner(c, p); } "
      "void inner\nvoid mainImage(out vec4 c, vec2 p) { gl_FragColor = vec4(1); }");
  CHECK(wrapped.has("mainImage(fogbow_result, fogbow_pixel); fogbow_gl_FragColor = fogbow_result;"));
}

TEST_CASE("a name that ES 3.00 has taken is changed, and each call goes to its own overload") {
  const Translation renamed = with_main(
      "uniform sampler2D texture;\nfloat cross(vec2 sample, vec2 b) { float b = 1.0; return "
      "texture2D(texture, sample).r; }\n"
      "void f(vec3 v) { cross(v, v); cross(v.xy, v.xy); }");
  CHECK(renamed.line(2) ==
        "float fogbow_cross ( vec2 fogbow_sample , vec2 b ) { float fogbow_b = 1.0 ; return texture ( "
        "fogbow_texture , "
        "fogbow_sample ) . r ; }");
  CHECK(renamed.line(3) == "void f ( vec3 v ) { cross ( v , v ) ; fogbow_cross ( v . xy , v . xy ) ; }");
}

TEST_CASE("an input is declared only where it is used and nothing else declares it") {
  const auto declares = [](const char* source) { return with_main(source).has("uniform float iTime;"); };
  CHECK(declares("void f() { float iTime = iTime * 2.0; }"));
  CHECK(declares("#define iTime (iTime * 0.5)\nfloat f() { return iTime; }"));
  CHECK_FALSE(declares("#define T iTime\nvoid f(float iTime) { T; }"));
  CHECK_FALSE(declares("uniform float time;\n#define iTime time\nfloat a = iTime; // iTime"));
}

TEST_CASE("a channel holds what the way it is read asks for") {
  const auto image = [](const std::string& body) {
    return Translation("void mainImage(out vec4 c, vec2 p) {\n" + body + "}");
  };
  CHECK(image("c = 0.5 * texture(iChannel1, p.xyy);").has("uniform samplerCube iChannel1; //! cubemap[sky]"));
  CHECK(image("c = texture(iChannel0, (p + 0.5) / 256.0);").has("iChannel0; //! texture[noise]"));
  CHECK(image("c = texture(iChannel0, p / iResolution.xy);").line_saying(Severity::warning, "buffers") == 2);
  CHECK(image("c = 0.5 * texelFetch(iChannel0, ivec2(p), 0);").line_saying(Severity::warning, "buffers") ==
        2);
  CHECK(image("c = 1.0 - texture(iChannel0, p);").line_saying(Severity::warning, "") == -1);
  CHECK(with_main("uniform sampler2D u_tex0; // moon.png")
            .line(1)
            .contains("//! texture[\"moon.png\"] filter=linear"));
}

TEST_CASE("a default becomes a control whose range holds it") {
  const std::pair<const char*, const char*> cases[] = {
      {"uniform float a; // = 2.5", "uniform float a ; //! slider[0, 2.5, 5]"},
      {"uniform float a;// =.4 ; // a remark", "uniform float a ; //! slider[0, 0.4, 1]"},
      {"uniform float a = -0.02f;", "uniform float a ; //! slider[-0.05, -0.02, 0.05]"},
      {"uniform float a = 1.0 / 4.0; // Gain", "uniform float a ; // Gain //! slider[0, 0.25, 1]"},
      {"uniform ivec2 a; // = ivec2(4)", "uniform ivec2 a ; //! slider[(1, 1), (4, 4), (10, 10)]"},
      {"uniform bool a; // = 1", "uniform bool a ; //! checkbox[true]"},
      {"uniform vec3 tint = vec3(1, .5, 0);", "uniform vec3 tint ; //! color[1, 0.5, 0]"},
      {"uniform float a = 1.0; //! slider[0, 2, 3]", "uniform float a ; //! slider[0, 2, 3]"},
      {"uniform float a; // = 2 * pi", "uniform float a ; // = 2 * pi"},
      {"uniform float uTime = 0.0;", "uniform float uTime ;"},
      {"uniform mat4 mvp = mat4(1.0);", "uniform mat4 mvp ;"},
      {"uniform float ratio = 0.5;", "uniform float ratio ; //! slider[0, 0.5, 1]"},
      {"uniform float a = sin(1.0), time;", "float a = sin ( 1.0 ) ; uniform float time ;"},
      {"uniform float a /* = 1.0 */, b, c /* = 3.0 */;", "uniform float b ; /* = 1.0 */ /* = 3.0 */"},
  };
  for (const auto& [source, expected] : cases) CHECK(with_main(source).line(1) == expected);
  CHECK(with_main("uniform float a, b; // = 1.0").has("uniform float b; //! slider[0, 1, 2]"));
  CHECK(with_main("#define F float\nuniform F a; // = 1.0").line(2) ==
        "uniform float a ; //! slider[0, 1, 2]");
}

TEST_CASE("a macro or a const with a control becomes a uniform, unless a constant is needed") {
  const Translation loose = with_main(
      "#define K 0.5 //! slider[0, 0.5, 2]\nconst float a = 1.0; //! slider[0, 1, 2]\nconst float b = K * a, "
      "c = 2.0;");
  CHECK(loose.line(1) == "uniform float fogbow_K ; //! slider[0, 0.5, 2]");
  CHECK(loose.line(3) == "float b ; const float c = 2.0 ; b = fogbow_K * a ;");

  const std::string source =
      "#define N 2 //! slider[1, 2, 8]\nconst int M = 3; //! slider[1, 3, 4]\nconst int L = M + 1; float "
      "a[L];\n"
      "#define ON //! checkbox[true]\n#if N > 2 && !defined(ON)\nfloat b;\n#endif\nvoid main() {}";
  const Translation first(source);
  const Translation later(source, glsl::Stage::fragment,
                          {setting_macro("N", "3"), setting_macro("N", "x"), setting_macro("M", "9"),
                           setting_macro("ON", "false")});
  for (const int line : {1, 2, 4}) CHECK(first.line(line).contains("] recompile"));
  CHECK(first.line(6).empty());
  CHECK(later.line(6) == "float b ;");
  CHECK(std::ranges::contains(later.result.shader.globals(), 5,
                              [](const glsl::Symbol* each) { return each->type.length; }));
}

TEST_CASE("an annotation after a const and a uniform is the uniform's") {
  CHECK(with_main("const float k = 1.0; uniform float a; //! slider[0, 1, 2]").line(1) ==
        "const float k = 1.0 ; uniform float a ; //! slider[0, 1, 2]");
}

TEST_CASE("an initialiser that is not constant runs before main, and keeps its line") {
  const Translation deferred = with_main("#define T iTime\nfloat a = 1., b[] = float[](T, a), c = 2.;");
  CHECK(deferred.line(2) == "float a = 1. , b [ 2 ] , c = 2. ; b = float [ ] ( iTime , a ) ;");
  CHECK(deferred.line(3) == "void main ( ) { fogbow_setup ( ) ; }");
}

TEST_CASE("what cannot be translated is an error at its line that names the cause") {
  struct Case {
    std::string source;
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
      {"```glsl\nvoid main() {}\n```", 1, "Markdown"},
      {"\n/* open", 2, "never closed"},
      {"\n#include \"noise.glsl\"", 2, "noise.glsl"},
      {"void main() {\nEmitVertex(); }", 2, "geometry"},
      {"\nlayout(local_size_x = 8) in;", 2, "compute"},
      {"void mainImage(out vec4 c, vec2 p) {}\nvoid mainImage(out vec4 c, vec2 p) {}", 2, "tabs"},
      {"\nvoid mainImage(out vec3 c, vec2 p) {}", 2, "out vec4"},
      {"\nvoid mainimage(out vec4 c, vec2 p) {}", 2, "write mainImage"},
      {"\nvoid mainImage(out vec4 c, vec2 p) {\n  c = vec4(1);\n", 2, "} is missing"},
      {"void mainImage(out vec4 c, vec2 p) {\n  c = vec4(", 2, "ends"},
      {"// nothing\n", 1, "no code"},
      {"float f() {\nreturn 1.0; }", 2, "needs main"},
      {"void main() { int i;\ngl_FragData[i] = vec4(0); }", 2, "constant"},
      {"void main() {\ngl_Position = vec4(0); }", 2, "vertex shader"},
      {"\nfloat4 f() {}", 2, "HLSL"},
      {"\nfloat " + std::string(1025, 'a') + ";", 2, "1,024"},
  };
  for (const Case& each : cases) {
    CAPTURE(each.source);
    CHECK(Translation(each.source).line_saying(Severity::error, each.cause) == each.line);
  }
  CHECK_FALSE(with_main("int a[] = {\n1,\n2\n};\n#if 0\n半径\n#endif\nfloat float4;").diagnostics.failed());
  CHECK(with_main("// \uFFFD\n//! lesson zh=\"\uFFFD\"").line_saying(Severity::warning, "UTF-8") == 2);
}

TEST_CASE("smoothstep with constant edges reversed is a warning") {
  const auto warns = [](const std::string& edges) {
    return with_main("const float k = 0.5; uniform float u;\n#define M 0.7\nvoid f(vec2 x) { smoothstep(" +
                     edges + ", x); }")
               .line_saying(Severity::warning, "smoothstep") == 3;
  };
  for (const char* edges : {"1.0, 0.0", "0., -1.", "M, k", "vec2(1), vec2(0)", "k, .5"}) CHECK(warns(edges));
  for (const char* edges : {"0.0, 1.0", "-1., 0.", "k, M", "1.0, u", "1.0 - u, 0.5"})
    CHECK_FALSE(warns(edges));
}

TEST_CASE("a driver's complaint gets the author's place and names, and its cause if that is known") {
  Diagnostics diagnostics;
  report_driver_log(
      "ERROR: 2:7: 'fogbow_sample' : redefinition\nWARNING: 0:1: no\nERROR: 0:3: 'asm' : Illegal use of "
      "reserved word\n",
      diagnostics);
  const std::vector<Diagnostic>& all = diagnostics.all();
  REQUIRE(all.size() == 2);
  CHECK((all[0].file == 2 && all[0].line == 7 && english(all[0]) == "'sample' : redefinition"));
  CHECK((all[1].line == 3 && all[1].phrase == "driver-reserved"));
}

TEST_CASE("any text is translated or refused, in words and at one of its lines") {
  std::mt19937 random(doctest::getContextOptions()->rand_seed);
  std::vector<std::string> sources = repetitions("");
  for (int i = 0; i < 300; ++i) sources.push_back(soup(random));
  for (int i = 0; i < 500; ++i) sources.push_back(mutated(kEveryDialect, random));
  for (const std::string& source : sources) {
    CAPTURE(source.substr(0, 2000));
    const Translation any(source, random() % 4 ? glsl::Stage::fragment : glsl::Stage::vertex);
    const auto lines = 1 + std::ranges::count(source, '\n') + std::ranges::count(source, '\r');
    for (const Diagnostic& diagnostic : any.diagnostics.all())
      REQUIRE((diagnostic.line <= lines && !english(diagnostic).empty()));
    REQUIRE(any.result.texts.back().text.size() < 30 * source.size() + 2000);
  }
  CHECK_FALSE(Translation(kEveryDialect).diagnostics.failed());
}

TEST_CASE("an undeclared name is offered the nearest one of its kind that is in scope") {
  const auto offered = [](const char* expression) {
    const Translation read(
        fill("uniform float radius, k; float shade(float x) { float gone; return x; }\n"
             "void main() { float radii; {0}; }",
             {expression}));
    const Diagnostic& first = read.diagnostics.all().at(0);
    return first.phrase == "undeclared-slip" ? first.arguments[1] : "";
  };
  for (const char* slip : {"raduis", "radus", "rradius", "radios", "RADIUS"})
    CHECK(offered(slip) == "radius");
  CHECK(offered("radiu") == "radii");
  CHECK(offered("itime") == "iTime");
  CHECK(offered("gl_FragCoords") == "gl_FragCoord");
  CHECK(offered("shades(1.0)") == "shade");
  CHECK(offered("normalise(1.0)") == "normalize");
  for (const char* other : {"j", "gones", "shades", "radios(1.0)", "rodios"}) CHECK(offered(other).empty());
}
