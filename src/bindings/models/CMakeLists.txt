# Runs in a worker, for an author's OBJ and glTF files.
fogbow_module(models SOURCES models.cpp LIBRARIES models OPTIONS
              -O2 -sSINGLE_FILE -sINITIAL_HEAP=4MB -sINCOMING_MODULE_JS_API=[] -sMALLOC=dlmalloc)
