# The WebAssembly is inside the JavaScript, so the same file loads in a page, a worker and Node without a request.
fogbow_module(optics SOURCES optics.cpp LIBRARIES optics OPTIONS
              -O3 -sSINGLE_FILE -sINITIAL_HEAP=2MB -sINCOMING_MODULE_JS_API=[]
              -sBINARYEN_EXTRA_PASSES=--one-caller-inline-max-function-size=20)  # keeps the kernels apart
