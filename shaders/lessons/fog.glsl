#version 300 es
//! lesson adaptive period=6 en="Distance fog" zh="距离雾"
//! step[clear] en="Clear" zh="无雾"
//!   caption.en="With no fog, a far mountain is as crisp as the nearest column. Drag to look around."
//!   caption.zh="没有雾，远山和眼前的石柱一样清晰。拖动画面可以环顾四周。"
//! step[classic] en="Classic" zh="常见写法"
//!   caption.en="A much-copied formula: nothing is ever clear, and raising its “density” thins the fog."
//!   caption.zh="流传很广的公式：近处也看不清，调大“浓度”，雾反而变淡。"
//! step[linear] en="Linear" zh="线性"
//!   caption.en="Clear up to the start, solid from the end, and a straight line between."
//!   caption.zh="起点之前完全清晰，终点之后全是雾，中间按直线过渡。"
//! step[exp] en="Exponential" zh="指数"
//!   caption.en="Real fog takes the same share of the light in every metre, so what is left falls exponentially."
//!   caption.zh="真实的雾每一米都按同样的比例削弱光线，剩下的光便呈指数衰减。"
//! step[exp2] en="Squared" zh="指数平方"
//!   caption.en="Squaring the exponent is not physics, but it keeps the foreground clear and hides the distance."
//!   caption.zh="对指数取平方没有物理依据，却能让近处更清楚、远处藏得更严。"
//! step[vertex] en="Per vertex" zh="逐顶点" values="start=20&end=260"
//!   caption.en="Fog found only at the corners goes wrong on big triangles; depth instead of distance thins it at the sides."
//!   caption.zh="只在顶点算雾，大三角形上就会出错；用深度代替距离，两侧的雾会变薄。"
//! step[height] showpiece en="Height" zh="高度雾" values="density=0.018"
//!   caption.en="Fog that thins with height pools on the ground, and glows towards the sun. Drag to look around."
//!   caption.zh="越往高处雾越稀，于是它贴着地面铺开，迎着太阳还会发亮。拖动画面看看。"
precision highp float;

#if defined(STEP_HEIGHT)
//! scene[field] spin=60 dome
#elif defined(STEP_VERTEX)
//! scene[field] spin=60 coarse
#else
//! scene[field] spin=60
#endif
//! cull[back]

// ---- Each step's law: the share of a surface that is still seen from d metres away ----

#if defined(STEP_CLEAR)
//! background[0.6, 0.8, 1.0]
float visibility(float d) { return 1.0; }

#elif defined(STEP_CLASSIC)
uniform float density; //! slider[0, 0.0017, 0.01] en="“Density”" zh="“浓度”"
uniform float end;     //! slider[0, 200, 1000] unit=m en="End" zh="终点"

float visibility(float d) { return clamp((end - d) * density, 0.0, 1.0); }

#elif defined(STEP_LINEAR) || defined(STEP_VERTEX)
uniform float start; //! slider[0, 50, 1000] unit=m en="Start" zh="起点"
uniform float end;   //! slider[0, 400, 1000] unit=m en="End" zh="终点"

float visibility(float d) {
  if (start >= end) return d < end ? 1.0 : 0.0; // a wall of fog, not a division by zero
  return clamp((end - d) / (end - start), 0.0, 1.0);
}

#elif defined(STEP_EXP)
uniform float density; //! slider[0.001, 0.005, 0.1] log unit=/m en="Density" zh="浓度"

float visibility(float d) { return exp(-density * d); }

#elif defined(STEP_EXP2)
uniform float density; //! slider[0.001, 0.005, 0.1] log unit=/m en="Density" zh="浓度"

float visibility(float d) { return exp(-(density * d) * (density * d)); }

#else
uniform float density; //! slider[0.001, 0.005, 0.1] log unit=/m en="Density" zh="浓度"
uniform float height;  //! slider[2, 8, 200] log unit=m en="Layer height" zh="雾层高度"
uniform float sunGlow; //! slider[0, 0.8, 1] en="Sun glow" zh="迎光辉光"
uniform vec3 cameraPosition;

float densityAt(float y) { return density * exp(-y / height); }

// The integral of the density along a ray of length d, from height y0 to height y1.
float opticalDepth(float d, float y0, float y1) {
  float atStart = densityAt(y0), atEnd = densityAt(y1), climb = (y1 - y0) / height;
  if (abs(climb) < 0.01) return 0.5 * (atStart + atEnd) * d; // a level ray
  return (atStart - atEnd) / climb * d;
}

// Of a point on the ground, for the plot.
float visibility(float d) { return exp(-opticalDepth(d, cameraPosition.y, 0.0)); }

// Droplets scatter most of the sun's light onwards, so fog is brightest against it.
vec3 sunlit(vec3 fog, float cosineToSun) {
  float facing = max(0.5 + 0.5 * cosineToSun, 0.0);
  return mix(fog, vec3(1.6, 1.15, 0.65), sunGlow * facing * facing * sqrt(facing));
}
#endif

#ifdef STEP_VERTEX
uniform bool perVertex; //! checkbox[false] en="Per vertex" zh="逐顶点计算"
uniform bool useDepth;  //! checkbox[false] en="Depth, not distance" zh="用深度代替距离"

#endif
#ifdef FROM_CLASSIC
uniform vec3 color; //! color[0.6, 0.8, 1.0] en="Fog colour" zh="雾的颜色"
//! background[color]
//! plot[visibility, 0, 600] min=0 max=1 x.en="Distance, m" x.zh="距离（m）" y.en="Visibility" y.zh="可见比例"

#endif
#ifdef FROM_LINEAR
#include "../lib/srgb.glsl"

#endif
#ifdef VERTEX
// ---- The vertex stage ----

in vec3 position, normal;
in vec2 uv;
uniform mat4 modelMatrix, viewMatrix, projectionMatrix;
out vec3 viewPosition, worldNormal;
out vec2 texCoord;
out float vertexVisibility;
out vec3 corner;   // 1 at one corner of the triangle, 0 along the edge opposite
out vec3 ray;      // from the eye, in world space
flat out vec3 fog; // its light is the same everywhere, so it is not worked out for each pixel

void main() {
  viewPosition = vec3(viewMatrix * modelMatrix * vec4(position, 1.0));
  worldNormal = mat3(modelMatrix) * normal; // the model turns; the light does not
  texCoord = uv;
#if defined(STEP_CLASSIC)
  vertexVisibility = visibility(length(viewPosition));
#elif defined(STEP_VERTEX)
  vertexVisibility = visibility(useDepth ? -viewPosition.z : length(viewPosition));
  corner = vec3(equal(ivec3(gl_VertexID % 3), ivec3(0, 1, 2)));
#elif defined(STEP_HEIGHT)
  ray = viewPosition * mat3(viewMatrix);
#endif
#ifdef FROM_LINEAR
  fog = toLinear(color);
#endif
  gl_Position = projectionMatrix * vec4(viewPosition, 1.0);
}

#else
// ---- The fragment stage ----

in vec3 viewPosition, worldNormal;
in vec2 texCoord;
in float vertexVisibility;
in vec3 corner, ray;
flat in vec3 fog;
uniform vec3 lightDirection;
uniform sampler2D surfaceMap;
out vec4 fragColor;

void main() {
  float light = 0.5 + 0.5 * max(dot(normalize(worldNormal), lightDirection), 0.0);
  vec3 surface = light * texture(surfaceMap, texCoord).rgb;
  float d = length(viewPosition); // in view space, the eye is at the origin

#if defined(STEP_CLEAR)
  float V = visibility(d);
  fragColor = vec4(V * surface, 1.0);
#elif defined(STEP_CLASSIC)
  float V = vertexVisibility;
  fragColor = vec4(mix(color, surface, V), 1.0);
#elif defined(STEP_VERTEX)
  float V = perVertex ? vertexVisibility : visibility(useDepth ? -viewPosition.z : d);
  vec3 pixelsToEdge = corner / max(fwidth(corner), 1e-6);
  float wire = 1.0 - min(min(pixelsToEdge.x, pixelsToEdge.y), min(pixelsToEdge.z, 1.0));
  fragColor = vec4((1.0 - 0.35 * wire) * toDisplay(mix(fog, toLinear(surface), V)), 1.0);
#elif defined(STEP_HEIGHT)
  float V = exp(-opticalDepth(d, cameraPosition.y, cameraPosition.y + ray.y));
  vec3 glow = sunlit(fog, dot(ray, lightDirection) / d);
  fragColor = vec4(toDisplay(mix(glow, toLinear(surface), V)), 1.0);
#else
  float V = visibility(d);
  fragColor = vec4(toDisplay(mix(fog, toLinear(surface), V)), 1.0);
#endif
}
#endif
