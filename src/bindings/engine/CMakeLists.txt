fogbow_module(engine
  SOURCES engine.cpp records.cpp browser.cpp
  LIBRARIES stage "--js-library=${CMAKE_CURRENT_SOURCE_DIR}/unused.js"  # after embind, which it overrides
  OPTIONS -sMIN_WEBGL_VERSION=2 -sMAX_WEBGL_VERSION=2
          # No extension is used, and the context checks its own arguments.
          -sGL_SUPPORT_AUTOMATIC_ENABLE_EXTENSIONS=0 -sGL_SUPPORT_SIMPLE_ENABLE_EXTENSIONS=0 -sGL_TRACK_ERRORS=0
          -sGL_POOL_TEMP_BUFFERS=0 -sGL_WORKAROUND_SAFARI_GETCONTEXT_BUG=0
          -sJS_MATH -Wl,--wrap=strtod  # the browser's sin, cos, pow and Number
          -Wl,--wrap=siprintf,--wrap=abort
          -sBINARYEN_EXTRA_PASSES=--traps-never-happen,--flatten,--rereloop,-Oz,--gufa,-Oz
          # The page fetches the binary itself, beside this script rather than after it.
          -sMINIMAL_RUNTIME -sINITIAL_HEAP=2MB)
set_property(TARGET engine_module PROPERTY LINK_DEPENDS "${CMAKE_CURRENT_SOURCE_DIR}/unused.js")
