// The compiled form of a lesson: a flat list of numbers and strings, which carries it from the parser to the
// engine. It may have been stored by another version of Fogbow, or damaged, so reading trusts none of it.
#pragma once

#include <boost/pfr/core.hpp>
#include <optional>
#include <string>
#include <type_traits>

#include "lesson/lesson.h"

namespace fogbow {

// The list's first item. It changes with any struct or enum of lesson.h.
inline constexpr double kWireVersion = 2;

// A Sink has `put(double)` and `put(std::string)`.
template <typename Sink, typename T>
void write_items(Sink& sink, const T& value) {
  if constexpr (std::is_same_v<T, std::string> || std::is_same_v<T, double>) {
    sink.put(value);
  } else if constexpr (std::is_scalar_v<T>) {
    sink.put(static_cast<double>(static_cast<int>(value)));
  } else if constexpr (requires { value.begin(); }) {
    if constexpr (requires { value.capacity(); }) sink.put(static_cast<double>(value.size()));
    for (const auto& item : value) write_items(sink, item);
  } else {
    boost::pfr::for_each_field(value, [&sink](const auto& field) { write_items(sink, field); });
  }
}

// A Source has `take(double&)` and `take(std::string&)`, which set its `failed` unless the next item is of
// that type, and `left()`, the number of items not yet taken.
template <typename Source>
int read_whole(Source& source, double least, double most) {
  double number = 0;
  source.take(number);
  const bool fits = number >= least && number <= most && number == static_cast<int>(number);
  source.failed |= !fits;
  return fits ? static_cast<int>(number) : 0;
}

template <typename Source, typename T>
void read_items(Source& source, T& value) {
  if constexpr (std::is_same_v<T, std::string> || std::is_same_v<T, double>) {
    source.take(value);
  } else if constexpr (std::is_enum_v<T>) {
    value = static_cast<T>(read_whole(source, 0, static_cast<int>(kLast<T>)));
  } else if constexpr (std::is_scalar_v<T>) {
    value = static_cast<T>(read_whole(source, -1, 1 << 24));
  } else if constexpr (requires { value.begin(); }) {
    if constexpr (requires { value.capacity(); }) {
      value = T(source.failed ? 0 : read_whole(source, 0, source.left()));
    }
    for (auto& item : value) read_items(source, item);
  } else {
    boost::pfr::for_each_field(value, [&source](auto& field) { read_items(source, field); });
  }
}

template <typename Sink>
void write_wire(Sink& sink, const Lesson& lesson) {
  sink.put(kWireVersion);
  write_items(sink, lesson);
}

// False if the source holds anything but a lesson of this version.
template <typename Source>
bool read_wire(Source& source, Lesson& lesson) {
  read_whole(source, kWireVersion, kWireVersion);
  read_items(source, lesson);
  return !source.failed && source.left() == 0;
}

}  // namespace fogbow
