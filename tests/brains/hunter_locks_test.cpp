// Each test runs with one lock closed and then open, and shows what a player would notice.

#include <gmock/gmock.h>

#include "support/lair.hpp"

namespace hackles::testing {
namespace {

const stage::Scenery& halls_with_a_hatch() {
  static const stage::Scenery scenery =
      two_halls_with({"hatch", {18.5F, 0, 8.5F}, {20.5F, 0, 8.5F}});
  return scenery;
}

class ALock : public ::testing::TestWithParam<bool> {
 protected:
  static bool is_open() { return GetParam(); }

  /// It learns nothing, so that only this lock differs.
  static std::string with(std::string_view lock, std::string_view more = "") {
    return concat(R"("habits": [], "locks": {")", lock, R"(": ")", is_open() ? "open" : "closed",
                  "\"}", more.empty() ? "" : ", ", more);
  }
};

TEST_P(ALock, CheckLockersFindsSomeoneInOne) {
  Lair lair(two_halls(), {30, 0, 3}, {1.5F, 0, 1.5F}, with("check_lockers"), false,
            R"({"time": 0, "actor": "he", "hidden": true})");
  lair.stage.run(400);
  EXPECT_EQ(lair.has_killed(), is_open());
}

TEST_P(ALock, WithOrWithoutItTheHunterOpensALockerThatItSawHimEnter) {
  Lair lair(
      two_halls(), {16, 0, 2}, {18, 0, 2}, with("check_lockers"), false,
      R"({"time": 0, "actor": "it", "facing": [-1, 0, 0], "suspend": true}, {"time": 0, "actor": "he", "teleport": [1.5, 0, 1.5]},
               {"time": 4, "actor": "it", "resume": true}, {"time": 4.5, "actor": "he", "hidden": true})");
  EXPECT_LT(lair.run_until(20, [&] { return lair.has_killed(); }), 20.0);
}

TEST_P(ALock, LookUnderFindsSomeoneUnderATable) {
  Lair lair(two_halls(), {30, 0, 3}, {9, 0, 5.6F}, with("look_under"), false,
            R"({"time": 0, "actor": "he", "hidden": true, "stance": "prone"})");
  lair.stage.run(600);
  EXPECT_EQ(lair.has_killed(), is_open());
}

TEST_P(ALock, CheckVentMouthsFindsSomeoneInOne) {
  Lair lair(two_halls(), {30, 0, 3}, {1.5F, 0, 8.5F}, with("check_vent_mouths"), false,
            R"({"time": 0, "actor": "he", "hidden": true})");
  lair.stage.run(400);
  EXPECT_EQ(lair.has_killed(), is_open());
}

TEST_P(ALock, FollowIntoVentsTakesItInAfterHim) {
  Lair lair(halls_with_a_hatch(), {5, 0, 9}, {18.5F, 0, 8.5F}, with("follow_into_vents"), false,
            R"({"time": 2.6, "actor": "he", "teleport": [500, 0, 500]})");
  EXPECT_EQ(lair.run_until(9, [&] { return lair.is_in_vent(); }) < 9.0, is_open());
}

TEST_P(ALock, CloseInByVentsTakesTheShortWayToALead) {
  Lair lair(halls_with_a_hatch(), {14, 0, 8.5F}, far_away, with("close_in_by_vents"));
  lair.ai().tell(creature, ActorId::none, {25, 0, 8.5F});
  EXPECT_EQ(lair.run_until(6, [&] { return lair.is_in_vent(); }) < 6.0, is_open());
}

TEST_P(ALock, AmbushFromVentsHasItLurkNearHimAndSpring) {
  Lair lair(two_halls(), {10, 0, 3}, {23, 0, 10},
            with("ambush_from_vents", R"("director": {"hints": {"ambush_chance": 1}})"), false,
            R"({"time": 0, "actor": "he", "hidden": true})");
  const bool ambushes =
      lair.run_until(300, [&] { return lair.ai().state_of(creature) == "ambushing"; }) < 300.0;
  ASSERT_EQ(ambushes, is_open());
  if (ambushes) {
    lair.stage.run(1);
    EXPECT_TRUE(lair.does("lurk"));
    lair.ai().add(ActorId{2});
    lair.ai().set_pose(ActorId{2}, {lair.feet() + lair.stage.figures()[0].pose.facing * 4.0F});
    lair.stage.run(2);
    EXPECT_THAT(lair.states(), ::testing::Contains("chasing"));
  }
}

TEST_P(ALock, FlankBringsItInByTheOtherDoorway) {
  Lair lair(two_halls(), {12, 0, 4}, far_away, with("flank"));
  lair.ai().tell(creature, ActorId::none, {23, 0, 5});
  lair.run_until(30, [&] { return lair.feet().x > 20.0F; });
  EXPECT_EQ(lair.feet().z > 11.0F, is_open());
}

TEST_P(ALock, CutOffCatchesARunnerWhoCrossesItsView) {
  static const stage::Scenery field = scenery_of({hall(60, 60)});
  Lair lair(
      field, {10, 0, 30}, {30, 0, 24}, with("cut_off"), false,
      R"({"time": 0, "actor": "it", "suspend": true}, {"time": 5, "actor": "it", "resume": true},
               {"time": 5, "actor": "he", "walk_to": [30, 0, 60], "speed": 3.5})");
  const Seconds caught = lair.run_until(30, [&] { return lair.has_killed(); });
  EXPECT_EQ(caught < 12.0, is_open()) << caught;
}

TEST_P(ALock, TurnOnTailerHasItLookBackAsItWalks) {
  Lair lair(two_halls(), {3, 0, 3}, far_away, with("turn_on_tailer"));
  Vec3 heading{0.0F};
  int looks_back = 0;
  lair.run_until(120, [&] {
    const stage::Figure& it = lair.stage.figures()[0];
    heading = it.course.is_under_way() ? it.pose.facing : heading;
    if (glm::dot(heading, it.pose.facing) < -0.95F) {
      ++looks_back;
      heading = Vec3{0.0F};
    }
    return false;
  });
  EXPECT_EQ(looks_back >= 8, is_open()) << looks_back;
}

TEST_P(ALock, FeignLeavingBringsItBackToWhereItLostHim) {
  Lair lair(two_halls(), {3, 0, 3}, {13, 0, 3}, with("feign_leaving"), false,
            R"({"time": 2.2, "actor": "he", "teleport": [500, 0, 500]})");
  const bool feigns =
      lair.run_until(30, [&] { return lair.ai().state_of(creature) == "feigning"; }) < 30.0;
  ASSERT_EQ(feigns, is_open());
  if (feigns) {
    const Vec3 start = lair.feet();
    EXPECT_LT(lair.run_until(45, [&] { return glm::distance(lair.feet(), start) > 9.0F; }), 45.0);
    EXPECT_LT(lair.run_until(60, [&] { return glm::distance(lair.feet(), start) < 0.5F; }), 60.0);
  }
}

TEST_P(ALock, IgnoreDecoysLeavesTheSecondOneAlone) {
  Lair lair(two_halls(), {3, 0, 3}, far_away, with("ignore_decoys"));
  for (int decoy = 0; decoy < 2; ++decoy) {
    lair.ai().noise({lair.feet() + Vec3{lair.feet().x < 10 ? 6 : -6, 0, 0}, "gunshot"});
    lair.stage.run(3);
    EXPECT_EQ(lair.ai().state_of(creature) == "sweeping", decoy == 1 && is_open());
    lair.stage.run(30);
  }
}

TEST_P(ALock, TraceDecoysSendsItToTheThrower) {
  Lair lair(
      two_halls(), {14, 0, 3}, {34, 0, 11}, with("trace_decoys"), false,
      R"({"time": 0.2, "actor": "he", "deed": "decoy"}, {"time": 0.4, "noise": "impact", "at": [4, 0, 11]})");
  EXPECT_EQ(lair.run_until(12, [&] { return lair.has_killed(); }) < 12.0, is_open());
}

TEST_P(ALock, WaitAtHauntHasItLieInWaitWhereHeKeepsComing) {
  std::string script = R"({"time": 0, "actor": "he", "hidden": true})";
  for (int visit = 0; visit < 4; ++visit) {
    script +=
        concat(R"(, {"actor": "he", "teleport": [34, 0, 11], "time": )", 4 * visit,
               R"(}, {"actor": "he", "teleport": [500, 0, 500], "time": )", 4 * visit + 2, '}');
  }
  Lair lair(two_halls(), {3, 0, 3}, far_away,
            concat(R"("locks": {"wait_at_haunt": ")", is_open() ? "open" : "closed", "\"}"), false,
            script);
  const bool waits =
      lair.run_until(600, [&] { return lair.ai().state_of(creature) == "haunting"; }) < 600.0;
  EXPECT_EQ(waits, is_open());
  EXPECT_TRUE(!waits || glm::distance(lair.feet(), {34, 0, 11}) < 16.0F);
}

TEST_P(ALock, HoldOffFromFireKeepsItAtADistanceForAWhile) {
  Lair lair(two_halls(), {3, 0, 3}, {15, 0, 3}, with("hold_off_from_fire"), false,
            R"({"time": 0, "actor": "he", "held": "ranged"})");
  const Seconds killed = lair.run_until(30, [&] { return lair.has_killed(); });
  EXPECT_EQ(killed > 10.0, is_open());
  EXPECT_LT(killed, 30.0);
}

INSTANTIATE_TEST_SUITE_P(Hunter, ALock, ::testing::Bool(),
                         [](const auto& each) { return each.param ? "open" : "closed"; });

}  // namespace
}  // namespace hackles::testing
