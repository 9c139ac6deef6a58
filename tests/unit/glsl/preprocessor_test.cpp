// Expected expansions follow the C++ standard's rules for macros, which GLSL adopts.
#include "glsl/preprocessor.h"

#include <doctest/doctest.h>

using namespace fogbow;
using namespace fogbow::glsl;

namespace {

// The tokens with a space between them, or the first error as `phrase@line`.
std::string expansion(const std::vector<File>& files, const Options& options = {}) {
  Diagnostics diagnostics;
  const Source source = preprocess(files, options, diagnostics);
  if (diagnostics.failed())
    return diagnostics.all()[0].phrase + "@" + std::to_string(diagnostics.all()[0].line);
  std::string text;
  for (size_t i = source.start; i + 1 < source.tokens.size(); ++i)
    text += fill("{0}{1}", {text.empty() ? "" : " ", source.tokens[i].text});
  return text;
}

std::string expansion(const std::string& text) { return expansion({{"", text}}); }

}  // namespace

TEST_CASE("tokens are the longest that fit, and a backslash joins lines anywhere") {
  CHECK(expansion("a+++b<<=c>=1.e-3f-0xE-1^^.5") == "a ++ + b <<= c >= 1.e-3f - 0xE - 1 ^^ .5");
  CHECK(expansion("fl\\\no\\\nat x; // one \\\n two\ny") == "float x ; y");
  CHECK(expansion({{"", "// one \\\ntwo"}}, {.comments_continue = false}) == "two");
  CHECK(expansion("#define A 1 /* over\ntwo lines */ + 2\nA") == "1 + 2");
  CHECK(expansion("#define A 1\rA __LINE__\n__LINE__") == "1 1 2");
}

TEST_CASE("macros expand as in C") {
  CHECK(expansion("#define iTime (iTime * 0.5)\niTime") == "( iTime * 0.5 )");
  CHECK(expansion("#define A B\n#define B A\nA B") == "A B");
  CHECK(expansion("#define F(x) x + F(x)\nF(F(1))") == "1 + F ( 1 ) + F ( 1 + F ( 1 ) )");
  CHECK(expansion("#define f(a) a*g\n#define g(a) f(a)\nf(2)(9)") == "2 * 9 * g");
  CHECK(expansion("#define F(a, b) b a\nF((1, 2), ) F") == "( 1 , 2 ) F");
  CHECK(expansion("#define F (x)\n#define G() 1\nF G()") == "( x ) 1");
  CHECK(expansion("#define N 2\n#define P(a, b) a ## b\n#define Q(a, b) P(a, b)\nP(vec, N) Q(vec, N) P(, x) "
                  "P(x, )") == "vecN vec2 x x");
  CHECK(expansion("#define A 1\nA\n#undef A\nA") == "1 A");
  CHECK(expansion("#define F(a) a\nF(\n#if 0\n1\n#else\n2\n#endif\n)") == "2");
}

TEST_CASE("a condition is an integer expression") {
  const auto holds = [](const std::string& condition) {
    return expansion("#define N 3\n#define F(x) (x + 1)\n#if " + condition + "\nyes\n#endif") == "yes";
  };
  for (const char* yes :
       {"N > 2", "F(N) == 1 << 2", "defined N && !defined(M)", "7 / 2 * 2 + 7 % 2 == 7", "M == 0", "-1 < 0",
        "010 + 0x10 == 24", "__VERSION__ == 300 && GL_ES", "1 || 1 / 0", "(~0 & 6 ^ 3 | 8) == 13"})
    CHECK(holds(yes));
  for (const char* no : {"N - 3", "2 > 1 > 1", "M", "defined(M) && M > -1"}) CHECK_FALSE(holds(no));
  CHECK(expansion("#if 0\n#if (\n#else\na\n#endif\n#elif 1\nb\n#elif 1\nc\n#else\nd\n#endif") == "b");
}

TEST_CASE("a broken directive is an error at its line") {
  CHECK(expansion("\n#if 1.5\n#endif") == "bad-condition@2");
  CHECK(expansion("\n#ifdef A\n") == "never-closed@2");
  CHECK(expansion("\n#endif") == "without-if@2");
  CHECK(expansion("#if 1\n#else\n#else\n#endif") == "without-if@3");
  CHECK(expansion("#define F(a) a\nF(1, 2)") == "macro-arguments@2");
  CHECK(expansion("#define F(a) a\nF(1") == "never-closed@2");
  CHECK(expansion("\n#defin A") == "bad-directive@2");
  CHECK(expansion("#if 0\n#defin A\n#error no\n#endif\n#error yes") == "error-directive@5");
}

TEST_CASE("an include is relative to its file, and tokens keep their own files and lines") {
  const std::vector<File> files = {{"", "#include \"lib/a.glsl\"\n#include \"lib/a.glsl\"\nM"},
                                   {"lib/a.glsl", "#pragma once\n#include \"../b.glsl\"\na"},
                                   {"b.glsl", "#define M m\n\n\nb // live"}};
  Diagnostics diagnostics;
  const Source source = preprocess(files, {}, diagnostics);
  CHECK(expansion(files) == "b a m");
  CHECK(source.tokens[source.start].place == Place(4, 2));
  CHECK(source.tokens[source.start + 1].place == Place(3, 1));
  CHECK(source.tokens[source.start + 2].place == Place(3, 0));
  CHECK(source.comments[0].next == source.start + 1);
  CHECK(expansion({files[0], files[1]}) == "include-missing@2");
  CHECK(includes_of({"x/y.glsl", "#if 0\n#include \"z.glsl\" // c\n#endif\n#include <common>"})[0] ==
        "x/z.glsl");

  CHECK(resolve_path("a/b/c.glsl", "./../d.glsl") == "a/d.glsl");
  CHECK(resolve_path("../a.glsl", "../b.glsl") == "../../b.glsl");
  CHECK(resolve_path("https://example.com/a.glsl?v=1/2", "../b.glsl") == "https://example.com/b.glsl");
  CHECK(resolve_path("https://example.com/x/a.glsl", "/b.glsl") == "https://example.com/b.glsl");
  CHECK(resolve_path("a/b.glsl", "/c.glsl") == "/c.glsl");
}

TEST_CASE("what would grow without bound is refused") {
  std::string doubling = "#define A0 x\n", pasting = "#define D(a) a ## a\n#define E(a) D(a)\n", nested = "x";
  for (int i = 1; i <= 40; ++i)
    doubling += fill("#define A{0} A{1} A{1}\n", {std::to_string(i), std::to_string(i - 1)});
  for (int i = 0; i < 40; ++i) nested = fill("E({0})", {nested});
  CHECK(expansion(doubling + "A40") == "too-much-expansion@42");
  CHECK(expansion(pasting + nested) == "too-much-expansion@3");
  for (int i = 0; i < 100; ++i) nested = fill("E({0})", {nested});
  CHECK(expansion("#define E(a) a\n" + nested) == "too-deep@2");
  CHECK(expansion({{"a", "#include \"a\"\n#include \"a\""}}) == "include-too-deep@1");
}
