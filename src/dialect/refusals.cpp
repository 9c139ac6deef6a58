// What cannot be translated. Where the cause shows, it is named instead of the errors that follow from it.
#include <algorithm>

#include "base/word_set.h"
#include "dialect/port.h"

namespace fogbow {
namespace {

using glsl::Symbol;
using glsl::Token;

struct Refusal {
  WordSet words;  // any of which gives it away, unless the author declares it
  Phrase cause;
};

constexpr Refusal kRefusals[] = {
    {"EmitVertex EndPrimitive max_vertices triangle_strip line_strip", "geometry-shader"},
    {"gl_TessCoord gl_TessLevelOuter gl_TessLevelInner", "tessellation-shader"},
    {"local_size_x gl_GlobalInvocationID gl_LocalInvocationID gl_WorkGroupID imageStore imageLoad std430",
     "compute-shader"},
    {"gl_LightSource gl_FrontMaterial gl_FrontLightProduct gl_LightModel gl_Fog gl_FogFragCoord "
     "gl_TextureMatrix",
     "fixed-pipeline"},
    {"noperspective", "no-interpolation"},
    {"origin_upper_left pixel_center_integer", "frag-coord-origin"},
    {"float2 float3 float4 half3 half4 fixed3 fixed4 SV_Target CGPROGRAM HLSLPROGRAM", "hlsl"},
    {"vec4f f32", "wgsl"},
    {"shader_type", "godot"},
};

void refuse_words(const glsl::Shader& shader, Diagnostics& diagnostics) {
  constexpr size_t kLongestName = 1024;  // WebGL2's own limit
  const std::vector<Token>& tokens = shader.source.tokens;
  Names declared;
  for (const Symbol& symbol : shader.symbols) declared.insert(symbol.name);
  for (size_t i = shader.source.start; i < tokens.size(); ++i) {
    const Token& token = tokens[i];
    if (!token.is_word()) continue;
    if (token.text.size() > kLongestName) return diagnostics.error(token.place, "long-name");
    for (const Refusal& refusal : kRefusals) {
      if (refusal.words.contains(token.text) && !declared.contains(token.text) &&
          !glsl::type_named(tokens[i - 1].text))
        return diagnostics.error(token.place, refusal.cause, {token.text});
    }
    if (token.text == "gl_Position" && shader.source.stage == glsl::Stage::fragment)
      return diagnostics.error(token.place, "vertex-in-fragment");
  }
}

void refuse_directives(const glsl::Source& source, Diagnostics& diagnostics) {
  for (const glsl::Directive& directive : source.directives) {
    if (!directive.live) continue;
    if (directive.name.starts_with("iChannel"))
      diagnostics.error(directive.place, "channel-directive", {directive.name});
    if (directive.name != "pragma") continue;
    const std::string text = spelled(directive.arguments);
    if (text.starts_with("glslify") && text.contains("require"))
      diagnostics.error(directive.place, "glslify");
  }
}

bool takes_color_and_pixel(const Symbol& function) {
  const auto& parameters = function.members;
  return parameters.size() == 2 && parameters[0]->type == glsl::vec(4) && parameters[1]->type == glsl::vec(2);
}

void refuse_shadertoy(const Reading& reading, Diagnostics& diagnostics) {
  if (!reading.errors.failed()) return;
  const Diagnostic& first = reading.errors.all()[0];
  if (first.phrase == "declared-twice" && first.arguments[0] == "mainImage")
    return diagnostics.error({first.line, first.file}, "second-main-image");
  // An error with no line lies in the call that Fogbow added.
  const Symbol* image = reading.shader.function("mainImage");
  if (first.line == 0 && image && !takes_color_and_pixel(*image))
    diagnostics.error(image->place, "main-image-signature");
}

void refuse_without_main(const glsl::Shader& shader, Diagnostics& diagnostics) {
  if (shader.source.stage == glsl::Stage::fragment && shader.root->children.empty())
    return diagnostics.error(1, "empty-shader");
  for (const Symbol& symbol : shader.symbols) {
    if (symbol.kind != Symbol::Kind::function || symbol.is_added()) continue;
    if (is_one_of(symbol.name, "mainSound mainCubemap"))
      return diagnostics.error(symbol.place, "shadertoy-tab");
    if (is_one_of(lower_case(symbol.name), "mainimage main"))
      return diagnostics.error(symbol.place, "main-misspelt",
                               {symbol.name, symbol.name.size() > 4 ? "mainImage" : "main"});
  }
  const Place end = shader.source.tokens.back().place;
  diagnostics.error(end.line > 0 ? end : 1,
                    shader.source.stage == glsl::Stage::vertex ? "no-vertex-main" : "no-main");
}

}  // namespace

bool is_translatable(const Reading& reading, Diagnostics& diagnostics) {
  const glsl::Shader& shader = reading.shader;
  const int errors = diagnostics.errors();
  const auto is_unexplained = [&] { return diagnostics.errors() == errors; };
  refuse_paste_faults(shader.source, reading.errors.failed(), diagnostics);
  if (is_unexplained()) refuse_directives(shader.source, diagnostics);
  if (is_unexplained()) refuse_words(shader, diagnostics);
  if (is_unexplained()) refuse_shadertoy(reading, diagnostics);
  if (is_unexplained()) diagnostics.add(reading.errors);
  if (is_unexplained() && !shader.function("main")) refuse_without_main(shader, diagnostics);
  return is_unexplained();
}

}  // namespace fogbow
