// Lets the engine draw with a context of the page.
#pragma once

#include <emscripten/val.h>

namespace fogbow {

// A WebGL2 context that the page made, known to Emscripten's GL for as long as this lives.
class Context {
 public:
  explicit Context(const emscripten::val& webgl2);
  Context(const Context&) = delete;
  Context& operator=(const Context&) = delete;
  ~Context();

  void make_current() const;

  // In the current one.
  static bool enable_extension(const char* name);

 private:
  int handle_;
};

}  // namespace fogbow
