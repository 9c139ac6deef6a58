# Loaded only for an author's own shader, an edit or a probe.
fogbow_module(authoring SOURCES dialect.cpp parser.cpp LIBRARIES dialect parser SMALL
              OPTIONS -sMALLOC=dlmalloc)  # emmalloc slows down on the many small blocks of a long shader
