#pragma once

#include "crt/rows.hpp"

namespace hackles::crt {

/// The rows from `first` up to `end`, which one worker paints.
struct Band {
  std::size_t index = 0;
  int first = 0;
  int end = 0;
};

/// Spreads the bright pixels of nearby rows over a row. Each band keeps the bright pixels of its
/// first and last `reach` rows, which its neighbours need too, and a ring for those between.
class Bloom {
 public:
  explicit Bloom(std::pmr::memory_resource* memory) : sheet_(memory), rows_(memory) {}

  void tune(const BloomTuning& tuning);

  /// How many rows away a glow can come from. Zero if there is no bloom.
  int reach() const { return tuning_.strength > 0.0F ? tuning_.radius : 0; }

  /// If there are several bands, each must have twice `reach` rows or more.
  void prepare(std::size_t width, std::size_t bands);

  void note_bright(const Kernels& kernels, Row row, const Band& band, int y);

  /// The rows within reach of `y` must have been noted, and no later one between the band's ends.
  void add_glow(const Kernels& kernels, Row row, const Band& band, int y) const;

 private:
  std::size_t slots_in_band() const { return 4 * static_cast<std::size_t>(reach()) + 1; }
  const BrightRow* bright_row(const Band& band, int y) const;
  std::size_t slot_of(const Band& band, int y) const;

  Across across_;
  std::array<std::array<std::uint32_t, most_taps>, phases> down_{};
  BloomTuning tuning_;
  Sheet sheet_;  ///< The pixels of `rows_`, and then the `Sums` of each band.
  std::pmr::vector<BrightRow> rows_;
};

}  // namespace hackles::crt
