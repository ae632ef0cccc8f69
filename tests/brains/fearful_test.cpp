#include <array>
#include <string>

#include <gmock/gmock.h>

#include <hackles/influence/influence_map.hpp>
#include <hackles/route/locator.hpp>

#include "brains/guard_scenes.hpp"

namespace hackles::testing::fears {
namespace {

using ::testing::Contains;
using ::testing::ElementsAre;
using ::testing::IsEmpty;

constexpr ActorId first{0};
constexpr ActorId second{1};
constexpr ActorId third{2};

float fear_of(const stage::Stage& stage, ActorId id) {
  return must(stage.simulation().get<float>(id, "fear"));
}

/// Holds the fear of the first `count` actors at a value.
void frighten(stage::Stage& stage, float fear, Seconds seconds, std::size_t count = 1) {
  run_checking(stage, seconds, [&] {
    for (const ActorId id : IdRange<ActorId>(0, count)) {
      stage.simulation().set(id, "fear", fear);
    }
  });
}

bool stands_in_light(stage::Stage& stage, ActorId id) {
  const InfluenceMap& map = stage.simulation().influence(stage.world());
  const Locator locator(stage.simulation().level().surface);
  return map.get(must(map.find_layer("light")), *locator.locate(feet_of(stage, id))) > 0.0F;
}

/// Ann is in the dark south of the depot; Bea stands still in the corridor.
stage::Stage two_in_the_depot(std::string_view script = "") {
  return stage_of(
      depot(),
      concat(R"("actors": [{"name": "ann", "brain": "fearful", "at": [20, 0, 16], "route": "ring"},
    {"name": "bea", "brain": "guard", "at": [20, 0, 9.5], "hold": true}], "script": [)",
             script, ']'));
}

TEST(Fearful, HePatrolsBelow33SeeksLightFrom33AndFollowsFrom66WithHysteresis) {
  auto stage = two_in_the_depot();
  const auto state_at = [&](float fear, Seconds seconds) {
    frighten(stage, fear, seconds);
    return std::string(stage.simulation().state_of(first));
  };
  EXPECT_EQ(state_at(32.9F, 2), "calm_patrol");
  EXPECT_FALSE(stands_in_light(stage, first));
  EXPECT_EQ(state_at(33.0F, 10), "seeking_light");
  EXPECT_TRUE(stands_in_light(stage, first));
  EXPECT_EQ(state_at(65.9F, 2), "seeking_light");
  EXPECT_EQ(state_at(66.0F, 8), "following");
  EXPECT_LT(glm::distance(feet_of(stage, first), feet_of(stage, second)), 2.5F);
  EXPECT_EQ(state_at(64.0F, 2), "following");
  EXPECT_EQ(state_at(63.0F, 2), "seeking_light");
  EXPECT_EQ(state_at(31.0F, 2), "seeking_light");
  EXPECT_EQ(state_at(30.0F, 2), "alerted_patrol");
}

TEST(Fearful, WithoutAConsciousAllyHeSeeksLightAndWithoutLightHePatrolsAndSaysWhy) {
  auto stage = two_in_the_depot(R"({"time": 8, "actor": "bea", "knock_out": 99},
    {"time": 16, "light": "west", "on": false}, {"time": 16, "light": "east", "on": false}, {"time": 16, "light": "office", "on": false})");
  frighten(stage, 90, 7.9);
  EXPECT_EQ(stage.simulation().state_of(first), "following");
  frighten(stage, 90, 0.4);
  EXPECT_EQ(stage.simulation().state_of(first), "seeking_light");
  frighten(stage, 90, 12);
  EXPECT_EQ(stage.simulation().state_of(first), "alerted_patrol");
  EXPECT_EQ(events_of(stage, EventKind::held_back).at(0).reason.cause, Cause::no_light);
}

TEST(Fearful, HeFindsNoLightOnTheStoreyAboveNorBehindALockedDoor) {
  const auto scenery = scenery_of(
      {{"##############", "#......#.....#", "#......D.....#", "#......#.....#", "##############"},
       {"##############", "#............#", "#............#", "#............#", "##############"}},
      {.lights = {{.at = {3, 5, 2.5F}}, {.at = {12, 2.5F, 1.5F}, .range = 4}}});
  auto stage =
      stage_of(scenery, R"("actors": [{"name": "ann", "brain": "fearful", "at": [3, 0, 2.5]}],
    "script": [{"time": 0, "door": "door_0_2_7", "state": "locked"}, {"time": 10, "door": "door_0_2_7", "state": "closed"}])");
  frighten(stage, 50, 9.9);
  EXPECT_THAT(states_of(stage), ::testing::Not(Contains("seeking_light")));
  frighten(stage, 50, 8);
  EXPECT_TRUE(stands_in_light(stage, first));
  EXPECT_GT(feet_of(stage, first).x, 8.0F);
}

TEST(Fearful, AfterAFightHeTakesTheLightThatIsNearestThen) {
  auto stage = stage_of(
      depot(),
      R"("actors": [{"name": "ann", "brain": "fearful", "at": [30, 0, 4]}, {"name": "bob", "at": [9, 0, 9.5]}],
    "script": [{"time": 2, "actor": "ann", "alert_to": "bob"}, {"time": 3, "actor": "ann", "teleport": [13, 0, 9.5]},
      {"time": 6, "actor": "bob", "teleport": [-9, 0, 0]}])");
  frighten(stage, 50, 25);
  EXPECT_THAT(states_of(stage), Contains("fighting"));
  EXPECT_EQ(stage.simulation().state_of(first), "seeking_light");
  EXPECT_LT(feet_of(stage, first).x, 17.0F);
}

TEST(Fearful, WhenOneSpotsThePlayerAllAreMoreAfraidAndWalkCautiously) {
  auto stage = stage_of(
      depot(), R"("actors": [{"name": "ann", "brain": "fearful", "at": [4, 0, 9.5], "hold": true},
    {"name": "bea", "brain": "fearful", "at": [35, 0, 2], "zones": ["offices"]}, {"name": "bob", "at": [9, 0, 9.5]}])");
  ASSERT_TRUE(run_until(stage, 5, [&] { return !events_of(stage, EventKind::saw).empty(); }));
  stage.run(0.2);
  EXPECT_NEAR(fear_of(stage, first), 25.0F, 0.2F);
  EXPECT_NEAR(fear_of(stage, second), 25.0F, 0.2F);
  EXPECT_THAT(states_of(stage, second), ElementsAre("calm_patrol", "alerted_patrol"));
  EXPECT_TRUE(std::ranges::any_of(stage.log(), [](const stage::Happening& each) {
    return each.event.actor == second && each.event.kind == EventKind::gait &&
           each.name == "cautious";
  }));
}

TEST(Fearful, ABodyRaisesEveryonesLeastFearByTenOnceAndWakingTakesItBack) {
  auto stage = stage_of(
      depot(), R"("actors": [{"name": "ann", "brain": "fearful", "at": [6, 0, 9.5], "hold": true},
    {"name": "bea", "brain": "fearful", "at": [12, 0, 9.5], "facing": [-1, 0, 0], "hold": true},
    {"name": "cal", "brain": "fearful", "at": [35, 0, 2], "hold": true}, {"name": "dov", "brain": "fearful", "at": [9, 0, 9.5]}],
    "script": [{"time": 0, "actor": "dov", "knock_out": 60}])");
  stage.run(59);
  EXPECT_EQ(events_of(stage, EventKind::found).size(), 2U);
  EXPECT_EQ(events_of(stage, EventKind::man_down).size(), 1U);
  for (const ActorId id : {first, second, third}) {
    EXPECT_EQ(fear_of(stage, id), 10.0F);
  }
  stage.run(30);
  EXPECT_EQ(fear_of(stage, third), 0.0F);
}

TEST(Fearful, ATakedownBehindAWallOrAboveAFloorRaisesNothing) {
  const Rows rooms{"##########", "#...#....#", "#...#....#", "#...#....#", "##########"};
  auto stage = stage_of(scenery_of({rooms, rooms}),
                        R"("actors": [{"name": "ann", "brain": "fearful", "at": [3.5, 0, 2.5]},
    {"name": "bea", "brain": "fearful", "at": [5.5, 0, 2.5]}, {"name": "cal", "brain": "fearful", "at": [3.5, 3, 2.5]}],
    "script": [{"time": 0, "actor": "bea", "knock_out": 99}, {"time": 0, "actor": "cal", "knock_out": 99}])");
  stage.run(60);
  EXPECT_EQ(fear_of(stage, first), 0.0F);
  EXPECT_THAT(events_of(stage, EventKind::man_down), IsEmpty());
  EXPECT_THAT(states_of(stage), ElementsAre("calm_patrol"));
}

TEST(Fearful, OfATerrifiedCrowdOneLeadsTheRestToLightAlsoWhenHeIsRemoved) {
  stage::Scenario scenario;
  for (int i = 0; i < 5; ++i) {
    scenario.actors.push_back({.name = concat('g', i), .brain = "fearful"});
  }
  auto stage = must(stage::Stage::create({depot(), scenario}));
  for (int followers = 4; followers > 0; --followers) {
    frighten(stage, 100, 20, 5);
    const std::array all{first, second, third, ActorId{3}, ActorId{4}};
    const auto state_of = [&](ActorId id) { return stage.simulation().state_of(id); };
    EXPECT_EQ(std::ranges::count(all, "following", state_of), followers);
    const auto* leader = std::ranges::find(all, "seeking_light", state_of);
    ASSERT_NE(leader, all.end());
    stage.simulation().remove(*leader);
  }
}

TEST(Fearful, InTheExampleFearSpreadsFromBodiesToLightToCompany) {
  const stage::Production production = example("fear");
  auto stage = must(stage::Stage::create(production));
  stage.run(39);
  EXPECT_EQ(fear_of(stage, second), 20.0F);
  stage.run(production.scenario.seconds - 39);
  EXPECT_THAT(states_of(stage, second), ::testing::IsSupersetOf({"seeking_light", "following"}));
}

}  // namespace
}  // namespace hackles::testing::fears
