# Loaded only by a figure that draws a built-in model. It is linked with the plain build of the C library, since the
# one for LTO brings signals and timers whether or not they are used.
fogbow_module(shapes SOURCES shapes.cpp LIBRARIES geometry SMALL PLAIN OPTIONS -fno-lto)
