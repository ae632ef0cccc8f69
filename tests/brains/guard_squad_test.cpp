#include <array>
#include <map>
#include <set>
#include <string>
#include <vector>

#include <gmock/gmock.h>

#include <hackles/influence/influence_map.hpp>
#include <hackles/mesh/mesh_world.hpp>
#include <hackles/route/locator.hpp>
#include <hackles/squad/cover_map.hpp>

#include "brains/guard_scenes.hpp"
#include "support/advance.hpp"
#include "support/errors.hpp"

namespace hackles::testing::fights {
namespace {

using ::testing::Contains;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::Not;

constexpr ActorId first{0};
constexpr ActorId second{1};
constexpr std::array the_four{first, second, ActorId{2}, ActorId{3}};

const stage::Production& bounding() {
  static const stage::Production production = example("bounding");
  return production;
}

std::ptrdiff_t count_doing(const stage::Stage& stage, Duty duty) {
  return std::ranges::count_if(the_four, [&](ActorId id) {
    return stage.simulation().orders_of(id).value_or(Orders{}).duty == duty;
  });
}

TEST(GuardSquad, OnSeeingTheEnemyHeTakesCoverAtOnceAndAlertsOnlyAlliesInRange) {
  for (const int range : {5, 25}) {
    auto stage =
        tuned_stage(bounding().scenery, concat(R"("contact": {"alert_range": )", range, '}'),
                    R"("actors": [{"name": "ann", "brain": "tuned", "at": [16, 0, 9]},
      {"name": "bea", "brain": "guard", "at": [2, 0, 9], "facing": [-1, 0, 0], "hold": true},
      {"name": "bob", "at": [27, 0, 9]}])");
    ASSERT_TRUE(run_until(stage, 5, [&] { return !events_of(stage, EventKind::saw).empty(); }));
    stage.run(0.15);
    EXPECT_EQ(events_of(stage, EventKind::contact, first).size(), 1U);
    EXPECT_EQ(events_of(stage, EventKind::taking_cover, first).size(), 1U);
    EXPECT_EQ(stage.simulation().state_of(second), range == 25 ? "fighting" : "calm_patrol");
  }
}

TEST(GuardSquad, FourCloseInUnderWatchWithinThreeQuartersOfAMinute) {
  stage::Production production = bounding();
  for (production.scenario.seed = 1; production.scenario.seed <= 8; ++production.scenario.seed) {
    auto stage = must(stage::Stage::create(production));
    const Advance advance = Advance::of(stage, 45);
    EXPECT_TRUE(advance.all_closed) << "seed " << production.scenario.seed;
    EXPECT_GT(advance.bounded, 80.0F);
    EXPECT_EQ(advance.unwatched, 0.0F);
  }
}

TEST(GuardSquad, EachBoundStartsWithinAQuarterOfASecondOfTheLastOnesEnd) {
  stage::Production production = bounding();
  for (production.scenario.seed = 1; production.scenario.seed <= 8; ++production.scenario.seed) {
    auto stage = must(stage::Stage::create(production));
    std::vector<Seconds> gaps;
    Seconds last_moving = -1.0;
    // Until the first is near enough: after that, those behind stop to peek between bounds.
    run_until(stage, 45, [&] {
      const Seconds now = stage.simulation().now();
      if (count_doing(stage, Duty::bound) > 0 && std::exchange(last_moving, now) > 0.0) {
        gaps.push_back(now);
      }
      return std::ranges::any_of(the_four, [&](ActorId id) {
        return glm::distance(feet_of(stage, id), feet_of(stage, ActorId{4})) < 8.0F;
      });
    });
    for (std::size_t i = 1; i < gaps.size(); ++i) {
      EXPECT_LE(gaps[i] - gaps[i - 1], 0.25) << "seed " << production.scenario.seed;
    }
    EXPECT_GE(events_of(stage, EventKind::moving).size(), 6U);
  }
}

TEST(GuardSquad, WatchersGiveCoveringFireAndEachBoundHasItsBarks) {
  auto stage = must(stage::Stage::create(bounding()));
  // The player ducks as they set out, so there is nobody to aim at.
  ASSERT_TRUE(run_until(stage, 20, [&] { return count_doing(stage, Duty::bound) > 0; }));
  const Seconds start = stage.simulation().now();
  stage::Production production = bounding();
  production.scenario.script.push_back({.time = start, .actor = "player", .hidden = true});
  stage = must(stage::Stage::create(production));
  std::set<ActorId> suppressors;
  run_checking(stage, start + 1.5, [&] {
    for (const Command& command : stage.simulation().commands()) {
      if (command.as<Suppress>() != nullptr) {
        suppressors.insert(command.actor);
      }
    }
  });
  const auto moving = events_of(stage, EventKind::moving);
  const auto covering = events_of(stage, EventKind::covering);
  ASSERT_EQ(moving.size(), 2U);
  ASSERT_EQ(covering.size(), 2U);
  EXPECT_THAT(suppressors, Not(IsEmpty()));
  for (std::size_t i = 0; i < 2; ++i) {
    EXPECT_EQ(moving[i].target, covering[i].actor);
    EXPECT_EQ(covering[i].target, moving[i].actor);
    EXPECT_THAT(suppressors, Not(Contains(moving[i].actor)));
  }
  stage.run(10);
  EXPECT_EQ(events_of(stage, EventKind::contact).size(), 1U);
  EXPECT_EQ(events_of(stage, EventKind::lost_him).size(), 1U);
  EXPECT_THAT(events_of(stage, EventKind::searching), Not(IsEmpty()));
}

TEST(GuardSquad, AWatcherWhoIsKilledOrRemovedInABoundIsReplacedAndHisCoverIsFree) {
  for (const bool removes : {false, true}) {
    auto stage = must(stage::Stage::create(bounding()));
    Simulation& ai = stage.simulation();
    ASSERT_TRUE(run_until(stage, 20, [&] { return count_doing(stage, Duty::bound) > 0; }));
    const Event bound = events_of(stage, EventKind::moving).at(0);
    const CoverId cover = ai.orders_of(bound.target)->cover;
    ASSERT_EQ(ai.cover().claimant(cover), bound.target);
    ASSERT_TRUE(removes ? ai.remove(bound.target) : ai.kill(bound.target));
    stage.frame(1.0 / 30);
    EXPECT_NE(ai.cover().claimant(cover), bound.target);
    stage.frame(1.0 / 30);
    EXPECT_NE(ai.orders_of(bound.actor)->watcher, bound.target);
    stage.run(30);
    EXPECT_LT(glm::distance(feet_of(stage, bound.actor), feet_of(stage, ActorId{4})), 12.0F);
  }
}

TEST(GuardSquad, NobodyFiresThroughAnAlly) {
  const auto corridor = scenery_of({hall(20, 3)});
  auto stage = stage_of(
      corridor, R"("actors": [{"name": "ann", "brain": "guard", "at": [8, 0, 2.5], "hold": true},
    {"name": "bea", "brain": "guard", "at": [11, 0, 2.5], "hold": true}, {"name": "bob", "at": [15, 0, 2.5]}],
    "script": [{"time": 8, "actor": "bea", "kill": true}])");
  std::map<ActorId, int> shots;
  const auto count = [&] {
    for (const Command& command : stage.simulation().commands()) {
      shots[command.actor] +=
          command.as<Fire>() != nullptr || command.as<Suppress>() != nullptr ? 1 : 0;
    }
  };
  run_checking(stage, 7.5, count);
  EXPECT_EQ(shots[first], 0);
  EXPECT_GT(shots[second], 5);
  EXPECT_THAT(explain(stage.simulation().reason_of(first)), HasSubstr("an ally is in the way"));
  run_checking(stage, 3, count);
  EXPECT_GT(shots[first], 0);
}

TEST(GuardSquad, OneWhoseCommandsAreAllIgnoredStallsNeitherHimselfNorTheOthers) {
  for (std::size_t held = 0; held < 4; ++held) {
    stage::Production production = bounding();
    production.scenario.actors[held].hold = true;
    auto stage = must(stage::Stage::create(production));
    stage.run(60);
    EXPECT_GT(events_of(stage, EventKind::stuck, ActorId{held}).back().time, 45.0) << "he tries on";
    for (const ActorId id : IdRange<ActorId>(0, 4)) {
      EXPECT_TRUE(id == ActorId{held} ||
                  glm::distance(feet_of(stage, id), feet_of(stage, ActorId{4})) < 12.0F)
          << held << " holds up " << number(id);
    }
  }
}

TEST(GuardSquad, AHostThatOnlyMovesThemAndNeverReportsStillGetsAnAdvance) {
  constexpr Vec3 enemy{37, 0, 9};
  Simulation ai = must(Simulation::create(bounding().scenery.level));
  MeshWorld world = must(MeshWorld::create(bounding().scenery.collision));
  std::map<ActorId, Vec3> feet;
  std::map<ActorId, std::vector<Waypoint>> ways;
  ai.add(ActorId{9});
  ai.set_pose(ActorId{9}, {enemy});
  for (const ActorId id : the_four) {
    feet[id] = *bounding().scenario.actors[number(id)].at;
    ai.add(id, {.brain = brains::guard()});
    ai.set_pose(id, {feet[id]});
    ai.tell(id, ActorId{9}, enemy, Source::called);
  }
  while (ai.now() < 45.0) {
    ai.tick(1.0 / 30, world);
    for (const Command& command : ai.commands()) {
      if (const auto* move = command.as<Move>()) {
        ways[command.actor].assign(move->waypoints.rbegin(), move->waypoints.rend());
      }
    }
    for (auto& [id, way] : ways) {
      const float gap = glm::distance(feet[id], way.back().at);
      feet[id] += direction_or(way.back().at - feet[id], up) * std::min(gap, 0.13F);
      way.resize(way.size() - (gap < 0.13F && way.size() > 1 ? 1 : 0));
      ai.set_pose(id, {feet[id], enemy - feet[id]});
    }
  }
  for (const ActorId id : the_four) {
    EXPECT_LT(glm::distance(feet[id], enemy), 10.0F);
  }
}

TEST(GuardHunt, OneGoesToTheLastKnownPlaceTheOthersSplitUpAndAllEndAlerted) {
  auto stage = must(stage::Stage::create(example("hunt")));
  ASSERT_TRUE(run_until(stage, 15, [&] { return !events_of(stage, EventKind::lost_him).empty(); }));
  const Vec3 last_known = events_of(stage, EventKind::lost_him)[0].at;
  float nearest = infinity;
  float widest = 0.0F;
  run_checking(stage, 15, [&] {
    for (const ActorId id : IdRange<ActorId>(0, 3)) {
      nearest = std::min(nearest, glm::distance(feet_of(stage, id), last_known));
    }
    const auto gap = [&](std::size_t a, std::size_t b) {
      return glm::distance(feet_of(stage, ActorId{a}), feet_of(stage, ActorId{b}));
    };
    widest = std::max(widest, std::min({gap(0, 1), gap(0, 2), gap(1, 2)}));
  });
  EXPECT_LT(nearest, 1.2F);
  EXPECT_GT(widest, 8.0F);
}

TEST(GuardHunt, MovingTheEnemyOnceHeIsLostChangesNothingInTheFightOrTheHunt) {
  const auto trails_with_player_at = [](Vec3 hideout) {
    stage::Production production = bounding();
    production.scenario.script.push_back(
        {.time = 9, .actor = "player", .teleport = hideout, .hidden = true});
    auto stage = must(stage::Stage::create(production));
    stage.run(80);
    EXPECT_THAT(states_of(stage), ElementsAre("fighting", "hunting", "alerted_patrol"));
    std::vector<std::vector<Vec3>> trails;
    for (const stage::Figure& guard : stage.figures().first(4)) {
      trails.push_back(guard.trails.back());
    }
    return trails;
  };
  EXPECT_EQ(trails_with_player_at({47, 0, 2}), trails_with_player_at({-2, 0, 16}));
}

TEST(Influence, TheStockLayersShowLightAlliesAndDangerWhichFades) {
  auto stage = stage_of(
      depot(), R"("actors": [{"name": "ann", "brain": "guard", "at": [19, 0, 9.5], "hold": true}],
    "script": [{"time": 1, "actor": "ann", "hit": 1}, {"time": 3, "light": "west", "on": false}])");
  const Locator locator(depot().level->surface);
  const auto value = [&](std::string_view layer, Vec3 at) {
    const InfluenceMap& map = stage.simulation().influence(stage.world());
    return map.get(must(map.find_layer(layer)), *locator.locate(at));
  };
  stage.run(2);
  EXPECT_GT(value("light", {9, 0, 9.5F}), 0.3F);
  EXPECT_EQ(value("light", {8, 0, 12.5F}), 0.0F) << "behind a wall";
  EXPECT_GT(value("security.allies", {19, 0, 9.5F}), value("security.allies", {24, 0, 9.5F}));
  EXPECT_EQ(value("security.allies", {35, 0, 9.5F}), 0.0F);
  const float danger = value("security.danger", {19, 0, 9.5F});
  EXPECT_GT(danger, 0.3F);
  const std::uint64_t hash = stage.hash();
  value("light", {9, 0, 9.5F});
  EXPECT_EQ(stage.hash(), hash);
  stage.run(15);
  EXPECT_EQ(value("light", {9, 0, 9.5F}), 0.0F);
  EXPECT_NEAR(value("security.danger", {19, 0, 9.5F}), 0.5F * danger, 0.05F);
}

TEST(GuardFile, AReferenceTakesTheTunedValueOrSaysWhatIsWrong) {
  auto stage = tuned_stage(depot(), R"("speeds": {"calm": 0.7})",
                           R"("actors": [{"name": "ann", "brain": "tuned"}])");
  stage.run(1);
  EXPECT_EQ(stage.figures()[0].course.speed, 0.7F);
  const auto error_with = [](std::string_view speed) {
    return error_of(brains::load({"g.json", concat(R"({"extends": "guard",
      "tree": {"do": "patrol", "with": {"speed": ")",
                                                   speed, "\"}}}")}));
  };
  EXPECT_EQ(error_with("@speeds.calm"), "(no error)");
  EXPECT_THAT(error_with("@speeds.clam"),
              ::testing::AllOf(HasSubstr("g.json:2"), HasSubstr(R"(did you mean "calm"?)")));
  EXPECT_THAT(error_with("@speeds"), HasSubstr("must name one number"));
  EXPECT_THAT(error_with("@faction"), HasSubstr("speed"));
  EXPECT_THAT(error_with("@"), HasSubstr("unknown value"));
}

/// The heap, and how much of it is in use.
struct Gauge final : std::pmr::memory_resource {
  std::size_t used = 0;

 private:
  void* do_allocate(std::size_t bytes, std::size_t alignment) override {
    used += bytes;
    return std::pmr::new_delete_resource()->allocate(bytes, alignment);
  }
  void do_deallocate(void* block, std::size_t bytes, std::size_t alignment) override {
    used -= bytes;
    std::pmr::new_delete_resource()->deallocate(block, bytes, alignment);
  }
  bool do_is_equal(const memory_resource& other) const noexcept override { return this == &other; }
};

TEST(GuardMemory, AStockGuardHoldsUnderFourKilobytes) {
  constexpr std::size_t count = 256;
  for (const SharedBrain& brain : {brains::guard(), brains::fearful()}) {
    Gauge gauge;
    Simulation ai = must(Simulation::create(depot().level, {.memory = &gauge}));
    ai.add(ActorId{count}, {.brain = brain});
    OpenWorld world;
    ai.tick(0.1, world);
    const std::size_t before = gauge.used;
    for (const ActorId id : IdRange<ActorId>(0, count)) {
      ai.add(id, {.brain = brain});
      ai.set_pose(id, {{19, 0, 9.5F}});
    }
    // With the working space that steps keep for him.
    for (int frame = 0; frame < 60; ++frame) {
      ai.tick(0.1, world);
    }
    const std::size_t each = (gauge.used - before) / count;
    EXPECT_GT(each, 1000U);
    EXPECT_LE(each, 4096U);
  }
}

}  // namespace
}  // namespace hackles::testing::fights
