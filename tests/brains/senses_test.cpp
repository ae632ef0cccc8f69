#include <string>
#include <vector>

#include <gmock/gmock.h>

#include <hackles/brains/brains.hpp>
#include <hackles/mesh/mesh_world.hpp>

#include "support/errors.hpp"
#include "support/scenes.hpp"

namespace hackles {
namespace {

using ::testing::ElementsAre;
using testing::events_of;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using testing::scenery_of;
using testing::stage_of;
using testing::states_of;

/// A wall along z = 4, with a doorway 6 m along from x = 2.
stage::Scenery two_offices(char doorway) {
  return scenery_of({{"############", "#..........#", "#..........#", "#..........#",
                      concat("########", doorway, "###"), "#..........#", "#..........#",
                      "#..........#", "############"}});
}

TEST(Senses, AGuardGoesByTheDoorToANoiseBehindAWall) {
  auto stage = stage_of(two_offices('.'),
                        R"("actors": [{"name": "ann", "brain": "guard", "at": [2, 0, 3.5]}],
    "script": [{"time": 0, "noise": "run", "loudness": 1.2, "at": [2, 0, 5.5]}])");
  stage.run(15);
  ASSERT_EQ(events_of(stage, EventKind::heard).size(), 1U);
  EXPECT_LT(flat_distance(events_of(stage, EventKind::heard)[0].at, {8.5F, 0, 4.5F}), 1.2F);
  EXPECT_EQ(states_of(stage)[0], "investigating");
  EXPECT_GT(stage.figures()[0].visited.high.x, 8.0F);
  EXPECT_GT(stage.figures()[0].visited.high.z, 5.0F) << "he must go through the doorway, and look";
}

TEST(Senses, AGuardGivesUpOnANoiseInASealedRoom) {
  auto stage = stage_of(two_offices('#'),
                        R"("actors": [{"name": "ann", "brain": "guard", "at": [2, 0, 3.5]}],
    "script": [{"time": 0, "noise": "gunshot", "at": [2, 0, 5.5]}, {"time": 25, "noise": "run", "at": [2, 0, 5.5]}])");
  stage.run(30);
  EXPECT_EQ(events_of(stage, EventKind::heard).size(), 1U);
  EXPECT_THAT(states_of(stage), ElementsAre("investigating", "calm_patrol"));
}

TEST(Senses, AFootstepIsUnheardThroughASlabAndHeardFromAHatchOnceThatOpens) {
  std::vector<testing::Rows> storeys(2, testing::hall(10, 6));
  MeshWorld shut = testing::must(MeshWorld::create(testing::building_of(storeys).mesh));
  storeys[1][3][5] = ' ';
  const stage::Scenery scenery = scenery_of(storeys);
  MeshWorld open = testing::must(MeshWorld::create(scenery.collision));
  Simulation ai = testing::must(Simulation::create(scenery.level));
  ai.add(ActorId{1}, {.brain = brains::guard()});
  ai.set_pose(ActorId{1}, {{4, 3, 3.5F}});
  for (MeshWorld* world : {&shut, &open}) {
    ai.survey_again();
    ai.noise({{4.2F, 0, 3.5F}, "walk"});
    ai.tick(0.1, *world);
    const std::optional<Belief> belief = ai.belief(ActorId{1}, ActorId::none);
    ASSERT_EQ(belief.has_value(), world == &open);
    EXPECT_TRUE(!belief || glm::distance(belief->at, Vec3{5.5F, 3, 3.5F}) < 1.5F);
  }
}

TEST(Senses, NothingIsNoticedHalfAMetreBehindAShutDoorUntilItOpens) {
  auto stage =
      stage_of(two_offices('D'),
               R"("actors": [{"name": "ann", "brain": "guard", "at": [8.5, 0, 4.2], "hold": true},
      {"name": "bob", "at": [8.4, 0, 5]}, {"name": "grate", "thing": true, "at": [8.6, 0.6, 5]}],
    "script": [{"time": 60, "door": "door_0_4_8"}])");
  stage.run(59.9);
  EXPECT_FALSE(stage.simulation().belief(ActorId{0}, ActorId{1}) ||
               stage.simulation().belief(ActorId{0}, ActorId{2}));
  EXPECT_THAT(explain(*stage.simulation().why(ActorId{0}, ActorId{1}, stage.world())),
              HasSubstr("head blocked 0.3 m from the eye"));
  stage.run(4);
  EXPECT_EQ(events_of(stage, EventKind::saw).size(), 1U);
  EXPECT_EQ(events_of(stage, EventKind::found).size(), 1U);
}

TEST(Senses, TheTrackerCarriesAMetreAndAHalfInAnySpace) {
  const auto level = scenery_of({testing::hall(8, 8)}).level;
  testing::OpenWorld world;
  for (const Space space : {Space{}, Space::unreal()}) {
    for (const float distance : {1.4F, 1.6F}) {
      Simulation ai = testing::must(Simulation::create(level, {.space = space}));
      ai.add(ActorId{1}, {.brain = brains::guard()});
      ai.set_pose(ActorId{1}, {space.point_out({4, 0, 4})});
      ASSERT_TRUE(ai.noise({space.point_out({4, 1, 4 + distance}), "tracker"}));
      ai.tick(0.1, world);
      EXPECT_EQ(ai.state_of(ActorId{1}), distance < 1.5F ? "investigating" : "calm_patrol");
    }
  }
}

class InAHall : public ::testing::Test {
 protected:
  /// Ann stands at one end, facing the far one, and `others` come after her among the actors.
  static stage::Stage play(std::string_view others, std::string_view script, Seconds time,
                           bool hold = true) {
    static const stage::Scenery scenery = scenery_of({testing::hall(30, 14)});
    auto stage = stage_of(
        scenery, concat(R"("actors": [{"name": "ann", "brain": "guard", "at": [6, 0, 7], "hold": )",
                        hold ? "true" : "false", "}, ", others, R"(], "script": [)", script, ']'));
    stage.run(time);
    return stage;
  }

  static constexpr ActorId ann{0};
  static constexpr ActorId bob{1};
};

TEST_F(InAHall, SoundsAloneNeverMakeAGuardAttack) {
  std::string shots = R"({"time": 0, "actor": "bob", "hidden": true})";
  for (int second = 0; second < 20; ++second) {
    shots += concat(R"(, {"actor": "bob", "noise": "gunshot", "time": )", second, '}');
  }
  const auto stage = play(R"({"name": "bob", "at": [20, 0, 7]})", shots, 20);
  EXPECT_THAT(states_of(stage), ElementsAre("investigating"));
  EXPECT_EQ(stage.simulation().belief(ann, bob)->source, Source::heard);
}

TEST_F(InAHall, ANoiseMakesTheNextGlimpseCountForMore) {
  const auto seen_at = [](std::string_view noise) {
    const auto stage =
        play(R"({"name": "bob", "at": [99, 0, 7]})",
             concat(noise, R"({"time": 1, "actor": "bob", "teleport": [24, 0, 7]})"), 6);
    return events_of(stage, EventKind::saw).at(0).time - 1.0;
  };
  EXPECT_LT(seen_at(R"({"time": 0, "noise": "impact", "at": [2, 0, 2]},)"), 0.7 * seen_at(""));
}

TEST_F(InAHall, AFaintSoundIsPlacedLessExactly) {
  const auto mean_error = [](float loudness) {
    auto stage = play(R"({"name": "bob", "at": [99, 0, 7]})", "", 0);
    float sum = 0.0F;
    for (int i = 0; i < 100; ++i) {
      stage.simulation().noise({{16, 0, 7}, "run", bob, loudness});
      stage.run(0.1);
      sum += flat_distance(stage.simulation().belief(ann, bob)->at, {16, 0, 7});
    }
    return sum / 100;
  };
  EXPECT_NEAR(mean_error(0.7F), 1.5F, 0.25F);
  EXPECT_LT(mean_error(10.0F), 0.2F);
}

TEST_F(InAHall, FriendsAndTheirNoisesAlarmNobody) {
  const auto stage = play(
      R"({"name": "bob", "faction": "security", "at": [6.2, 0, 7]})",
      R"({"time": 1, "actor": "bob", "noise": "gunshot", "walk_to": [20, 0, 7], "speed": 5})", 10);
  EXPECT_THAT(states_of(stage), ElementsAre("calm_patrol"));
}

TEST_F(InAHall, ATouchMakesCertainAndAShotMakesHimLookThatWay) {
  auto stage = play(R"({"name": "bob", "at": [1.5, 0, 7]})",
                    R"({"time": 0, "actor": "bob", "hidden": true})", 1);
  stage.simulation().hit(ann, 1, bob);
  stage.run(0.1);
  const Belief shot_at = *stage.simulation().belief(ann, bob);
  EXPECT_TRUE(shot_at.source == Source::hurt && shot_at.awareness == Awareness::suspicious);
  EXPECT_THAT(flat_distance(shot_at.at, {1.5F, 0, 7}),
              ::testing::AllOf(::testing::Gt(0.0F), ::testing::Lt(0.7F)));
  stage.simulation().touch(bob, ann);
  stage.run(0.1);
  EXPECT_EQ(events_of(stage, EventKind::felt).size(), 1U);
  EXPECT_EQ(stage.simulation().state_of(ann), "fighting");
}

TEST_F(InAHall, ABeamDrawsHimToTheSpotAndNotToItsHolder) {
  const auto stage = play(R"({"name": "bob", "at": [2, 0, 5], "flashlight": true})", "", 5);
  const Belief belief = *stage.simulation().belief(ann, bob);
  EXPECT_TRUE(belief.source == Source::beam && belief.awareness == Awareness::suspicious);
  EXPECT_LT(flat_distance(belief.at, {17, 0, 5}), 0.5F);
}

TEST_F(InAHall, AGuardWhoFindsABodyLooksIntoItOnceAndStaysAlert) {
  const auto stage = play(R"({"name": "bob", "faction": "security", "at": [11, 0, 7]})",
                          R"({"time": 0, "actor": "bob", "kill": true})", 300, false);
  EXPECT_EQ(events_of(stage, EventKind::found).size(), 1U);
  EXPECT_EQ(states_of(stage).back(), "alerted_patrol");
  EXPECT_THAT(events_of(stage, EventKind::saw), IsEmpty());
}

TEST(Senses, AGuardDoesNotStepOverABody) {
  const auto scenery =
      scenery_of({testing::hall(20, 12)}, {.routes = {{"across", {{{5, 0, 7}}, {{19, 0, 7}}}}}});
  for (const float x : {7.0F, 8.0F}) {
    auto stage = stage_of(
        scenery,
        concat(R"("actors": [{"name": "ann", "brain": "guard", "at": [5, 0, 7], "route": "across"},
      {"name": "bob", "faction": "security", "at": [)",
               x, R"(, 0, 7]}], "script": [{"time": 0, "actor": "bob", "kill": true}])"));
    stage.run(5);
    EXPECT_EQ(events_of(stage, EventKind::found).size(), 1U) << x;
  }
}

TEST_F(InAHall, ASteadyBeamLeadsHimAlongItToItsHolder) {
  const auto stage = play(R"({"name": "bob", "at": [2, 0, 3], "flashlight": true})", "", 25, false);
  EXPECT_EQ(stage.simulation().state_of(ann), "fighting");
}

TEST_F(InAHall, HeHuntsNobodyWhoDiedBeforeHisEyesOrWasRemoved) {
  const auto killed = play(R"({"name": "bob", "at": [12, 0, 7]})",
                           R"({"time": 3, "actor": "bob", "kill": true})", 4, false);
  auto removed = play(R"({"name": "bob", "at": [12, 0, 7]})", "", 3, false);
  ASSERT_TRUE(removed.simulation().remove(bob) &&
              removed.simulation().add(bob, {.faction = "security"}));
  removed.run(1);
  for (const stage::Stage* stage : {&killed, &std::as_const(removed)}) {
    EXPECT_THAT(states_of(*stage),
                ElementsAre("calm_patrol", "investigating", "fighting", "alerted_patrol"));
    EXPECT_EQ(*stage->simulation().get<ActorId>(ann, "target"), ActorId::none);
  }
}

TEST(Senses, AZombieAttacksWhatItOnlyTouchesAndWhatStandsOnACrate) {
  for (const char* place :
       {R"([3.5, 0, 3]}], "script": [{"time": 0, "actor": "bob", "hidden": true}])",
        "[3.9, 1, 3]}]"}) {
    auto stage = stage_of(
        scenery_of({testing::hall(6, 6)}),
        concat(
            R"("actors": [{"name": "z", "brain": "zombie", "at": [3, 0, 3]}, {"name": "bob", "at": )",
            place));
    while (stage.simulation().now() < 5.0) {
      if (stage.figures()[1].pose.hidden) {
        stage.simulation().touch(ActorId{0}, ActorId{1});  // The stage has nobody touch the hidden.
      }
      stage.frame(1.0 / 30);
    }
    EXPECT_THAT(events_of(stage, EventKind::struck), ::testing::Not(IsEmpty())) << place;
  }
}

TEST_F(InAHall, HisConesChangeWithHisState) {
  // Bob is just outside the widest calm cone.
  auto stage = play(R"({"name": "bob", "at": [6, 0, 11]})", "", 5);
  EXPECT_FALSE(stage.simulation().belief(ann, bob));
  ASSERT_TRUE(stage.simulation().tell(ann, ActorId::none, {20, 0, 7}));
  stage.run(3);
  EXPECT_EQ(events_of(stage, EventKind::saw).size(), 1U);
  EXPECT_THAT(
      testing::error_of(brains::load(
          {"g.json", R"({"extends": "guard", "sight": {"by_state": [{"states": ["huntin"]}]}})"})),
      HasSubstr(R"(sight.by_state[0].states[0]: unknown state "huntin"; did you mean "hunting"?)"));
}

TEST_F(InAHall, SmokeThatIsAddedHidesAndClearsAgain) {
  auto stage = play(R"({"name": "bob", "at": [16, 0, 7]})", "", 0);
  const SmokeId smoke =
      *stage.simulation().add_smoke({.at = {11, 1, 7}, .radius = 3, .density = 0.8F});
  stage.run(10);
  EXPECT_THAT(explain(*stage.simulation().why(ann, bob, stage.world())),
              HasSubstr("too faint to notice"));
  ASSERT_TRUE(stage.simulation().set_smoke(smoke, {.density = 0}));
  stage.run(3);
  EXPECT_GT(events_of(stage, EventKind::saw).at(0).time, 10.0);
}

TEST_F(InAHall, BadInputIsRefusedAndTheOthersGoOn) {
  auto stage = play(R"({"name": "bob", "at": [99, 0, 7]})", "", 1);
  Simulation& ai = stage.simulation();
  const std::uint64_t before = ai.hash();
  EXPECT_EQ(testing::error_of(ai.noise({.kind = "gunshoot"})),
            R"(unknown noise "gunshoot"; did you mean "gunshot"?)");
  EXPECT_THAT(testing::error_of(ai.noise({.at = {infinity, 0, 0}})), HasSubstr("not finite"));
  EXPECT_THAT(testing::error_of(ai.noise({.source = ActorId{9}})), HasSubstr("actor 9 is unknown"));
  EXPECT_THAT(testing::error_of(ai.noise({.loudness = -1})), HasSubstr("loudness"));
  EXPECT_THAT(testing::error_of(ai.define_noise({"bell", -3})),
              HasSubstr(R"(noise "bell": range)"));
  EXPECT_FALSE(ai.touch(ann, ActorId{9}) || ai.hit(ann, 1, ActorId{9}) ||
               ai.tell(ann, bob, {}, Source::seen) || ai.set_light(LightId{0}, true) ||
               ai.add_smoke({.radius = -1}) || ai.why(bob, ann, stage.world()));
  EXPECT_EQ(ai.hash(), before);
  ASSERT_TRUE(ai.define_noise({"bell", 30}) && ai.noise({{30, 0, 7}, "bell"}));
  stage.run(0.1);
  const Event heard = events_of(stage, EventKind::heard).at(0);
  EXPECT_THAT(explain(*ai.why(ann, heard.noise, stage.world())),
              HasSubstr("of its 30.0 m it loses 24.0 to distance"));
}

/// Two storeys of rooms with random doorways, doors and crates, and a lamp or two.
stage::Scenery random_building(Random& random) {
  std::vector<testing::Rows> storeys(2, testing::hall(23, 17));
  for (testing::Rows& rows : storeys) {
    for (std::size_t z = 1; z < 18; ++z) {
      for (std::size_t x = 1; x < 24; ++x) {
        const bool is_doorway = x % 6 == 3 || z % 6 == 3;
        const std::string_view marks = is_doorway ? "..D#" : "#";
        rows[z][x] = x % 6 == 0 || z % 6 == 0
                         ? marks[random.below(marks.size())]
                         : "..............oO"[is_doorway ? 0 : random.below(16)];
      }
    }
  }
  storeys[0][1].replace(1, 5, ".>>>.");
  storeys[1][1].replace(1, 5, ".   .");
  Markers markers;
  markers.lights.resize(random.below(2), {.at = {9, 2.5F, 9}, .range = 30});
  return scenery_of(storeys, markers);
}

/// The commands of a run in which "ghost" is put wherever `places` says in each step.
std::vector<std::uint64_t> commands_with_ghost(const stage::Scenery& scenery, std::uint64_t seed,
                                               std::vector<Pose>& places, bool choose) {
  auto stage = stage_of(
      scenery,
      concat(R"("seed": )", seed,
             R"(, "actors": [{"name": "a", "brain": "guard"}, {"name": "b", "brain": "guard"},
    {"name": "z", "brain": "zombie"}, {"name": "bob", "roams": true}, {"name": "late", "faction": "security"}],
    "script": [{"time": 0, "actor": "late", "kill": true}])"));
  constexpr ActorId ghost{99};
  Simulation& ai = stage.simulation();
  ai.add(ghost);
  Random random(seed, 1);
  // Chosen by the test's own rays: any cell with no line to anyone's eye, whatever their cones.
  const auto is_out_of_sight = [&](const Pose& pose) {
    return std::ranges::none_of(stage.figures().first(3), [&](const stage::Figure& figure) {
      return std::ranges::any_of(body_points, [&](const BodyPoint& point) {
        return is_clear(stage.world(), {figure.pose.eye(figure.options.height),
                                        pose.body_point(1.8F, point.share)});
      });
    });
  };
  std::vector<std::uint64_t> digests;
  for (std::size_t step = 0; step < places.size(); ++step) {
    const auto cell = static_cast<CellId>(random.below(scenery.level->cells.size()));
    const Pose pose{.feet = scenery.level->cells[cell].place.at, .held = Held::ranged};
    if (choose && is_out_of_sight(pose)) {
      places[step] = pose;
    }
    ai.set_pose(ghost, places[step]);
    stage.frame(1.0 / 30);
    for (const Command& command : ai.commands()) {
      const Vec3 where =
          command.as<Move>() != nullptr ? command.as<Move>()->waypoints.back().at : Vec3{0.0F};
      digests.push_back(state_hash(step, command.actor, command.token, command.order.index(), where,
                                   command.as<Look>() != nullptr ? command.as<Look>()->at : where));
    }
  }
  return digests;
}

TEST(NoCheatingProperty, MovingSomeoneWhomNobodyPerceivesChangesNoCommand) {
  for (std::uint64_t seed = 0; seed < 12; ++seed) {
    Random random(seed);
    const stage::Scenery scenery = random_building(random);
    const Pose far_away{.feet = {500, 0, 500}};
    std::vector<Pose> places(1800, far_away);
    const std::vector<std::uint64_t> alone = commands_with_ghost(scenery, seed, places, false);
    EXPECT_GT(alone.size(), 100U);
    EXPECT_EQ(commands_with_ghost(scenery, seed, places, true), alone) << "seed " << seed;
    EXPECT_GT(std::ranges::count(places, Held::ranged, &Pose::held), 1200)
        << "the ghost must really be about";
  }
}

TEST(NoCheating, AGuardWhoFindsABodyDoesTheSameWhereverThePlayerIs) {
  const auto trail_with_player_at = [](std::string_view at) {
    auto stage = stage_of(two_offices('#'),
                          concat(R"("actors": [{"name": "ann", "brain": "guard", "at": [2, 0, 2]},
      {"name": "late", "faction": "security", "at": [6, 0, 2]}, {"name": "bob", "at": )",
                                 at, R"(}],
      "script": [{"time": 0, "actor": "late", "kill": true}])"));
    stage.run(60);
    EXPECT_EQ(events_of(stage, EventKind::found).size(), 1U);
    return stage.figures()[0].trails;
  };
  EXPECT_EQ(trail_with_player_at("[2, 0, 5.5]"), trail_with_player_at("[10, 0, 7]"));
}

TEST(NoCheatingProperty, SomeoneWhoIsPerceivedDoesChangeThem) {
  const stage::Scenery scenery = scenery_of({testing::hall(12, 12)});
  std::vector<Pose> away(600, {.feet = {500, 0, 500}});
  std::vector<Pose> present(600, {.feet = {7, 0, 7}});
  EXPECT_NE(commands_with_ghost(scenery, 1, present, false),
            commands_with_ghost(scenery, 1, away, false));
}

}  // namespace
}  // namespace hackles
