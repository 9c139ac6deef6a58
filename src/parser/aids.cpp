// Reads the plots, labels, magnifiers, handles and drags that go with a picture.
#include <algorithm>

#include "glsl/edits.h"
#include "parser/reader.h"

namespace fogbow {
namespace {

constexpr size_t kMostAids = 16;

// Whether shaders/lib/sampling.frag can call it.
bool fits(AidKind kind, const glsl::Symbol& function) {
  const glsl::Type& type = function.type;
  if (type.base != glsl::Base::real || type.is_array() || type.components() > 3) return false;
  if (kind == AidKind::plot) return function.members.size() == 1 && function.members[0]->type == glsl::kFloat;
  return type.is_vector() && function.members.empty();
}

// Those of the fragment stages of a branch that return numbers.
void list_functions(const Branch& branch, std::vector<const glsl::Symbol*>& functions,
                    Set<const Pair*>& seen) {
  for (const Branch& part : branch.parts) list_functions(part, functions, seen);
  if (!branch.pair || !seen.insert(branch.pair)) return;
  for (const glsl::Symbol& symbol : branch.pair->fragment.shader.symbols) {
    if (symbol.kind == glsl::Symbol::Kind::function && symbol.type.is_basic()) functions.push_back(&symbol);
  }
}

std::vector<const glsl::Symbol*> functions_of(const Branch& branch) {
  std::vector<const glsl::Symbol*> functions;
  Set<const Pair*> seen;
  list_functions(branch, functions, seen);
  return functions;
}

const glsl::Symbol* find_function(const Branch& branch, AidKind kind, std::string_view name) {
  for (const glsl::Symbol* function : functions_of(branch)) {
    if (function->name.ends_with(name) && glsl::without_prefixes(function->name) == name &&
        fits(kind, *function))
      return function;
  }
  return nullptr;
}

void check_function(Reader& reader, AidKind kind, const AidLabels& labels, const Branch& step) {
  if (find_function(step, kind, labels.function)) return;
  std::string choices;
  Names listed;
  for (const glsl::Symbol* function : functions_of(step)) {
    if (listed.insert(function->name) && !function->is_added()) append_listed(choices, function->name);
  }
  if (!listed.contains(labels.function))
    return reader.diagnostics.error(labels.place, kUnknownName,
                                    {labels.function, choices.empty() ? "—" : choices});
  reader.diagnostics.error(labels.place, kind == AidKind::plot ? "plot-signature" : "point-signature",
                           {labels.function});
}

// The name of the function that a place is in, if any.
std::string function_around(const glsl::Shader& shader, Place place) {
  for (const glsl::Node* node : shader.root->children) {
    const bool is_around = node->place.file == place.file && node->place.line <= place.line &&
                           place.line <= shader.source.tokens[node->last].place.line;
    if (is_around && node->kind == glsl::Node::Kind::function) return std::string(node->text);
  }
  return "";
}

// The last that takes the annotation's branch, and has such a variable in a fragment stage.
int pass_to_watch(Reader& reader, const Annotation& annotation, const Branch& step, AidLabels& labels) {
  const std::string name = annotation.values[0].substr(0, annotation.values[0].find_first_of(".["));
  const auto is_watched = [&](const glsl::Symbol& symbol) {
    return symbol.kind <= glsl::Symbol::Kind::parameter && symbol.name.ends_with(name) &&
           glsl::without_prefixes(symbol.name) == name;
  };
  for (int pass = static_cast<int>(step.parts.size()) - 1; pass >= 0; --pass) {
    for (const Branch& draw : step.parts[pass].parts) {
      if (std::ranges::contains(draw.annotations, &annotation) &&
          std::ranges::any_of(draw.pair->fragment.shader.symbols, is_watched)) {
        labels.within = function_around(draw.pair->fragment.shader, annotation.place);
        return pass;
      }
    }
  }
  reader.diagnostics.error(annotation.place, "nothing-to-watch", {name});
  return 0;
}

std::array<double, 2> extent_of(AidKind kind, const Annotation& annotation) {
  if (kind == AidKind::handle) return {annotation.has("clip") ? -1.0 : 0.0, 1};
  if (kind == AidKind::drag) return {annotation.number("x", 1), annotation.number("y", 1)};
  return {annotation.number("min", Aid::kFitted), annotation.number("max", Aid::kFitted)};
}

void read_aid(Reader& reader, const Annotation& annotation, const Branch& step) {
  const auto* keyword = std::ranges::find(kAidKeywords, annotation.keyword);
  if (keyword == std::end(kAidKeywords)) return;
  if (!within_limit(reader.diagnostics, reader.lesson.aids.size() + 1, kMostAids, "too-many-aids",
                    annotation.place))
    return;

  const auto kind = static_cast<AidKind>(keyword - kAidKeywords);
  Aid aid{.kind = kind, .extent = extent_of(kind, annotation), .logarithmic = annotation.has("log")};
  AidLabels labels{.text = annotation.text(""),
                   .x = annotation.text("x."),
                   .y = annotation.text("y."),
                   .digits = static_cast<int>(std::clamp(annotation.number("digits", 0), 0.0, 8.0)),
                   .place = annotation.place};
  std::span<const std::string> values = annotation.values;
  if (aid.is_sampled()) {
    labels.function = values[0];
    aid.pass = kOff;
    values = values.subspan(1);
    check_function(reader, kind, labels, step);
  }
  if (kind == AidKind::watch) {
    labels.function = values[0];
    aid.pass = pass_to_watch(reader, annotation, step, labels);
    values = {};
  }
  reader.add_operands(values, annotation.place, aid.operands);
  aid.operands.resize(std::min<size_t>(aid.operands.size(), 2));
  if (annotation.has("marker")) {
    const std::string marker(annotation.option("marker"));
    reader.add_operands({&marker, 1}, annotation.place, aid.operands);
  }
  // Cocos Creator's coordinates start at the top.
  aid.from_top = kind == AidKind::handle && !annotation.has("clip") && reader.outline.top_left_origin;
  reader.lesson.aids.push_back(std::move(aid));
  reader.outline.aids.push_back(std::move(labels));
}

}  // namespace

void read_aids(Reader& reader, const Branch& step) {
  for (const Annotation* annotation : step.annotations) read_aid(reader, *annotation, step);
}

void place_aids(Reader& reader, const Branch& branch, int pass, int draw) {
  std::string calls;
  bool placed = false;
  for (int row = 0; row < std::ssize(reader.lesson.aids); ++row) {
    Aid& aid = reader.lesson.aids[row];
    const AidLabels& labels = reader.outline.aids[row];
    const glsl::Symbol* function =
        aid.is_sampled() ? find_function(branch, aid.kind, labels.function) : nullptr;
    if (function && aid.pass == kOff &&
        std::ranges::contains(branch.annotations, labels.place, &Annotation::place)) {
      aid.pass = pass;
      aid.draw = draw;
      placed = true;
    }
    // Draws may share a program, so it serves the aids that were placed before too.
    if (!function || aid.pass == kOff) continue;
    append(calls, "if (fogbow_slot == {0}) fogbow_bits = floatBitsToUint(fogbow_widen({1}({2})));",
           {row, function->name, aid.kind == AidKind::plot ? "fogbow_x" : ""});
  }
  if (!placed) return;
  Program& program = reader.lesson.programs[reader.lesson.passes[pass].draws[draw].program];
  program.sampling = sampling_shaders(branch.pair->fragment.shader, calls);
}

}  // namespace fogbow
