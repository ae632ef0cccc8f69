// Detail, counters, and what a step allocates.

#include <set>
#include <string>

#include <gmock/gmock.h>

#include <hackles/stage/thread_pool.hpp>

#include "support/allocations.hpp"
#include "support/errors.hpp"
#include "support/game.hpp"
#include "support/scenes.hpp"

namespace hackles::testing {
namespace {

constexpr ActorId sentry{3};
constexpr std::array<std::pair<Detail, std::size_t>, 3> detail_periods{
    {{Detail::full, 1}, {Detail::reduced, 4}, {Detail::distant, 16}}};

const stage::Scenery& long_hall() {
  static const stage::Scenery scenery = scenery_of({hall(24, 4)});
  return scenery;
}

/// A guard who stands and looks down the hall.
void post_sentry(Game& game, Detail detail, ActorId id = sentry) {
  static const SharedBrain brain = patched("guard", R"("tree": {"selector": [
    {"state": "roused", "sequence": [{"if": "has_lead"}, {"wait": 100}]}, {"wait": 100}]})");
  game.add(id, brain, {2, 0, 3});
  game.ai.set_detail(id, detail);
}

TEST(Detail, ALowerOneThinksLessOftenAndActorsTakeTurns) {
  for (const auto& [detail, period] : detail_periods) {
    Game game(long_hall());
    for (std::uint64_t id = 0; id < 320; ++id) {
      post_sentry(game, detail, ActorId{id});
    }
    game.frame();
    std::size_t thoughts = 0;
    for (int i = 0; i < 16; ++i) {
      game.frame();
      thoughts += game.ai.counters().thoughts;
      EXPECT_LE(game.ai.counters().thoughts, 640 / period);
    }
    EXPECT_EQ(thoughts, 16 / period * 320);
  }
}

TEST(Detail, ANoiseRousesHimInTheNextStepWheneverItComes) {
  for (int wait = 1; wait <= 16; ++wait) {
    Game game(long_hall());
    post_sentry(game, Detail::distant);
    game.run(wait);
    game.ai.noise({{6, 1, 3}, "gunshot"});
    game.frame();
    EXPECT_EQ(game.ai.state_of(sentry), "roused") << wait;
  }
}

TEST(Detail, DetectionTakesAsLongToWithinTwoOfHisTurns) {
  const auto steps_to_see = [](Detail detail, int wait) {
    constexpr ActorId intruder{9};
    Game game(long_hall());
    post_sentry(game, detail);
    game.run(wait);
    game.add(intruder, nullptr, {22, 0, 3});
    int count = 0;
    for (; count < 900 &&
           game.ai.belief(sentry, intruder).value_or(Belief{}).awareness != Awareness::certain;
         ++count) {
      game.frame();
    }
    return count;
  };
  const int usual = steps_to_see(Detail::full, 1);
  EXPECT_THAT(usual, ::testing::AllOf(::testing::Gt(45), ::testing::Lt(300)));
  for (const auto& [detail, period] : detail_periods) {
    for (int wait = 1; wait <= 16; wait += 3) {
      EXPECT_NEAR(steps_to_see(detail, wait), usual, 2.0 * static_cast<double>(period)) << wait;
    }
  }
}

TEST(Detail, AnUnknownOneIsRefused) {
  Game game(long_hall());
  post_sentry(game, Detail::full);
  EXPECT_THAT(error_of(game.ai.set_detail(sentry, Detail{3})), ::testing::HasSubstr("the detail"));
  EXPECT_THAT(error_of(game.ai.set_detail(ActorId{1}, {})), ::testing::HasSubstr("unknown"));
}

TEST(Counters, AddUpToWhatTheHostWasAskedInTheLastTick) {
  Game game(station());
  game.has_own_routes = true;
  game.add_crowd(20);
  Counters all;
  for (int i = 0; i < 300; ++i) {
    game.rays_asked = game.routes_asked = 0;
    game.frame();
    const Counters& counters = game.ai.counters();
    Cost sum;
    for (std::size_t phase = 0; phase < counters.phases.size(); ++phase) {
      for (Cost* total : {&sum, &all.phases[phase]}) {
        total->rays += counters.phases[phase].rays;
        total->paths += counters.phases[phase].paths;
        total->seconds += counters.phases[phase].seconds;
      }
    }
    ASSERT_EQ(sum.rays, game.rays_asked);
    ASSERT_EQ(sum.paths, game.routes_asked);
    ASSERT_EQ(counters.steps, 1U);
  }
  EXPECT_GT(all[StepPhase::sense].rays, 0U);
  EXPECT_GT(all[StepPhase::coordinate].rays, 0U);
  EXPECT_GT(all[StepPhase::decide].paths, 0U);
  EXPECT_GT(all[StepPhase::sense].seconds, 0.0);
  game.ai.tick(3 * frame_time, game);
  EXPECT_EQ(game.ai.counters().steps, 3U);
  game.ai.tick(0.0, game);
  EXPECT_EQ(game.ai.counters().steps + game.ai.counters().thoughts, 0U);
}

/// The intruders come for ten seconds, one of them brushes the creature, and then they vanish.
void stir(Game& game, int frame, Random& random) {
  constexpr ActorId creature{1};
  constexpr ActorId prey{4};
  for (auto& [id, body] : game.bodies) {
    if (frame % 300 == 0 && game.ai.state_of(id).empty()) {
      body.pose.feet = game.random_spot(random) + up * (frame == 0 ? 0.0F : 500.0F);
    } else if (frame == 300) {
      game.ai.set(id, "fear", 100.0F);
    }
  }
  if (frame == 0) {
    game.ai.begin_phase(creature, PacingPhase::build_up);
  } else if (frame == 280) {
    game.ai.touch(creature, prey);
  }
}

/// Plays a minute, and says how often its ticks allocated.
std::size_t allocations_in_a_round(Game& game, Random& random, std::set<std::string>& states) {
  std::size_t count = 0;
  states.clear();
  for (int frame = 0; frame < 1800; ++frame) {
    stir(game, frame, random);
    game.show_poses();
    count += allocations_in([&game] { game.ai.tick(frame_time, game); });
    game.follow_up();
    for (const Event& event : game.ai.events()) {
      states.emplace(event.kind == EventKind::state ? event.name : "");
    }
  }
  return count;
}

TEST(Allocation, EndsOnceWarmThoughAllFourBrainsAreBusy) {
  const auto is_busy = ::testing::IsSupersetOf(
      {"fighting", "hunting", "following", "pursue", "chasing", "searching"});
  for (const std::size_t threads : {1U, 2U}) {
    stage::ThreadPool pool(threads);
    Game game(station(), {.workers = &pool});
    game.add_crowd(66);
    game.ai.set_relation("security", "zombies", Relation::neutral);
    game.ai.set_relation("security", "creature", Relation::neutral);
    game.ai.set_relation("zombies", "creature", Relation::neutral);
    Random random(2);
    std::set<std::string> states;
    // Buffers grow until they have met the largest squad and the longest path.
    std::vector<std::size_t> counts;
    do {
      counts.push_back(allocations_in_a_round(game, random, states));
    } while ((counts.back() > 0 || !::testing::Value(states, is_busy)) && counts.size() < 20);
    EXPECT_GT(counts.front(), 0U);
    EXPECT_EQ(counts.back(), 0U) << threads << " threads: " << ::testing::PrintToString(counts);
    EXPECT_THAT(states, is_busy);
  }
}

}  // namespace
}  // namespace hackles::testing
