#include <cmath>

#include <gmock/gmock.h>

#include <hackles/director/habit_learner.hpp>

#include "support/errors.hpp"
#include "support/scenes.hpp"

namespace hackles::testing {
namespace {

using stage::Pace;
using stage::Use;

constexpr ActorId me{0};
constexpr ActorId other{1};
constexpr Vec3 east{1.0F, 0.0F, 0.0F};

/// The player starts at (2.5, 2.5).
stage::Stage play(const stage::Scenery& scenery, std::string_view others = "") {
  stage::Stage stage = stage_of(
      scenery,
      concat(R"("actors": [{"name": "me", "roams": true, "at": [2.5, 0, 2.5]})", others, ']'));
  EXPECT_TRUE(stage.steer(me, {}));
  return stage;
}

void hold(stage::Stage& stage, const stage::Controls& controls, Seconds seconds) {
  EXPECT_TRUE(stage.steer(me, controls));
  stage.run(seconds);
}

const Pose& my_pose(const stage::Stage& stage) { return stage.figures()[0].pose; }

std::string guard_at(float x, float facing_x) {
  return concat(R"(, {"name": "g", "brain": "guard", "hold": true, "at": [)", x,
                R"(, 0, 2.5], "facing": [)", facing_x, ", 0, 0]}");
}

TEST(Player, EachPaceIsFasterAndLouderThanTheOneBefore) {
  const stage::Scenery scenery = scenery_of({hall(30, 4)});
  float before = 3.0F;
  for (const Pace pace : {Pace::sneak, Pace::walk, Pace::run}) {
    stage::Stage stage = play(scenery, guard_at(12.0F, 1.0F));
    hold(stage, {.heading = east, .pace = pace}, 1.4);
    EXPECT_GT(my_pose(stage).feet.x, std::exchange(before, my_pose(stage).feet.x) + 1.0F);
    EXPECT_EQ(my_pose(stage).stance, pace == Pace::sneak ? Stance::crouching : Stance::standing);
    const auto heard = std::ranges::find(stage.log(), name_of(pace), &stage::Happening::name);
    EXPECT_EQ(heard != stage.log().end(), pace != Pace::sneak) << name_of(pace);
  }
}

TEST(Player, StandsStillUntilLetGo) {
  stage::Stage stage = play(scenery_of({hall(20, 10)}));
  stage.run(5.0);
  EXPECT_EQ(stage.figures()[0].walked, 0.0F);
  stage.let_go();
  stage.run(5.0);
  EXPECT_GT(stage.figures()[0].walked, 1.0F);
}

TEST(Player, ADoorStopsHimUntilHeOpensIt) {
  stage::Stage stage = play(scenery_of({{"###########", "#....#....#", "#....D....#", "#....D....#",
                                         "#....#....#", "###########"}}));
  hold(stage, {.heading = east}, 3.0);
  EXPECT_LT(my_pose(stage).feet.x, 5.5F);
  EXPECT_EQ(stage.use().use, Use::open_door);
  stage.run(3.0);
  EXPECT_GT(my_pose(stage).feet.x, 9.0F);
  EXPECT_LT(my_pose(stage).feet.x, 10.0F);
  hold(stage, {.heading = -east}, 1.1);
  EXPECT_EQ(stage.use().use, Use::close_door);
  EXPECT_EQ(stage.door_state(DoorId{0}), DoorState::closed);
}

TEST(Player, TakesDownOnlyAMortalAndOnlyFromBehind) {
  const stage::Scenery scenery = scenery_of({hall(10, 4)});
  EXPECT_EQ(play(scenery, guard_at(3.9F, -1.0F)).use().use, Use::nothing);
  EXPECT_EQ(play(scenery, guard_at(5.0F, 1.0F)).use().use, Use::nothing);
  EXPECT_EQ(play(scenery, R"(, {"name": "h", "brain": "hunter", "at": [3.9, 0, 2.5]})").use().use,
            Use::nothing);
  stage::Stage stage = play(scenery, guard_at(3.9F, 1.0F));
  EXPECT_EQ(stage.use().use, Use::take_down);
  stage.run(0.2);
  EXPECT_TRUE(stage.figures()[1].unconscious);
}

TEST(Player, IsNotSeenInAHidingPlaceUntilHeMoves) {
  Markers markers =
      must(json::read<Markers>(R"({"points": [{"at": [2.5, 0, 3], "kind": "hiding"}]})", "m"));
  stage::Stage stage = play(scenery_of({hall(12, 4)}, std::move(markers)), guard_at(8.0F, -1.0F));
  EXPECT_EQ(stage.use().use, Use::hide);
  hold(stage, {.flashlight = true}, 5.0);
  EXPECT_FALSE(stage.simulation().belief(other, me));
  EXPECT_EQ(stage.opportunity().use, Use::come_out);
  hold(stage, {.heading = east, .pace = Pace::sneak}, 2.0);
  EXPECT_THAT(events_of(stage, EventKind::saw, other), ::testing::SizeIs(1));
}

TEST(Player, CrawlsUnseenThroughAVentEvenAcrossASave) {
  Markers markers =
      must(json::read<Markers>(R"({"vents": [{"from": [3, 0, 2.5], "to": [8, 0, 2.5]}]})", "m"));
  stage::Stage stage =
      play(scenery_of({{"###########", "#....#....#", "#....#....#", "#....#....#", "###########"}},
                      std::move(markers)));
  EXPECT_EQ(stage.use().use, Use::enter_vent);
  hold(stage, {.heading = -east}, 1.0);
  EXPECT_TRUE(my_pose(stage).hidden);
  EXPECT_FALSE(stage.throw_decoy(east));
  ASSERT_TRUE(stage.load(stage.save()));
  hold(stage, {}, 2.0);
  EXPECT_FALSE(my_pose(stage).hidden);
  EXPECT_NEAR(my_pose(stage).feet.x, 8.0F, 0.2F);
}

TEST(Player, ADecoyFallsShortOfAWallAndTeachesTheHunter) {
  const Rows rows{"####################", "#........#.........#", "#........#.........#",
                  "#........#.........#", "####################"};
  stage::Stage stage =
      play(scenery_of({rows}),
           R"(, {"name": "h", "brain": "hunter", "hold": true, "at": [17, 0, 2.5]})");
  stage.run(0.1);
  const Vec3 landing = must(stage.throw_decoy({15.0F, 0.0F, 2.5F}));
  EXPECT_NEAR(landing.x, 8.7F, 0.2F);
  EXPECT_NEAR(landing.y, 0.0F, 0.1F);
  stage.run(120.0);
  const HabitLearner& habits = *stage.simulation().habits_of(other);
  const auto decoys = std::ranges::find(habits.habits(), "decoy", &Habit::deed);
  EXPECT_EQ(habits.times(static_cast<std::size_t>(decoys - habits.habits().begin())), 1U);
}

TEST(Player, BadControlsAreRefused) {
  stage::Stage stage = play(scenery_of({hall(10, 4)}), guard_at(8.0F, 1.0F));
  EXPECT_THAT(error_of(stage.steer(other, {})), ::testing::HasSubstr("has a brain"));
  EXPECT_FALSE(stage.steer(ActorId{7}, {}));
  EXPECT_FALSE(stage.steer(me, {.heading = Vec3{NAN}}));
  EXPECT_FALSE(stage.throw_decoy(Vec3{infinity}));
  stage.let_go();
  EXPECT_FALSE(stage.throw_decoy(east));
}

}  // namespace
}  // namespace hackles::testing
