# Runs in a worker, for built-in textures, panoramas and .hdr files.
fogbow_module(textures SOURCES textures.cpp LIBRARIES textures OPTIONS
              -sSINGLE_FILE -sINITIAL_HEAP=2MB -sINCOMING_MODULE_JS_API=[])
