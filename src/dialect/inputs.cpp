// Declares what the shader uses of hosts.glsl.
#include <algorithm>

#include "base/word_set.h"
#include "dialect/port.h"

namespace fogbow {
namespace {

using glsl::Node;
using glsl::Storage;
using glsl::Symbol;

// Where the author's code first needs each of the host's declarations.
using Needs = Map<const Symbol*, Place>;

bool is_hosts(const Port& port, const Symbol* symbol) {
  const glsl::Source& source = port.shader.source;
  return symbol && symbol->global && symbol->token >= source.host_start && symbol->token < source.start;
}

std::string_view host_annotation(const Port& port, const Symbol& symbol) {
  const std::string_view rest = port.reading.host.substr(port.shader.source.tokens[symbol.token].end);
  return rest.starts_with("; //!") ? rest.substr(2, rest.find('\n') - 2) : "";
}

void need(Port& port, Needs& needs, const Symbol& symbol, Place place) {
  if (!needs.insert(&symbol, place)) return;
  walk(*symbol.node, [&](const Node& node) {
    if (!is_hosts(port, node.symbol)) return;
    if (node.text == node.symbol->name) port.edits.replace(node.token, port.name_of(*node.symbol));
    need(port, needs, *node.symbol, {0, kAddedFile});
  });
}

// The author may declare what the host would have set, and a figure has to compute.
void take_over(Port& port, Needs& needs, const Symbol& own) {
  const Symbol* hosts = own.hides;
  if (!is_hosts(port, hosts) || hosts->kind != Symbol::Kind::variable || hosts->type != own.type) return;
  if (!hosts->node->initialiser() && host_annotation(port, *hosts).empty()) return;
  port.fates[&own] = Port::Fate::removed;
  port.names[hosts] = port.name_of(own);
  need(port, needs, *hosts, own.place);
}

// glslCanvas sets `u_tex0Resolution` to the size of `u_tex0`.
void supply_texture_size(Port& port, const Symbol& size,
                         const Map<std::string_view, const Symbol*>& samplers) {
  constexpr std::string_view kSuffix = "Resolution";
  if (!size.name.ends_with(kSuffix) || size.type != glsl::vec(2) || size.node->initialiser()) return;
  const Symbol* sampler = samplers.value_or(size.name.substr(0, size.name.size() - kSuffix.size()), nullptr);
  if (!sampler) return;
  const std::string value = fill("vec2(textureSize({0}, 0))", {port.name_of(*sampler)});
  port.fates[&size] = Port::Fate::plain;
  port.run_first({0, kAddedFile}, fill("{0} = {1};", {port.name_of(size), value}));
  port.note(size.place, "input-computed", {size.name, value});
}

void supply(Port& port, const Symbol& symbol, Place place) {
  if (symbol.kind == Symbol::Kind::function) {
    append(port.header, "{0}\n", {port.edits.text_of(*symbol.node)});
    return port.note(place, "input-supplied", {symbol.name});
  }
  std::string annotation(host_annotation(port, symbol));
  const Node* initialiser = symbol.node->initialiser();
  std::string value = initialiser ? port.edits.text_of(*initialiser) : "";
  if (initialiser) {
    port.note(place, "input-computed", {symbol.name, glsl::without_prefixes(value)});
  } else if (symbol.type.sampler && annotation.empty()) {
    annotation = stand_in_for(port, symbol, place);
  } else {
    port.note(place, "input-supplied", {symbol.name});
  }
  if (initialiser && !initialiser->constant) {
    port.run_first({0, kAddedFile}, fill("{0} = {1};", {port.name_of(symbol), value}));
    value.clear();
  }
  constexpr const char* kKeywords[] = {"", "const ", "uniform ", "in ", "out "};
  const glsl::Type& type = symbol.type;
  append(port.header, "{0}{1} {2}{3}{4}{5}; {6}\n",
         {kKeywords[static_cast<int>(symbol.storage)], (type.is_array() ? type.element() : type).name(),
          port.name_of(symbol), type.is_array() ? fill("[{0}]", {type.length}) : "",
          value.empty() ? "" : " = ", value, annotation});
}

}  // namespace

void supply_inputs(Port& port) {
  Needs needs;
  const std::vector<const Symbol*> globals = port.shader.globals();
  Map<std::string_view, const Symbol*> samplers;
  for (const Symbol* own : globals) {
    if (own->type.sampler && !own->type.is_array()) samplers[own->name] = own;
    if ((own->storage == Storage::uniform || own->storage == Storage::in) && !port.is_annotated(*own))
      take_over(port, needs, *own);
  }
  for (const Node& node : port.shader.nodes) {
    if (!is_hosts(port, node.symbol) || node.text.starts_with("fogbow_macro_")) continue;
    if (!is_one_of(node.text, "gl_FragColor gl_FragData gl_FragDepthEXT"))
      need(port, needs, *node.symbol, node.place);
  }
  for (const Symbol& symbol : port.shader.symbols) {
    if (const Place* place = needs.find(&symbol)) supply(port, symbol, *place);
  }
  for (const Symbol* own : globals) {
    if (own->storage == Storage::uniform && !port.is_annotated(*own))
      supply_texture_size(port, *own, samplers);
  }
}

}  // namespace fogbow
