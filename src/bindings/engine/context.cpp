#include "bindings/engine/context.h"

#include <emscripten/em_js.h>

// clang-format off
EM_JS_DEPS(context, "$GL,$Emval,$UTF8ToString");

EM_JS(int, register_context, (emscripten::EM_VAL context), {
  return GL.registerContext(Emval.toValue(context), {majorVersion: 2});
});

EM_JS(void, select_context, (int handle), { GL.makeContextCurrent(handle); });

EM_JS(void, forget_context, (int handle), { GL.makeContextCurrent(0); GL.deleteContext(handle); });

EM_JS(bool, get_extension, (const char* name), { return !!GLctx.getExtension(UTF8ToString(name)); });
// clang-format on

namespace fogbow {

Context::Context(const emscripten::val& webgl2) : handle_(register_context(webgl2.as_handle())) {
  make_current();
}

Context::~Context() { forget_context(handle_); }

void Context::make_current() const { select_context(handle_); }

bool Context::enable_extension(const char* name) { return get_extension(name); }

}  // namespace fogbow
