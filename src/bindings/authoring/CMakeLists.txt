# Loaded only for an author's own shader, an edit or a probe.
fogbow_module(authoring SOURCES dialect.cpp parser.cpp probe.cpp LIBRARIES parser probe
              OPTIONS -sMINIMAL_RUNTIME -sINITIAL_HEAP=2MB
                      -sMALLOC=dlmalloc)  # emmalloc slows down on the many small blocks of a long shader
