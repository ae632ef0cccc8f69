#include <array>
#include <vector>

#include <gmock/gmock.h>

#include <hackles/director/menace.hpp>

#include "support/errors.hpp"
#include "support/scenes.hpp"

namespace hackles::testing {
namespace {

/// Every way is `detour` times the straight line.
struct Detours final : Routes {
  void find_path(Vec3 /*from*/, Vec3 /*to*/, Abilities /*can*/, Path& /*path*/) override {
    ADD_FAILURE();
  }
  void find_distances(Vec3 from, std::span<const Vec3> to, Abilities can,
                      std::span<float> distances) override {
    ++queries;
    const float factor = allows(can, Abilities::vents) ? 1.0F : detour;
    std::ranges::transform(to, distances.begin(),
                           [&](Vec3 each) { return factor * glm::distance(from, each); });
  }

  float detour = 1.0F;  ///< For those who cannot use vents.
  int queries = 0;
};

/// The creature stands 8 m in front of the player.
struct Standoff {
  Menace after(float seconds, float dt = 0.05F) {
    for (long i = std::lround(seconds / dt); i > 0; --i) {
      EXPECT_TRUE(gauge.update(creature, players, world, routes, dt));
    }
    return gauge.highest();
  }

  MenaceGauge gauge = must(MenaceGauge::create());
  Creature creature{.pose = {.feet = {8, 0, 0}}, .can = Abilities::doors};
  std::vector<Prey> players{{.id = ActorId{1}}};
  OpenWorld world{};
  Detours routes{};
};

TEST(Menace, SightNeedsTheCreatureInHisConeUnblockedAndOutOfTheVents) {
  Standoff scene;
  const float clear = scene.after(1).sight;
  EXPECT_GT(clear, 0.9F);
  scene.world.answer = 0.5F;
  EXPECT_FLOAT_EQ(scene.after(1).sight, clear / 2);
  scene.world.answer = 0.0F;
  EXPECT_EQ(scene.after(1).sight, 0.0F);
  scene.world.answer = 1.0F;
  scene.creature.pose.hidden = true;
  EXPECT_EQ(scene.after(1).sight, 0.0F);
  scene.creature.pose.hidden = false;
  scene.players[0].pose.facing = {0, 0, 1};
  EXPECT_EQ(scene.after(1).sight, 0.0F);
}

TEST(Menace, ReachGoesByTravelTimeWithTheCreaturesAbilities) {
  Standoff scene;
  EXPECT_FLOAT_EQ(scene.after(1).reach, 0.75F);
  scene.creature.speed = 2.0F;
  EXPECT_FLOAT_EQ(scene.after(1).reach, 0.5F);
  scene.routes.detour = infinity;
  EXPECT_EQ(scene.after(1).reach, 0.0F);
  scene.creature.can = Abilities::vents;
  EXPECT_FLOAT_EQ(scene.after(1).reach, 0.5F);
}

TEST(Menace, TheTrackerCountsLessThroughWalls) {
  Standoff scene;
  EXPECT_FLOAT_EQ(scene.after(1).tracker, 0.6F);
  scene.world.answer = 0.0F;
  EXPECT_FLOAT_EQ(scene.after(1).tracker, 0.3F);
  EXPECT_THAT(explain(scene.gauge.highest()),
              ::testing::EndsWith("fed by sight 0.00, reach 0.75 and tracker 0.30"));
}

TEST(Menace, EachFactorAloneRaisesTheGaugeAndItDrainsWithoutAny) {
  for (const auto weight :
       {&MenaceTuning::sight_weight, &MenaceTuning::reach_weight, &MenaceTuning::tracker_weight}) {
    MenaceTuning tuning{0.0F, 0.0F, 0.0F};
    tuning.*weight = MenaceTuning{}.*weight;
    Standoff scene{must(MenaceGauge::create(tuning))};
    EXPECT_GT(scene.after(30).level, 0.25F);
    scene.creature.pose.feet.x = 50.0F;
    EXPECT_LT(scene.after(40).level, 0.02F);
  }
}

TEST(Menace, IsTheSameAndAsksForRoutesAsOftenAtAnyFrameRate) {
  const auto run = [](float rate) {
    Standoff scene;
    scene.after(4, 1.0F / rate);
    scene.creature.pose.feet.x = 25.0F;
    const float level = scene.after(6, 1.0F / rate).level;
    EXPECT_NEAR(scene.routes.queries, 40, 1);
    return level;
  };
  for (const float rate : {20.0F, 60.0F, 144.0F}) {
    EXPECT_NEAR(run(rate), run(30.0F), 0.02F);
  }
}

TEST(Menace, FollowsTheMostMenacedPlayerAndKeepsEachGaugeByHisId) {
  Standoff scene;
  scene.players.push_back({.id = ActorId{0}, .pose = {.feet = {-60, 0, 0}}});
  const Menace first = scene.after(5);
  EXPECT_EQ(first.id, ActorId{1});
  std::ranges::reverse(scene.players);
  EXPECT_GT(scene.after(0.05F).level, first.level);
  EXPECT_EQ(scene.gauge.players()[0].level, 0.0F);
  scene.players.pop_back();
  EXPECT_EQ(scene.after(0.05F).level, 0.0F);
}

TEST(Tracker, ShowsMovingActorsInRangeInTheHoldersFrameNearestFirst) {
  OpenWorld world;
  MotionTracker tracker = must(MotionTracker::create({.angle = 200.0F}));
  const Pose holder{.feet = {10, 0, 10}, .facing = {0, -0.5F, -1}};
  const Vec3 walking{1, 0, 0};
  const std::array<TrackedActor, 6> actors{{{ActorId{0}, holder.feet, walking},
                                            {ActorId{1}, {18, 6, 10}, walking},
                                            {ActorId{2}, {7, 0, 7}, walking},
                                            {ActorId{3}, {10, 0, 9}, Vec3{0.0F}},
                                            {ActorId{4}, {10, 0, 12}, walking},
                                            {ActorId{5}, {10, 0, -11}, walking}}};
  ASSERT_TRUE(tracker.scan(ActorId{0}, holder, actors, world));
  ASSERT_EQ(tracker.blips().size(), 2U);
  EXPECT_NEAR(tracker.blips()[0].bearing, -45.0F, 1e-3F);
  const Blip upstairs = tracker.blips()[1];
  EXPECT_EQ(upstairs.actor, ActorId{1});
  EXPECT_NEAR(upstairs.bearing, 90.0F, 1e-3F);
  EXPECT_EQ(upstairs.distance, 8.0F);
  EXPECT_EQ(upstairs.height, 6.0F);
  EXPECT_FLOAT_EQ(upstairs.strength, 0.5F);
  world.answer = 0.0F;
  ASSERT_TRUE(tracker.scan(ActorId{0}, holder, actors, world));
  EXPECT_FLOAT_EQ(tracker.blips()[1].strength, 0.25F);
}

TEST(Tracker, BeepsFasterAsTheNearestClosesInAndRefusesBadInput) {
  OpenWorld world;
  MotionTracker tracker = must(MotionTracker::create());
  const auto scan = [&](float distance) {
    const TrackedActor actor{ActorId{1}, {-distance, 0, 0}, up};
    return tracker.scan(ActorId{0}, {}, {&actor, 1}, world);
  };
  scan(30.0F);
  EXPECT_FALSE(tracker.beep_interval());
  scan(10.0F);
  EXPECT_NEAR(tracker.beep_interval().value_or(0), 0.675F, 1e-4F);
  scan(0.0F);
  EXPECT_EQ(error_of(scan(infinity)), "actor 1 needs a finite position and velocity");
  EXPECT_EQ(tracker.beep_interval(), 0.15F);
  EXPECT_FALSE(MotionTracker::create({.range = -1.0F}));
}

}  // namespace
}  // namespace hackles::testing
