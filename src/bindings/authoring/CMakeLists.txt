# Loaded only for an author's own shader, an edit or a probe. One file, so that it comes in one round trip.
fogbow_module(authoring SOURCES dialect.cpp parser.cpp probe.cpp LIBRARIES parser probe
              OPTIONS -sSINGLE_FILE -sINITIAL_HEAP=2MB -sINCOMING_MODULE_JS_API=[])
