// Looking up and sorting. The standard's hash tables and sorts are compiled anew for each type, at about a
// kilobyte of download each. These share one of either among all types.
#pragma once

#include <cstdint>
#include <list>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

namespace fogbow {

// A hash table from runs of bytes, of which it keeps copies, to pointers. It has no order.
class Index {
 public:
  // Null if the key is not there.
  void* find(const std::string_view& key) const;
  // A new key has null. The reference lasts until the next key is added.
  void*& at(const std::string_view& key);

 private:
  struct Entry {
    uint32_t hash = 0;           // 0 while the entry is free
    size_t start = 0, size = 0;  // in `keys_`
    void* value = nullptr;
  };

  size_t place_of(std::string_view key, uint32_t hash) const;
  void grow();

  std::vector<Entry> entries_;  // a power of two, at most half of them in use
  size_t count_ = 0;
  std::string keys_;
};

// A key is a text, or anything whose bytes are its value: a number, a pointer, a Place.
template <typename Key>
std::string_view key_bytes(const Key& key) {
  if constexpr (std::is_same_v<Key, std::string_view>) {
    return key;
  } else {
    static_assert(std::has_unique_object_representations_v<Key>);
    return {reinterpret_cast<const char*>(&key), sizeof key};  // NOLINT(bugprone-sizeof-expression)
  }
}

template <typename Key>
class Set {
 public:
  bool contains(const Key& key) const { return index_.find(key_bytes(key)); }

  // Returns whether it is new.
  bool insert(const Key& key) {
    void*& mark = index_.at(key_bytes(key));
    const bool is_new = !mark;
    mark = this;
    return is_new;
  }

 private:
  Index index_;
};

// Its values never move, and are listed in the order in which they were added.
template <typename Key, typename Value>
class Map {
 public:
  Map() = default;
  Map(Map&&) = default;
  Map& operator=(Map&&) = default;

  // Null if the key is not there.
  Value* find(const Key& key) { return static_cast<Value*>(look_up(key)); }
  const Value* find(const Key& key) const { return static_cast<const Value*>(look_up(key)); }
  bool contains(const Key& key) const { return look_up(key); }
  Value value_or(const Key& key, Value fallback) const {
    const Value* found = find(key);
    return found ? *found : fallback;
  }

  Value& operator[](const Key& key) {
    void*& value = index_.at(key_bytes(key));
    if (!value) value = &values_.emplace_back();
    return *static_cast<Value*>(value);
  }

  // Leaves a key that is there as it is. Returns whether it is new.
  bool insert(const Key& key, const Value& value) {
    if (contains(key)) return false;
    (*this)[key] = value;
    return true;
  }

  const std::list<Value>& values() const { return values_; }

 private:
  void* look_up(const Key& key) const { return index_.find(key_bytes(key)); }

  Index index_;
  std::list<Value> values_;
};

using Names = Set<std::string_view>;

// The indices of `ranks`, from that of the lowest to that of the highest. Equal ones keep their order.
std::list<size_t> order_of(const std::vector<int64_t>& ranks);

// A stable sort, by the whole number that `rank` gives each item.
template <typename Item>
void sort_by(std::vector<Item>& items, auto rank) {
  std::vector<int64_t> ranks(items.size());
  for (size_t i = 0; i < items.size(); ++i) ranks[i] = rank(items[i]);
  std::vector<Item> sorted;
  for (const size_t index : order_of(ranks)) sorted.push_back(std::move(items[index]));
  items.swap(sorted);
}

}  // namespace fogbow
