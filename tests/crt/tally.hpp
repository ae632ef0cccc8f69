#pragma once

#include <algorithm>
#include <cmath>
#include <numeric>
#include <vector>

#include <gtest/gtest.h>

namespace hackles::testing {

/// Samples of a random number.
struct Tally {
  void add(double value) { values.push_back(value); }
  double count() const { return static_cast<double>(values.size()); }
  double mean() const { return std::accumulate(values.begin(), values.end(), 0.0) / count(); }

  /// The share of the samples that are at most `value`.
  double share_up_to(double value) const {
    const auto found = std::ranges::count_if(values, [=](double each) { return each <= value; });
    return static_cast<double>(found) / count();
  }

  /// The Kolmogorov-Smirnov bound that a true distribution exceeds once in a thousand.
  double tolerance() const { return 1.95 / std::sqrt(count()); }

  std::vector<double> values;
};

/// `step` is 1 for whole numbers, and 0 for any.
inline void expect_uniform(const Tally& tally, double low, double high, double step) {
  ASSERT_GT(tally.count(), 500);
  const auto [least, most] = std::ranges::minmax(tally.values);
  EXPECT_NEAR(least, low, (high - low) / 300);
  EXPECT_NEAR(most, high, (high - low) / 300);
  for (int part = 1; part < 20; ++part) {
    const double place = std::lerp(low, high, part / 20.0);
    const double value = step > 0 ? std::floor(place) : place;
    EXPECT_NEAR(tally.share_up_to(value), (value - low + step) / (high - low + step),
                tally.tolerance())
        << "up to " << value;
  }
}

}  // namespace hackles::testing
