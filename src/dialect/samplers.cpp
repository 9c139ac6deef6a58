// Samplers of types that ES 3.00 lacks or that a figure cannot fill, and what other hosts put in theirs.
#include <algorithm>

#include "annotation/write.h"
#include "base/word_set.h"
#include "dialect/port.h"
#include "glsl/built_ins.h"

namespace fogbow {
namespace {

using glsl::Node;
using glsl::Symbol;

// A lookup in a flat sampler that stands in for another type. All the layers of an array are that one image.
void adapt_lookup(Port& port, const Node& call) {
  const std::string_view type = call[0].type.sampler, function = glsl::modern_name(call.text);
  const bool is_line = type == "sampler1D", has_layers = type.contains("Array");
  if (function == "textureSize") {
    if (call.children.size() == 1) port.edits.wrap(call[0], "", ", 0");
    if (is_line) port.edits.wrap(call, "", ".x");
    if (has_layers) port.edits.wrap(call, "ivec3(", ", 1)");
  } else if (has_layers) {
    port.edits.wrap(call[1], "(", call[1].type.rows == 4 ? ").xyw" : ").xy");
  } else if (is_line) {
    port.edits.wrap(call[1], call[1].type.is_integral() ? "ivec2(" : "vec2(", ", 0.5)");
  } else if (type == "sampler2DMS") {
    port.edits.wrap(*call.children.back(), "0 * (", ")");
  } else if (type == "sampler2DRect" && function == "texture" && call[0].kind == Node::Kind::name) {
    port.edits.wrap(call[1], "(", fill(") / vec2(textureSize({0}, 0))", {port.name_of(*call[0].symbol)}));
  }
}

// ES 3.00 indexes an array of samplers only by a constant, so the call is written out for each of them.
void spell_out_choice(Port& port, const Node& call) {
  constexpr size_t kLongestCall = 300;
  const Node& subscript = call[0][1];
  const int count = call[0][0].type.length;
  if (subscript.constant || count < 1 || count > 32 || port.edits.text_of(call).size() > kLongestCall) return;
  const std::string index = port.edits.text_of(subscript);
  std::string choice;
  for (int i = 0; i < count; ++i) {
    port.edits.remove(subscript);
    port.edits.replace(subscript.first, i);
    append(choice, i + 1 < count ? "int({0}) == {1} ? {2} : " : "{2}", {index, i, port.edits.text_of(call)});
  }
  port.edits.remove(call);
  port.edits.replace(call.first, fill("({0})", {choice}));
}

// glslCanvas loads the image that a comment names, as in `uniform sampler2D u_tex0; // moon.jpg`.
void adapt_canvas_texture(Port& port, const Symbol& sampler) {
  const glsl::Comment* comment = port.comment_of(sampler);
  const std::string_view url = comment ? trimmed(comment->token.text.substr(2)) : "";
  const std::string_view extension = url.substr(std::min(url.rfind('.'), url.size()));
  const bool is_own = is_one_of(sampler.name, "u_tex0 u_tex1 u_tex2 u_tex3 u_tex4 u_tex5 u_tex6 u_tex7");
  // Elsewhere such a comment is a remark, and there may be no such file.
  const bool names_image = !url.contains(' ') && is_one_of(extension, ".png .jpg .jpeg .webp .gif") &&
                           sampler.name.starts_with("u_") && port.shader.source.version <= 100;
  if (!names_image && (!is_own || port.reading.origin.has_vertex_stage)) return;
  const std::string_view stand_in = sampler.name == "u_tex1" ? "checks" : "card";
  const std::string annotation =
      fill("texture[{0}] filter=linear wrap=webgl1", {names_image ? quoted(url) : stand_in});
  port.fates[&sampler] = Port::Fate::removed;
  port.declare(sampler.token, port.place_for(sampler),
               fill("uniform sampler2D {0}; //! {1}", {port.name_of(sampler), annotation}));
  port.note(sampler.place, names_image ? "canvas-image" : "test-card", {sampler.name, annotation});
}

// Whether a lookup is the whole colour, as in `fragColor = texture(iChannel0, uv);`.
bool is_shown_as_it_is(const Node& call) {
  const Node* node = call.parent;
  while (node->kind == Node::Kind::swizzle || node->kind == Node::Kind::construct ||
         node->kind == Node::Kind::group)
    node = node->parent;
  const Symbol* target =
      node->kind == Node::Kind::assignment && node->text == "=" ? (*node)[0].variable() : nullptr;
  return target && target->kind == Symbol::Kind::parameter && node->parent->parent->children.size() <= 3;
}

// What a Shadertoy tab that was pasted alone seems to expect of a channel.
struct Expectation {
  bool noise = false;
  const Node* buffer = nullptr;  // the lookup that gives it away
};

Expectation expectation_of(const Port& port, const Symbol& channel) {
  Expectation expected;
  for (const Node& call : port.shader.nodes) {
    if (call.kind != Node::Kind::call || call.symbol || call.children.size() < 2 ||
        call[0].symbol != &channel)
      continue;
    const Node* function = call.enclosing(Node::Kind::function);
    const Node& at = call[1].bare();
    // Shadertoy's noise has 64 or 256 texels a side.
    const bool counts_texels =
        at.kind == Node::Kind::binary && !at[1].value.empty() &&
        (at.text == "/" ? at[1].value[0] == 64 || at[1].value[0] == 256 : at.text == "&");
    if (counts_texels ||
        (function && WordSet("noise hash rand fbm").any_within(lower_case(function->text.substr(0, 200))))) {
      expected.noise = true;
    } else if (!expected.buffer && (call.text == "texelFetch" ||
                                    (function && function->text == "mainImage" && is_shown_as_it_is(call)))) {
      expected.buffer = &call;
    }
  }
  return expected;
}

}  // namespace

std::string_view sampler_for(std::string_view type) {
  if (type == "sampler2DArrayShadow") return "sampler2DShadow";
  return is_one_of(type, "sampler1D sampler2DRect sampler2DMS samplerExternalOES sampler2DArray")
             ? "sampler2D"
             : type;
}

void adapt_samplers(Port& port) {
  const auto is_replaced = [](std::string_view type) { return sampler_for(type) != type; };
  for (const Node& node : port.shader.nodes) {
    if (node.kind == Node::Kind::type && is_replaced(node.text))
      port.respell(node.token, sampler_for(node.text));
    if (node.kind == Node::Kind::qualification && is_replaced(port.edits.text_of(node.last - 1)))
      port.edits.erase(node);
    if (node.kind != Node::Kind::call || node.symbol || !node[0].type.sampler) continue;
    if (is_replaced(node[0].type.sampler)) adapt_lookup(port, node);
    if (node[0].kind == Node::Kind::index) spell_out_choice(port, node);
  }
  for (const Symbol* symbol : port.shader.globals()) {
    if (symbol->type == glsl::type_named("sampler2D") && !port.is_annotated(*symbol))
      adapt_canvas_texture(port, *symbol);
  }
}

std::string stand_in_for(Port& port, const Symbol& sampler, Place first_use) {
  const bool is_channel = sampler.name.starts_with("iChannel");
  if (is_channel && sampler.type.name() == "samplerCube") {
    port.note(first_use, "channel-sky", {sampler.name});
    return "//! cubemap[sky]";
  }
  const Expectation expected = is_channel ? expectation_of(port, sampler) : Expectation();
  if (expected.buffer) port.diagnostics.warn(expected.buffer->place, "channel-buffer", {sampler.name});
  port.note(first_use, expected.noise ? "channel-noise" : "test-card", {sampler.name});
  if (expected.noise) return "//! texture[noise]";
  return sampler.name.starts_with("u_tex") ? "//! texture[card] filter=linear" : "";
}

}  // namespace fogbow
