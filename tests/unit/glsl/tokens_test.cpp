#include "glsl/tokens.h"

#include <doctest/doctest.h>

#include <string>

#include "glsl/conditions.h"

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
