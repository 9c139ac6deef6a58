#include "guess/guess.h"

#include <algorithm>

#include "guess/clues.h"

namespace fogbow::guess {
namespace {

// The elements of an array that get controls. The rest are constant.
constexpr int kMostControlledElements = 4;

// What all the elements of a long array take in turn. Lights beyond the first few are dark.
std::vector<double> constants_for(const Variable& first, const Start& start, int count) {
  constexpr double kGoldenAngle = 2.39996;
  constexpr int kMostScattered = 16;
  const int size = first.type.rows;
  const Name name(first.family);
  const bool of_light = first.name.contains('.') || name.has("light lamp");
  if (start.kind == Start::Kind::color) return {of_light ? 0 : 0.6};
  if (first.type.base != glsl::Base::real) return {1};
  if (size == 1)
    return {name.has("kernel weight coef") && !name.has("total sum") ? 1.0 / count
            : start.numbers.empty()                                  ? 1
                                                                     : start.numbers[0]};
  // Points of a disc or a dome, as for the taps of a filter.
  const double radius = of_light ? 3 : size == 2 ? 0.01 : 0.5;
  std::vector<double> numbers;
  for (int i = 0, points = std::min(count, kMostScattered); i < points; ++i) {
    const double out = std::sqrt((i + 0.5) / points);
    const double point[] = {out * std::cos(kGoldenAngle * i), out * std::sin(kGoldenAngle * i),
                            std::sqrt(1 - out * out), 1 / radius};
    for (int axis = 0; axis < size; ++axis) numbers.push_back(radius * std::round(100 * point[axis]) / 100);
  }
  return numbers;
}

struct Guesser {
  const Clues& clues;
  const std::vector<Start>& starts;
  int spare_parameters;
  std::vector<Guess> guesses;

  // Past the limit on parameters, a control's start becomes a constant.
  std::string afford(Start start, const Variable& variable) {
    if (start.parameters() > spare_parameters) {
      if (start.kind == Start::Kind::color) start.numbers.resize(variable.type.rows, 1);
      start.kind = Start::Kind::value;
    }
    spare_parameters -= start.parameters();
    return start.annotation();
  }

  // `family` is its unset variables.
  void guess_numbers(std::span<const Variable* const> family) {
    const Variable& first = *family[0];
    const Start& start = starts[clues.index_of(first)];
    Guess guess{.phrase = start.kind == Start::Kind::input ? "guess-input" : "guess-value",
                .variable = clues.index_of(first)};
    const bool is_long = family.back()->element >= kMostControlledElements;
    const bool is_table = is_long && !first.name.contains('.') && start.kind != Start::Kind::color &&
                          start.kind != Start::Kind::input;
    for (const Variable* each : family) {
      if (!is_table && each->element < kMostControlledElements)
        guess.lines.push_back({afford(starts[clues.index_of(*each)], *each), each->name});
    }
    if (is_long) {
      const std::vector<double> numbers = constants_for(first, start, family.back()->element + 1);
      guess.lines.push_back({fill("value[{0}]", {listed(numbers)}), first.family});
    }
    guesses.push_back(guess);
  }

  void guess_attribute(const Variable& attribute, bool is_flat) {
    const std::string annotation = attribute_input(clues, attribute, is_flat);
    const bool is_renamed = attribute.field == Field::position && annotation != "input[position]";
    if (attribute.field != Field::none && !is_renamed) return;
    if (annotation.empty()) return guess_numbers({{&attribute}});
    const bool is_range = annotation.contains("Position");
    guesses.push_back({is_range ? "guess-range" : "guess-input",
                       clues.index_of(attribute),
                       {{annotation, attribute.name}}});
  }
};

bool needs_guesses(const Subject& subject) {
  if (subject.vertex && subject.drawn == Drawn::unsaid) return true;
  return std::ranges::any_of(subject.variables, [&](const Variable& each) {
    const bool may_need_shape = subject.drawn <= Drawn::screen && !each.is_uniform;
    const bool may_need_camera = subject.drawn == Drawn::unsaid && each.type.is_matrix();
    const bool is_unset = !each.is_set() && !each.is_added;
    return each.is_read && !each.is_annotated && (may_need_shape || may_need_camera || is_unset);
  });
}

}  // namespace

std::vector<Guess> guess(const Subject& subject) {
  if (!needs_guesses(subject)) return {};
  Clues clues{.subject = subject, .flow = follow(subject.vertex, subject.fragment)};
  find_fields(clues);
  const std::vector<Start> starts = find_starts(clues);
  Guesser guesser{.clues = clues, .starts = starts, .spare_parameters = subject.spare_parameters};

  const std::optional<Guess> shape =
      subject.drawn == Drawn::unsaid ? guess_shape(clues, starts) : std::nullopt;
  if (shape) guesser.guesses.push_back(*shape);
  const bool has_model = shape && shape->phrase == kModelGuess;
  const bool has_table = subject.drawn == Drawn::table || (shape && shape->phrase == kTriangleGuess);
  const bool is_flat = !has_model && subject.drawn <= Drawn::screen;
  const bool is_solid = subject.drawn > Drawn::table || is_in_space(clues) ||
                        (subject.drawn == Drawn::table &&
                         std::ranges::any_of(clues.flow.position.factors, [&](const Factor& each) {
                           const Variable* matrix = clues.variable_of(each.source);
                           return matrix && matrix->type.rows == 4;
                         }));
  const Roles roles = find_roles(clues, is_solid, !has_model);

  Map<std::string_view, std::vector<const Variable*>> families;
  for (const Variable& each : subject.variables) {
    const bool is_open = each.input == Input::none || roles.value_or(each.family, {}).overrules_name;
    if (each.is_read && !each.is_annotated && is_open && each.type.is_basic())
      families[each.family].push_back(&each);
  }
  for (const Variable& each : subject.variables) {
    const std::vector<const Variable*>* family = families.find(each.family);
    if (!family || family->front() != &each) continue;
    if (each.type.is_matrix()) {
      if (each.type.rows == each.type.columns)
        guesser.guesses.push_back(
            {"guess-matrix", clues.index_of(each), {{roles.find(each.family)->annotation(), each.family}}});
    } else if (each.is_uniform || each.type.base != glsl::Base::real) {
      guesser.guess_numbers(*family);
    } else if (!has_table) {
      guesser.guess_attribute(each, is_flat);
    }
  }
  if (subject.drawn != Drawn::textured_model) guess_images(clues, guesser.guesses);
  return std::move(guesser.guesses);
}

}  // namespace fogbow::guess
