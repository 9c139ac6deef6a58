uniform highp uvec4 fogbow_data[1];
uniform int fogbow_slot;
out highp uvec4 fogbow_bits;
vec4 fogbow_widen(float v) { return vec4(v, 0.0, 0.0, 1.0); }
vec4 fogbow_widen(vec2 v) { return vec4(v, 0.0, 2.0); }
vec4 fogbow_widen(vec3 v) { return vec4(v, 3.0); }
void main() {
  highp vec4 fogbow_sweep = uintBitsToFloat(fogbow_data[0]);
  highp float fogbow_x = mix(fogbow_sweep.x, fogbow_sweep.y, floor(gl_FragCoord.x) / fogbow_sweep.z);
  fogbow_bits = uvec4(0);
  {0}
}
