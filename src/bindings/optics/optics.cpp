// The optics as JavaScript sees them. A call that is refused returns the reason in place of its result:
// a sentence for a programmer, or for a table a phrase that the page translates.
#include <emscripten/bind.h>
#include <emscripten/heap.h>
#include <emscripten/val.h>

#include <memory>
#include <span>
#include <string>
#include <vector>

#include "bindings/typed_array.h"
#include "optics/arguments.h"
#include "optics/bow.h"
#include "optics/phase.h"
#include "optics/table.h"
#include "optics/water.h"

namespace fogbow {
namespace {

using emscripten::val;

EMSCRIPTEN_DECLARE_VAL_TYPE(Numbers);
EMSCRIPTEN_DECLARE_VAL_TYPE(Word);
EMSCRIPTEN_DECLARE_VAL_TYPE(WordSet);
EMSCRIPTEN_DECLARE_VAL_TYPE(Texels);
EMSCRIPTEN_DECLARE_VAL_TYPE(LengthsResult);
EMSCRIPTEN_DECLARE_VAL_TYPE(PhaseResult);
EMSCRIPTEN_DECLARE_VAL_TYPE(NumbersResult);
EMSCRIPTEN_DECLARE_VAL_TYPE(TableResult);

std::vector<double> copy_in(const Numbers& numbers) {
  return emscripten::convertJSArrayToNumberVector<double>(numbers);
}

std::expected<Polarization, std::string> read_polarization(const val& word) {
  if (word.isUndefined()) return Polarization::both;
  return polarization_named(word.isString() ? word.as<std::string>() : "");
}

LengthsResult check_list_lengths(double spheres, double angles) {
  const Refusal refusal = check_lengths(spheres, angles);
  return LengthsResult(refusal ? val(*refusal) : val::undefined());
}

// `fields` holds each sphere's radius, wavelength and index in turn.
PhaseResult phase(const Numbers& fields, const WordSet& polarizations, const Numbers& angles) {
  const std::vector<double> numbers = copy_in(fields);
  std::vector<Sphere> spheres;
  for (size_t i = 0; i + 2 < numbers.size(); i += 3)
    spheres.push_back({numbers[i], numbers[i + 1], numbers[i + 2]});
  std::vector<double> angles_deg = copy_in(angles);
  if (const Refusal refusal = check_spheres(spheres)) return PhaseResult(val(*refusal));
  if (const Refusal refusal = check_angles(angles_deg)) return PhaseResult(val(*refusal));
  std::vector<Polarization> parts;
  for (size_t i = 0; i < spheres.size(); ++i) {
    const auto part = read_polarization(polarizations[i]);
    if (!part) return PhaseResult(val("spheres[" + std::to_string(i) + "]." + part.error()));
    parts.push_back(*part);
  }

  PhaseFunction function(std::move(angles_deg));
  val results = val::array();
  for (size_t i = 0; i < spheres.size(); ++i)
    results.set(i, typed_array(function.evaluate(spheres[i], parts[i])));
  return PhaseResult(results);
}

// Qext, Qsca and g.
NumbersResult particle_efficiencies(double size_parameter, double index, double absorption) {
  if (const Refusal refusal = check_particle(size_parameter, index, absorption))
    return NumbersResult(val(*refusal));
  const auto [qext, qsca, g] = efficiencies(size_parameter, {index, absorption});
  return NumbersResult(typed_array<double>(std::array{qext, qsca, g}));
}

NumbersResult colors(double radius_um, double spread, const Word& polarization, const Numbers& angles) {
  const Drops drops = {radius_um, spread};
  const std::vector<double> angles_deg = copy_in(angles);
  if (const Refusal refusal = check_drops(drops)) return NumbersResult(val(*refusal));
  if (const Refusal refusal = check_angles(angles_deg)) return NumbersResult(val(*refusal));
  const auto part = read_polarization(polarization);
  if (!part) return NumbersResult(val(part.error()));
  return NumbersResult(typed_array<double>(bow_colors(drops, *part, angles_deg)));
}

TableResult start_table(const std::string& kind, const Numbers& args) {
  const auto layout = table_layout(kind, copy_in(args));
  if (layout) return TableResult(val(std::make_unique<Table>(*layout)));
  const auto [phrase, value] = layout.error();
  val refusal = val::object();
  refusal.set("phrase", std::string(phrase));
  refusal.set("argument", value ? val(*value) : val(kind));
  return TableResult(refusal);
}

void refine(Table& table) {
  static TableWorkspace workspace;
  table.refine(workspace);
}

Texels texels(const Table& table) {
  const std::span<const Quad<float>> quads = table.texels();
  return Texels(typed_array<float>({reinterpret_cast<const float*>(quads.data()), 4 * quads.size()}));
}

}  // namespace

EMSCRIPTEN_BINDINGS(optics) {
  using namespace emscripten;
  register_type<Numbers>("Float64Array");
  register_type<Word>("unknown");
  register_type<WordSet>("unknown[]");
  register_type<Texels>("Float32Array<ArrayBuffer>");
  register_type<LengthsResult>("undefined | string");
  register_type<PhaseResult>("Float64Array[] | string");
  register_type<NumbersResult>("Float64Array | string");
  register_type<TableResult>("Table | { phrase: string, argument: string | number }");

  function("waterIndex", &water_index);
  function("checkLengths", &check_list_lengths);
  function("phase", &phase);
  function("efficiencies", &particle_efficiencies);
  function("bowColors", &colors);
  function("startTable", &start_table);
  function("heapBytes", &emscripten_get_heap_size);
  class_<Table>("Table")
      .function("refine", &refine)
      .function("texels", &texels)
      .function("width", &Table::width)
      .function("height", &Table::height)
      .function("progress", &Table::progress);
}

}  // namespace fogbow
