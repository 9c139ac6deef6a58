#include <doctest/doctest.h>

#include <algorithm>

#include "dialect/adapt.h"
#include "dialect/soup.h"

using namespace fogbow;

TEST_CASE("any text is adapted, and the author's lines keep their places") {
  std::mt19937 random(5);
  for (int i = 0; i < 5000; ++i) {
    const std::string source = soup(random) + "\n/*last*/";
    CAPTURE(source);
    const Adapted adapted = adapt(source);
    int lines = 1;
    for (size_t at = 0; at < source.size(); ++at)
      lines += source[at] == '\n' || (source[at] == '\r' && source[at + 1] != '\n');
    const std::string_view before_last =
        std::string_view(adapted.text).substr(0, adapted.text.find("/*last*/"));
    REQUIRE(std::ranges::count(before_last, '\n') + 1 == adapted.lead_lines + lines);
    for (const Diagnostic& diagnostic : adapted.diagnostics.all()) {
      REQUIRE((diagnostic.line >= 1 && diagnostic.line <= lines));
      REQUIRE(diagnostic.message.zh != diagnostic.message.en);
    }
  }
}

TEST_CASE("deep and long texts give output in proportion") {
  for (const std::string& source : repetitions("")) CHECK(adapt(source).text.size() < 10 * source.size());
}
