fogbow_module(engine
  SOURCES channel.cpp context.cpp figure.cpp records.cpp stage.cpp
  LIBRARIES stage SMALL
  OPTIONS -sMIN_WEBGL_VERSION=2 -sMAX_WEBGL_VERSION=2
          -frtti  # without the names of types, embind prints their addresses, and so links printf
          # Extensions are asked for when a pass needs one, and the context checks its own arguments.
          -sGL_SUPPORT_AUTOMATIC_ENABLE_EXTENSIONS=0 -sGL_SUPPORT_SIMPLE_ENABLE_EXTENSIONS=0 -sGL_TRACK_ERRORS=0
          -sGL_POOL_TEMP_BUFFERS=0 -sGL_WORKAROUND_SAFARI_GETCONTEXT_BUG=0)
target_compile_options(engine_module PRIVATE -frtti -UEMSCRIPTEN_HAS_UNBOUND_TYPE_NAMES)
