// What cannot be adapted. Each gets a message that names the cause.
#include <algorithm>
#include <set>

#include "dialect/draft.h"
#include "syntax/words.h"

namespace fogbow {
namespace {

struct Refusal {
  Words words;  // any of which gives it away, unless the author declares it
  Phrase cause;
};

constexpr Refusal kRefusals[] = {
    {"EmitVertex EndPrimitive max_vertices triangle_strip line_strip",
     {"{0} belongs to a geometry shader. WebGL2 has only vertex and fragment shaders.",
      "{0} 属于几何着色器，而 WebGL2 只有顶点着色器和片元着色器。"}},
    {"gl_TessCoord gl_TessLevelOuter gl_TessLevelInner",
     {"{0} belongs to a tessellation shader. WebGL2 has only vertex and fragment shaders.",
      "{0} 属于曲面细分着色器，而 WebGL2 只有顶点着色器和片元着色器。"}},
    {"local_size_x gl_GlobalInvocationID gl_LocalInvocationID gl_WorkGroupID imageStore imageLoad std430",
     {"{0} belongs to compute shaders and their storage. WebGL2 has only vertex and fragment shaders.",
      "{0} 属于计算着色器及其存储功能，而 WebGL2 只有顶点着色器和片元着色器。"}},
    {"gl_Vertex gl_Normal gl_Color gl_FrontColor gl_TexCoord gl_MultiTexCoord0 gl_ModelViewMatrix "
     "gl_ProjectionMatrix gl_ModelViewProjectionMatrix gl_NormalMatrix gl_LightSource gl_Fog "
     "gl_FogFragCoord ftransform",
     {"{0} belongs to OpenGL's fixed pipeline, which WebGL lacks. Declare an input such as position, normal, "
      "uv or mvp instead.",
      "{0} 属于 OpenGL 的固定管线，WebGL 没有。请改为声明 position、normal、uv、mvp 等输入。"}},
    {"noperspective",
     {"WebGL2 has no {0} interpolation. Multiply by gl_Position.w in the vertex stage, and by gl_FragCoord.w "
      "in the fragment stage.",
      "WebGL2 没有 {0} 插值。可以在顶点阶段乘以 gl_Position.w，再在片元阶段乘以 gl_FragCoord.w。"}},
    {"float2 float3 float4 half3 half4 fixed3 fixed4 SV_Target CGPROGRAM HLSLPROGRAM",
     {"{0} is HLSL, Cg or Metal. A figure takes GLSL, where float3 is vec3 and lerp is mix.",
      "{0} 是 HLSL、Cg 或 Metal 的写法。这里需要 GLSL：float3 写作 vec3，lerp 写作 mix。"}},
    {"vec4f f32", {"{0} is WGSL. A figure takes GLSL.", "{0} 是 WGSL 的写法，这里需要 GLSL。"}},
    {"shader_type",
     {"{0} starts a shader in Godot's own language. A figure takes GLSL.",
      "{0} 是 Godot 着色语言的写法，这里需要 GLSL。"}},
    {"CCEffect CCProgram",
     {"{0} belongs to a Cocos effect file. Paste only the code inside its fragment CCProgram.",
      "{0} 属于 Cocos 的 effect 文件。请只粘贴片元 CCProgram 里面的代码。"}},
};

void refuse_words(Draft& draft) {
  std::set<const Refusal*> reported;
  for (const Lexeme& use : draft.code.undeclared) {
    for (const Refusal& refusal : kRefusals) {
      if (is_one_of(use.text, refusal.words) && reported.insert(&refusal).second)
        draft.diagnostics.error(use.line, refusal.cause, {use.text});
    }
  }
  for (const Lexeme& use : draft.code.undeclared) {
    if (use.text != "gl_Position" || draft.code.stages & kVertex || draft.diagnostics.failed()) continue;
    draft.diagnostics.error(use.line, {"gl_Position belongs to a vertex shader. Put that under #ifdef "
                                       "VERTEX, and the fragment shader under its #else.",
                                       "gl_Position 属于顶点着色器。请把顶点着色器放在 #ifdef VERTEX "
                                       "之下，片元着色器放在对应的 #else 之下。"});
  }
}

void refuse_passes(Draft& draft) {
  const Code& code = draft.code;
  int images = 0;
  bool has_other_tab = false;
  int other_line = 0;
  for (const Declaration& declaration : code.declarations) {
    const Lexeme& name = code[declaration.name];
    if (code.body_of(declaration) == kNone) continue;
    if (is_one_of(name.text, "mainSound mainCubemap")) other_line = name.line;
    has_other_tab = has_other_tab || name.text == "main" || name.text == "mainImage";
    // `#define mainImage` lets a second definition wrap the first, as for supersampling.
    if (name.text == "mainImage" && !name.conditional && !code.macros.contains("mainImage") &&
        ++images == 2) {
      draft.diagnostics.error(name.line, {"A second mainImage: this looks like a Shadertoy with buffers. A "
                                          "figure draws one pass, so only the Image and Common tabs can run.",
                                          "出现了第二个 mainImage：这像是带 Buffer 的 Shadertoy "
                                          "作品。插图只绘制一遍，只能运行 Image 和 Common 两页。"});
    }
  }
  if (other_line > 0 && !has_other_tab) {
    draft.diagnostics.error(
        other_line, {"This is a Shadertoy Sound or Cubemap tab. A figure runs the Image tab, with mainImage.",
                     "这是 Shadertoy 的 Sound 或 Cubemap 页。插图运行的是带 mainImage 的 Image 页。"});
  }
  for (int i = 0; i < code.size(); ++i) {
    const Lexeme& token = code[i];
    if (token.binding == kNone ||
        !(is_one_of(token.text, "backbuffer u_backbuffer") || token.text.starts_with("u_buffer") ||
          token.text.starts_with("u_doubleBuffer")))
      continue;
    const Declaration& declaration = code.declarations[token.binding];
    if (declaration.name == i || declaration.storage != "uniform" ||
        code.type_of(declaration) != "sampler2D" || draft.annotation_of(declaration))
      continue;
    return draft.diagnostics.error(
        token.line,
        {"{0} is a buffer that an earlier pass or frame fills. A figure draws one pass and keeps no buffers.",
         "{0} 是由上一遍或上一帧绘制的缓冲区。插图只绘制一遍，不保留缓冲区。"},
        {token.text});
  }
}

void refuse_long_names(Draft& draft) {
  constexpr size_t kLongestName = 1024;  // WebGL2's own limit
  const auto found = std::ranges::find_if(
      draft.code.tokens, [](const Lexeme& token) { return token.text.size() > kLongestName; });
  if (found == draft.code.tokens.end()) return;
  draft.diagnostics.error(
      found->line, {"A name is over the limit of 1,024 characters.", "名字的长度超过了 1024 个字符的上限。"});
}

}  // namespace

void refuse_other_languages(Draft& draft) {
  refuse_words(draft);
  refuse_passes(draft);
  refuse_long_names(draft);
}

}  // namespace fogbow
