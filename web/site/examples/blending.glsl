#version 300 es
// Three panes of glass before a knot. GL mixes each new colour (src) with the one already there (dst):
//   equation(src * source factor, dst * destination factor)
//! lesson en="Blending" zh="混合"
//! camera[18, 12, 0.9]
//! background[0.42, 0.45, 0.52]
//! combobox[0, src_alpha, one, dst_color, one_minus_dst_color, zero] name=source en="Source factor" zh="源因子"
//! combobox[0, one_minus_src_alpha, one, src_color, one_minus_src_color, zero] name=destination
//!   en="Destination factor" zh="目标因子"
//! combobox[0, add, subtract, reverse_subtract, min, max] name=equation en="Equation" zh="混合方程"
precision highp float;

// What is opaque comes first, and then the glass, from back to front.
//! object[knot, knot] position="0, 0, -0.7" spin=20
//! object[blue, plane] position="0, -0.35, 0.5" scale=0.62
//! object[green, plane] position="0.6, 0.2, 0.7" scale=0.62
//! object[red, plane] position="-0.4, 0.35, 0.9" scale=0.62
#ifndef OBJECT_KNOT
//! blend[source, destination] equation=equation
//! depth[less] write=false
#endif

uniform float opacity; //! slider[0, 0.55, 1] en="Alpha" zh="不透明度"
uniform vec3 lightDirection;
in vec3 normal;
in vec2 uv;
out vec4 fragColor;

void main() {
#if defined(OBJECT_KNOT)
  float facing = 0.5 + 0.5 * dot(normalize(normal), lightDirection);
  fragColor = vec4(mix(vec3(0.12, 0.13, 0.2), vec3(1.0, 0.97, 0.9), facing * facing), 1.0);
#else
  if (length(max(abs(uv - 0.5) - 0.42, 0.0)) > 0.08) discard; // rounds the corners
#if defined(OBJECT_RED)
  fragColor = vec4(1.0, 0.2, 0.25, opacity);
#elif defined(OBJECT_GREEN)
  fragColor = vec4(0.15, 0.9, 0.4, opacity);
#else
  fragColor = vec4(0.15, 0.45, 1.0, opacity);
#endif
#endif
}
