// Has src/guess fill in what a step's annotations leave open. Each guess is read as though the author had
// written it, and is noted with the text that would make that so.
#include <algorithm>

#include "guess/guess.h"
#include "parser/frame.h"

namespace fogbow {
namespace {

constexpr int kSceneParameters = 6;  // of the camera and the light

guess::Drawn drawn_on(const Branch& pass, const Branch& draw, bool has_passes) {
  for (const Annotation* each : pass.annotations) {
    if (!declares_object(*each) || (each->keyword == "object" ? each->values[0] : "") != draw.name) continue;
    const std::string& shape = each->values[each->keyword == "object" ? 1 : 0];
    if (shape == "screen") return guess::Drawn::screen;
    if (shape == "table") return guess::Drawn::table;
    return shape == "field" || shape.contains('.') ? guess::Drawn::textured_model : guess::Drawn::model;
  }
  if (draw.last("vertex")) return guess::Drawn::table;
  // The author of a lesson has chosen what each step is drawn on.
  const bool is_said = has_passes || draw.last("camera") || draw.last("step");
  return is_said ? guess::Drawn::screen : guess::Drawn::unsaid;
}

// Each slot once, where it has its annotation if it has one, with the inputs in the order of their locations.
std::vector<const Slot*> distinct_slots(const Pair& pair) {
  std::vector<const Slot*> slots;
  Map<std::string_view, size_t> indices;
  for (const Slot& slot : pair.slots) {
    if (indices.insert(slot.name, slots.size())) slots.push_back(&slot);
    const Slot*& kept = slots[indices[slot.name]];
    if (!kept->annotation && (slot.annotation || (slot.is_read() && !kept->is_read()))) kept = &slot;
  }
  sort_by(slots, [](const Slot* slot) { return slot->order(); });
  return slots;
}

guess::Variable variable_for(Reader& reader, const Slot& slot) {
  guess::Variable variable{.name = slot.written_name(),
                           .family = slot.family,
                           .type = slot.type,
                           .element = slot.element,
                           .is_uniform = slot.is_uniform(),
                           .is_read = slot.is_read(),
                           .is_added = slot.variable->is_added(),
                           .is_annotated = slot.annotation || reader.control_of(slot)};
  if (slot.type.base == glsl::Base::sampler) {
    if (slot.annotation && slot.annotation->keyword == "texture")
      variable.texture = slot.annotation->values[0];
    return variable;
  }
  const Attribute fed = read_feed(reader, slot).attribute;
  variable.input = fed.value.input;
  variable.field = fed.field;
  return variable;
}

void append_line(std::string& text, const guess::Line& line, bool is_named) {
  append(text, text.empty() ? "//! {0}" : "\n//! {0}", {line.annotation});
  if (is_named && !line.name.empty())
    append(text, line.name.contains('[') ? " name=\"{0}\"" : " name={0}", {line.name});
}

// Appends its annotations to `added`.
void adopt(Reader& reader, Pair& pair, const guess::Guess& guess, const Slot* slot, AnnotationPool& pool,
           std::vector<const Annotation*>& added) {
  const glsl::Symbol* main = (pair.own_vertex_stage ? pair.vertex : pair.fragment).shader.function("main");
  const Place place = slot ? slot->variable->place : main ? main->place : Place();
  const bool goes_beside = slot && slot->has_free_margin && guess.lines.size() == 1 &&
                           guess.lines[0].name == slot->family && slot->name == slot->variable->name;
  std::string shown, named;
  for (const guess::Line& line : guess.lines) {
    append_line(shown, line, !goes_beside);
    append_line(named, line, true);
  }
  reader.diagnostics.advise(place, guess.phrase, {slot ? slot->family : "", shown}, {shown, !goes_beside});
  for (Annotation& each : read_annotations(named, place, reader.diagnostics))
    added.push_back(pool.keep(std::move(each)));
}

void guess_for(Reader& reader, Translations& translations, const Branch& draw, guess::Drawn drawn) {
  Pair& pair = *draw.pair;
  const std::vector<const Slot*> slots = distinct_slots(pair);
  guess::Subject subject{
      .vertex = pair.own_vertex_stage ? &pair.vertex.shader : nullptr,
      .fragment = pair.fragment.shader,
      .drawn = drawn,
      .spare_parameters =
          static_cast<int>(kMostParameters - reader.lesson.parameters.size()) - kSceneParameters};
  for (const Slot* slot : slots) subject.variables.push_back(variable_for(reader, *slot));
  for (const Annotation* annotation : pair.annotations) subject.keywords.emplace_back(annotation->keyword);
  if (reader.diagnostics.failed()) return;

  std::vector<const Annotation*> added;
  for (const guess::Guess& guess : guess::guess(subject))
    adopt(reader, pair, guess, guess.variable < 0 ? nullptr : slots[guess.variable], translations.annotations,
          added);
  if (added.empty()) return;
  bind_by_name(pair, added, true);
  for (const Annotation* annotation : added) pair.annotations.push_back(annotation);
  read_parameters(reader, added, {{&pair}});
}

}  // namespace

void add_guesses(Reader& reader, Translations& translations, Branch& step) {
  Set<const Pair*> done;
  for (const Branch& pass : step.parts) {
    for (const Branch& draw : pass.parts) {
      if (done.insert(draw.pair) && !reader.diagnostics.failed())
        guess_for(reader, translations, draw, drawn_on(pass, draw, !pass.name.empty()));
    }
  }
  step.gather();
}

}  // namespace fogbow
