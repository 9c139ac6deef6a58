# Loaded only by a figure that draws a built-in model.
fogbow_module(shapes SOURCES shapes.cpp LIBRARIES geometry SMALL PLAIN)
