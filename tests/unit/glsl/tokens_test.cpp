#include "glsl/tokens.h"

#include <doctest/doctest.h>

#include <string>

#include "glsl/conditions.h"
#include "glsl/globals.h"

using namespace fogbow;

namespace {

std::string kept(std::string_view source) {
  const std::vector<Switch> switches = {{"ON", true}, {"OFF", false}};
  const std::vector<Token> tokens = tokenize(source);
  const std::vector<Fate> fates = resolve_conditions(tokens, switches);
  std::string text;
  for (size_t i = 0; i < tokens.size(); ++i) {
    if (fates[i] == Fate::kept && !tokens[i].in_directive) text += tokens[i].text;
  }
  return text;
}

}  // namespace

TEST_CASE("tokens keep their lines, and numbers their exponents") {
  std::string text;
  for (const Token& token : tokenize("a=1e-3-.5;/* x\ny */0x1e+2 // 雾\n；")) {
    text += std::to_string(token.line) + ":" + std::string(token.text) + " ";
  }
  CHECK(text == "1:a 1:= 1:1e-3 1:- 1:.5 1:; 1:/* x\ny */ 2:0x1e 2:+ 2:2 2:// 雾 3:； ");
}

TEST_CASE("a directive runs to the end of its line, through continuations") {
  const std::vector<Token> tokens = tokenize("  #define A \\\n 1\n#endif\nb # c");
  CHECK(directive_at(tokens).size() == 4);
  CHECK(tokens[4].kind == TokenKind::hash);
  CHECK_FALSE(tokens[6].in_directive);
  CHECK(tokens[7].kind == TokenKind::symbol);
}

TEST_CASE("conditions on known switches are decided, and others keep every branch") {
  CHECK(kept("#ifdef ON\na\n#else\nb\n#endif\nc") == "ac");
  CHECK(kept("#ifndef ON\na\n#elif defined(OFF) || !defined OFF // why\nb\n#else\nc\n#endif") == "b");
  CHECK(kept("#if 0\n#ifdef ON\na\n#else\nb\n#endif\n#endif\nc") == "c");
  CHECK(kept("#if QUALITY > 1\na\n#else\nb\n#endif") == "ab");
  CHECK(kept("#if 0 == 0\na\n#endif") == "a");
  CHECK(kept("#if defined(OFF) && defined(OTHER)\na\n#else\nb\n#endif") == "b");
  CHECK(kept("#endif\n#else\na") == "a");
}

TEST_CASE("globals are found at file scope only") {
  const std::string_view source = R"(precision highp float;
    layout(location = 3) in highp vec2 a, b[2];
    const float k = max(1., 2.);
    uniform float // not yet
      c;
    vec3 f(in float x, out float y) { float uniformly; return vec3(x); })";
  const std::vector<Global> globals = find_globals(tokenize(source));
  REQUIRE(globals.size() == 4);
  CHECK(globals[0].qualifiers == "layout(location = 3) in");
  CHECK(globals[0].location == "3");
  CHECK((globals[1].type == "vec2" && globals[1].name == "b" && globals[1].array && !globals[0].array));
  CHECK((globals[2].name == "c" && globals[2].last_line == 5));
  CHECK((globals[3].storage.empty() && globals[3].type == "vec3" && globals[3].name == "f"));
}
