// Up to half of an 8-bit step either way, to hide the bands in a smooth gradient.
float dither(vec2 pixel) { return (fract(dot(pixel, vec2(0.7548777, 0.5698403))) - 0.5) / 255.0; }
