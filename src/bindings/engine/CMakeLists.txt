fogbow_module(engine
  SOURCES engine.cpp records.cpp context.cpp
  LIBRARIES stage SMALL
  OPTIONS -sMIN_WEBGL_VERSION=2 -sMAX_WEBGL_VERSION=2
          # No extension is used, and the context checks its own arguments.
          -sGL_SUPPORT_AUTOMATIC_ENABLE_EXTENSIONS=0 -sGL_SUPPORT_SIMPLE_ENABLE_EXTENSIONS=0 -sGL_TRACK_ERRORS=0
          -sGL_POOL_TEMP_BUFFERS=0 -sGL_WORKAROUND_SAFARI_GETCONTEXT_BUG=0)
