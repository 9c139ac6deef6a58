#include "base/map.h"

#include <unistd.h>

#include <algorithm>

namespace fogbow {
namespace {

uint64_t random_odd_number() {
  uint64_t number = 0;
  getentropy(&number, sizeof number);
  return number | 1;
}

// It is never 0. Its factor is secret, or a file could hold names that all want the same few entries.
uint32_t hash_of(std::string_view key) {
  static const uint64_t kFactor = random_odd_number();
  uint64_t hash = kFactor;
  for (const char byte : key) {
    hash = (hash ^ static_cast<uint8_t>(byte)) * kFactor;
    hash ^= hash >> 32;
  }
  return static_cast<uint32_t>(hash) | 1U << 31;
}

}  // namespace

// The key's entry, or else the free one that it would get.
size_t Index::place_of(std::string_view key, uint32_t hash) const {
  for (size_t place = hash;; ++place) {
    place &= entries_.size() - 1;
    const Entry& entry = entries_[place];
    if (entry.hash == 0 || (entry.hash == hash && std::string_view(&keys_[entry.start], entry.size) == key))
      return place;
  }
}

void Index::grow() {
  std::vector<Entry> old(std::max<size_t>(2 * entries_.size(), 8));
  old.swap(entries_);
  for (const Entry& entry : old) {
    if (entry.hash != 0) entries_[place_of({&keys_[entry.start], entry.size}, entry.hash)] = entry;
  }
}

void* Index::find(const std::string_view& key) const {
  return entries_.empty() ? nullptr : entries_[place_of(key, hash_of(key))].value;
}

void*& Index::at(const std::string_view& key) {
  if (2 * count_ >= entries_.size()) grow();
  const uint32_t hash = hash_of(key);
  Entry& entry = entries_[place_of(key, hash)];
  if (entry.hash == 0) {
    entry = {.hash = hash, .start = keys_.size(), .size = key.size()};
    keys_ += key;
    ++count_;
  }
  return entry.value;
}

std::list<size_t> order_of(const std::vector<int64_t>& ranks) {
  std::list<size_t> order;
  while (order.size() < ranks.size()) order.push_back(order.size());
  order.sort([&ranks](size_t left, size_t right) { return ranks[left] < ranks[right]; });
  return order;
}

}  // namespace fogbow
