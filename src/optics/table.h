// The textures behind the sky figure, computed coarsely at first and then refined a few milliseconds at a
// time. The work is counted in terms and never timed, so every machine passes through the same tables.
#pragma once

#include <expected>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "optics/bow.h"
#include "optics/sun.h"

namespace fogbow {

// Columns are angles from the antisolar point, from 0 in equal steps. Each cloud of drops has a row
// for each of the parts of its light.
struct TableLayout {
  size_t width;
  double step_deg;
  std::vector<Drops> clouds;
  std::vector<Polarization> parts = {Polarization::both};
  uint32_t economy;  // a cloud stops at this fraction, 1 / economy, of the samples that would converge it
};

// Why a table cannot be made, for the page to put into its reader's language.
struct TableRefusal {
  std::string_view phrase;
  std::optional<double> value;  // the argument at fault, if it is not the kind
};

// `bow` and `polarized` take a radius in µm and a spread; `chart` takes a spread.
std::expected<TableLayout, TableRefusal> table_layout(std::string_view kind, std::span<const double> args);

// What tables can share. Setting it up takes about as long as a coarse table, so it outlives them.
class TableWorkspace {
 public:
  // Takes `count` more samples into the tally, and adds their light to the cloud's rows.
  void expose(const TableLayout& layout, const Drops& drops, uint32_t count, Tally& tally,
              std::span<Quad<double>> light);

 private:
  static constexpr size_t edges = 8192;  // 24 rings across the sun

  BowIntegrator integrator_{edges};
  std::vector<std::pair<double, std::vector<Footprint>>> footprints_;  // of the columns, for each step in use
};

class Table {
 public:
  explicit Table(TableLayout layout);

  // Does one slice of the remaining work.
  void refine(TableWorkspace& workspace);

  size_t width() const { return layout_.width; }
  size_t height() const { return layout_.clouds.size() * layout_.parts.size(); }

  // The share of the work that is done: exactly 1 when the table is final.
  double progress() const { return work_done_ / work_; }

  // X, Y and Z in 1/sr, and 1; or all 0 in a row that has not been started.
  std::span<const Quad<float>> texels() const { return texels_; }

 private:
  struct Cloud {
    Tally tally;
    uint32_t first_samples;
    uint32_t slice_samples;
    uint32_t final_samples;
    double sample_work;  // a whole number, so that sums of it are exact
  };

  size_t neediest_cloud() const;
  double refine_cloud(size_t index, TableWorkspace& workspace);

  TableLayout layout_;
  std::vector<Cloud> clouds_;
  std::vector<Quad<double>> light_;
  std::vector<Quad<float>> texels_;
  double work_ = 0;
  double work_done_ = 0;
};

}  // namespace fogbow
