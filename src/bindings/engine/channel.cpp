#include "bindings/engine/channel.h"

#include <emscripten/em_js.h>

#include "bindings/engine/methods.h"

// clang-format off
EM_JS_DEPS(channel, "$UTF8ToString,$stringToUTF8,$lengthBytesUTF8,$GL,$Emval");

// It is kept reversed, and read from its end.
EM_JS(void, fill_inbox, (emscripten::EM_VAL array), { Module.inbox = [].concat(Emval.toValue(array)).reverse(); });
EM_JS(int, inbox_length, (), { return Module.inbox.length; });

// -1 for a number, and -2 for anything else but a string.
EM_JS(int, next_text_size, (), {
  const item = Module.inbox[Module.inbox.length - 1];
  return typeof item == "string" ? lengthBytesUTF8(item) : typeof item == "number" ? -1 : -2;
});

EM_JS(double, take_number, (), { return Module.inbox.pop(); });
EM_JS(void, take_text, (char* bytes, int size), { stringToUTF8(Module.inbox.pop(), bytes, size + 1); });
EM_JS(double, read_number, (const char* text, size_t size), { return Number(UTF8ToString(text, size).trim() || NaN); });

EM_JS(uintptr_t, held_address, (emscripten::EM_VAL held), { return Emval.toValue(held)["at"]; });

EM_JS(emscripten::EM_VAL, take_answer, (), { return Emval.toHandle(Module["outbox"].pop()); });
EM_JS(void, put_nothing, (), { Module["outbox"].push(undefined); });
EM_JS(void, put_number, (double number, bool isFlag), { Module["outbox"].push(isFlag ? !!number : number); });
EM_JS(void, put_text, (const char* text, size_t size), { Module["outbox"].push(size ? UTF8ToString(text, size) : ""); });
EM_JS(void, put_floats, (const float* at, size_t count), { Module["outbox"].push(HEAPF32.slice(at / 4, at / 4 + count)); });

EM_JS(void, put_pack_buffer, (size_t count), {
  const words = new Uint32Array(count);
  GLctx.getBufferSubData(GLctx.PIXEL_PACK_BUFFER, 0, words);
  Module["outbox"].push(words);
});

EM_JS(void, put_array, (size_t count), {
  const outbox = Module["outbox"];
  outbox.push(outbox.splice(outbox.length - count));
});

EM_JS(void, put_record, (), {
  const outbox = Module["outbox"], record = {};
  for (const key of outbox.pop().split(" ").reverse()) record[key] = outbox.pop();
  outbox.push(record);
});
// clang-format on

namespace fogbow {

uintptr_t address_of(const Held& held) { return held_address(held.as_handle()); }

Inbox::Inbox(const emscripten::val& array) { fill_inbox(array.as_handle()); }

int Inbox::left() { return inbox_length(); }

bool Inbox::take(double& number) {
  const bool fits = next_text_size() == -1;
  if (fits) number = take_number();
  return fits;
}

bool Inbox::take(std::string& text) {
  const int size = next_text_size();
  if (size < 0) return false;
  text = std::string(size, ' ');
  take_text(text.data(), size);
  return true;
}

double Inbox::number() { return take_number(); }

std::string Inbox::text() {
  std::string text;
  take(text);
  return text;
}

double page_number(std::string_view text) { return read_number(text.data(), text.size()); }

namespace outbox {

emscripten::val take() { return emscripten::val::take_ownership(take_answer()); }
void nothing() { put_nothing(); }
void number(double number) { put_number(number, false); }
void flag(bool flag) { put_number(flag, true); }
void text(std::string_view text) { put_text(text.data(), text.size()); }
void floats(std::span<const float> floats) { put_floats(floats.data(), floats.size()); }
void pack_buffer(size_t words) { put_pack_buffer(words); }
void array(size_t count) { put_array(count); }

void record(std::string_view keys) {
  text(keys);
  put_record();
}

}  // namespace outbox
}  // namespace fogbow
