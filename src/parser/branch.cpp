#include "parser/branch.h"

#include <algorithm>

#include "parser/frame.h"

namespace fogbow {
namespace {

using glsl::Definition;
using glsl::Stage;
using Definitions = std::vector<Definition>;

// A file is read again for each pass and object whose macro it names. This bounds the bytes in all.
constexpr size_t kMostBytesRead = 4 << 20;

bool defines_main(const glsl::Source& source) {
  return std::ranges::adjacent_find(source.tokens, [](const glsl::Token& type, const glsl::Token& name) {
           return type.text == "void" && name.text == "main";
         }) != source.tokens.end();
}

struct Translator {
  glsl::Files files;
  Translations& translations;
  Diagnostics& diagnostics;
  size_t step_macros;
  Map<std::string_view, Pair*> by_macros;
  size_t bytes_read = 0;
  size_t draws = 0;

  bool mentions(std::string_view word) const {
    return std::ranges::any_of(files, [&](const glsl::File& file) { return file.text.contains(word); });
  }

  // Directives are all that matters here. What is wrong with them is said when the stage is translated.
  glsl::Source survey(Definitions macros, Stage stage) const {
    macros.push_back({stage == Stage::vertex ? "VERTEX" : "FRAGMENT"});
    Diagnostics ignored;
    return glsl::preprocess(files, {.stage = stage, .macros = std::move(macros)}, ignored);
  }

  // The annotations with that keyword that either stage takes.
  std::vector<const Annotation*> declared(const Definitions& macros, std::string_view keyword) {
    std::vector<const Annotation*> found;
    for (const Stage stage : {Stage::fragment, Stage::vertex}) {
      if (!mentions(keyword) || (stage == Stage::vertex && !mentions("VERTEX"))) continue;
      for (Annotation& annotation : read_annotations(live_comments(survey(macros, stage)), diagnostics)) {
        if (annotation.keyword == keyword || (keyword == "object" && declares_object(annotation)))
          found.push_back(translations.annotations.keep(std::move(annotation)));
      }
    }
    put_in_order(found);
    return found;
  }

  // In a file with passes or objects, only some of them may have a vertex stage.
  bool has_vertex_stage(const Definitions& macros, bool is_divided) const {
    if (!mentions("VERTEX")) return false;
    const glsl::Source vertex = survey(macros, Stage::vertex), fragment = survey(macros, Stage::fragment);
    constexpr auto kTaken = &glsl::Directive::taken;
    return !std::ranges::equal(vertex.directives, fragment.directives, {}, kTaken, kTaken) &&
           (!is_divided || defines_main(vertex));
  }

  Pair* translate_pair(const Definitions& macros, bool is_divided) {
    std::string key;
    for (const Definition& macro : std::span(macros).subspan(step_macros)) append_listed(key, macro.name);
    Pair*& known = by_macros[key];
    if (known) return known;
    Pair& pair = *(known = &translations.pairs.emplace_back());
    for (const glsl::File& file : files) bytes_read += file.text.size();
    if (!within_limit(diagnostics, bytes_read, kMostBytesRead, "too-much-to-read", 0)) return known;

    pair.own_vertex_stage = has_vertex_stage(macros, is_divided);
    if (pair.own_vertex_stage) pair.vertex = translate(files, Stage::vertex, macros, diagnostics);
    pair.fragment = translate(files, Stage::fragment, macros, diagnostics);
    for (const Translated* stage : {&pair.vertex, &pair.fragment}) {
      if (!diagnostics.failed() && stage->shader.root)
        add_stage(pair, stage->shader, translations.annotations, diagnostics);
    }
    if (!diagnostics.failed() && pair.own_vertex_stage) check_varyings(pair, diagnostics);
    if (!diagnostics.failed()) bind_by_name(pair, pair.annotations);
    return known;
  }

  Definitions with(Definitions macros, const char* prefix, std::string_view name) const {
    std::string macro = macro_for(prefix, name);
    // One that the file never names changes nothing.
    if (!name.empty() && mentions(macro)) macros.push_back({std::move(macro)});
    return macros;
  }

  void add_draws(Branch& pass, const Definitions& macros) {
    for (const Annotation* object : declared(macros, "object")) {
      if (!within_limit(diagnostics, ++draws, kMostObjects, "too-many-objects", object->place)) return;
      pass.parts.push_back({.name = object->keyword == "object" ? object_name(*object) : ""});
    }
    if (pass.parts.empty()) pass.parts.emplace_back();
    for (Branch& draw : pass.parts) {
      if (diagnostics.failed()) return;
      draw.pair =
          translate_pair(with(macros, "OBJECT_", draw.name), !pass.name.empty() || !draw.name.empty());
    }
  }
};

}  // namespace

const Annotation* Branch::last(const char* keyword) const {
  const auto found =
      std::ranges::find(annotations.rbegin(), annotations.rend(), keyword, &Annotation::keyword);
  return found == annotations.rend() ? nullptr : *found;
}

const Branch& Branch::part(std::string_view wanted) const {
  auto found = std::ranges::find(parts, wanted, &Branch::name);
  if (found == parts.end()) found = std::ranges::find(parts, "", &Branch::name);
  return found == parts.end() ? parts[0] : *found;
}

void Branch::gather() {
  if (pair) annotations = pair->annotations;
  for (Branch& each : parts) {
    each.gather();
    for (const Annotation* annotation : each.annotations) annotations.push_back(annotation);
  }
  if (!pair) put_in_order(annotations);
}

Branch translate_step(glsl::Files files, const Definitions& macros, Translations& translations,
                      Diagnostics& diagnostics) {
  Translator translator{
      .files = files, .translations = translations, .diagnostics = diagnostics, .step_macros = macros.size()};

  Branch step;
  for (const Annotation* pass : translator.declared(macros, "pass")) {
    if (!within_limit(diagnostics, step.parts.size() + 1, kMostPasses, "too-many-passes", pass->place)) break;
    step.parts.push_back({.name = pass->values[0]});
  }
  if (step.parts.empty()) step.parts.emplace_back();
  for (Branch& pass : step.parts) translator.add_draws(pass, translator.with(macros, "PASS_", pass.name));
  step.gather();
  return step;
}

}  // namespace fogbow
