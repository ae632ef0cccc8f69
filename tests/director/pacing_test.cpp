#include <gmock/gmock.h>

#include <hackles/director/tuning.hpp>
#include <hackles/json/text.hpp>

#include "support/errors.hpp"

namespace hackles::testing {
namespace {

struct Cycle {
  /// The seconds until the phase changes, up to 1,000.
  float lasts(float menace, bool busy = false) {
    int steps = 1;
    while (steps < 20'000 && !pacing.update(tuning, menace, busy, 0.05F, random)) {
      ++steps;
    }
    return 0.05F * static_cast<float>(steps);
  }

  PacingTuning tuning{};
  Pacing pacing{};
  Random random{1};
};

auto between(float low, float high) {
  return ::testing::AllOf(::testing::Ge(low - 0.01F), ::testing::Le(high + 0.1F));
}

TEST(Pacing, PeaksForThreeToFiveSecondsWithdrawsAndRelaxesForThirtyToFortyFive) {
  Cycle cycle;
  for (int round = 0; round < 50; ++round) {
    ASSERT_EQ(cycle.pacing.phase(), PacingPhase::build_up);
    EXPECT_LT(cycle.lasts(0.8F), 0.1F);
    ASSERT_EQ(cycle.pacing.phase(), PacingPhase::peak);
    EXPECT_THAT(cycle.lasts(0.0F), between(3, 5));
    ASSERT_EQ(cycle.pacing.phase(), PacingPhase::withdraw);
    EXPECT_LT(cycle.lasts(0.2F), 0.1F);
    ASSERT_EQ(cycle.pacing.phase(), PacingPhase::relax);
    EXPECT_THAT(cycle.lasts(0.4F), between(30, 45));
  }
}

TEST(Pacing, NeitherWithdrawsNorStartsABreakInMidChase) {
  Cycle cycle;
  cycle.lasts(1.0F, true);
  EXPECT_EQ(cycle.lasts(1.0F, true), 1000.0F);
  EXPECT_LT(cycle.lasts(1.0F), 0.1F);
  EXPECT_EQ(cycle.lasts(0.0F, true), 1000.0F);
  EXPECT_EQ(cycle.pacing.phase(), PacingPhase::withdraw);
}

TEST(Pacing, ASpoiltBreakStartsAgainButNotForEver) {
  Cycle cycle;
  cycle.pacing.begin(PacingPhase::relax, cycle.tuning, cycle.random);
  EXPECT_LT(cycle.lasts(0.5F), 0.1F);
  EXPECT_EQ(cycle.pacing.phase(), PacingPhase::withdraw);
  EXPECT_NEAR(cycle.lasts(1.0F), 300.0F, 0.5F);
  EXPECT_THAT(cycle.lasts(1.0F), between(30, 45));
  EXPECT_EQ(cycle.pacing.phase(), PacingPhase::build_up);
}

TEST(Pacing, LongUneaseCountsAsAPeakAndCalmNever) {
  EXPECT_NEAR(Cycle().lasts(0.65F), 90.0F, 0.5F);
  EXPECT_EQ(Cycle().lasts(0.45F), 1000.0F);
}

TEST(Pacing, ATuningFileStartsFromAPresetAndIsCheckedAsAWhole) {
  const auto read = [](std::string_view text) {
    return json::read(text, "d.json", DirectorTuning::preset(DirectorPreset::mild));
  };
  const auto tuning = read(R"({"hints": {"variety": 1}})");
  ASSERT_TRUE(tuning);
  EXPECT_EQ(tuning->hints.variety, 1.0F);
  EXPECT_EQ(tuning->pacing.peak, 0.6F);
  EXPECT_EQ(error_of(read(R"({"pacing": {"longest_relax": 10}})")),
            "d.json:1: pacing: shortest_relax exceeds longest_relax");
}

}  // namespace
}  // namespace hackles::testing
