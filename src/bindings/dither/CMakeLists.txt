# The WebAssembly is inside the JavaScript, so the same file loads in a worker and in a page.
fogbow_module(dither SOURCES dither.cpp LIBRARIES dither OPTIONS
              -sSINGLE_FILE -sINITIAL_HEAP=8MB -sINCOMING_MODULE_JS_API=[])
