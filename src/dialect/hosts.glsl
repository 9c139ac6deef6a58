// What other hosts declare without being asked. A shader gets those that it uses and does not declare itself.
// One with an initialiser or an annotation also takes the place of the author's own uniform or input of that name.
uniform float fogbow_time;
uniform vec2 fogbow_resolution;

// Shadertoy. A picture depends on its time alone, so the date is a fixed midnight plus the clock.
uniform vec3 iResolution, iChannelResolution[4];
uniform float iTime, iGlobalTime, iTimeDelta;
uniform int iFrame;
uniform vec4 iMouse;
uniform CHANNEL0 iChannel0;
uniform CHANNEL1 iChannel1;
uniform CHANNEL2 iChannel2;
uniform CHANNEL3 iChannel3;
float iChannelTime[4] = float[](fogbow_time, fogbow_time, fogbow_time, fogbow_time);
float iFrameRate = 60.0, iSampleRate = 44100.0;
vec4 iDate = vec4(2000.0, 0.0, 1.0, fogbow_time);
void st_assert(bool holds) {}
void st_assert(bool holds, int channel) {}

// glslCanvas and GLSL Sandbox
uniform vec2 u_resolution, u_mouse, resolution, mouse;
uniform float u_time, u_delta, time;
uniform int u_frame;
uniform sampler2D u_tex0, u_tex1;
vec4 u_date = vec4(2000.0, 0.0, 1.0, fogbow_time);
vec2 surfaceSize = vec2(fogbow_resolution.x / fogbow_resolution.y, 1.0);
#ifdef ONLY_STAGE
vec2 surfacePosition = (gl_FragCoord.xy - 0.5 * fogbow_resolution) / fogbow_resolution.y;
#endif

// three.js
uniform mat4 modelMatrix, viewMatrix, projectionMatrix, modelViewMatrix;
uniform mat3 normalMatrix;
uniform vec3 cameraPosition;
#ifdef VERTEX
in vec3 position, normal;
in vec2 uv;
#endif

// cocos2d-x and Cocos Creator. Only the w of CC_SinTime and CC_CosTime is what their names say.
uniform sampler2D texture, CC_Texture0, CC_Texture1;
vec4 CC_Time = fogbow_time * vec4(0.1, 1.0, 2.0, 4.0);
vec4 CC_SinTime = vec4(fogbow_time * vec3(0.125, 0.25, 0.5), sin(fogbow_time));
vec4 CC_CosTime = vec4(fogbow_time * vec3(0.125, 0.25, 0.5), cos(fogbow_time));
vec4 cc_time = vec4(fogbow_time, 1.0 / 60.0, floor(fogbow_time * 60.0), 0.0);
vec4 cc_screenSize = vec4(fogbow_resolution, 1.0 / fogbow_resolution);
void CCTexture(sampler2D image, vec2 at, inout vec4 color) { color *= texture(image, at); }
vec4 CCSampleWithAlphaSeparated(sampler2D image, vec2 at) { return texture(image, at); }
vec4 CCFragOutput(vec4 color) { return color; }
void ALPHA_TEST(vec4 color) {}
void ALPHA_TEST(float alpha) {}
#ifdef ONLY_STAGE
in vec2 v_uv0, v_texcoord, v_texCoord;
in vec4 v_color;
vec4 v_fragmentColor = vec4(1.0);
#endif
#if defined(VERTEX) && defined(COCOS)
// A white sprite that fills the picture, with its origin at the top left.
in vec3 fogbow_position;
in vec2 fogbow_uv;
vec2 fogbow_top_left = vec2(fogbow_uv.x, 1.0 - fogbow_uv.y);
vec3 a_position = fogbow_position;
vec2 a_uv0 = fogbow_top_left, a_texCoord = fogbow_top_left;
vec4 a_color = vec4(1.0);
mat4 cc_matWorld = mat4(1.0), cc_matView = mat4(1.0), cc_matProj = mat4(1.0), cc_matViewProj = mat4(1.0);
#endif

// gl-transitions. These names are too common to claim in any other shader.
#ifdef TRANSITION
uniform float progress; //! slider[0, 0.5, 1] en="Progress" zh="进度"
uniform float ratio;
uniform sampler2D fogbow_from; //! texture[card] clamp
uniform sampler2D fogbow_to; //! texture[checks] clamp
vec4 getFromColor(vec2 at) { return texture(fogbow_from, at); }
vec4 getToColor(vec2 at) { return texture(fogbow_to, at); }
#endif

// The outputs that ES 3.00 dropped, and names from ES 1.00, Vulkan and extensions
const int gl_MaxVaryingVectors = 15;
#ifdef VERTEX
int gl_VertexIndex = gl_VertexID, gl_InstanceIndex = gl_InstanceID;
#else
out vec4 gl_FragColor, gl_FragData[8];
out float gl_FragDepthEXT;
#endif

// OpenGL's fixed pipeline, but for its lights and fog
#ifdef VERTEX
#ifndef COCOS
in vec4 fogbow_position, fogbow_uv, fogbow_color;
in vec3 fogbow_normal;
uniform mat4 fogbow_modelView, fogbow_projection, fogbow_mvp;
uniform mat3 fogbow_normalMatrix;
vec4 gl_Vertex = fogbow_position, gl_MultiTexCoord0 = fogbow_uv, gl_Color = fogbow_color;
vec3 gl_Normal = fogbow_normal;
mat4 gl_ModelViewMatrix = fogbow_modelView, gl_ProjectionMatrix = fogbow_projection;
mat4 gl_ModelViewProjectionMatrix = fogbow_mvp;
mat3 gl_NormalMatrix = fogbow_normalMatrix;
vec4 ftransform() { return fogbow_mvp * fogbow_position; }
out vec4 gl_TexCoord[4], gl_FrontColor;
#endif
#elif defined(ONLY_STAGE)
vec4 gl_TexCoord[1] = vec4[](vec4(v_texcoord, 0.0, 1.0)), gl_Color = vec4(1.0);
#else
in vec4 gl_TexCoord[4], gl_FrontColor;
vec4 gl_Color = gl_FrontColor;
#endif

// Functions of desktop GLSL and of ES 3.10
#ifdef LATER_FUNCTIONS
#define FOR_SIZES(F) F(float, int) F(vec2, ivec2) F(vec3, ivec3) F(vec4, ivec4)
#define FMA(T, I) T fma(T a, T b, T c) { return a * b + c; }
#define LDEXP(T, I) T ldexp(T x, I exponent) { return x * exp2(T(exponent)); }
FOR_SIZES(FMA)
FOR_SIZES(LDEXP)
#define BITS(T) \
  int bitCount(T x) { int n = 0; for (uint u = uint(x); u != 0u; u &= u - 1u) ++n; return n; } \
  int findLSB(T x) { for (int i = 0; i < 32; ++i) if ((uint(x) >> i & 1u) == 1u) return i; return -1; } \
  int findMSB(T x) { int i = -1; for (uint u = uint(x < T(0) ? ~x : x); u != 0u; u >>= 1) ++i; return i; } \
  T bitfieldExtract(T x, int from, int bits) { return bits == 0 ? T(0) : x << (32 - from - bits) >> (32 - bits); } \
  T bitfieldReverse(T x) { uint u = 0u; for (int i = 0; i < 32; ++i) u = u << 1 | uint(x) >> i & 1u; return T(u); }
BITS(int)
BITS(uint)
uint packUnorm4x8(vec4 v) {
  uvec4 bytes = uvec4(round(clamp(v, 0.0, 1.0) * 255.0));
  return bytes.x | bytes.y << 8 | bytes.z << 16 | bytes.w << 24;
}
vec4 unpackUnorm4x8(uint bits) { return vec4(uvec4(bits) >> uvec4(0, 8, 16, 24) & 255u) / 255.0; }
vec4 shadow2D(highp sampler2DShadow map, vec3 at) { return vec4(texture(map, at)); }
vec4 shadow2DProj(highp sampler2DShadow map, vec4 at) { return vec4(textureProj(map, at)); }
#define GATHER(c) \
  vec2 size = vec2(textureSize(image, 0)), texel = 1.0 / size, low = (floor(at * size - 0.5) + 0.5) * texel; \
  return vec4(textureLod(image, low + vec2(0.0, texel.y), 0.0)[c], textureLod(image, low + texel, 0.0)[c], \
              textureLod(image, low + vec2(texel.x, 0.0), 0.0)[c], textureLod(image, low, 0.0)[c]);
vec4 textureGather(sampler2D image, vec2 at) { GATHER(0) }
vec4 textureGather(sampler2D image, vec2 at, int component) { GATHER(component) }
#endif
