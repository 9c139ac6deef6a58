#version 300 es
// Fog as a pass. The objects are drawn in clear air, by shaders that know nothing of fog. A second pass finds out
// from the depth buffer where each pixel is, and fogs them all at once.
// Lengths are in metres and y is up. In view space the eye is at the origin, and looks along -z.
precision highp float;
precision highp sampler2D; // or a phone may round every depth to three digits

//! lesson adaptive en="Fog as a pass" zh="屏幕空间的雾"
//! step[scene] en="The scene" zh="场景"
//!   caption.en="Four objects with four shaders, and no fog in any of them. Drag to look around."
//!   caption.zh="四种物体，四个着色器，谁都没有算雾。拖动画面可以环顾四周。"
//! step[depth] en="Depth" zh="深度"
//!   caption.en="The depth buffer spends nearly all of its greys just beyond the near plane. It is not a distance."
//!   caption.zh="深度缓冲几乎把所有灰阶都花在了近平面附近，它存的并不是距离。"
//! step[position] en="Position" zh="位置"
//!   caption.en="A pixel and its depth give a point in the world, so a flat pass can draw a grid on it, or flood it."
//!   caption.zh="像素加上深度，就是世界中的一个点。于是全屏通道也能给场景画上网格，或者放水淹了它。"
//! step[fog] showpiece en="Fog" zh="雾"
//!   caption.en="One pass fogs the whole scene. Moving a slider runs that pass alone, and draws no object again."
//!   caption.zh="一个通道就给整个场景加上了雾。拖动滑块只会重算雾，不会重画任何物体。"
//! step[glass] en="Glass" zh="玻璃" values="density=0.13&height=5"
//!   caption.en="A pixel has one depth, and a window needs two. Glass has to be drawn after the fog."
//!   caption.zh="一个像素只有一个深度，窗户却需要两个。玻璃只能留到雾之后再画。"

//! camera[26, 4, 0.55]
uniform vec2 resolution;
uniform vec3 cameraPosition;
uniform mat4 viewMatrix, projectionMatrix;
#ifdef STEP_DEPTH
uniform float near;    //! slider[0.05, 0.5, 3] log unit=m en="Near plane" zh="近平面"
uniform bool inMetres; //! checkbox[false] en="Undo the projection" zh="还原成米"
#else
const float near = 0.5;
#endif
#ifdef STEP_POSITION
uniform float level; //! slider[0, 0, 5] unit=m en="Water level" zh="水位"
#endif
#ifdef FROM_FOG
uniform float density; //! slider[0.01, 0.1, 0.5] log unit=/m en="Density" zh="浓度"
uniform float height;  //! slider[0.2, 2.2, 10] log unit=m en="Layer height" zh="雾层高度"
#endif
#ifdef STEP_GLASS
uniform bool writesDepth; //! checkbox[false] en="Glass writes depth" zh="玻璃写入深度"
uniform bool afterFog;    //! checkbox[false] en="Glass after the fog" zh="雾之后再画玻璃"
#endif

#include "../lib/color.glsl"
#include "../lib/dither.glsl"
#include "../lib/noise.glsl"
#include "../lib/srgb.glsl"

// The first passes have four texels to a pixel, which the last averages, to smooth the edges.
//! pass[scene] size=2
#ifdef STEP_GLASS
//! pass[glass] size=2
#endif
//! pass[fog] size=2
//! pass[picture]

const float FAR = 150.0, GROUND = -1.3;
const vec3 TO_SUN = vec3(0.03, 0.2, -0.98), SUNLIGHT = vec3(1.7, 0.9, 0.28), SKYLIGHT = vec3(0.15, 0.25, 0.33);

// ---- From metres ahead of the eye to the depth buffer's 0 to 1, and back ----

float depthOf(float ahead) { return (1.0 / near - 1.0 / ahead) / (1.0 / near - 1.0 / FAR); }
float aheadOf(float depth) { return 1.0 / mix(1.0 / near, 1.0 / FAR, depth); }

#ifdef FROM_FOG
// ---- The fog of the second chapter: it thins with height, and glows towards the sun ----

float densityAt(float y) { return density * exp(min((GROUND - y) / height, 40.0)); } // finite, even underground

float opticalDepth(vec3 from, vec3 to) {
  float climb = (to.y - from.y) / height, d = distance(from, to);
  if (abs(climb) < 0.01) return densityAt(0.5 * (from.y + to.y)) * d; // a level ray
  return (densityAt(from.y) - densityAt(to.y)) / climb * d;
}

vec3 fogged(vec3 surface, vec3 position) {
  float V = exp(-opticalDepth(cameraPosition, position));
  float towardsSun = pow(0.5 + 0.5 * dot(normalize(position - cameraPosition), TO_SUN), 24.0);
  return mix(SKYLIGHT + towardsSun * SUNLIGHT, surface, V);
}
#endif

#if defined(PASS_SCENE) || defined(PASS_GLASS)
// ---- The objects ----

#ifdef PASS_SCENE
//! background[0.05, 0.16, 0.33]
//! object[knot, knot] position="0, 0.1, 0" scale=0.7
//! object[gates, cube] instances=48
//! object[pines, cube] instances=420
//! object[ground, plane] rotation="-90, 0, 0" instances=256
#endif
#ifdef STEP_GLASS
//! object[window, plane] position="1, 0.4, 3.8" scale=0.85
#endif
#if defined(OBJECT_WINDOW) && defined(PASS_SCENE)
//! blend[one, one_minus_src_alpha]
//! depth[less] write=writesDepth
#endif

#include "../scenery/garden.glsl"

#ifdef VERTEX
in vec3 position, normal;
uniform mat4 modelMatrix;
out vec3 worldPosition, worldNormal;

void main() {
  worldPosition = placed(vec3(modelMatrix * vec4(position, 1.0)), gl_InstanceID);
  worldNormal = mat3(modelMatrix) * normal;
  gl_Position = projectionMatrix * viewMatrix * vec4(worldPosition, 1.0);
  // This is 2 * depthOf(w) - 1, times the w that the card is about to divide by.
  gl_Position.z = (gl_Position.w * (FAR + near) - 2.0 * FAR * near) / (FAR - near);
}

#else
in vec3 worldPosition, worldNormal;
out vec4 fragColor;

#ifdef PASS_GLASS
uniform sampler2D sceneDepth; //! buffer[scene] depth nearest

// Glass after the fog: it tests the depth buffer for itself, and applies the fog in front of it.
void main() {
  vec4 glass = material(worldPosition, worldNormal);
  if (!afterFog || gl_FragCoord.z > texelFetch(sceneDepth, ivec2(gl_FragCoord.xy), 0).r) discard;
  fragColor = glass.a * vec4(fogged(glass.rgb, worldPosition), 1.0);
}
#else
void main() {
  vec4 color = material(worldPosition, worldNormal);
#ifdef OBJECT_WINDOW
  if (afterFog) discard;
#endif
  fragColor = color.a * vec4(color.rgb, 1.0);
}
#endif
#endif

#elif defined(PASS_FOG)
// ---- A pass with no objects: it has only the colour and the depth that they left at each pixel ----

uniform sampler2D sceneColor; //! buffer[scene] nearest
uniform sampler2D sceneDepth; //! buffer[scene] depth nearest
out vec4 fragColor;

// The point in the world that lies so far ahead of the eye, at a pixel.
vec3 positionAt(vec2 pixel, float ahead) {
  vec2 clip = 2.0 * pixel / resolution - 1.0;
  vec3 inView = ahead * vec3(clip.x / projectionMatrix[0][0], clip.y / projectionMatrix[1][1], -1.0);
  return cameraPosition + inView * mat3(viewMatrix); // a rotation's inverse is its transpose
}

#ifdef STEP_DEPTH
//! plot[depthOf, 0.05, 20] min=0 max=1 x.en="Metres ahead of the eye" x.zh="在眼前多少米" y.en="Depth" y.zh="深度值"
#endif

void main() {
  vec3 surface = texelFetch(sceneColor, ivec2(gl_FragCoord.xy), 0).rgb;
  float depth = texelFetch(sceneDepth, ivec2(gl_FragCoord.xy), 0).r;
  float ahead = aheadOf(depth);
  vec3 position = positionAt(gl_FragCoord.xy, ahead);

#if defined(STEP_SCENE)
  vec3 color = surface;
#elif defined(STEP_DEPTH)
  vec3 color = vec3(inMetres ? min(ahead / 50.0, 1.0) : depth);
#elif defined(STEP_POSITION)
  vec3 metres = position - vec3(0.0, GROUND - 0.5, 0.0);
  vec3 lines = max(1.0 - abs(fract(metres + 0.5) - 0.5) / 0.04, 0.0) * exp(-ahead / 6.0); // red for x, green y, blue z
  float flooded = smoothstep(0.1, 0.2, GROUND + level - position.y);
  vec3 color = mix(surface, vec3(0.0, 0.25, 0.5), 0.6 * flooded) + lines;
#else
  vec3 color = fogged(surface, position);
#endif
  fragColor = vec4(color, 1.0);
}

#else
// ---- The picture ----

uniform sampler2D fogPass; //! buffer[fog] clamp
#ifdef STEP_GLASS
uniform sampler2D glassPass; //! buffer[glass] clamp
#endif
out vec4 fragColor;

void main() {
  vec2 uv = gl_FragCoord.xy / resolution;
  vec3 color = texture(fogPass, uv).rgb;
#ifdef STEP_GLASS
  vec4 glass = texture(glassPass, uv);
  color = (1.0 - glass.a) * color + glass.rgb;
#endif
#ifdef STEP_DEPTH
  fragColor = vec4(color, 1.0); // numbers, not light
#else
  fragColor = vec4(toDisplay(shoulder(toe(1.7 * color))) + dither(gl_FragCoord.xy), 1.0);
#endif
}
#endif
