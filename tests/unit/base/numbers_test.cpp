// The C library is the oracle.
#include "base/numbers.h"

#include <doctest/doctest.h>

#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <random>

using namespace fogbow;

namespace {

std::string printed(double value, int digits) {
  char text[40];
  std::snprintf(text, sizeof text, "%.*g", digits, value);
  return text;
}

}  // namespace

TEST_CASE("numbers are read as strtod and written as printf does") {
  std::mt19937 random(doctest::getContextOptions()->rand_seed);
  std::uniform_real_distribution<double> between(-1, 1);
  for (int i = 0; i < 5000; ++i) {
    const double usual = between(random) * std::pow(10, 7 * between(random));
    const int digits = 1 + i % 10;
    const std::string text = printed(usual, digits);
    REQUIRE(number_text(usual, digits) == text);
    REQUIRE(to_number(text) == std::strtod(text.c_str(), nullptr));

    const double extreme = between(random) * std::pow(10, 290 * between(random));
    for (const int all : {17, 25}) REQUIRE(to_number(printed(extreme, all)) == extreme);
    const auto single = static_cast<float>(between(random) * std::pow(10, 37 * between(random)));
    REQUIRE(std::strtof(number_text(single).c_str(), nullptr) == single);
  }
  for (const double edge : {0.0, 1.0, 9.9996, 99996.0, 1e-4, 0.000099996, 1e-5, 1e4, 0.03125})
    CHECK(number_text(edge, 4) == printed(edge, 4));
}

TEST_CASE("only a whole, finite number is one") {
  for (const char* text :
       {"", "-", ".", "e5", "1e", "1e+", "1.2.3", "1 2", "0x", "0xg", "inf", "nan", "1e999", "f"})
    CHECK_FALSE(to_number(text));
  for (const char* text : {"255", " +255", "255.f", "255F", "2.55E2", ".255e+3", "0xFf", "0255"})
    CHECK(to_number(text) == 255);
  CHECK(to_number("0e999") == 0);
  CHECK(to_number("1e-99999999999") == 0);
  CHECK(to_number("0." + std::string(2000, '0') + "25e2002") == 25);
  CHECK(to_number("25" + std::string(2000, '0') + "e-2000") == 25);
  CHECK(to_number("9007199254740993") == 0x1p53);  // a tie
}
