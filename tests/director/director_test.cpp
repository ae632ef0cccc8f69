#include <limits>
#include <set>
#include <vector>

#include <gmock/gmock.h>

#include <hackles/director/draw.hpp>
#include <hackles/director/habit_learner.hpp>

#include "director/toy_hunt.hpp"
#include "support/allocations.hpp"
#include "support/errors.hpp"
#include "support/scenes.hpp"

namespace hackles::testing {
namespace {

/// Ten rooms in a row along x, 10 m apart, and past them a sealed one. A door leads into the tenth.
/// A vent joins the second and the seventh.
const stage::Scenery& row_of_rooms() {
  static const stage::Scenery scenery = [] {
    Rows rows = hall(109, 6);
    for (std::size_t x = 10; x <= 100; x += 10) {
      for (std::size_t z = 1; z <= 6; ++z) {
        const char doorway = x == 90 ? 'D' : '.';
        rows[z][x] = x < 100 && (z == 3 || z == 4) ? doorway : '#';
      }
    }
    return scenery_of({rows}, {.vents = {{"duct", {15, 0, 2}, {65, 0, 2}, 3.0F}}});
  }();
  return scenery;
}

/// A director whose actors are moved by hand.
struct Rehearsal {
  explicit Rehearsal(float creature_x, float player_x, const DirectorTuning& tuning = {},
                     std::uint64_t seed = 1)
      : director(venue.director(tuning, seed)) {
    creature.pose.feet = {creature_x, 0, 4};
    players[0].pose.feet = {player_x, 0, 4};
  }

  /// Meanwhile the first player moves along x at `speed`.
  const Hint& after(float seconds, float speed = 0.0F) {
    for (long i = std::lround(seconds * 10.0F); i > 0; --i) {
      if (!players.empty()) {
        players[0].pose.feet.x += speed * 0.1F;
      }
      EXPECT_TRUE(director.update(creature, players, venue.world, venue.router, 0.1F));
    }
    return director.hint();
  }
  const Hint& next() {
    director.ask_again();
    return after(2.2F);
  }
  Vec3 goal() const {
    return place_of(*venue.level, director.hint().area, director.hint().vent).at;
  }

  Venue venue{row_of_rooms()};
  Director director;
  Creature creature{.id = ActorId{0}, .can = Abilities::doors};
  std::vector<Prey> players{{.id = ActorId{1}}};
};

TEST(Director, HintsNearThePlayerOutsideARadiusThatTightensAndNamesHisOwnAreaLast) {
  Rehearsal scene(5, 58.9F);
  const Vec3 feet = scene.players[0].pose.feet;
  const AreaId his = scene.venue.level->area_at(*scene.venue.router.locator().locate(feet));
  scene.after(0.1F);
  EXPECT_NEAR(scene.director.exclusion(), 14.0F, 0.1F);
  std::set<AreaId> patient;
  std::set<AreaId> urgent;
  for (int i = 0; i < 60; ++i, scene.next()) {
    const Hint& hint = scene.director.hint();
    EXPECT_EQ(hint.kind, HintKind::sweep);
    EXPECT_GE(glm::distance(scene.goal(), feet), HintTuning{}.exclusion(hint.urgency));
    EXPECT_LT(glm::distance(scene.goal(), feet), 36.0F);
    (hint.urgency < 1.0F ? patient : urgent).insert(hint.area);
  }
  EXPECT_EQ(scene.director.exclusion(), 3.0F);
  EXPECT_GE(patient.size(), 3U);
  EXPECT_FALSE(patient.contains(his));
  EXPECT_TRUE(urgent.contains(his));
}

TEST(Director, SendsItAheadOfAPlayerOnTheMove) {
  for (std::uint64_t seed = 0; seed < 10; ++seed) {
    const float speed = seed % 2 == 0 ? 3.0F : -3.0F;
    Rehearsal scene(95, 50 - 4 * speed, {}, seed);
    scene.after(4, speed);
    scene.director.begin(PacingPhase::build_up);
    EXPECT_EQ(scene.after(0.1F, speed).reason.cause, HintCause::ahead_of_player);
    EXPECT_GT((scene.goal().x - 50.0F) * speed, 0.0F);
  }
}

TEST(Director, HeadsHimOffOnTheWayToHisObjectiveButOnlyIfHeIsMakingForIt) {
  const auto goal_for = [](Vec3 objective) {
    Rehearsal scene(95, 12, {.hints = {.foresight_seconds = 30.0F}});
    scene.players[0].objective = objective;
    scene.after(4, 2.0F);
    scene.director.begin(PacingPhase::build_up);
    scene.after(0.1F, 2.0F);
    return scene.goal().x;
  };
  EXPECT_NEAR(goal_for({88, 0, 4}), 60.0F, 9.0F);
  EXPECT_LT(goal_for({2, 0, 4}), 48.0F);
}

TEST(Director, KeepsAHintUntilItIsSweptOrThePlayerLeavesOrTheCreatureNeverComes) {
  Rehearsal scene(5, 75);
  const std::uint32_t first = scene.after(0.1F).serial;
  EXPECT_EQ(scene.after(20).serial, first);
  scene.creature.pose.feet = scene.goal();
  EXPECT_EQ(scene.after(9).serial, first);
  EXPECT_EQ(scene.after(2).serial, first + 1);
  scene.creature.pose.feet.x = 95.0F;
  scene.players[0].pose.feet.x = 5.0F;
  EXPECT_EQ(scene.after(3).serial, first + 2);
  EXPECT_GT(scene.after(120).serial, first + 2);
}

TEST(Director, WithdrawsToAnotherRoomAwayFromThePlayerOnlyAfterTheChase) {
  Rehearsal scene(47, 43);
  scene.creature.busy = true;
  EXPECT_EQ(scene.after(60).kind, HintKind::sweep);
  EXPECT_EQ(scene.director.phase(), PacingPhase::peak);
  scene.creature.busy = false;
  const Hint hint = scene.after(0.1F);
  EXPECT_EQ(hint.kind, HintKind::withdraw);
  EXPECT_EQ(hint.vent, LinkId::none);
  EXPECT_GT(scene.goal().x, 70.0F);
  EXPECT_EQ(explain(hint), concat("withdraw to area ", number(hint.area),
                                  ": the player is due a break (menace 1.00, 0 s into the phase)"));
  scene.creature.pose.feet.x = 95.0F;
  EXPECT_EQ(scene.after(20).kind, HintKind::wait);
  EXPECT_EQ(scene.director.phase(), PacingPhase::relax);
}

TEST(Director, UsesVentsToWithdrawAndOnceItKnowsHowToAmbush) {
  Rehearsal scene(32, 28, {.hints = {.ambush_chance = 1.0F}});
  scene.creature.can = Abilities::vents;
  scene.director.begin(PacingPhase::withdraw);
  scene.creature.busy = true;
  EXPECT_EQ(scene.after(0.1F).vent, LinkId{0});
  EXPECT_NEAR(scene.goal().x, 65.0F, 0.5F);
  scene.creature.pose.feet.x = 85.0F;
  scene.players[0].pose.feet.x = 32.0F;
  scene.director.begin(PacingPhase::build_up);
  const auto ambushes = [&scene] {
    int count = 0;
    for (int i = 0; i < 10; ++i) {
      count += scene.next().kind == HintKind::ambush ? 1 : 0;
    }
    return count;
  };
  EXPECT_EQ(ambushes(), 0);
  scene.creature.ambushes = true;
  EXPECT_GT(ambushes(), 0);
  scene.creature.can = Abilities::doors;
  EXPECT_EQ(ambushes(), 0);
}

TEST(Director, WaitsNearTheObjectiveUnlessThePlayerIsNearItOrInTheWay) {
  const auto break_with = [](float player_x) {
    Rehearsal scene(45, player_x, {.hints = {.objective_chance = 1.0F}});
    scene.players[0].objective = Vec3{85, 0, 4};
    scene.director.begin(PacingPhase::relax);
    EXPECT_EQ(scene.after(0.1F).kind, HintKind::wait);
    return std::pair(scene.director.hint().reason.cause, scene.goal().x);
  };
  EXPECT_EQ(break_with(5).first, HintCause::near_objective);
  EXPECT_NEAR(break_with(5).second, 85.0F, 12.0F);
  EXPECT_EQ(break_with(95).first, HintCause::break_began);
  EXPECT_EQ(break_with(55).first, HintCause::break_began);
}

TEST(Director, MovesOnWhenThePlayerWalksUpToItDuringABreak) {
  Rehearsal scene(45, 5);
  scene.director.begin(PacingPhase::relax);
  const Hint waiting = scene.after(0.1F);
  const Vec3 lair = scene.creature.pose.feet = scene.goal();
  EXPECT_EQ(scene.after(12).serial, waiting.serial);
  while (scene.after(0.1F, 3.0F).serial == waiting.serial) {
    ASSERT_GT(lair.x - scene.players[0].pose.feet.x, 20.0F);
  }
  EXPECT_EQ(scene.director.hint().kind, HintKind::withdraw);
  EXPECT_EQ(scene.director.hint().reason.cause, HintCause::player_came_near);
  EXPECT_GT(scene.goal().x, lair.x + 5.0F);
}

TEST(Director, HintsOnlyWhereItCanGoWhereverThePlayerIs) {
  for (const Vec3 feet : {Vec3{95, 0, 4}, Vec3{105, 0, 4}, Vec3{50, 40, 4}, Vec3{9000, 0, 4}}) {
    Rehearsal scene(5, 0);
    scene.venue.router.set_door(DoorId{0}, DoorState::locked);
    scene.players[0].pose.feet = feet;
    for (int i = 0; i < 40; ++i) {
      ASSERT_EQ(scene.next().reason.cause, HintCause::player_out_of_reach);
      EXPECT_LT(scene.goal().x, 90.0F);
    }
  }
}

TEST(Director, SaysSoOnceWhenThereIsNoPlayerOrNowhereToGo) {
  Rehearsal scene(5, 50);
  scene.creature.pose.feet.y = 50.0F;
  const Hint lost = scene.after(0.1F);
  EXPECT_EQ(lost.reason.cause, HintCause::nowhere_to_go);
  EXPECT_EQ(scene.after(30).serial, lost.serial);
  scene.creature.pose.feet.y = 0.0F;
  EXPECT_EQ(scene.after(0.2F).kind, HintKind::sweep);
  scene.players.clear();
  EXPECT_EQ(scene.after(30).serial, lost.serial + 2);
  EXPECT_TRUE(explain(scene.director.hint()).starts_with("no hint: there is no player"));
}

TEST(Director, PacesByTheMostMenacedPlayerAndWithdrawsFromAll) {
  Rehearsal scene(47, 5);
  scene.players.push_back({.id = ActorId{2}, .pose = {.feet = {44, 0, 4}}});
  EXPECT_EQ(scene.after(20).kind, HintKind::withdraw);
  EXPECT_GT(scene.goal().x, 70.0F);
}

TEST(Director, KeepsCyclingInASingleSmallRoom) {
  Venue closet(scenery_of({hall(5, 5)}));
  EXPECT_GE(ToyHunt(closet, ToyStyle::hider, true, 1).play(900).peaks.count, 3);
}

TEST(Director, BadInputIsRefusedAndAPauseChangesNothing) {
  Rehearsal scene(5, 50);
  scene.after(3);
  const std::uint64_t before = state_hash(scene.director);
  const auto update = [&scene](float dt) {
    return error_of(scene.director.update(scene.creature, scene.players, scene.venue.world,
                                          scene.venue.router, dt));
  };
  EXPECT_EQ(update(0.0F), "(no error)");
  EXPECT_THAT(update(-1.0F), ::testing::HasSubstr("the step is -1 s"));
  scene.players.push_back({.id = ActorId{1}});
  EXPECT_EQ(update(0.1F), "two players have the id 1");
  scene.players[0].pose.feet.x = std::numeric_limits<float>::quiet_NaN();
  EXPECT_THAT(update(0.1F), ::testing::HasSubstr("player 1 needs a finite pose"));
  scene.creature.speed = 0.0F;
  EXPECT_THAT(update(0.1F), ::testing::HasSubstr("the creature needs"));
  EXPECT_THAT(error_of(scene.director.retune({.pacing = {.calm = 0.9F}})),
              ::testing::HasSubstr("director: pacing: calm, uneasy and peak must rise"));
  EXPECT_EQ(state_hash(scene.director), before);
}

TEST(Director, CarriesOnAlikeFromStateSavedAtAnyMoment) {
  ToyHunt first(station(), ToyStyle::explorer, true, 3);
  ToyHunt second(station(), ToyStyle::explorer, true, 3);
  for (int round = 0; round < 100; ++round) {
    Writer writer;
    writer(second.director);
    second.director = station().director({}, 99);
    Reader reader(writer.bytes());
    reader(second.director);
    ASSERT_TRUE(reader.ok() && second.director.check());
    first.play(3.3F);
    second.play(3.3F);
    ASSERT_EQ(state_hash(first.director), state_hash(second.director));
  }
}

TEST(Director, DamagedStateIsRefusedOrHarmless) {
  ToyHunt hunt(station(), ToyStyle::explorer, true, 3);
  hunt.play(10);
  Writer writer;
  writer(hunt.director);
  int refused = 0;
  for (std::size_t i = 0; i < writer.bytes().size(); ++i) {
    std::vector<std::byte> bytes(writer.bytes().begin(), writer.bytes().end());
    bytes[i] ^= std::byte{0xC0};
    Reader reader(bytes);
    reader(hunt.director);
    if (reader.ok() && hunt.director.check()) {
      hunt.play(3);
      EXPECT_TRUE(hunt.director.check()) << i;
    } else {
      ++refused;
    }
  }
  EXPECT_GT(refused, 25);
}

TEST(Director, NothingInTheModuleAllocatesOnceWarm) {
  ToyHunt hunt(station(), ToyStyle::runner, true, 1);
  MotionTracker tracker = must(MotionTracker::create({.range = 100.0F}));
  HabitLearner learner = must(HabitLearner::create({stock_habits()[0]}, {}, 2));
  int step = 0;
  const auto play = [&] {
    for (int i = 0; i < 6000; ++i, ++step) {
      hunt.advance();
      const TrackedActor blip{hunt.creature.id, hunt.creature.pose.feet, up};
      tracker.scan(hunt.player.id, hunt.player.pose, {&blip, 1}, station().world);
      const Conduct conduct{.place = step % 2000 < 1000 ? 0U : 1U};
      learner.observe(hunt.creature.pose, {&conduct, 1}, ToyHunt::step);
      learner.report(conduct.id, "hiding");
    }
  };
  hunt.legs.path.waypoints.reserve(500);
  hunt.player_legs.path.waypoints.reserve(500);
  ToyHunt(station(), ToyStyle::runner, true, 1).play(1300);  // Warms the router.
  play();
  EXPECT_EQ(allocations_in(play), 0U);
  EXPECT_GT(learner.shares(0), 1.0F);
}

TEST(Director, DrawsTheHintedAreaAndTheExclusionRing) {
  struct Tally final : DrawSink {
    void line(std::span<const Vec3> points, Style /*style*/) override { on_ring = points[5]; }
    void fill(std::span<const Vec3> corners, Style /*style*/) override {
      floor += twice_size_of(corners) / 2.0F;
    }
    void dot(Vec3 /*at*/, Style /*style*/) override {}
    void label(Vec3 /*at*/, std::string_view words, Style /*style*/) override { text = words; }

    Vec3 on_ring{0.0F};
    float floor = 0.0F;
    std::string text;
  } sink;
  Rehearsal scene(5, 50);
  const AreaId area = scene.after(0.1F).area;
  draw(scene.director, sink);
  EXPECT_NEAR(sink.floor, scene.venue.level->areas[area].size, 0.5F);
  EXPECT_NEAR(glm::distance(sink.on_ring, scene.players[0].pose.feet), 14.0F, 0.1F);
  EXPECT_EQ(sink.text, "build_up: sweep");
}

TEST(HintSites, FindsTheSameNearestAsAFullScanWhileLookingAtFew) {
  Random random(1);
  Level level;
  for (int i = 0; i < 20'000; ++i) {
    level.areas.add({.centre = {{random.below(1000), 3 * random.below(3), random.below(1000)}}});
  }
  detail::HintSites sites(level, std::pmr::get_default_resource());
  for (int round = 0; round < 20; ++round) {
    const Vec3 point{random.below(1000), 0, random.below(1000)};
    std::vector<std::pair<float, AreaId>> all;
    for (std::uint32_t i = 0; i < level.areas.size(); i += 2) {
      const Vec3 offset = point - level.areas[AreaId{i}].centre.at;
      all.emplace_back(glm::length(offset * Vec3{1, 3, 1}), AreaId{i});
    }
    std::ranges::sort(all);
    int looked_at = 0;
    const auto found = sites.nearest(point, 24, [&looked_at](const detail::HintSite& site) {
      ++looked_at;
      return number(site.area) % 2 == 0;
    });
    ASSERT_EQ(found.size(), 24U);
    for (std::size_t i = 0; i < found.size(); ++i) {
      EXPECT_EQ(found[i].site.area, all[i].second);
    }
    EXPECT_LT(looked_at, 400);
  }
}

}  // namespace
}  // namespace hackles::testing
