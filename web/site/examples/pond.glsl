// Ripples by the wave equation: water rises faster where it lies below its neighbours. Drag to stir it.
//! lesson en="Ripples on a pond" zh="池塘涟漪"
//! pass[water] width=360 height=240 repeat=2
//! pass[picture]

#ifdef PASS_WATER
uniform sampler2D water; //! buffer[water] clamp nearest
uniform float damping;   //! slider[0.001, 0.006, 0.05] log en="Damping" zh="阻尼"
uniform bool raining;    //! checkbox[true] en="Rain" zh="下雨"

// Red is the height, and green how fast it changes.
vec2 waterAt(vec2 pixel) { return texture(water, pixel / iResolution.xy).rg; }

// A dip with a rim, which takes no water away.
float splash(vec2 offset) {
  float r2 = dot(offset, offset) / 18.0;
  return (r2 - 1.0) * exp(-r2);
}

void mainImage(out vec4 color, in vec2 pixel) {
  vec2 here = waterAt(pixel);
  float around = waterAt(pixel + vec2(1, 0)).r + waterAt(pixel - vec2(1, 0)).r
               + waterAt(pixel + vec2(0, 1)).r + waterAt(pixel - vec2(0, 1)).r;
  float speed = (here.g + 0.25 * (around - 4.0 * here.r)) * (1.0 - damping);
  float height = here.r + speed;

  vec2 drop = fract(0.45 + float(iFrame / 30) * vec2(0.7549, 0.5698)) * iResolution.xy;
  if (raining && iFrame % 30 == 0) height += 1.5 * splash(pixel - drop);
  if (iMouse.z > 0.0) height += 0.15 * splash(pixel - iMouse.xy);
  color = vec4(height, speed, 0.0, 1.0);
}

#else
uniform sampler2D water; //! buffer[water] clamp

float heightAt(vec2 uv) { return texture(water, uv).r; }

vec3 tiles(vec2 at) {
  vec2 cell = floor(at), edge = abs(fract(at) - 0.5);
  float shade = fract(dot(cell, cell.yx + vec2(3.7, 1.3)) * 0.618);
  vec3 glaze = mix(vec3(0.05, 0.42, 0.58), vec3(0.13, 0.58, 0.68), shade);
  return mix(glaze, vec3(0.42, 0.74, 0.8), smoothstep(0.455, 0.485, max(edge.x, edge.y)));
}

void mainImage(out vec4 color, in vec2 pixel) {
  vec2 uv = pixel / iResolution.xy;
  vec2 texel = 1.0 / vec2(textureSize(water, 0));
  vec4 near = vec4(heightAt(uv + vec2(texel.x, 0)), heightAt(uv + vec2(0, texel.y)),
                   heightAt(uv - vec2(texel.x, 0)), heightAt(uv - vec2(0, texel.y)));
  vec2 slope = near.xy - near.zw;
  // A slope bends the view of the floor, a crest gathers light like a lens, and the sun glints.
  float focus = clamp(1.0 + 6.0 * (4.0 * heightAt(uv) - dot(near, vec4(1))), 0.6, 1.8);
  float glint = pow(max(dot(normalize(vec3(-2.0 * slope, 1.0)), normalize(vec3(-0.25, 0.35, 1.0))), 0.0), 70.0);
  color = vec4(tiles(9.0 * pixel / iResolution.y + 1.6 * slope) * focus + 0.7 * glint, 1.0);
}
#endif
