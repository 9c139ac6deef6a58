// The standard's containers are the oracle.
#include "glsl/map.h"

#include <doctest/doctest.h>

#include <algorithm>
#include <map>
#include <random>

using namespace fogbow;

TEST_CASE("a map holds what the standard's would, and its values never move") {
  std::mt19937 random(doctest::getContextOptions()->rand_seed);
  Map<std::string_view, int> map;
  Set<std::string_view> set;
  std::map<std::string, const int*> expected;
  for (int i = 0; i < 20'000; ++i) {
    std::string key(random() % 8, ' ');
    for (char& letter : key) letter = static_cast<char>(random() % 3);
    const int*& known = expected[key];
    REQUIRE(map.find(key) == known);
    REQUIRE(set.insert(key) == !known);
    REQUIRE(map.insert(key, i) == !known);
    if (!known) known = &map[key];
  }
  CHECK(map.values().size() == expected.size());
  CHECK(std::ranges::is_sorted(map.values()));
}

TEST_CASE("sorting keeps equal items in their order") {
  std::mt19937 random(doctest::getContextOptions()->rand_seed);
  std::vector<int> items(1000);
  for (int& item : items) item = static_cast<int>(random() % 2000) - 1000;
  std::vector<int> expected = items;
  const auto tens = [](int item) { return item / 10; };
  std::ranges::stable_sort(expected, {}, tens);
  sort_by(items, tens);
  CHECK(items == expected);
}
