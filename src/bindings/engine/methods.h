// Binds functions that take one of the engine's objects first. The page holds the object by its address, and
// web/engine/engine.ts turns each function called `Class_name` into a method.
#pragma once

#include <emscripten/bind.h>

#include <cstdint>

namespace fogbow {

// As a further argument, an object comes as the page's own wrapper, which throws if it has been deleted.
EMSCRIPTEN_DECLARE_VAL_TYPE(Held);

uintptr_t address_of(const Held& held);

template <typename Object>
Object& object_of(const Held& held) {
  return *reinterpret_cast<Object*>(address_of(held));
}

template <auto function, typename Result, typename Object, typename... Rest>
void bind_method(const char* name, Result (* /*signature*/)(Object&, Rest...)) {
  emscripten::function(
      name, +[](uintptr_t self, Rest... rest) -> Result {
        return function(*reinterpret_cast<Object*>(self), rest...);
      });
}

template <auto function>
void method(const char* name) {
  bind_method<function>(name, +function);
}

}  // namespace fogbow
