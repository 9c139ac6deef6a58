// A lesson's compiled form (lesson/wire.h) in a JavaScript array.
#pragma once

#include <emscripten/bind.h>

#include "lesson/wire.h"

namespace fogbow {

struct ArraySink {
  emscripten::val array = emscripten::val::array();
  double next = 0;

  void put(const auto& item) { array.set(next++, emscripten::val(item)); }
};

class ArraySource {
 public:
  bool failed = false;

  explicit ArraySource(const emscripten::val& array)
      : array_(array), length_(array.isArray() ? array["length"].as<int>() : 0) {}

  int left() const { return length_ - next_; }

  template <typename T>
  void take(T& value) {
    const emscripten::val item = left() > 0 ? array_[next_++] : emscripten::val();
    const bool fits = std::is_same_v<T, double> ? item.isNumber() : item.isString();
    if (fits) value = item.as<T>();
    failed |= !fits;
  }

 private:
  emscripten::val array_;
  int length_;
  int next_ = 0;
};

}  // namespace fogbow
