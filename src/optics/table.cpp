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

std::expected<TableLayout, TableRefusal> table_layout(std::string_view kind, std::span<const double> args) {
  const bool is_bow = (kind == "bow" || kind == "polarized") && args.size() == 2;
  const bool is_chart = kind == "chart" && args.size() == 1;
  if (!is_bow && !is_chart) return std::unexpected(TableRefusal{"table-kind", {}});
  if (is_bow && !is_drop_radius(args[0])) return std::unexpected(TableRefusal{"table-radius", args[0]});
  const double spread = args.back();
  if (!is_spread(spread)) return std::unexpected(TableRefusal{"table-spread", spread});

  if (is_bow) {
    TableLayout layout = {
        .width = 2048, .step_deg = 180.0 / 2047, .clouds = {{args[0], spread}}, .economy = 2};
    if (kind == "polarized") layout.parts = {Polarization::perpendicular, Polarization::parallel};
    return layout;
  }
  TableLayout layout = {.width = 601, .step_deg = 0.1, .economy = 16};
  for (size_t row = 0; row < chart_rows; ++row) {
    const double growth = std::pow(max_drop_radius_um / min_drop_radius_um, row / (chart_rows - 1.0));
    layout.clouds.push_back({min_drop_radius_um * growth, spread});
  }
  return layout;
}

void TableWorkspace::expose(const TableLayout& layout, const Drops& drops, uint32_t count, Tally& tally,
                            std::span<Quad<double>> light) {
  const double step_deg = layout.step_deg;
  auto known = std::ranges::find(footprints_, step_deg, [](const auto& entry) { return entry.first; });
  std::vector<Footprint>& columns =
      known != footprints_.end() ? known->second : footprints_.emplace_back(step_deg, 0).second;
  while (columns.size() < layout.width) {
    columns.push_back(sun_footprint(std::min(columns.size() * step_deg, 180.0), edges));
  }
  integrator_.gather(drops, count, layout.parts, tally);
  for (const Polarization part : layout.parts) {
    const std::span<const Quad<double>> rings = integrator_.integrate(part);
    for (size_t i = 0; i < layout.width; ++i) light[i] += mean_over(columns[i], rings);
    light = light.subspan(layout.width);
  }
}

Table::Table(TableLayout layout)
    : layout_(std::move(layout)), light_(width() * height()), texels_(width() * height()) {
  for (const Drops& drops : layout_.clouds) {
    constexpr double overhead_terms = 20;
    const Sphere typical = {.radius_um = typical_radius_um(drops), .wavelength_nm = 540};
    const double work = last_order(typical.size_parameter()) + overhead_terms;
    const uint32_t slice = std::bit_floor(static_cast<uint32_t>(slice_work / work));
    const uint32_t first = std::max(layout_.clouds.size() == 1 ? slice : slice / 16, min_first_samples);
    const uint32_t final = samples_to_converge(drops) / layout_.economy;
    clouds_.push_back(
        {.first_samples = first, .slice_samples = slice, .final_samples = final, .sample_work = work});
    work_ += work * final;
  }
}

// Every cloud is started before any is refined, and then they advance together.
size_t Table::neediest_cloud() const {
  const auto share_done = [](const Cloud& cloud) {
    return static_cast<double>(cloud.tally.samples) / cloud.final_samples;
  };
  return std::ranges::min_element(clouds_, {}, share_done) - clouds_.begin();
}

// Returns the work that it did.
double Table::refine_cloud(size_t index, TableWorkspace& workspace) {
  Cloud& cloud = clouds_[index];
  const uint32_t taken = cloud.tally.samples;
  const uint32_t wanted = taken == 0 ? cloud.first_samples : std::min(taken, cloud.slice_samples);
  const uint32_t count = std::min(wanted, cloud.final_samples - taken);
  const size_t length = width() * layout_.parts.size();
  const std::span<Quad<double>> light = std::span(light_).subspan(index * length, length);
  workspace.expose(layout_, layout_.clouds[index], count, cloud.tally, light);

  const Quad<double> gain = cloud.tally.gain();
  for (size_t i = 0; i < length; ++i) {
    Quad<double> color = __builtin_elementwise_min(gain * light[i], Quad<double>(max_texel));
    color.w = 1;
    texels_[index * length + i] = narrow<float>(color);
  }
  return count * cloud.sample_work;
}

void Table::refine(TableWorkspace& workspace) {
  const double enough = std::min(work_done_ + slice_work / 2, work_);
  while (work_done_ < enough) work_done_ += refine_cloud(neediest_cloud(), workspace);
}

}  // namespace fogbow
