// Declares the inputs that other hosts provide without being asked, and computes those that a figure lacks.
#include <algorithm>
#include <utility>

#include "dialect/draft.h"
#include "glsl/words.h"

namespace fogbow {
namespace {

// In `declaration` and `value`, {0} is the name, {1} the clock and {2} the picture's size.
struct Provided {
  Words names = "";
  std::string_view declaration;
  // Makes it a variable that is set before main, even where the author declares it.
  std::string_view value = {};  // NOLINT(readability-redundant-member-init): lets a row leave it out
  Stages stages = kVertex | kFragment;
};

constexpr std::string_view kSampler = "uniform sampler2D {0};";

constexpr Phrase kTestCard = "test-card";

constexpr Provided kInputs[] = {
    // Shadertoy, glslCanvas and GLSL Sandbox
    {"iResolution", "uniform vec3 {0};"},
    {"u_resolution resolution u_mouse mouse", "uniform vec2 {0};"},
    {"iTime iGlobalTime iTimeDelta u_time u_delta time", "uniform float {0};"},
    {"iFrame u_frame", "uniform int {0};"},
    {"iMouse", "uniform vec4 {0};"},
    {"iChannel0 iChannel1 iChannel2 iChannel3 u_tex0 u_tex1 CC_Texture0 CC_Texture1", kSampler},
    {"iChannelResolution", "uniform vec3 {0}[4];"},
    {"iChannelTime", "float {0}[4];", "float[]({1}, {1}, {1}, {1})"},
    {"iFrameRate", "float {0};", "60.0"},
    {"iSampleRate", "float {0};", "44100.0"},
    // A picture depends on its time alone, so the date is a fixed midnight plus the clock.
    {"iDate u_date", "vec4 {0};", "vec4(2000.0, 0.0, 1.0, {1})"},
    {"surfaceSize", "vec2 {0};", "vec2({2}.x / {2}.y, 1.0)"},
    {"surfacePosition", "vec2 {0};", "(gl_FragCoord.xy - 0.5 * {2}.xy) / {2}.y", kFragment},
    // Cocos
    {"v_uv0 v_texcoord", "in vec2 {0};", "", kFragment},
    {"v_color", "in vec4 {0};", "", kFragment},
    {"v_fragmentColor", "vec4 {0};", "vec4(1.0)", kFragment},
    {"v_texCoord", "in vec2 {0};", "", kFragment},
    {"CC_Time", "vec4 {0};", "{1} * vec4(0.1, 1.0, 2.0, 4.0)"},
    {"CC_SinTime", "vec4 {0};", "sin({1} * vec4(0.125, 0.25, 0.5, 1.0))"},
    {"CC_CosTime", "vec4 {0};", "cos({1} * vec4(0.125, 0.25, 0.5, 1.0))"},
    {"cc_time", "vec4 {0};", "vec4({1}, 1.0 / 60.0, floor({1} * 60.0), 0.0)"},
    {"cc_screenSize", "vec4 {0};", "vec4({2}.xy, 1.0 / {2}.xy)"},
    {"CCTexture", "#define {0}(image, uv, color) color *= texture(image, uv)"},
    {"ALPHA_TEST", "#define {0}(color)"},
    // three.js
    {"modelMatrix viewMatrix projectionMatrix modelViewMatrix", "uniform mat4 {0};"},
    {"normalMatrix", "uniform mat3 {0};"},
    {"cameraPosition", "uniform vec3 {0};"},
    {"position normal", "in vec3 {0};", "", kVertex},
    {"uv", "in vec2 {0};", "", kVertex},
};

// gl-transitions. These names are too common to claim in any other shader.
constexpr Provided kTransitionInputs[] = {
    {"progress", R"(uniform float {0}; //! slider[0, 0.5, 1] en="Progress" zh="进度")"},
    {"ratio", "uniform float {0};"},
    {"getFromColor",
     "uniform sampler2D fogbow_from; //! texture[\"fogbow:card\"] clamp name=from\n"
     "vec4 {0}(vec2 uv) { return texture(fogbow_from, uv); }"},
    {"getToColor",
     "uniform sampler2D fogbow_to; //! texture[\"fogbow:checks\"] clamp name=to\n"
     "vec4 {0}(vec2 uv) { return texture(fogbow_to, uv); }"},
};

const Provided* find_input(std::span<const Provided> inputs, std::string_view name) {
  const auto found =
      std::ranges::find_if(inputs, [name](const Provided& input) { return is_one_of(name, input.names); });
  return found == inputs.end() ? nullptr : &*found;
}

void supply(Draft& draft, const Provided& input, std::string_view name, Stages stages, int line) {
  draft.header.push_back({stages, fill(input.declaration, {name})});
  draft.supplied.push_back(name);
  if (!input.value.empty()) {
    const std::string_view time = input.value.contains("{1}") ? draft.need_time() : "";
    const std::string_view size = input.value.contains("{2}") ? draft.need_resolution() : "";
    const std::string value = fill(input.value, {name, time, size});
    draft.setup.push_back({stages, fill("{0} = {1};", {name, value})});
    draft.note(line, "input-computed", {name, value});
  } else if (input.declaration == kSampler) {
    draft.note(line, kTestCard, {name});
  } else {
    draft.note(line, "input-supplied", {name});
  }
}

// glslCanvas sets `u_tex0Resolution` to the size of `u_tex0`.
bool supply_texture_size(Draft& draft, const Declaration& declaration,
                         const std::unordered_set<std::string_view>& samplers) {
  constexpr std::string_view kSuffix = "Resolution";
  const Lexeme& name = draft.code[declaration.name];
  if (!name.text.ends_with(kSuffix) || name.conditional || draft.code.type_of(declaration) != "vec2")
    return false;
  const std::string_view sampler = name.text.substr(0, name.text.size() - kSuffix.size());
  if (!samplers.contains(sampler)) return false;
  const std::string value = fill("vec2(textureSize({0}, 0))", {sampler});
  supply(draft, {.declaration = "vec2 {0};", .value = value}, name.text, name.stages, name.line);
  return true;
}

struct Need {
  const Provided* input;
  std::string_view name;
  Stages stages;
  int line;
};

}  // namespace

bool is_input(std::string_view name) {
  const Provided* input = find_input(kInputs, name);
  return input && input->declaration.starts_with("uniform");
}

void declare_inputs(Draft& draft) {
  const Code& code = draft.code;
  std::vector<Need> needs;
  const auto need = [&](const Provided* input, const Lexeme& token) {
    // A file with its own vertex stage makes its own varyings.
    if (!input || !(input->stages & token.stages) || (input->stages == kFragment && code.stages & kVertex))
      return false;
    const auto known = std::ranges::find(needs, token.text, &Need::name);
    if (known == needs.end())
      needs.push_back({input, token.text, token.stages & input->stages, token.line});
    else
      known->stages |= token.stages & input->stages;
    return true;
  };

  bool is_transition = false;
  std::unordered_set<std::string_view> samplers;
  for (const Declaration& declaration : code.declarations) {
    const Lexeme& name = code[declaration.name];
    if (declaration.function && name.text == "transition" && code.type_of(declaration) == "vec4")
      is_transition = true;
    if (declaration.storage == "uniform" && code.type_of(declaration) == "sampler2D" && !name.conditional &&
        draft.edits.text_of(name) == name.text)
      samplers.insert(name.text);
  }
  // A scene brings its own texture.
  const bool has_scene = std::ranges::any_of(code.comments, [](const Token& comment) {
    return is_annotation(comment) && comment.text.contains("scene");
  });
  for (const Declaration& declaration : code.declarations) {
    if (!code.is_global(declaration) || !is_one_of(declaration.storage, "uniform varying in") ||
        draft.annotation_of(declaration))
      continue;
    const Lexeme& name = code[declaration.name];
    if (!has_scene && code.type_of(declaration) == "sampler2D") draft.note(name.line, kTestCard, {name.text});
    const Provided* input = find_input(kInputs, name.text);
    if (is_transition && name.text == "progress") input = kTransitionInputs;
    const bool is_lacking = input && (!input->value.empty() || input == kTransitionInputs) &&
                            input->declaration.contains(code.type_of(declaration));
    if ((is_lacking && need(input, name)) || supply_texture_size(draft, declaration, samplers))
      draft.remove(declaration);
  }

  bool has_sprite = false;
  for (const Code::Use& use : code.undeclared) {
    need(find_input(kInputs, use.text), use);
    if (is_transition) need(find_input(kTransitionInputs, use.text), use);
    if (use.text != "texture" || use.called || use.in_directive) continue;
    draft.edits.replace(use, prefixed(use.text));
    if (std::exchange(has_sprite, true)) continue;
    draft.header.push_back({code.stages, fill(kSampler, {prefixed(use.text)})});
    draft.note(use.line, "cocos-texture");
  }
  for (const Need& needed : needs) supply(draft, *needed.input, needed.name, needed.stages, needed.line);
}

}  // namespace fogbow
