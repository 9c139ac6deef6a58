#include "dialect/port.h"

#include <algorithm>

#include "annotation/annotation.h"

namespace fogbow {

Port::Port(const Reading& reading, std::span<const glsl::Definition> macros, Diagnostics& diagnostics)
    : reading(reading), shader(reading.shader), macros(macros), diagnostics(diagnostics), edits(shader) {
  for (const glsl::Comment& comment : shader.source.comments) {
    const Place place = comment.token.place;
    if (comment.live && comment.token.text.starts_with("//")) line_comments_[place] = &comment;
  }
}

void Port::note(const Place& place, Phrase phrase, const Arguments& arguments) {
  constexpr int kMostLines = 6;
  if (place.file != kAddedFile && ++noted_[phrase] <= kMostLines) diagnostics.note(place, phrase, arguments);
}

void Port::respell(int token, std::string_view text) {
  const glsl::Token& old = shader.source.tokens[token];
  edits.replace(token, text);
  note(old.place, "respelled", {old.text, text});
}

const glsl::Comment* Port::comment_on(Place place) const { return line_comments_.value_or(place, nullptr); }

const glsl::Comment* Port::comment_of(const glsl::Symbol& variable) const {
  const glsl::Comment* comment = comment_on(variable.place);
  return comment ? comment : comment_on(shader.source.tokens[variable.node->parent->last].place);
}

bool Port::is_annotated(const glsl::Symbol& variable) const {
  const glsl::Comment* comment = comment_of(variable);
  return comment && !annotation_in(comment->token.text).empty();
}

void Port::declare(int token, Place place, std::string_view text) {
  const auto& tops = shader.root->children;
  const auto around = std::ranges::lower_bound(tops, token, {}, &glsl::Node::last);
  edits.add_line(around == tops.end() ? token : (*around)->first, place, text);
}

Place Port::place_for(const glsl::Symbol& variable) {
  return shader.has_line_to_itself(variable) ? variable.place : added_place();
}

void Port::run_first(Place place, std::string_view statement) {
  append(setup, "#line {0} {1}\n{2}\n", {place.line, place.file, statement});
}

std::string_view Port::name_of(const glsl::Symbol& symbol) const {
  const std::string* renamed = names.find(&symbol);
  return renamed ? *renamed : symbol.name;
}

}  // namespace fogbow
