#include <array>
#include <string>

#include <gmock/gmock.h>

#include <hackles/stage/report.hpp>

#include "support/levels.hpp"
#include "support/scenes.hpp"
#include "support/stalking.hpp"

namespace hackles::stage {
namespace {

constexpr std::array all_styles{PlayStyle::hider, PlayStyle::runner, PlayStyle::tailer,
                                PlayStyle::decoy};

bool counters(std::string_view lock, PlayStyle style) {
  constexpr std::array first{"", "check_lockers", "cut_off", "turn_on_tailer", "ignore_decoys"};
  return lock == first[number(style)] || (style == PlayStyle::hider && lock == "look_under");
}

TEST(Ordeal, EachStyleUnlocksItsOwnCounterFirst) {
  const Scenery station = testing::must(open_level(testing::station_file));
  for (const PlayStyle style : all_styles) {
    testing::Ordeal ordeal = testing::run_ordeal(station, style, 1, {.seconds = 3600});
    std::erase(ordeal.unlocks, "wait_at_haunt");  // Whatever his style, he has haunts.
    ASSERT_FALSE(ordeal.unlocks.empty()) << name_of(style);
    EXPECT_TRUE(counters(ordeal.unlocks[0], style)) << name_of(style) << ": " << ordeal.unlocks[0];
  }
}

TEST(Ordeal, OnEachLevelTheGameIsWinnableAndEveryPeakHasItsBreak) {
  for (const auto& file : testing::level_files()) {
    const testing::Ordeal ordeal =
        testing::run_ordeal(testing::must(open_level(file)), PlayStyle::hider, 7);
    EXPECT_GT(ordeal.objectives, 10U) << file;
    EXPECT_GT(ordeal.peaks, 5) << file;
    EXPECT_EQ(ordeal.peaks_without_a_break + ordeal.long_lulls + ordeal.stuck, 0) << file;
  }
}

TEST(Ordeal, ThePicturePlotsMenacePhasesAndUnlocks) {
  Stage stage = testing::stage_of(
      testing::scenery_of({testing::hall(40, 12)}),
      R"("actors": [{"name": "it", "brain": "hunter"}, {"name": "he", "at": [500, 0, 500]}],
         "script": [{"time": 1, "actor": "he", "deed": "fire"}, {"time": 2, "actor": "he", "deed": "fire"}])");
  stage.run(60);
  EXPECT_THAT(
      run_picture(stage, ""),
      ::testing::AllOf(::testing::HasSubstr("<polyline"), ::testing::HasSubstr(">build_up<"),
                       ::testing::HasSubstr(">hold_off_from_fire<")));
}

}  // namespace
}  // namespace hackles::stage
