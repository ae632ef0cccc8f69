#include <array>
#include <iostream>
#include <string>

#include <gtest/gtest.h>

#include "director/toy_hunt.hpp"

namespace hackles::testing {
namespace {

constexpr std::array toy_styles{ToyStyle::hider, ToyStyle::explorer, ToyStyle::runner,
                                ToyStyle::bolter};

/// The sums over half-hour runs with the seeds from 1, but the longest lull of any.
HuntScore score_of(Venue& venue, ToyStyle style, bool directed, std::uint64_t seeds,
                   DirectorPreset preset = DirectorPreset::standard) {
  HuntScore all;
  for (std::uint64_t seed = 1; seed <= seeds; ++seed) {
    all = ToyHunt(venue, style, directed, seed, DirectorTuning::preset(preset)).play(1800, all);
  }
  return all;
}

void expect_good_pacing(const HuntScore& score, int runs, int lulls_allowed = 0) {
  EXPECT_GE(score.peaks.count, 5 * runs);
  EXPECT_EQ(score.peaks.without_break, 0);
  EXPECT_LE(score.long_lulls, lulls_allowed);
}

TEST(HalfAnHour, HasABreakAfterEveryPeakAndNoLullOfThreeMinutesUnlikeWithoutADirector) {
  for (const ToyStyle style : toy_styles) {
    expect_good_pacing(score_of(station(), style, true, 2), 2);
  }
  EXPECT_GT(score_of(station(), ToyStyle::hider, false, 2).longest_lull, 180.0F);
}

TEST(HalfAnHour, IsMoreMenacingWithEachPreset) {
  float before = 0.0F;
  for (const auto preset :
       {DirectorPreset::mild, DirectorPreset::standard, DirectorPreset::intense}) {
    const float mean = score_of(station(), ToyStyle::explorer, true, 2, preset).mean;
    EXPECT_GT(mean, before * 1.05F) << name_of(preset);
    before = mean;
  }
}

TEST(SlowHalfAnHour, IsWellPacedOnEveryLevel) {
  constexpr int seeds = 30;
  for (const auto& file : level_files()) {
    Venue venue = venue_of(file);
    for (const ToyStyle style : toy_styles) {
      std::string row = concat(level_name(file), ", style ", int{number(style)});
      for (const bool directed : {true, false}) {
        const HuntScore score = score_of(venue, style, directed, seeds);
        row += concat(
            directed ? concat(": directed, ", score.peaks.count, " peaks, ") : "; undirected, ",
            score.spikes.without_break, " of ", score.spikes.count, " spikes without a break, ",
            score.long_lulls, " long lulls, the longest ", Fixed{score.longest_lull, 0}, " s");
        if (directed) {
          SCOPED_TRACE(row);
          // A runner is much faster than the toy, and now and then eludes it on a large level.
          expect_good_pacing(score, seeds, style >= ToyStyle::runner ? 2 : 0);
        }
      }
      std::cout << row << '\n';
    }
  }
}

}  // namespace
}  // namespace hackles::testing
