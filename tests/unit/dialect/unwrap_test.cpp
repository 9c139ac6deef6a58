// The forms that shaders are published in.
#include <doctest/doctest.h>

#include "annotation/setting.h"
#include "dialect/data.h"
#include "dialect/soup.h"
#include "dialect/translated.h"

using namespace fogbow;

namespace {

constexpr const char* kStrings = R"(// The shaders.
const char *vertex = "#version 330 core\n"
    "in vec2 p;\n"
    "void main() { gl_Position = vec4(p, 0, 1); }\0";
//! background[1, 1, 1]
private final String fragment =
    "#version 330\n#define K 2\n" +
    "uniform float a; \n" + // Gain //! slider[0, 1, 2]
    "out vec4 c;\n\
void main() { c = vec4(a * K); }";
)";

constexpr const char* kEffect = R"(CCEffect %{
  techniques:
  - passes:
    - vert: vs
      frag: fs:frag
      properties: &all
        # 边缘
        edge: { value: 0.2, editor: { tooltip: "宽度，单位 uv", range: [0.0, 0.5], } }
        tone:
          value: [1, 0.5, 0, 1]
          editor: { type: color }
}%
CCProgram vs %{
  #include <cc-global>
  in vec3 a_position;
  void main() { gl_Position = cc_matViewProj * vec4(a_position, 1); }
}%
CCProgram fs %{
  uniform Look {
    vec4 tone;
    float edge;
  };
  vec4 frag() {
  #if USE_TONE && !CC_USE_MODEL
    return tone * edge;
  #endif
    return vec4(0);
  }
}%
)";

constexpr const char* kExport = R"([{"info": {"name": "A \"b\" \u96fe\ud83d\ude00"}, "renderpass": [
  {"type": "image", "code": "void mainImage(out vec4 c, vec2 p) {\r\n\tc = texture(iChannel2, p) * K; }",
   "inputs": [{"id": "XsXGR8", "type": "buffer", "channel": 2, "sampler": {"filter": "nearest", "wrap": "repeat"}}]},
  {"type": "common", "code": "#define K 2.0", "inputs": []},
  {"type": "buffer", "name": "Buffer B", "outputs": [{"id": "XsXGR8"}], "code": "void mainImage(out vec4 c, vec2 p) { c = texture(iChannel2, p.xyy); }",
   "inputs": [{"type": "cubemap", "filepath": "/media/a/1.png", "channel": 2, "sampler": {"filter": "mipmap"}}]}]}])";

constexpr const char* kCanvas =
    "uniform sampler2D u_buffer0;\nvoid main() {\n#ifdef BUFFER_0\ngl_FragColor = vec4(1);\n#endif\n}";

}  // namespace

TEST_CASE("line ends, a byte order mark and odd spaces make no difference") {
  const auto text = [](const char* source) { return Translation(source).unwrapped[0].text; };
  CHECK(text("\uFEFFa\r\nb\rc\n") == "a\nb\nc\n");
  CHECK(text("float\u00A0x\u200By\u3000=\u20031.;") == "float xy = 1.;");
  CHECK(text("//!\u00A0slider[0,\u30001, 2] zh=\"甲\u3000乙\"") == "//! slider[0, 1, 2] zh=\"甲\u3000乙\"");
}

TEST_CASE("two strings are a pair, and keep their lines and the annotations beside them") {
  const Translation vertex(kStrings, glsl::Stage::vertex), fragment(kStrings);
  CHECK(vertex.line(3) == "in vec2 p ;");
  CHECK(fragment.line(5) == "//! background[1, 1, 1]");
  CHECK(fragment.line(8) == "uniform float a ; // Gain //! slider[0, 1, 2]");
  CHECK(fragment.line(10) == "void main ( ) { c = vec4 ( a * float ( 2 ) ) ; }");
  for (const char* source : {"auto s = R\"x(\nvoid main() { a; })x\";", "const s = `\nvoid main() { a; }`;",
                             "s = [\n'void main() {', 'a; }'].join('\\n');"})
    CHECK(Translation(source).line_saying(Severity::error, "a is undeclared") == 2);
  CHECK(Translation("// \"void main() { a; }\"\n#pragma don't\nvoid main() {}").line(3) ==
        "void main ( ) { }");
}

TEST_CASE("a Cocos effect's properties and feature macros are controls") {
  const Translation on(kEffect), off(kEffect, glsl::Stage::fragment, {setting_macro("USE_TONE", "false")});
  CHECK(on.line(20) == "uniform vec4 tone ; //! color[1, 0.5, 0, 1]");
  CHECK(on.line(21) == "uniform float edge ; //! slider[0, 0.2, 0.5] en=\"edge\" zh=\"宽度\"");
  CHECK(on.has("uniform bool fogbow_USE_TONE; //! checkbox[true] recompile"));
  CHECK_FALSE(on.has("CC_USE_MODEL"));
  CHECK(on.line(25) == "return tone * edge ;");
  CHECK(off.line(25).empty());
  CHECK_FALSE(Translation(kEffect, glsl::Stage::vertex).diagnostics.failed());
}

TEST_CASE("Shadertoy's JSON becomes passes, each with its own channels and with Common") {
  const Translation image(kExport, glsl::Stage::fragment, {{"PASS_IMAGE"}}),
      buffer(kExport, glsl::Stage::fragment, {{"PASS_B"}});
  CHECK_FALSE(is_shadertoy_json(image.unwrapped[0].text));
  CHECK(image.unwrapped[0].text.contains("雾😀"));
  CHECK(image.has("//! pass[b] format=rgba32f\n//! pass[image]"));
  CHECK(image.has("uniform sampler2D iChannel2; //! buffer[b] filter=nearest wrap=repeat"));
  CHECK(image.has("texture(iChannel2, p) * 2.0"));
  CHECK(buffer.has("uniform samplerCube iChannel2; //! cubemap[sky]"));
  CHECK(Translation(std::string(kExport, 200)).line_saying(Severity::error, "cut off") == 1);
}

TEST_CASE("glslCanvas's buffers and the backbuffer get passes, unless the author has written some") {
  const Translation canvas(kCanvas, glsl::Stage::fragment, {{"PASS_BUFFER_0"}});
  CHECK(canvas.has("//! buffer[buffer_0] clamp name=u_buffer0"));
  CHECK(canvas.line(1).ends_with("//! pass[buffer_0] format=rgba32f //! pass[main] format=rgba8"));
  CHECK(canvas.line(4) == "fogbow_gl_FragColor = vec4 ( 1 ) ;");
  CHECK(with_main("uniform sampler2D backbuffer;").has("//! buffer[main]"));
  CHECK_FALSE(with_main("//! pass[a]\nuniform sampler2D backbuffer;").has("buffer[main]"));
}

TEST_CASE("damaged forms are read or refused, and deep data is refused") {
  std::mt19937 random(doctest::getContextOptions()->rand_seed);
  for (const char* whole : {kStrings, kEffect, kExport, kCanvas}) {
    for (int i = 0; i < 80; ++i) {
      std::string source = mutated(whole, random);
      if (i % 4 == 0) source.resize(random() % source.size());
      CAPTURE(source);
      const Translation damaged(source);
      REQUIRE((damaged.diagnostics.failed() || damaged.result.shader.function("main")));
    }
  }
  CHECK_FALSE(read_data(std::string(100'000, '[')));
}

// This would take minutes if each input searched the outputs anew.
TEST_CASE("Shadertoy's JSON may have any number of inputs and outputs") {
  std::string inputs, outputs;
  for (int i = 0; i < 20'000; ++i) {
    inputs += R"({"channel": 0, "type": "buffer", "id": 7},)";
    outputs += "{},{},";
  }
  Diagnostics diagnostics;
  const std::string json = fill(R"({"renderpass": [{"type": "image", "inputs": [{0}]},)"
                                R"({"type": "buffer", "name": "Buffer C", "outputs": [{1}{"id": 7}]}]})",
                                {inputs, outputs});
  CHECK(unwrap({{"", json}}, diagnostics)[0].text.contains("iChannel0; //! buffer[c]"));
}
