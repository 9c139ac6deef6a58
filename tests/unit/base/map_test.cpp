// The standard's containers are the oracle.
#include "base/map.h"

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

// These would take minutes in a table whose hash they had been chosen for.
TEST_CASE("names that crowd together under FNV-1a, and numbers in a row, are found like any others") {
  Set<std::string_view> names;
  Set<int> numbers;
  for (int i = 0, count = 0; count < 200'000; ++i) {
    const std::string name = std::to_string(i);
    uint32_t hash = 2166136261;
    for (const char letter : name) hash = (hash ^ letter) * 16777619;
    if ((hash ^ hash >> 16) % (1 << 19) >= 1 << 16) continue;
    if (!names.insert(name) || !numbers.insert(count++)) FAIL("found before it was added");
  }
  CHECK((numbers.contains(199'999) && !numbers.contains(200'000) && !names.contains("x")));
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
