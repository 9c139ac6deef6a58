// Reads the plots, labels, magnifiers, handles and drags that go with a picture.
#include <algorithm>

#include "parser/reader.h"

namespace fogbow {
namespace {

constexpr size_t kMostAids = 16;

// Whether shaders/lib/sampling.frag can call it.
bool fits(AidKind kind, const Global& function) {
  const Shape shape = shape_of(function.type);
  const std::string_view parameters = function.parameters;
  if (shape.matrix || shape.scalar != 'f' || shape.size > 3 || function.type[0] == 'b') return false;
  if (kind == AidKind::plot) return parameters.contains("float") && !parameters.contains(',');
  return shape.size > 1 &&
         (parameters.contains("void") || parameters.find_first_not_of(" \t\n") == parameters.npos);
}

void check_function(Reader& reader, AidKind kind, const AidLabels& labels, std::span<const Global> globals) {
  std::string functions;
  bool exists = false;
  for (const Global& global : globals) {
    if (!global.storage.empty() || shape_of(global.type).size == 0) continue;
    if (global.name == labels.function && fits(kind, global)) return;
    exists = exists || global.name == labels.function;
    append_listed(functions, global.name);
  }
  if (!exists)
    return reader.diagnostics.error(labels.line, kUnknownName,
                                    {labels.function, functions.empty() ? "—" : functions});
  constexpr Phrase kPlot = "plot-signature";
  constexpr Phrase kPoint = "point-signature";
  reader.diagnostics.error(labels.line, kind == AidKind::plot ? kPlot : kPoint, {labels.function});
}

std::array<double, 2> extent_of(AidKind kind, const Annotation& annotation) {
  if (kind == AidKind::handle) return {annotation.has("clip") ? -1.0 : 0.0, 1};
  if (kind == AidKind::drag) return {annotation.number("x", 1), annotation.number("y", 1)};
  return {annotation.number("min", Aid::kFitted), annotation.number("max", Aid::kFitted)};
}

void read_aid(Reader& reader, const Annotation& annotation, std::span<const Global> fragment_globals) {
  const auto* keyword = std::ranges::find(kAidKeywords, annotation.keyword);
  if (keyword == std::end(kAidKeywords)) return;
  if (!within_limit(reader.diagnostics, reader.lesson.aids.size() + 1, kMostAids, "too-many-aids",
                    annotation.line))
    return;

  const auto kind = static_cast<AidKind>(keyword - kAidKeywords);
  Aid aid{.kind = kind, .extent = extent_of(kind, annotation), .logarithmic = annotation.has("log")};
  AidLabels labels{.text = annotation.text(""),
                   .x = annotation.text("x."),
                   .y = annotation.text("y."),
                   .digits = static_cast<int>(std::clamp(annotation.number("digits", 0), 0.0, 8.0)),
                   .line = annotation.line};
  std::span<const std::string> values = annotation.values;
  if (aid.is_sampled()) {
    labels.function = values[0];
    aid.pass = kOff;
    values = values.subspan(1);
    check_function(reader, kind, labels, fragment_globals);
  }
  reader.add_operands(values, annotation.line, aid.operands);
  aid.operands.resize(std::min<size_t>(aid.operands.size(), 2));
  if (annotation.has("marker")) {
    const std::string marker(annotation.option("marker"));
    reader.add_operands({&marker, 1}, annotation.line, aid.operands);
  }
  // Cocos Creator's coordinates start at the top.
  aid.from_top = kind == AidKind::handle && !annotation.has("clip") && reader.outline.top_left_origin;
  reader.lesson.aids.push_back(std::move(aid));
  reader.outline.aids.push_back(std::move(labels));
}

}  // namespace

void read_aids(Reader& reader, const Branch& step) {
  for (const Annotation* annotation : step.annotations) read_aid(reader, *annotation, step.fragment.globals);
}

void place_aids(Reader& reader, const Branch& branch, int pass, int draw) {
  bool placed = false;
  for (int i = 0; Aid& aid : reader.lesson.aids) {
    const AidLabels& labels = reader.outline.aids[i++];
    if (aid.pass != kOff || !std::ranges::contains(branch.annotations, labels.line, &Annotation::line) ||
        !std::ranges::contains(branch.fragment.globals, labels.function, &Global::name))
      continue;
    aid.pass = pass;
    aid.draw = draw;
    placed = true;
  }
  if (!placed) return;
  Program& program = reader.lesson.programs[reader.lesson.passes[pass].draws[draw].program];
  program.sampling = sampling_shaders(branch.fragment, reader);
}

}  // namespace fogbow
