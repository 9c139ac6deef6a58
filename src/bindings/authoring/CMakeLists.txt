# Loaded only for an author's own shader, an edit or a probe.
fogbow_module(authoring SOURCES dialect.cpp parser.cpp LIBRARIES dialect parser SMALL
              OPTIONS -sMALLOC=dlmalloc  # emmalloc slows down on the many small blocks of a long shader
                      -frtti)  # without the names of types, embind prints their addresses, and so links printf
target_compile_options(authoring_module PRIVATE -frtti -UEMSCRIPTEN_HAS_UNBOUND_TYPE_NAMES)
