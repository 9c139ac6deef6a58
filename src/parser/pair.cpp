#include "parser/pair.h"

#include <algorithm>

#include "glsl/edits.h"
#include "lesson/names.h"

namespace fogbow {
namespace {

using glsl::Node;
using glsl::Storage;
using glsl::Symbol;

constexpr size_t kMostSlots = 1024;  // of one stage

constexpr int kLongArray = 16;

// What comments say of a declaration.
struct Margin {
  const Annotation* annotation = nullptr;
  std::string_view remark;
  int next = 0;  // the token that follows
};

struct SlotLister {
  const glsl::Shader& stage;
  std::vector<Slot>& slots;
  Diagnostics& diagnostics;
  // Of each comment, by file and line. A C string can hold many lines of GLSL on one of the author's.
  Map<Place, std::vector<Margin>> margins;
  size_t count = 0;

  // From the comments after it on its name's line, or on its semicolon's.
  Margin margin_of(const Symbol& symbol) {
    const Node& declaration = *symbol.node->parent;
    Margin found;
    for (const Place place : {symbol.place, stage.source.tokens[declaration.last].place}) {
      const std::vector<Margin>& line = margins[place];
      auto margin = std::ranges::upper_bound(line, symbol.token, {}, &Margin::next);
      for (int looked = 0; margin != line.end() && !found.annotation && looked < 4; ++margin, ++looked) {
        found.annotation = margin->annotation;
        if (found.remark.empty() && declaration.children.size() == 2) found.remark = margin->remark;
      }
    }
    return found;
  }

  // Its declaration has a line of the main file to itself, with no comment but a label.
  bool has_free_margin(const Symbol& variable, const Margin& margin) {
    const Place place = variable.place;
    return place.file == 0 && stage.has_line_to_itself(variable) &&
           stage.source.tokens[variable.node->parent->last].place == place &&
           margins[place].size() == (margin.remark.empty() ? 0 : 1);
  }

  // Returns false once there are too many.
  bool add(Slot slot) {
    const glsl::Type type = slot.type;
    if (!slot.is_uniform() || (!type.is_array() && (!type.structure || type.structure->members.empty()))) {
      slots.push_back(std::move(slot));
      return within_limit(diagnostics, ++count, kMostSlots, "too-many-uniforms",
                          slots.back().variable->place);
    }
    if (type.is_array()) {
      for (int i = 0; i < type.length; ++i) {
        Slot element = slot;
        append(element.name, "[{0}]", {i});
        element.type = type.element();
        if (!slot.name.contains('[')) element.element = i;
        if (!add(std::move(element))) return false;
      }
      return true;
    }
    return std::ranges::all_of(type.structure->members, [&](const Symbol* member) {
      const Margin margin = margin_of(*member);
      return add({.name = fill("{0}.{1}", {slot.name, member->name}),
                  .family = fill("{0}.{1}", {slot.family, glsl::without_prefixes(member->name)}),
                  .type = member->type,
                  .variable = slot.variable,
                  .leaf = member,
                  .element = slot.element,
                  .annotation = slot.annotation ? slot.annotation : margin.annotation,
                  .remark = std::string(margin.remark)});
    });
  }

  bool add(const Symbol& variable) {
    Margin margin = margin_of(variable);
    const std::string name = glsl::without_prefixes(variable.name);
    const bool is_aggregate = variable.type.is_array() || variable.type.structure;
    // Nothing is lost by passing over a long array that is never read.
    if (variable.type.length > kLongArray && variable.uses == 0 && !margin.annotation) return true;
    // `uniform Material m; //! slider[…] name=m.shine` is meant for that member alone.
    const std::string_view named = margin.annotation ? margin.annotation->option("name") : "";
    if (is_aggregate && named.size() > name.size() && named.substr(0, named.find_first_of(".[")) == name)
      margin.annotation = nullptr;
    return add({.name = std::string(variable.name),
                .family = name,
                .type = variable.type,
                .variable = &variable,
                .leaf = &variable,
                .annotation = margin.annotation,
                .remark = std::string(margin.remark),
                .has_free_margin = has_free_margin(variable, margin)});
  }
};

}  // namespace

std::string Slot::written_name() const { return glsl::without_prefixes(name); }

const Annotation* AnnotationPool::keep(Annotation annotation) {
  std::list<Annotation>& on_line = kept_[annotation.place];
  const auto known = std::ranges::find(on_line, annotation);
  return known == on_line.end() ? &on_line.emplace_back(std::move(annotation)) : &*known;
}

void put_in_order(std::vector<const Annotation*>& annotations) {
  Set<const Annotation*> seen;
  std::erase_if(annotations, [&](const Annotation* each) { return !seen.insert(each); });
  // What Fogbow adds and what is included come before the main file.
  sort_by(annotations, [](const Annotation* each) {
    const auto [line, file] = each->place;
    return int64_t{file == kAddedFile ? 0 : file == 0 ? kAddedFile : file} << 32 | line;
  });
}

void add_stage(Pair& pair, const glsl::Shader& stage, AnnotationPool& pool, Diagnostics& diagnostics) {
  SlotLister lister{.stage = stage, .slots = pair.slots, .diagnostics = diagnostics};
  for (const glsl::Comment& comment : stage.source.comments) {
    const glsl::Token& token = comment.token;
    lister.margins[token.place].push_back(
        {nullptr, token.opens_line ? "" : remark_in(token.text), comment.next});
  }
  for (Annotation& read : read_annotations(live_comments(stage.source), diagnostics)) {
    const Annotation* annotation = pair.annotations.emplace_back(pool.keep(std::move(read)));
    if (feeds_a_slot(*annotation) && annotation->follows_code)
      lister.margins[annotation->place][annotation->comment].annotation = annotation;
  }
  put_in_order(pair.annotations);

  for (const Symbol& symbol : stage.symbols) {
    if (symbol.kind == Symbol::Kind::member && symbol.token >= stage.source.start)
      pair.on_members.push_back(lister.margin_of(symbol).annotation);
  }
  const bool is_first = stage.source.stage == glsl::Stage::vertex || !pair.own_vertex_stage;
  for (const Symbol* global : stage.globals()) {
    const bool is_fed = global->storage == Storage::uniform || (global->storage == Storage::in && is_first);
    if (is_fed && !lister.add(*global)) return;
  }
}

void bind_by_name(Pair& pair, std::span<const Annotation* const> annotations, bool are_guesses) {
  Set<const Annotation*> beside;
  for (const Slot& slot : pair.slots) beside.insert(slot.annotation);
  Map<std::string_view, const Annotation*> named;
  for (const Annotation* annotation : annotations) {
    if (feeds_a_slot(*annotation) && annotation->has("name") && !beside.contains(annotation))
      named.insert(annotation->option("name"), annotation);
  }
  for (Slot& slot : pair.slots) {
    const Annotation* found = named.value_or(slot.written_name(), named.value_or(slot.family, nullptr));
    if (!found) continue;
    // A parameter that merely shares its name with an input or an annotated variable is one of its own.
    const bool is_input = slot.is_uniform() && input_named(slot.name, slot.type.is_matrix()) != Input::none;
    const bool is_taken = slot.annotation || (is_input && declares_parameter(*found));
    if (is_taken && (are_guesses || slot.name == slot.variable->name)) continue;
    slot.annotation = found;
    slot.named = true;
  }
}

Names reached_names(const glsl::Shader& stage) {
  std::vector<const Node*> pending;
  if (const Symbol* main = stage.function("main")) pending.push_back(main->node);
  for (const Symbol* global : stage.globals()) pending.push_back(global->node);
  Set<const Symbol*> called;
  Names reached;
  while (!pending.empty()) {
    const Node* next = pending.back();
    pending.pop_back();
    glsl::walk(*next, [&](const Node& node) {
      if (node.kind == Node::Kind::name && node.symbol && node.symbol->global) reached.insert(node.text);
      if (node.kind == Node::Kind::call && node.symbol && called.insert(node.symbol))
        pending.push_back(node.symbol->node);
    });
  }
  return reached;
}

}  // namespace fogbow
