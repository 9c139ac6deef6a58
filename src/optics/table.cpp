#include "optics/table.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <utility>

#include "optics/arguments.h"

namespace fogbow {
namespace {

// In Mie terms: 10 to 20 ms on a laptop.
constexpr double slice_work = 200'000;

// Fewer wavelengths than this would show as separate bows.
constexpr uint32_t min_first_samples = 8;

// The forward peak would overflow a half float.
constexpr double max_texel = 60'000;

constexpr size_t chart_rows = 128;

}  // namespace

std::expected<TableLayout, std::string> table_layout(std::string_view kind, std::span<const double> args) {
  if (kind == "bow" && args.size() == 2) {
    const Drops drops = {args[0], args[1]};
    if (const Refusal refusal = check_drops(drops)) return std::unexpected(*refusal);
    return TableLayout{.width = 2048, .step_deg = 180.0 / 2047, .rows = {drops}, .economy = 2};
  }
  if (kind == "chart" && args.size() == 1) {
    if (const Refusal refusal = check_drops({min_drop_radius_um, args[0]})) return std::unexpected(*refusal);
    TableLayout layout = {.width = 601, .step_deg = 0.1, .economy = 16};
    for (size_t row = 0; row < chart_rows; ++row) {
      const double growth = std::pow(max_drop_radius_um / min_drop_radius_um, row / (chart_rows - 1.0));
      layout.rows.push_back({min_drop_radius_um * growth, args[0]});
    }
    return layout;
  }
  return std::unexpected("a table's kind must be bow, with a radius and a spread, or chart, with a spread");
}

void TableWorkspace::expose(const Drops& drops, uint32_t count, double step_deg, Tally& tally,
                            std::span<Quad<double>> light) {
  auto known = std::ranges::find(footprints_, step_deg, [](const auto& entry) { return entry.first; });
  std::vector<Footprint>& columns =
      known != footprints_.end() ? known->second : footprints_.emplace_back(step_deg, 0).second;
  while (columns.size() < light.size()) {
    columns.push_back(sun_footprint(std::min(columns.size() * step_deg, 180.0), edges));
  }
  const std::span<const Quad<double>> rings = integrator_.integrate(drops, count, tally);
  for (size_t i = 0; i < light.size(); ++i) light[i] += mean_over(columns[i], rings);
}

Table::Table(TableLayout layout)
    : layout_(std::move(layout)), light_(width() * height()), texels_(width() * height()) {
  for (const Drops& drops : layout_.rows) {
    constexpr double overhead_terms = 20;
    const Sphere typical = {.radius_um = typical_radius_um(drops), .wavelength_nm = 540};
    const double work = last_order(typical.size_parameter()) + overhead_terms;
    const uint32_t slice = std::bit_floor(static_cast<uint32_t>(slice_work / work));
    const uint32_t first = std::max(height() == 1 ? slice : slice / 16, min_first_samples);
    const uint32_t final = samples_to_converge(drops) / layout_.economy;
    rows_.push_back(
        {.first_samples = first, .slice_samples = slice, .final_samples = final, .sample_work = work});
    work_ += work * final;
  }
}

// Every row is started before any is refined, and then they advance together.
size_t Table::neediest_row() const {
  const auto share_done = [](const Row& row) {
    return static_cast<double>(row.tally.samples) / row.final_samples;
  };
  return std::ranges::min_element(rows_, {}, share_done) - rows_.begin();
}

// Returns the work that it did.
double Table::refine_row(size_t index, TableWorkspace& workspace) {
  Row& row = rows_[index];
  const uint32_t taken = row.tally.samples;
  const uint32_t wanted = taken == 0 ? row.first_samples : std::min(taken, row.slice_samples);
  const uint32_t count = std::min(wanted, row.final_samples - taken);
  const std::span<Quad<double>> light = std::span(light_).subspan(index * width(), width());
  workspace.expose(layout_.rows[index], count, layout_.step_deg, row.tally, light);

  const Quad<double> gain = row.tally.gain();
  for (size_t i = 0; i < width(); ++i) {
    Quad<double> color = __builtin_elementwise_min(gain * light[i], Quad<double>(max_texel));
    color.w = 1;
    texels_[index * width() + i] = narrow<float>(color);
  }
  return count * row.sample_work;
}

void Table::refine(TableWorkspace& workspace) {
  const double enough = std::min(work_done_ + slice_work / 2, work_);
  while (work_done_ < enough) work_done_ += refine_row(neediest_row(), workspace);
}

}  // namespace fogbow
