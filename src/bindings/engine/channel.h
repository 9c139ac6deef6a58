// Carries lists and records between the page and the engine: the page's arrays are read item by item, and
// answers are built on a stack.
#pragma once

#include <emscripten/val.h>

#include <span>
#include <string>
#include <string_view>

namespace fogbow {

// Reads a flat array of numbers and strings, one at a time. It is a Source, as lesson/wire.h has it.
struct Inbox {
  explicit Inbox(const emscripten::val& array);

  static int left();
  static bool take(double& number);
  static bool take(std::string& text);

  static double number();
  static int whole() { return static_cast<int>(number()); }
  static std::string text();
};

// As the browser reads it, which spares every reader the download of strtod. NaN if it is not one.
double page_number(std::string_view text);

// Each call leaves one more value in the outbox. The last two take the values that they are made of.
namespace outbox {

void nothing();
void number(double number);
void flag(bool flag);
void text(std::string_view text);
void floats(std::span<const float> floats);
void pack_buffer(size_t words);  // a Uint32Array of the bound GL_PIXEL_PACK_BUFFER
void array(size_t count);
void record(std::string_view keys);  // separated by spaces

emscripten::val take();

void list(const auto& items, auto put) {
  for (const auto& item : items) put(item);
  array(std::size(items));
}

}  // namespace outbox
}  // namespace fogbow
