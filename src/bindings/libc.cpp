// Stands in for the parts of libc that a reader should not have to download.
#include <emscripten/em_js.h>

// clang-format off
EM_JS_DEPS(libc, "$UTF8ToString");

EM_JS(double, browser_number, (const char* text), { return Number(UTF8ToString(text).trim() || NaN); });
// clang-format on

// The browser already knows how to read a number, and libc's strtod would add 7 KB to every page. Fogbow
// only asks whether a whole string is one, so anything else is NaN.
// NOLINTNEXTLINE(bugprone-reserved-identifier): the linker's --wrap names it
extern "C" double __wrap_strtod(const char* text, char** end) {
  *end = const_cast<char*>(text + __builtin_strlen(text));
  return browser_number(text);
}

// Two more would bring in printf and signals, for events that cannot be reported anyway: embind formats the
// address of an unbound type, which EMBIND_AOT rules out at link time, and libc++ aborts when memory runs
// out. NOLINTBEGIN(bugprone-reserved-identifier)
extern "C" int __wrap_siprintf(char* text, const char* /*format*/, ...) { return *text = 0; }
extern "C" void __wrap_abort() { __builtin_trap(); }
// NOLINTEND(bugprone-reserved-identifier)
