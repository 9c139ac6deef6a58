fogbow_module(parser SOURCES parser.cpp LIBRARIES parser OPTIONS -sSINGLE_FILE -sINCOMING_MODULE_JS_API=[])
