#include "dialect/reading.h"

#include <algorithm>
#include <array>

#include "annotation/annotation.h"
#include "annotation/setting.h"
#include "base/word_set.h"
#include "glsl/operators.h"

namespace fogbow {
namespace {

using glsl::Node;
using glsl::Symbol;
using glsl::Token;

constexpr char kHosts[] = {
#embed "src/dialect/hosts.glsl"
    , 0};

// Extensions of WebGL 1 that are part of ES 3.00, which does not define their macros.
constexpr const char* kNowCore[] = {"GL_OES_standard_derivatives", "GL_EXT_shader_texture_lod",
                                    "GL_EXT_frag_depth"};

// The work is in a function of its own, so that main has no variables that the author did not write.
constexpr std::string_view kShadertoyMain =
    "#undef gl_FragColor\n#undef gl_FragCoord\n"
    "void fogbow_draw() { vec4 fogbow_result = vec4(0.0); vec2 fogbow_pixel = gl_FragCoord.xy;"
    " mainImage(fogbow_result, fogbow_pixel); gl_FragColor = fogbow_result; } void main() { fogbow_draw(); }";
constexpr std::string_view kTransitionMain =
    "void main() { gl_FragColor = transition(gl_FragCoord.xy / fogbow_resolution); }";

// What a Cocos effect tests and its editor does not offer.
constexpr WordSet kEngineMacros =
    "USE_ALPHA_TEST USE_LOCAL USE_PIXEL_ALIGNMENT SAMPLE_FROM_RT IS_GRAY USE_EMBEDDED_ALPHA";

constexpr size_t kMostMacroControls = 64;

Origin origin_of(const glsl::Source& source) {
  Origin origin;
  for (const glsl::Directive& directive : source.directives) {
    const std::string text = spelled(directive.arguments);
    origin.has_vertex_stage |= std::ranges::contains(directive.arguments, "VERTEX", &Token::text);
    origin.shadertoy |= directive.live && directive.name == "define" && text.starts_with("mainImage");
    origin.wraps_main_image |=
        directive.live && text.starts_with("mainImage ") && text.contains("void mainImage");
    origin.cocos |= directive.name == "include" && (text.contains("cc-") || text == "<alpha-test>");
    origin.cocos |= directive.name == "pragma" && text == "cocos";
    origin.cocos |= directive.name == "if" && text == "USE_TEXTURE";
  }
  for (size_t i = source.start; i + 1 < source.tokens.size(); ++i) {
    const std::string_view word = source.tokens[i].text, before = source.tokens[i - 1].text;
    origin.cocos |= word == "v_uv0" && !origin.has_vertex_stage;
    if (source.tokens[i + 1].text != "(") continue;
    origin.has_main |= word == "main";
    origin.shadertoy |= word == "mainImage";
    origin.transition |= word == "transition" && before == "vec4";
  }
  return origin;
}

// A macro has no type, but its body shows one.
std::string type_of_body(glsl::Tokens body) {
  glsl::Base base = body.empty() ? glsl::Base::boolean : glsl::Base::integer;
  for (const Token& token : body) {
    if (const glsl::Type named = glsl::type_named(token.text)) return named.name();
    if (is_one_of(token.text, "true false")) return "bool";
    if (token.kind == Token::Kind::number) base = std::max(base, glsl::read_literal(token.text).base);
    if (token.is_word()) base = glsl::Base::real;
  }
  return glsl::Type{base}.name();
}

class Attempts {
 public:
  Attempts(glsl::Files files, glsl::Options options) : files_(files), options_(std::move(options)) {}

  Reading read(std::list<glsl::File>& texts) {
    Diagnostics ignored;
    options_.comments_continue =
        files_[0].text.contains("mainImage") || files_[0].text.contains("#version 300 es");
    for (const char* extension : kNowCore) options_.macros.push_back({extension});
    const glsl::Source first_look = preprocess(files_, options_, ignored);
    origin_ = origin_of(first_look);
    later_functions_ = first_look.version > 300 || (!first_look.es && !origin_.shadertoy);
    if (origin_.shadertoy) options_.macros.push_back({"HW_PERFORMANCE", "0"});
    if (!origin_.has_main && options_.stage == glsl::Stage::fragment) {
      const std::string_view entry = origin_.shadertoy    ? kShadertoyMain
                                     : origin_.transition ? kTransitionMain
                                                          : "";
      options_.epilogue =
          texts
              .emplace_back("", fill("{0}{1}", {origin_.wraps_main_image ? "#undef mainImage\n" : "", entry}))
              .text;
    }
    learn_macros(first_look);

    // A feature that is switched on may uncover others, which takes another attempt.
    constexpr int kMostAttempts = 6;
    for (int attempt = 1;; ++attempt) {
      texts.push_back({.text = host_text()});
      Reading reading = read_with(texts.back().text);
      if (attempt == kMostAttempts || !learn(reading)) return reading;
    }
  }

 private:
  std::string host_text() const {
    std::string text;
    const auto define = [&text](bool holds, const char* name) {
      if (holds) append(text, "#define {0}\n", {name});
    };
    define(!origin_.has_vertex_stage, "ONLY_STAGE");
    define(origin_.transition, "TRANSITION");
    define(origin_.cocos, "COCOS");
    define(later_functions_, "LATER_FUNCTIONS");
    for (size_t i = 0; i < channels_.size(); ++i) append(text, "#define CHANNEL{0} {1}\n", {i, channels_[i]});
    for (const MacroControl& control : controls_) {
      if (!control.recompiles) append(text, "uniform {0} {1};\n", {control.type, control.stand_in()});
    }
    return text += kHosts;
  }

  Reading read_with(std::string_view host) {
    Reading reading{.origin = origin_, .host = host, .macro_controls = controls_};
    glsl::Options options = options_;
    options.host = host;
    for (const MacroControl& control : controls_) {
      const std::string value =
          control.recompiles ? setting_of(control.name, control.annotation, control.type, options_.macros)
                             : control.stand_in();
      if (control.kind == MacroControl::Kind::feature) {
        options.macros.push_back({control.name, value == "true" ? "1" : "0"});
      } else if (control.kind == MacroControl::Kind::flag && value != "true") {
        options.redefinitions.push_back({control.place, std::nullopt});
      } else {
        options.redefinitions.push_back(
            {control.place, control.kind == MacroControl::Kind::flag ? "1" : value});
      }
    }
    glsl::Source source = preprocess(files_, options, reading.errors);
    source.es |= origin_.shadertoy && source.version == 0;
    if (reading.errors.failed()) {
      reading.shader.source = std::move(source);
    } else {
      reading.shader = parse(std::move(source), reading.errors);
    }
    find_fixed(reading);
    return reading;
  }

  // Each of these returns whether it found something that the last attempt did not know.
  bool learn(const Reading& reading) {
    bool learnt = learn_macros(reading.shader.source);
    learnt |= learn_channels(reading.shader);
    for (MacroControl& control : controls_) {
      const std::string stand_in = control.stand_in();
      if (std::ranges::contains(reading.shader.source.undefined, stand_in, &Token::text) ||
          std::ranges::contains(reading.fixed, stand_in, &Symbol::name))
        learnt = control.recompiles = true;
    }
    return learnt;
  }

  bool learn_macros(const glsl::Source& source) {
    const size_t known = controls_.size() + options_.macros.size();
    const auto add = [this](MacroControl control) {
      if (controls_.size() <= kMostMacroControls &&
          !std::ranges::contains(controls_, control.name, &MacroControl::name))
        controls_.push_back(std::move(control));
    };
    for (const glsl::Directive& directive : source.directives) {
      if (!directive.live || directive.name != "define" || directive.comment < 0) continue;
      const glsl::Comment& comment = source.comments[directive.comment];
      const glsl::Tokens words = directive.arguments;
      if (words.empty() || !declares_control(comment.token.text) || (words.size() > 1 && !words[1].spaced))
        continue;
      const bool is_flag = words.size() == 1;
      add({is_flag ? MacroControl::Kind::flag : MacroControl::Kind::value, std::string(words[0].text),
           directive.place, type_of_body(words.subspan(1)), std::string(comment.token.text), is_flag});
    }
    for (const Token& name : source.undefined) {
      if (!origin_.cocos || name.text.starts_with("CC_") || name.text.starts_with("fogbow_") ||
          kEngineMacros.contains(name.text) || is_switch(name.text))
        continue;
      if (name.text != "USE_TEXTURE") {
        add({MacroControl::Kind::feature, std::string(name.text), name.place, "bool", "//! checkbox[true]",
             true});
      } else if (!std::ranges::contains(options_.macros, name.text, &glsl::Definition::name)) {
        options_.macros.push_back({"USE_TEXTURE"});
      }
    }
    return controls_.size() + options_.macros.size() > known;
  }

  // Shadertoy declares a channel by what it holds, which a tab on its own shows only by how it is read.
  bool learn_channels(const glsl::Shader& shader) {
    bool learnt = false;
    for (const Node& call : shader.nodes) {
      if (call.kind != Node::Kind::call || call.type) continue;
      for (const Node* argument : call.children) {
        const Symbol* channel = argument->bare().symbol;
        if (!channel || !channel->is_added() || !channel->type.sampler ||
            !channel->name.starts_with("iChannel"))
          continue;
        const bool takes_direction =
            call.children.size() > 1 && call[1].type == glsl::vec(3) && call.text.starts_with("texture");
        std::string_view& type = channels_[channel->name.back() - '0'];
        if (type == "samplerCube" || (!takes_direction && !takes_cube(shader, call.text))) continue;
        type = "samplerCube";
        learnt = true;
      }
      if (!learnt) break;
    }
    return learnt;
  }

  static bool takes_cube(const glsl::Shader& shader, std::string_view name) {
    const Symbol* function = shader.function(name);
    return function &&
           std::ranges::contains(function->members, glsl::type_named("samplerCube"), &Symbol::type);
  }

  static void find_fixed(Reading& reading) {
    std::vector<const Node*> waiting;
    for (const Node& node : reading.shader.nodes) {
      if (node.kind == Node::Kind::size || node.kind == Node::Kind::label) waiting.push_back(&node);
      if (node.kind == Node::Kind::call && !node.symbol && node.text.ends_with("Offset") &&
          !node.children.empty())
        waiting.push_back(node.children.back());
    }
    Set<const void*> seen;
    while (!waiting.empty()) {
      const Node* node = waiting.back();
      waiting.pop_back();
      if (!seen.insert(node) || node->kind == Node::Kind::length) continue;
      for (const Node* child : node->children) waiting.push_back(child);
      if (node->kind != Node::Kind::name || !node->symbol || !seen.insert(node->symbol)) continue;
      reading.fixed.push_back(node->symbol);
      if (node->symbol->storage == glsl::Storage::constant && node->symbol->node)
        waiting.push_back(node->symbol->node);
    }
  }

  glsl::Files files_;
  glsl::Options options_;
  Origin origin_;
  bool later_functions_ = false;
  std::array<std::string_view, 4> channels_ = {"sampler2D", "sampler2D", "sampler2D", "sampler2D"};
  std::vector<MacroControl> controls_;
};

}  // namespace

Reading read_stage(glsl::Files files, glsl::Options options, std::list<glsl::File>& texts) {
  return Attempts(files, std::move(options)).read(texts);
}

bool is_switch(std::string_view macro) {
  return is_one_of(macro, "VERTEX FRAGMENT") ||
         is_one_of(macro_prefix(macro), "STEP_ FROM_ PASS_ OBJECT_ GL_");
}

}  // namespace fogbow
