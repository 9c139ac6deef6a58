// The compiled form of a lesson: a flat list of numbers and strings, which carries it from the parser to the
// engine. It may have been stored by another version of Fogbow, or damaged, so reading trusts none of it.
#pragma once

#include <bit>
#include <boost/pfr/core.hpp>
#include <cstdint>
#include <string>
#include <type_traits>

#include "lesson/lesson.h"

namespace fogbow {

// The list's first item. It changes with any struct or enum of a lesson.
inline constexpr double kWireVersion = 4;

// The list's last item. A lesson's numbers index one another, so they must be the ones that the parser wrote.
struct Checksum {
  uint32_t sum = 0;

  void add(double number) {
    const auto bits = std::bit_cast<uint64_t>(number + 0.0);  // JSON has no -0
    sum = sum * 31 + static_cast<uint32_t>(bits % 0x7fffffff);
  }
};

// A Sink has `put(double)` and `put(std::string)`.
template <typename Sink>
class WireWriter {
 public:
  WireWriter(Sink& sink, const Lesson& lesson) : sink_(sink) {
    write(kWireVersion);
    write(lesson);
    sink_.put(static_cast<double>(checksum_.sum));
  }

 private:
  template <typename T>
  void write(const T& value) {
    if constexpr (std::is_same_v<T, std::string>) {
      sink_.put(value);
    } else if constexpr (std::is_same_v<T, double>) {
      checksum_.add(value);
      sink_.put(value);
    } else if constexpr (std::is_scalar_v<T>) {
      write<double>(static_cast<int>(value));
    } else if constexpr (requires { value.begin(); }) {
      if constexpr (requires { value.capacity(); }) write(value.size());
      for (const auto& item : value) write(item);
    } else {
      boost::pfr::for_each_field(value, [this](const auto& field) { this->write(field); });
    }
  }

  Sink& sink_;
  Checksum checksum_;
};

// A Source has `take(double&)` and `take(std::string&)`, which return whether the next item is of that type,
// and `left()`, the number of items not yet taken.
template <typename Source>
class WireReader {
 public:
  explicit WireReader(Source& source) : source_(source) {}

  // False if the source holds anything but a whole lesson of this version.
  bool read_lesson(Lesson& lesson) {
    if (number() != kWireVersion) return false;
    read(lesson);
    const double expected = checksum_.sum;
    return number() == expected && sound_ && source_.left() == 0;
  }

 private:
  double number() {
    double value = 0;
    sound_ &= source_.take(value);
    checksum_.add(value);
    return value;
  }

  int whole(int least, int most) {
    const double value = number();
    sound_ &= value >= least && value <= most;
    return sound_ ? static_cast<int>(value) : 0;
  }

  template <typename T>
  void read(T& value) {
    if constexpr (std::is_same_v<T, std::string>) {
      sound_ &= source_.take(value);
    } else if constexpr (std::is_same_v<T, double>) {
      value = number();
    } else if constexpr (std::is_scalar_v<T>) {
      value = static_cast<T>(whole(INT32_MIN, INT32_MAX));
    } else if constexpr (requires { value.begin(); }) {
      if constexpr (requires { value.capacity(); }) T(whole(0, source_.left())).swap(value);
      for (auto& item : value) read(item);
    } else {
      boost::pfr::for_each_field(value, [this](auto& field) { this->read(field); });
    }
  }

  Source& source_;
  Checksum checksum_;
  bool sound_ = true;
};

}  // namespace fogbow
