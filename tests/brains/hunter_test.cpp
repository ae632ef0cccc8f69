#include <algorithm>
#include <string>
#include <vector>

#include <gmock/gmock.h>

#include <hackles/brains/brains.hpp>
#include <hackles/director/director.hpp>
#include <hackles/director/habit_learner.hpp>

#include "support/errors.hpp"
#include "support/lair.hpp"

namespace hackles::testing {
namespace {

using ::testing::Contains;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::Not;

/// When the hunter, which stands at (30, 0, 10) and faces +x, is certain of someone at an offset.
Seconds noticed_after(Vec3 offset, std::string_view members = "") {
  static const stage::Scenery field = scenery_of({hall(90, 20)});
  Lair lair(field, {30, 0, 10}, Vec3{30, 0, 10} + offset, members, true);
  lair.stage.run(15);
  const std::vector<Event> seen = events_of(lair.stage, EventKind::saw);
  return seen.empty() ? 99.0 : seen[0].time;
}

TEST(Hunter, SeesFarAheadWideNearbyAndAllRoundAtArmsLength) {
  EXPECT_LT(noticed_after({45, 0, 0}), 10.0);
  EXPECT_EQ(noticed_after({52, 0, 0}), 99.0);
  EXPECT_LT(noticed_after({4, 0, 6}), 10.0);
  EXPECT_EQ(noticed_after({6, 0, 8}), 99.0);
  for (const Vec3 close : {Vec3{-1.2F, 0, 0}, Vec3{0, 0, 1.2F}, Vec3{0, 0, -1.2F}}) {
    EXPECT_LT(noticed_after(close), 6.0);
  }
  EXPECT_EQ(noticed_after({-1.8F, 0, 0}), 99.0);
}

TEST(Hunter, ItsFocusedConeMakesItCertainSooner) {
  EXPECT_LT(noticed_after({15, 0, 0}),
            0.9 * noticed_after({15, 0, 0}, R"("sight": {"by_state": []})"));
}

TEST(Hunter, KillsOnContactAndCannotBeKilled) {
  Lair lair(two_halls(), {3, 0, 4}, {10, 0, 4});
  EXPECT_THAT(error_of(lair.ai().kill(creature)), HasSubstr("cannot be killed"));
  lair.stage.run(8);
  EXPECT_TRUE(lair.stage.figures()[1].dead);
  EXPECT_THAT(lair.states(), ::testing::IsSupersetOf({"chasing", "killing"}));
}

TEST(Hunter, EnoughDamageDrivesItOffAndBeginsABreak) {
  Lair lair(two_halls(), {3, 0, 4}, far_away, R"("director": {"on": true})");
  lair.stage.run(1);
  lair.ai().hit(creature, 30);
  lair.stage.run(10);
  lair.ai().hit(creature, 40);
  lair.stage.run(1);
  EXPECT_THAT(lair.states(), Not(Contains("fleeing")));
  lair.ai().hit(creature, 40);
  lair.stage.run(0.5);
  EXPECT_EQ(lair.ai().state_of(creature), "fleeing");
  EXPECT_TRUE(lair.ai().director_of(creature)->pacing().is_backing_off());
}

TEST(Hunter, DrivenOffItRunsAwayFromHimAndDoesNotTurnBack) {
  for (const float x : {9.0F, 12.0F, 15.0F, 17.0F}) {
    Lair lair(two_halls(), {x - 7, 0, 3}, {x, 0, 3});
    lair.run_until(5, [&] { return lair.ai().state_of(creature) == "chasing"; });
    lair.ai().hit(creature, 70, player);
    lair.stage.run(11);
    EXPECT_FALSE(lair.has_killed()) << x;
    EXPECT_EQ(std::ranges::count(lair.states(), "chasing"), 1) << x;
  }
}

/// A room that a gap cuts in two.
stage::Scenery moated(Markers markers = {}) {
  Rows rows = hall(30, 9);
  for (std::size_t row = 1; row < 10; ++row) {
    rows[row].replace(20, 3, "   ");
  }
  return scenery_of({rows}, std::move(markers));
}

TEST(Hunter, GivesUpOnSomeoneItCannotGetAtUnlessAVentLeadsThere) {
  Lair balked(moated(), {12, 0, 5}, {25, 0, 5}, R"("director": {"on": true})");
  balked.stage.run(25);
  EXPECT_THAT(balked.states(), Contains("fleeing"));
  EXPECT_TRUE(balked.ai().director_of(creature)->pacing().is_backing_off());

  Lair vented(moated({.vents = {{"", {18.5F, 0, 1.5F}, {24.5F, 0, 1.5F}}}}), {12, 0, 5},
              {25, 0, 5});
  vented.stage.run(25);
  EXPECT_TRUE(vented.has_killed());
}

TEST(Hunter, TakesNoDropIntoAPit) {
  Lair lair(moated({.drops = {{"", {19.5F, 0, 5}, {23.5F, 0, 5}}}}), {12, 0, 5}, {27, 0, 5},
            R"("director": {"on": true})");
  lair.stage.run(300);
  EXPECT_LT(lair.stage.figures()[0].visited.high.x, 20.5F);
  EXPECT_GT(lair.stage.figures()[0].walked, 100.0F);
}

TEST(Hunter, AnAlarmThatNeverStopsHoldsItOnlyForAWhile) {
  for (const Seconds period : {2.0, 6.0, 15.0}) {
    Lair lair(two_halls(), {3, 0, 4}, far_away);
    while (lair.ai().now() < 240.0) {
      lair.ai().noise({{6, 0, 10}});
      lair.stage.run(period);
    }
    EXPECT_GT(lair.stage.figures()[0].visited.high.x, 25.0F) << period;
  }
}

TEST(Hunter, KnockedOutInAVentItFallsAtItsEnd) {
  Lair lair(two_halls(), {2, 0, 8}, far_away);
  lair.ai().order(creature, {.go_to = Vec3{37.5F, 0, 8.5F}, .pace = {4.0F}});
  lair.stage.run(3);
  lair.ai().knock_out(creature);
  lair.stage.run(10);
  ASSERT_EQ(events_of(lair.stage, EventKind::knocked_out).size(), 1U);
  EXPECT_GT(lair.feet().x, 37.0F);
}

TEST(Hunter, ItIsNotToldWhereADecoyCameFromThatItDidNotHear) {
  Lair lair(
      two_halls(), {14, 0, 3}, {34, 0, 11}, R"("locks": {"trace_decoys": "open"})", false,
      R"({"time": 0, "actor": "he", "hidden": true}, {"time": 1, "actor": "he", "deed": "decoy"},
               {"time": 20, "noise": "gunshot", "at": [4, 0, 11]})");
  lair.stage.run(30);
  EXPECT_THAT(events_of(lair.stage, EventKind::hinted), IsEmpty());
  EXPECT_THAT(lair.states(), Not(Contains("tracing")));
}

TEST(Hunter, AMisspeltLockIsAnError) {
  EXPECT_THAT(
      error_of(brains::load({"it", R"({"extends": "hunter", "locks": {"flnak": "open"}})"})),
      HasSubstr(R"(did you mean "flank"?)"));
}

TEST(Hunter, ItsTreeHasOverAHundredNodesAndFourteenClosedLocks) {
  Lair lair(two_halls(), {3, 0, 4}, far_away);
  EXPECT_GT(std::ranges::count(lair.ai().print(creature), '\n'), 100);
  int closed = 0;
  for (const Schema::Entry& entry : lair.brain->schema().entries()) {
    if (entry.type == SlotType::lock) {
      closed += *lair.ai().get<Lock>(creature, entry.name) == Lock::closed ? 1 : 0;
      EXPECT_THAT(lair.ai().print(creature), HasSubstr(concat("[lock ", entry.name, ": closed]")));
      const auto habits = lair.ai().habits_of(creature)->habits();
      EXPECT_TRUE(std::ranges::any_of(habits, [&](auto& each) {
        return each.reward.opens == entry.name;
      })) << entry.name;
    }
  }
  EXPECT_EQ(closed, 14);
}

TEST(Hunter, WithoutADirectorAPlayerWhomItDoesNotPerceiveChangesNothing) {
  const auto way_with_player_at = [](Vec3 at) {
    Lair lair(two_halls(), {3, 0, 4}, at, "", false,
              R"({"time": 0, "actor": "he", "hidden": true})");
    lair.stage.run(120);
    return lair.stage.figures()[0].trails;
  };
  EXPECT_EQ(way_with_player_at({8, 0, 8}), way_with_player_at({35, 0, 2}));
}

TEST(Hunter, EachHintIsLoggedAndNamesAnAreaOrAVentButNotWhereHeIs) {
  const Vec3 he{33.3F, 0, 2.2F};
  Lair lair(two_halls(), {3, 0, 4}, he, R"("director": {"on": true})", false,
            R"({"time": 0, "actor": "he", "hidden": true})");
  lair.stage.run(300);
  const std::vector<Event> hints = events_of(lair.stage, EventKind::hinted);
  ASSERT_GT(hints.size(), 5U);
  const Level& level = lair.ai().level();
  for (const Event& hint : hints) {
    const Link& vent = level.surface.links[LinkId{0}];
    EXPECT_TRUE(hint.at == level.areas[AreaId{hint.reason.subject}].centre.at ||
                hint.at == vent.from || hint.at == vent.to);
  }
  EXPECT_THAT(lair.states(), ::testing::IsSupersetOf({"sweeping", "withdrawing", "waiting"}));
}

TEST(Hunter, FinishesAVentBeforeItTurnsAndSeesNothingFromInside) {
  // The vent runs along the south wall, from end to end, and right past him.
  Lair lair(two_halls(), {2, 0, 8}, {30, 0, 8.2F}, R"("rear_zone": {"range": 4})");
  lair.ai().order(creature, {.go_to = Vec3{37.5F, 0, 8.5F}, .pace = {4.0F}});
  lair.stage.run(3);
  ASSERT_TRUE(lair.stage.figures()[0].pose.hidden);
  lair.ai().order(creature, {.go_to = Vec3{37, 0, 2}, .pace = {4.0F}});
  lair.stage.run(5);
  EXPECT_FALSE(lair.ai().belief(creature, player));
  lair.stage.run(4);
  EXPECT_LT(glm::distance(lair.feet(), {37, 0, 2}), 0.4F);
  EXPECT_THAT(events_of(lair.stage, EventKind::stuck), IsEmpty());
}

TEST(Hunter, SweepsAPointThatIsAddedAtRunTime) {
  const Vec3 nook{17.4F, 0, 1.6F};
  for (const bool is_added : {false, true}) {
    Lair lair(two_halls(), {3, 0, 4}, far_away);
    const PointId point = must(lair.ai().add_search_point(creature, nook, PointKind::spot));
    ASSERT_TRUE(is_added || lair.ai().remove_search_point(creature, point));
    lair.stage.run(400);
    EXPECT_EQ(lair.nearest_approach(nook) < 0.6F, is_added);
    EXPECT_THAT(error_of(lair.ai().add_search_point(creature, {0, 50, 0}, PointKind::spot)),
                HasSubstr("off the walkable surface"));
    EXPECT_THAT(error_of(lair.ai().add_search_point(player, nook, PointKind::spot)),
                HasSubstr("has no director"));
  }
}

TEST(Hunter, LearnsFromDeedsThatHeSurvivesAndNotFromHisDeath) {
  for (const bool dies : {false, true}) {
    Lair lair(two_halls(), {3, 0, 4}, far_away);
    for (int i = 0; i < 3; ++i) {
      ASSERT_TRUE(lair.ai().report_deed(player, "hiding"));
      lair.stage.run(2);
    }
    ASSERT_TRUE(!dies || lair.ai().kill(player));
    lair.stage.run(30);
    EXPECT_EQ(*lair.ai().get<Lock>(creature, "check_lockers"), dies ? Lock::closed : Lock::open);
    EXPECT_EQ(events_of(lair.stage, EventKind::learned).size(), dies ? 0U : 1U);

    Lair next(two_halls(), {3, 0, 4}, far_away);
    ASSERT_TRUE(next.ai().load_habits(creature, must(lair.ai().save_habits(creature))));
    EXPECT_EQ(*next.ai().get<Lock>(creature, "check_lockers"), dies ? Lock::closed : Lock::open);
    EXPECT_THAT(error_of(next.ai().report_deed(player, "hidding")),
                HasSubstr(R"(did you mean "hiding")"));
  }
}

TEST(Hunter, TwoTailingsGrowItsRearZoneByHalfAMetre) {
  Lair lair(
      two_halls(), {10, 0, 4}, far_away, "", true,
      R"({"time": 1, "actor": "he", "teleport": [7, 0, 4]}, {"time": 3, "actor": "he", "teleport": [2, 0, 4]},
               {"time": 5, "actor": "he", "teleport": [7, 0, 4]}, {"time": 7, "actor": "he", "teleport": [2, 0, 4]},
               {"time": 40, "actor": "he", "teleport": [8.2, 0, 4]})");
  lair.stage.run(39);
  EXPECT_EQ(*lair.ai().get<float>(creature, "rear_zone"), 2.0F);
  EXPECT_THAT(events_of(lair.stage, EventKind::saw), IsEmpty());
  lair.stage.run(10);
  EXPECT_THAT(events_of(lair.stage, EventKind::saw), Not(IsEmpty()));
}

TEST(Hunter, AHabitThatNamesAnUnknownLockOrFieldIsAnErrorAtLoad) {
  const auto error_for = [](std::string_view reward) {
    return error_of(brains::load(
        {"it.json",
         concat("{\"extends\": \"hunter\",\n",
                R"("habits": [{"name": "x", "trigger": "tailing", "reward": )", reward, "}]}")}));
  };
  EXPECT_THAT(error_for(R"({"opens": "flnk"})"),
              ::testing::AllOf(HasSubstr("it.json:2"), HasSubstr(R"(did you mean "flank"?)")));
  EXPECT_THAT(error_for(R"({"raises": "sped"})"), HasSubstr(R"(did you mean "speed"?)"));
}

TEST(Hunter, APresetIsWhatTheDirectorsTuningStartsFrom) {
  Lair lair(two_halls(), {3, 0, 4}, far_away,
            R"("director": {"preset": "intense", "pacing": {"patience": 11}})");
  const PacingTuning& pacing = lair.ai().director_of(creature)->tuning().pacing;
  EXPECT_EQ(pacing.peak, DirectorTuning::preset(DirectorPreset::intense).pacing.peak);
  EXPECT_EQ(pacing.patience, 11.0F);
}

TEST(Tracker, ShowsWhoMovesAndIsHeardAtOneMetreFortyButNotSixty) {
  for (const Space space : {Space{}, Space::unreal()}) {
    for (const float gap : {1.4F, 1.6F}) {
      Simulation ai = must(Simulation::create(two_halls().level, {.space = space}));
      OpenWorld world;
      ai.add(creature, {.brain = brains::hunter()});
      ai.add(player);
      ai.add(ActorId{2});
      bool was_heard = false;
      for (int step = 0; step < 20; ++step) {
        ai.set_pose(creature, {space.point_out({10, 0, 4})});
        ai.set_pose(player, {.feet = space.point_out({10 - gap, 0, 4}),
                             .facing = space.direction_out({1, 0, 0}),
                             .hidden = true});
        ai.set_pose(ActorId{2},
                    {.feet = space.point_out({10 - gap, 0, 5 + 0.05F * static_cast<float>(step)}),
                     .hidden = true});
        const TrackerReading reading = must(ai.track(player, world));
        ai.tick(1.0 / 30, world);
        was_heard = was_heard || std::ranges::contains(ai.events(), EventKind::heard, &Event::kind);
        if (step == 19) {
          ASSERT_EQ(reading.blips.size(), 1U);
          EXPECT_NEAR(reading.blips[0].bearing, 90.0F, 0.1F);
          EXPECT_NEAR(reading.blips[0].distance, 1.95F, 0.01F);
        }
      }
      EXPECT_EQ(was_heard, gap < 1.5F);
    }
  }
}

TEST(Hunter, SaysWhyItStopsToInspect) {
  Lair lair(two_halls(), {10, 0, 4}, far_away);
  lair.stage.run(180.0);
  int stops = 0;
  for (const stage::Happening& each : lair.stage.log()) {
    if (each.event.kind == EventKind::state && each.name == "inspecting") {
      EXPECT_NE(explain(each.event.reason), "") << each.event.time;
      ++stops;
    }
  }
  EXPECT_GT(stops, 0);
}

}  // namespace
}  // namespace hackles::testing
