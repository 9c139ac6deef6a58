# Loaded only to look inside a pixel.
fogbow_module(probe SOURCES probe.cpp LIBRARIES probe SMALL
              OPTIONS -sMALLOC=dlmalloc)  # emmalloc slows down on the many small blocks of a long shader
