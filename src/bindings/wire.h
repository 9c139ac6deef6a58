// Carries a Lesson from the parser's module to the engine's, as a flat array of numbers and strings. Each
// struct's fields are taken in order by structured binding, so writing and reading cannot disagree, and a new
// field is a compile error here until it is counted.
#pragma once

#include <emscripten/bind.h>

#include <type_traits>

#include "lesson/lesson.h"

namespace fogbow {

struct WireWriter {
  emscripten::val array = emscripten::val::array();
  double next = 0;

  void pass(auto& value) { array.set(next++, emscripten::val(value)); }
};

struct WireReader {
  emscripten::val array;
  int next = 0;

  template <typename T>
  void pass(T& value) {
    value = array[next++].template as<T>();
  }
};

template <typename T, typename... Candidates>
concept AnyOf = (std::is_same_v<T, Candidates> || ...);

template <typename T>
void transfer(auto& wire, T& value) {
  const auto each = [&wire](auto&... fields) { (transfer(wire, fields), ...); };
  if constexpr (AnyOf<T, double, std::string>) {
    wire.pass(value);
  } else if constexpr (std::is_scalar_v<T>) {
    double number = static_cast<int>(value);
    wire.pass(number);
    value = static_cast<T>(static_cast<int>(number));
  } else if constexpr (requires { value.emplace_back(); }) {
    size_t count = value.size();
    transfer(wire, count);
    if (value.empty()) value = T(count);
    for (auto& item : value) transfer(wire, item);
  } else if constexpr (requires { value.begin(); }) {
    for (auto& item : value) transfer(wire, item);
  } else if constexpr (AnyOf<T, Shaders>) {
    auto& [a, b] = value;
    each(a, b);
  } else if constexpr (AnyOf<T, Operand, Shape>) {
    auto& [a, b, c] = value;
    each(a, b, c);
  } else if constexpr (AnyOf<T, Uniform, Attribute, Aid>) {
    auto& [a, b, c, d] = value;
    each(a, b, c, d);
  } else if constexpr (AnyOf<T, Sampler>) {
    auto& [a, b, c, d, e] = value;
    each(a, b, c, d, e);
  } else if constexpr (AnyOf<T, Parameter>) {
    auto& [a, b, c, d, e, f, choices_for_messages, g] = value;
    each(a, b, c, d, e, f, g);
  } else if constexpr (AnyOf<T, Scene>) {
    auto& [a, b, c, d, e, f, g, h, i, j] = value;
    each(a, b, c, d, e, f, g, h, i, j);
  } else {
    static_assert(AnyOf<T, Lesson>);
    auto& [a, names_for_messages, b, c, d, e, f, g, h, i] = value;
    each(a, b, c, d, e, f, g, h, i);
  }
}

}  // namespace fogbow
