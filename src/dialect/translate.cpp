#include "dialect/translate.h"

#include <algorithm>

#include "base/word_set.h"
#include "dialect/port.h"

namespace fogbow {
namespace {

// ES 3.00 gives some types no precision, and a sampler2D too little for a float buffer.
std::string precisions(const glsl::Shader& shader) {
  std::string text = "precision highp float; precision highp int; precision highp sampler2D;";
  for (const glsl::Symbol& symbol : shader.symbols) {
    const std::string_view sampler = symbol.type.sampler ? symbol.type.sampler : "";
    if (sampler.empty() || (symbol.is_added() && symbol.uses == 0)) continue;
    const std::string statement = fill(" precision highp {0};", {sampler_for(sampler)});
    if (!text.contains(statement)) text += statement;
  }
  return text + '\n';
}

std::string rewritten(const Reading& reading, std::span<const glsl::Definition> macros,
                      Diagnostics& diagnostics) {
  Port port(reading, macros, diagnostics);
  port.header = precisions(reading.shader);
  for (const auto pass :
       {note_directives, choose_names, adapt_qualifiers, adapt_expressions, adapt_outputs, adapt_samplers,
        supply_inputs, make_controls, defer_initialisers, rewrite_declarations})
    pass(port);

  std::string footer;
  if (!port.setup.empty()) {
    port.header += "void fogbow_setup();\n";
    port.run_first({0, kAddedFile}, "}");
    footer = fill("void fogbow_setup() {\n{0}", {port.setup});
    port.edits.wrap(reading.shader.function("main")->node->body()->first, "", " fogbow_setup();");
  }
  return port.edits.print({.header = port.header, .footer = footer, .comments = true});
}

}  // namespace

void note_directives(Port& port) {
  const glsl::Source& source = port.shader.source;
  if (source.version == 0) port.note(1, "no-version");
  const bool is_shadertoy = port.reading.origin.shadertoy;
  const glsl::Symbol* entry = port.shader.function(is_shadertoy ? "mainImage" : "transition");
  if (entry && port.shader.function("main")->is_added())
    port.note(entry->place, is_shadertoy ? "main-image" : "transition");
  for (const glsl::Directive& directive : source.directives) {
    const std::string arguments = spelled(directive.arguments);
    if (!directive.live) continue;
    if (directive.name == "version" && source.version != 300)
      port.note(directive.place, "version-changed", {arguments});
    if (directive.name == "extension") port.note(directive.place, "extension-dropped");
    if (directive.name == "line") port.note(directive.place, "line-dropped");
    if (directive.name == "include" && arguments.starts_with('<') && !arguments.contains('.'))
      port.note(directive.place, "engine-include", {arguments});
  }
  for (const glsl::Token& name : source.undefined) {
    if (!is_switch(name.text)) port.note(name.place, "macro-undefined", {name.text});
  }
}

Translated translate(glsl::Files files, glsl::Stage stage, std::vector<glsl::Definition> macros,
                     Diagnostics& diagnostics) {
  macros.push_back({stage == glsl::Stage::vertex ? "VERTEX" : "FRAGMENT"});
  Translated translated;
  Reading reading = read_stage(files, {.stage = stage, .macros = macros}, translated.texts);
  const int errors = diagnostics.errors();
  std::string text = is_translatable(reading, diagnostics) ? rewritten(reading, macros, diagnostics) : "";
  const glsl::File& file =
      translated.texts.emplace_back("", diagnostics.errors() == errors ? std::move(text) : "");
  translated.shader = glsl::analyse({&file, 1}, {.stage = stage, .obeys_line = true}, diagnostics);
  translated.written = std::move(reading.shader.source);
  return translated;
}

}  // namespace fogbow
