#include <string>
#include <vector>

#include <gmock/gmock.h>

#include <hackles/brains/brains.hpp>

#include "support/scenes.hpp"

namespace hackles {
namespace {

using ::testing::ElementsAre;
using testing::events_of;
using ::testing::IsEmpty;
using testing::scenery_of;
using testing::stage_of;
using testing::states_of;

constexpr ActorId ann{0};

/// A long room, and a sealed cell beside it.
const stage::Scenery& yard() {
  static const stage::Scenery scenery =
      scenery_of({{"##############################", "#.......................#....#",
                   "#.......................#....#", "#.......................#....#",
                   "#.......................#....#", "#.......................#....#",
                   "##############################"}});
  return scenery;
}

float nearest_approach(const stage::Figure& figure, Vec3 point) {
  float least = infinity;
  for (const Vec3 step : figure.trails.back()) {
    least = std::min(least, glm::distance(step, point));
  }
  return least;
}

TEST(Guard, GoesToWhereHeLastSawTheIntruderThenResumesAndIsNeverCalmAgain) {
  auto stage = stage_of(
      yard(),
      R"("actors": [{"name": "ann", "brain": "guard", "at": [2, 0, 3]}, {"name": "bob", "at": [16, 0, 3]}],
    "script": [{"time": 3, "actor": "bob", "teleport": [27, 0, 3]}])");
  stage.run(15);
  EXPECT_LT(nearest_approach(stage.figures()[0], {16, 0, 3}), 0.7F);
  stage.run(105);
  EXPECT_THAT(states_of(stage),
              ElementsAre("calm_patrol", "investigating", "fighting", "hunting", "alerted_patrol"));
  ASSERT_EQ(events_of(stage, EventKind::lost).size(), 1U);
  EXPECT_EQ(events_of(stage, EventKind::lost)[0].at, (Vec3{16, 0, 3}));
  EXPECT_GT(events_of(stage, EventKind::patrol).back().time, 100.0);
}

TEST(Guard, WhatHeSawWhileScriptedStillCounts) {
  auto stage = stage_of(
      yard(),
      R"("actors": [{"name": "ann", "brain": "guard", "at": [2, 0, 3]}, {"name": "bob", "at": [8, 0, 3]}],
    "script": [{"time": 0, "actor": "ann", "suspend": true}, {"time": 4, "actor": "bob", "teleport": [27, 0, 3]},
               {"time": 20, "actor": "ann", "resume": true}])");
  stage.run(120);
  EXPECT_THAT(states_of(stage), ElementsAre("scripted", "hunting", "alerted_patrol"));
}

TEST(Guard, AnAlarmThatNeverStopsHoldsHimOnlyForAWhile) {
  auto stage =
      stage_of(yard(), R"("actors": [{"name": "ann", "brain": "guard", "at": [2, 0, 3]}])");
  while (stage.simulation().now() < 90.0) {
    stage.simulation().noise({{6, 0, 3}});
    stage.run(2);
  }
  EXPECT_THAT(states_of(stage), ElementsAre("investigating", "calm_patrol"));
}

TEST(Guard, ChecksAGlimpseAndCalmsDown) {
  auto stage = stage_of(
      yard(),
      R"("actors": [{"name": "ann", "brain": "guard", "at": [2, 0, 3]}, {"name": "bob", "at": [20, 0, 3]}],
    "script": [{"time": 1.2, "actor": "bob", "teleport": [27, 0, 3]}])");
  stage.run(60);
  EXPECT_THAT(states_of(stage), ElementsAre("calm_patrol", "investigating", "calm_patrol"));
  EXPECT_THAT(events_of(stage, EventKind::saw), IsEmpty());
  EXPECT_LT(nearest_approach(stage.figures()[0], {20, 0, 3}), 0.7F);
}

TEST(Guard, SeesAnIntruderAnewAfterLosingHim) {
  auto stage = stage_of(
      yard(),
      R"("actors": [{"name": "ann", "brain": "guard", "at": [2, 0, 3], "hold": true}, {"name": "bob", "at": [8, 0, 3]}],
    "script": [{"time": 3, "actor": "bob", "teleport": [27, 0, 3]}, {"time": 10, "actor": "bob", "teleport": [8, 0, 3]}])");
  stage.run(15);
  EXPECT_EQ(events_of(stage, EventKind::saw).size(), 2U);
  EXPECT_EQ(events_of(stage, EventKind::lost).size(), 1U);
  EXPECT_EQ(stage.figures()[0].walked, 0.0F);
}

TEST(Guard, AloneAndWithoutCoverHeFiresAndClosesInButKeepsHisDistance) {
  auto stage = stage_of(
      yard(),
      R"("actors": [{"name": "ann", "brain": "guard", "at": [2, 0, 3]}, {"name": "bob", "at": [8, 0, 3]}],
    "script": [{"time": 3, "actor": "bob", "walk_to": [22, 0, 2]}])");
  stage.run(45);
  EXPECT_EQ(stage.simulation().state_of(ann), "fighting");
  EXPECT_GT(stage.figures()[0].shots, 20U);
  EXPECT_NEAR(glm::distance(stage.figures()[0].pose.feet, stage.figures()[1].pose.feet), 6.5F,
              1.5F);
}

TEST(Guard, GivesUpOnAnIslandAndResumes) {
  const auto moat =
      scenery_of({{"####################", "#............   ...#", "#............   ...#",
                   "#............   ...#", "#............   ...#", "####################"}});
  auto stage = stage_of(
      moat,
      R"("actors": [{"name": "ann", "brain": "guard", "at": [2, 0, 3]}, {"name": "bob", "at": [18, 0, 3]}],
    "script": [{"time": 12, "actor": "bob", "teleport": [99, 0, 3]}])");
  std::size_t moves = 0;
  for (int frame = 0; frame < 12 * 30; ++frame) {
    stage.frame(1.0 / 30);
    moves += static_cast<std::size_t>(
        std::ranges::count_if(stage.simulation().commands(), &Command::as<Move>));
  }
  EXPECT_LE(moves, 4U);
  stage.run(15);
  EXPECT_THAT(events_of(stage, EventKind::unreachable), ::testing::Not(IsEmpty()));
  EXPECT_GT(stage.figures()[0].visited.high.x, 12.0F);
  stage.run(25);
  EXPECT_EQ(stage.simulation().state_of(ann), "alerted_patrol");
}

const stage::Scenery& stacked_rooms() {
  static const stage::Scenery scenery = scenery_of(
      {{"################", "#..............#", "#..............#", "#..............#",
        "#######DD#######", "#.........>>>>.#", "#.........>>>>.#", "################"},
       {"################", "#..............#", "#..............#", "#..............#",
        "##############.#", "         #    .#", "         #    .#", "         #######"}});
  return scenery;
}

TEST(Guard, OpensDoorsAndClimbsStairs) {
  auto stage = stage_of(stacked_rooms(),
                        R"("actors": [{"name": "ann", "brain": "guard", "at": [2, 0, 2]}])");
  stage.run(120);
  EXPECT_GT(stage.figures()[0].visited.size().y, 2.9F);
  EXPECT_THAT(events_of(stage, EventKind::stuck), IsEmpty());
}

TEST(Guard, BehindALockedDoorHeNeitherSeesNorRefreshesTheStoreyAbove) {
  auto stage = stage_of(
      stacked_rooms(),
      R"("actors": [{"name": "ann", "brain": "guard", "at": [2, 0, 2]}, {"name": "bob", "at": [8, 3, 2]},
      {"name": "cy", "at": [8, 0, 5]}], "script": [{"time": 0, "door": "door_0_4_7", "state": "locked"}])");
  stage.run(60);
  const Simulation& ai = stage.simulation();
  for (const AreaId area : ai.level().areas.ids()) {
    const Vec3 centre = ai.level().areas[area].centre.at;
    EXPECT_EQ(ai.staleness().was_ever_seen(area), centre.y < 1 && centre.z < 4) << concat(centre);
  }
  EXPECT_THAT(states_of(stage), ElementsAre("calm_patrol"));
  EXPECT_THAT(events_of(stage, EventKind::stuck), IsEmpty());
}

TEST(Guard, TakesAnotherWayWhenADoorOnHisIsLocked) {
  const auto loop = scenery_of(
      {{"##########################", "#...........#............#", "#...........D............#",
        "#...........#............#", "#..###################...#", "#........................#",
        "#........................#", "##########################"}},
      {.zones = {{"east", {{{16, -1, 1}, {25, 2, 4}}}}}});
  auto stage = stage_of(
      loop, R"("actors": [{"name": "ann", "brain": "guard", "at": [4, 0, 2], "zones": ["east"]}],
    "script": [{"time": 2, "door": "door_0_2_12", "state": "locked"}])");
  stage.run(45);
  EXPECT_GT(stage.figures()[0].visited.high.z, 5.0F);
  EXPECT_GT(stage.figures()[0].pose.feet.x, 13.0F);
  EXPECT_THAT(events_of(stage, EventKind::stuck), IsEmpty());
  for (const Event& choice : events_of(stage, EventKind::patrol)) {
    EXPECT_GT(choice.at.x, 16.0F);
  }
}

TEST(Guard, LowCoverHidesSomeoneWhoCrouchesAndSlowsTheMeterForSomeoneWhoStands) {
  const auto store = scenery_of({{"##############", "#............#", "#.........o..#",
                                  "#............#", "#............#", "##############"}});
  const auto seen_after = [&store](float z, std::string_view stance) {
    auto stage = stage_of(
        store,
        concat(R"("actors": [{"name": "ann", "brain": "guard", "hold": true, "at": [1.5, 0, )", z,
               R"(]}, {"name": "bob", "at": [11.4, 0, )", z, R"(], "stance": ")", stance, "\"}]"));
    stage.run(20);
    const auto seen = events_of(stage, EventKind::saw);
    return seen.empty() ? 99.0 : seen[0].time;
  };
  EXPECT_GT(seen_after(2.5F, "standing"), 1.3 * seen_after(4.5F, "standing"));
  EXPECT_LT(seen_after(2.5F, "standing"), 5.0);
  EXPECT_EQ(seen_after(2.5F, "crouching"), 99.0);
}

TEST(Guard, DetectionTakesTheSameTimeAtAnyFrameRate) {
  const auto seen_after = [](double rate, float jitter) {
    auto stage = stage_of(
        yard(),
        R"("actors": [{"name": "ann", "brain": "guard", "at": [2, 0, 3], "hold": true}, {"name": "bob", "at": [14, 0, 3]}])");
    Random random(1);
    while (stage.simulation().now() < 5.0) {
      stage.frame(static_cast<double>(1.0F + random.between(-jitter, jitter)) / rate);
    }
    return events_of(stage, EventKind::saw).at(0).time;
  };
  for (const double rate : {20.0, 60.0, 144.0}) {
    EXPECT_NEAR(seen_after(rate, 0.0F), seen_after(30, 0.0F), 1.0 / 30);
    EXPECT_NEAR(seen_after(rate, 0.8F), seen_after(30, 0.0F), 1.0 / 30);
  }
}

}  // namespace
}  // namespace hackles
