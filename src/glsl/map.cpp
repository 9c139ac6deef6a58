#include "glsl/map.h"

#include <algorithm>

namespace fogbow {
namespace {

// FNV-1a, with its high bits folded into the low ones that choose an entry. It is never 0.
uint32_t hash_of(std::string_view key) {
  uint32_t hash = 2166136261;
  for (const char byte : key) hash = (hash ^ static_cast<uint8_t>(byte)) * 16777619;
  return (hash ^ hash >> 16) | 1U << 31;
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

void* Index::find(const void* key, size_t size) const {
  const std::string_view bytes(static_cast<const char*>(key), size);
  return count_ == 0 ? nullptr : entries_[place_of(bytes, hash_of(bytes))].value;
}

void*& Index::at(const void* key, size_t size) {
  if (2 * count_ >= entries_.size()) grow();
  const std::string_view bytes(static_cast<const char*>(key), size);
  const uint32_t hash = hash_of(bytes);
  Entry& entry = entries_[place_of(bytes, hash)];
  if (entry.hash == 0) {
    entry = {.hash = hash, .start = keys_.size(), .size = size};
    keys_ += bytes;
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
