#pragma once

#include <algorithm>
#include <cmath>
#include <numbers>

#include <hackles/core/random.hpp>

#include "crt/rows.hpp"

namespace hackles::crt {

/// The specks of static that run on to the right.
class Streaks {
 public:
  /// Tabulates the quantiles of the normal distribution, rounded to whole lengths of one or more.
  void tune(const StaticTuning& tuning) {
    const double spread = std::max(double{tuning.streak_deviation}, 1e-3) * std::numbers::sqrt2;
    std::size_t filled = 0;
    for (std::uint16_t length = 1; filled < lengths_.size(); ++length) {
      const double share = std::erfc((tuning.streak_length - 0.5 - length) / spread) / 2.0;
      for (; static_cast<double>(filled) + 0.5 < share * quantiles; ++filled) {
        lengths_[filled] = length;
      }
    }
  }

  /// Draws `mean_count` of them on average.
  void draw(Row row, float mean_count, Random& random) const {
    for (auto left = static_cast<int>(mean_count + random.unit()); left > 0; --left) {
      const std::uint64_t bits = random.bits();
      const std::size_t start = ((bits >> 32U) * row.width) >> 32U;
      const std::size_t end = std::min(start + lengths_[(bits >> 8U) % quantiles], row.width);
      const Pixel grey = ((static_cast<Pixel>(bits) & grey_choice) | darkest_grey) * each_channel;
      for (std::size_t x = start; x < end; ++x) {
        std::memcpy(row.at(x), &grey, 3);
      }
    }
  }

 private:
  static constexpr std::size_t quantiles = 1024;

  std::array<std::uint16_t, quantiles> lengths_{};
};

}  // namespace hackles::crt
