// Conway's Life. The first pass reads its own last frame, which makes the figure a simulation. Drag to sow cells.
//! lesson en="Life" zh="生命游戏"
//! pass[cells] width=144 height=96
//! pass[picture]
uniform sampler2D cells; //! buffer[cells] nearest
uniform int period;      //! slider[1, 4, 30] en="Frames a generation" zh="每代的帧数"
uniform float trail;     //! slider[0, 0.9, 0.99] en="Afterglow" zh="余辉"

#ifdef PASS_CELLS
uniform sampler2D noise; //! texture[noise] nearest

// Red is 1 for a living cell, and green fades after its death. The edges wrap round.
vec2 cellAt(vec2 pixel) { return texture(cells, pixel / iResolution.xy).rg; }

void mainImage(out vec4 color, in vec2 pixel) {
  vec2 cell = cellAt(pixel);
  if (iFrame % period == 0) {
    float neighbours = -cell.r;
    for (int i = 0; i < 9; i++) neighbours += cellAt(pixel + vec2(i % 3 - 1, i / 3 - 1)).r;
    cell.r = float(neighbours == 3.0 || neighbours + cell.r == 3.0);
    cell.g *= trail;
  }
  bool sown = iFrame == 0 || (iMouse.z > 0.0 && distance(pixel, iMouse.xy) < 4.0);
  if (sown) cell.r = float(texture(noise, pixel / 256.0).r < 0.3);
  color = vec4(cell.r, max(cell.g, cell.r), 0.0, 1.0);
}

#else
void mainImage(out vec4 color, in vec2 pixel) {
  vec2 count = vec2(textureSize(cells, 0));
  vec2 uv = pixel / iResolution.xy;
  vec2 cell = texture(cells, uv).rg;
  float tile = 1.0 - 0.6 * smoothstep(0.3, 0.65, length(fract(uv * count) - 0.5));
  vec3 ember = mix(vec3(0.3, 0.1, 0.55), vec3(0.95, 0.3, 0.35), cell.g * cell.g) * cell.g * 0.8;
  color = vec4(vec3(0.04, 0.04, 0.09) + tile * mix(ember, vec3(1.0, 0.92, 0.7), cell.r), 1.0);
}
#endif
