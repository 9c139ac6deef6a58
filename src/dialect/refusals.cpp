// What cannot be adapted. Each gets a message that names the cause.
#include <algorithm>
#include <set>

#include "dialect/draft.h"
#include "glsl/words.h"

namespace fogbow {
namespace {

struct Refusal {
  Words words;  // any of which gives it away, unless the author declares it
  Phrase cause;
};

constexpr Refusal kRefusals[] = {
    {"EmitVertex EndPrimitive max_vertices triangle_strip line_strip", "geometry-shader"},
    {"gl_TessCoord gl_TessLevelOuter gl_TessLevelInner", "tessellation-shader"},
    {"local_size_x gl_GlobalInvocationID gl_LocalInvocationID gl_WorkGroupID imageStore imageLoad std430",
     "compute-shader"},
    {"gl_Vertex gl_Normal gl_Color gl_FrontColor gl_TexCoord gl_MultiTexCoord0 gl_ModelViewMatrix "
     "gl_ProjectionMatrix gl_ModelViewProjectionMatrix gl_NormalMatrix gl_LightSource gl_Fog "
     "gl_FogFragCoord ftransform",
     "fixed-pipeline"},
    {"noperspective", "no-interpolation"},
    {"float2 float3 float4 half3 half4 fixed3 fixed4 SV_Target CGPROGRAM HLSLPROGRAM", "hlsl"},
    {"vec4f f32", "wgsl"},
    {"shader_type", "godot"},
    {"CCEffect CCProgram", "cocos-effect"},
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
    draft.diagnostics.error(use.line, "vertex-in-fragment");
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
      draft.diagnostics.error(name.line, "second-main-image");
    }
  }
  if (other_line > 0 && !has_other_tab) {
    draft.diagnostics.error(other_line, "shadertoy-tab");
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
    return draft.diagnostics.error(token.line, "no-buffers", {token.text});
  }
}

void refuse_long_names(Draft& draft) {
  constexpr size_t kLongestName = 1024;  // WebGL2's own limit
  const auto found = std::ranges::find_if(
      draft.code.tokens, [](const Lexeme& token) { return token.text.size() > kLongestName; });
  if (found == draft.code.tokens.end()) return;
  draft.diagnostics.error(found->line, "long-name");
}

}  // namespace

void refuse_other_languages(Draft& draft) {
  refuse_words(draft);
  refuse_passes(draft);
  refuse_long_names(draft);
}

}  // namespace fogbow
