#include <set>
#include <string>
#include <vector>

#include <gmock/gmock.h>

#include "brains/guard_scenes.hpp"
#include "support/errors.hpp"

namespace hackles::testing::duties {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;

constexpr ActorId first{0};
constexpr ActorId second{1};

stage::Stage walker_of(std::string_view route, std::string_view script = "") {
  return stage_of(
      depot(),
      concat(R"("actors": [{"name": "ann", "brain": "guard", "at": [3, 0, 9.5], "route": ")", route,
             R"("}], "script": [)", script, ']'));
}

/// The numbers of the first stops that he set out for.
std::vector<std::uint32_t> stops_of(const stage::Stage& stage, std::size_t most) {
  std::vector<std::uint32_t> stops;
  for (const Event& event : events_of(stage, EventKind::patrol)) {
    stops.push_back(event.reason.subject);
  }
  stops.resize(std::min(most, stops.size()));
  return stops;
}

TEST(FixedRoute, ALoopGoesRoundAndAnyOtherBackAndForth) {
  auto ring = walker_of("ring");
  auto corridor = walker_of("corridor");
  ring.run(90);
  corridor.run(90);
  EXPECT_THAT(stops_of(ring, 7), ElementsAre(1, 2, 3, 4, 5, 1, 2));
  EXPECT_THAT(stops_of(corridor, 7), ElementsAre(1, 2, 3, 2, 1, 2, 3));
}

TEST(FixedRoute, AtAStopHeWaitsAndFacesAsItSays) {
  auto stage = walker_of("ring");
  const auto is_at = [&](Vec3 stop) { return glm::distance(feet_of(stage, first), stop) < 0.35F; };
  ASSERT_TRUE(run_until(stage, 60, [&] { return is_at({32, 0, 15}); }));
  EXPECT_TRUE(run_until(stage, 0.7, [&] { return !is_at({32, 0, 15}); })) << "it has no wait";
  ASSERT_TRUE(run_until(stage, 60, [&] { return is_at({18, 0, 15.5F}); }));
  stage.run(2.9);
  EXPECT_TRUE(is_at({18, 0, 15.5F}));
  EXPECT_LT(stage.figures()[0].pose.facing.z, -0.95F);
  stage.run(1);
  EXPECT_FALSE(is_at({18, 0, 15.5F}));
}

TEST(FixedRoute, AfterAnInterruptionHeMakesForTheSameStop) {
  auto stage = walker_of("ring", R"({"time": 10, "noise": "impact", "at": [12, 0, 6]})");
  stage.run(90);
  EXPECT_THAT(states_of(stage), ElementsAre("calm_patrol", "investigating", "calm_patrol"));
  EXPECT_THAT(stops_of(stage, 4), ElementsAre(1, 2, 2, 3));
}

const stage::Scenery& suite() {
  static const stage::Scenery scenery = scenery_of(
      {{"######################", "#......#......#......#", "#......D......#......#",
        "#......#......#......#", "######################"}},
      {.zones = {{"middle", {{{8, -1, 0}, {14, 2, 5}}}}, {"vault", {{{15, -1, 0}, {22, 2, 5}}}}},
       .routes = {{"through", {{{2, 0, 2}}, {{12, 0, 2}}, {{5, 0, 3}}}},
                  {"heist", {{{2, 0, 2}}, {{18, 0, 2}}}}}});
  return scenery;
}

TEST(Beat, AnUnknownEmptyOrUnreachableZoneOrRouteIsAnErrorThatNamesIt) {
  const auto error_with = [](std::string_view beat) {
    return error_of(stage::Stage::create(production_of(
        suite(),
        concat(R"("actors": [{"name": "ann", "brain": "guard", "at": [2, 0, 2], )", beat, "}]"))));
  };
  EXPECT_THAT(error_with(R"("zones": ["midle"])"), HasSubstr(R"(unknown zone "midle")"));
  EXPECT_THAT(error_with(R"("zones": ["middle"])"), "(no error)");
  const auto bake_error = [](Markers markers) {
    return error_of(
        stage::bake({.mesh = building_of({hall(4, 4)}).mesh, .markers = std::move(markers)}));
  };
  EXPECT_THAT(bake_error({.zones = {{"sky", {{{0, 40, 0}, {5, 42, 5}}}}}}),
              HasSubstr(R"("sky": it holds no)"));
  EXPECT_THAT(bake_error({.routes = {{"idle", {}}}}), HasSubstr("idle"));
  EXPECT_THAT(error_with(R"("zones": ["vault"])"), HasSubstr(R"(zone "vault" cannot be reached)"));
  EXPECT_THAT(error_with(R"("route": "thruogh")"), HasSubstr(R"(did you mean "through"?)"));
  EXPECT_THAT(error_with(R"("route": "heist")"), HasSubstr(R"(route "heist" cannot be reached)"));
  EXPECT_THAT(error_with(R"("route": "through", "zones": ["middle"])"), HasSubstr("not both"));
}

TEST(Beat, AZoneOrStopThatGetsLockedIsReportedSparinglyAndTakenUpAgain) {
  for (const char* beat : {R"("zones": ["middle"])", R"("route": "through")"}) {
    auto stage = stage_of(
        suite(),
        concat(R"("actors": [{"name": "ann", "brain": "guard", "at": [2, 0, 2], )", beat, R"(}],
      "script": [{"time": 0, "door": "door_0_2_7", "state": "locked"}, {"time": 50, "door": "door_0_2_7", "state": "closed"}])"));
    stage.run(50);
    EXPECT_THAT(events_of(stage, EventKind::unreachable).size(),
                ::testing::AllOf(::testing::Ge(1U), ::testing::Le(6U)))
        << beat;
    stage.run(30);
    EXPECT_GT(stage.figures()[0].visited.high.x, 9.0F) << beat;
    EXPECT_THAT(events_of(stage, EventKind::stuck), IsEmpty());
  }
}

TEST(Beat, InAZoneOfOneAreaHeWalksAboutAndStaysInside) {
  auto stage = stage_of(
      depot(),
      R"("actors": [{"name": "ann", "brain": "guard", "at": [2, 0, 2], "zones": ["store"]}])");
  ASSERT_EQ(depot().level->zones[ZoneId{0}].areas.size(), 1U);
  stage.run(120);
  EXPECT_GT(stage.figures()[0].walked, 60.0F);
  for (const Event& choice : events_of(stage, EventKind::patrol)) {
    EXPECT_LT(choice.at.z, 8.5F);
  }
}

TEST(Beat, GuardsNeverHeadForOneAreaAndSeeThemAll) {
  auto stage = stage_of(
      depot(),
      R"("actors": [{"name": "a", "brain": "guard"}, {"name": "b", "brain": "guard"}, {"name": "c", "brain": "guard"}])");
  run_checking(stage, 120, [&] {
    std::set<std::pair<float, float>> goals;
    for (const stage::Figure& guard : stage.figures()) {
      if (guard.course.is_under_way() &&
          glm::distance(guard.course.waypoints.back().at, guard.pose.feet) > 0.5F) {
        const Vec3 goal = guard.course.waypoints.back().at;
        ASSERT_TRUE(goals.emplace(goal.x, goal.z).second);
      }
    }
  });
  for (const AreaId area : depot().level->areas.ids()) {
    EXPECT_TRUE(stage.simulation().staleness().was_ever_seen(area) ||
                depot().level->areas[area].island != IslandId::largest);
  }
}

TEST(Scripting, SuspendedHeStandsAndSensesAndOnceResumedActsOnWhatHeSaw) {
  auto stage = stage_of(
      depot(),
      R"("actors": [{"name": "ann", "brain": "guard", "at": [4, 0, 9.5]}, {"name": "bob", "at": [9, 0, 9.5]}],
    "script": [{"time": 0, "actor": "ann", "suspend": true}, {"time": 5, "actor": "ann", "resume": true}])");
  stage.run(4.9);
  EXPECT_EQ(stage.figures()[0].walked, 0.0F);
  EXPECT_EQ(events_of(stage, EventKind::saw).size(), 1U);
  stage.run(0.3);
  EXPECT_THAT(states_of(stage), ElementsAre("scripted", "fighting"));
}

TEST(Scripting, OnAnErrandHeGoesLooksActsAndThenResumes) {
  auto stage =
      walker_of("ring", R"({"time": 1, "actor": "ann", "order": {"go_to": [13, 0, 6], "speed": 3,
    "look_at": [2, 1.6, 6], "act": "salute", "then_resume": true}})");
  ASSERT_TRUE(run_until(stage, 15, [&] { return stage.figures()[0].animation.name == "salute"; }));
  ASSERT_TRUE(run_until(stage, 2, [&] { return !events_of(stage, EventKind::obeyed).empty(); }));
  EXPECT_EQ(events_of(stage, EventKind::obeyed)[0].amount, 1.0F);
  EXPECT_LT(glm::distance(feet_of(stage, first), {13, 0, 6}), 0.35F);
  EXPECT_LT(stage.figures()[0].pose.facing.x, -0.9F);
  stage.run(1);
  EXPECT_THAT(states_of(stage), ElementsAre("calm_patrol", "scripted", "calm_patrol"));
}

TEST(Scripting, AnErrandThatFailsEndsAndSaysWhy) {
  const auto cause_of = [](const Errand& errand, bool hold) {
    auto stage = stage_of(
        suite(), concat(R"("actors": [{"name": "ann", "brain": "guard", "at": [2, 0, 2], "hold": )",
                        hold ? "true" : "false", "}]"));
    EXPECT_TRUE(stage.simulation().order(first, errand));
    stage.run(20);
    EXPECT_EQ(stage.simulation().state_of(first), "scripted");
    const Event outcome = events_of(stage, EventKind::obeyed).at(0);
    EXPECT_EQ(outcome.amount, 0.0F);
    return outcome.reason.cause;
  };
  EXPECT_EQ(cause_of({.go_to = Vec3{18, 0, 2}}, false), Cause::unreachable);
  EXPECT_EQ(cause_of({.go_to = Vec3{12, 0, 2}}, true), Cause::no_progress);
  EXPECT_EQ(cause_of({.act = "salute"}, true), Cause::no_answer);
  auto stage = walker_of("ring");
  EXPECT_THAT(error_of(stage.simulation().order(first, {.pace = {-1}})),
              HasSubstr("errand: speed"));
  EXPECT_THAT(error_of(stage.simulation().suspend(second)), HasSubstr("actor 1 is unknown"));
}

TEST(KnockOut, HeLiesStillAndBlindUntilHisTimeIsUpOrTheHostWakesHimAndIsThenAlerted) {
  for (
      const char* script :
      {R"({"time": 3, "actor": "ann", "knock_out": 7})",
       R"({"time": 3, "actor": "ann", "knock_out": 99}, {"time": 10, "actor": "ann", "wake": true})"}) {
    auto stage = walker_of(
        "ring", concat(script, R"(, {"time": 5, "noise": "gunshot", "at": [8, 0, 9.5]})"));
    stage.run(3.2);
    const Vec3 fell_at = feet_of(stage, first);
    stage.run(6.6);
    EXPECT_EQ(feet_of(stage, first), fell_at);
    stage.run(5);
    EXPECT_THAT(states_of(stage), ElementsAre("calm_patrol", "unconscious", "alerted_patrol"));
    EXPECT_NEAR(events_of(stage, EventKind::woke).at(0).time, 10.0, 0.15);
    EXPECT_THAT(events_of(stage, EventKind::heard), IsEmpty());
  }
}

TEST(KnockOut, AnAllyCallsManDownWakesHimEvenIfTheActIsNeverAnsweredAndHunts) {
  for (const char* hold : {"false", "true"}) {
    auto stage = stage_of(
        depot(),
        concat(
            R"("actors": [{"name": "ann", "brain": "guard", "at": [8, 0, 9.5], "route": "corridor", "hold": )",
            hold, R"(},
      {"name": "bea", "brain": "guard", "at": [9, 0, 9.5]}], "script": [{"time": 0, "actor": "bea", "knock_out": 999},
      {"time": 0, "actor": "ann", "suspend": true}, {"time": 1, "actor": "ann", "resume": true}])"));
    stage.run(12);
    EXPECT_EQ(events_of(stage, EventKind::man_down, first).size(), 1U);
    EXPECT_EQ(events_of(stage, EventKind::woke, second).size(), 1U) << hold;
    EXPECT_EQ(stage.simulation().state_of(first), "hunting");
  }
}

TEST(KnockOut, TheDeadAreNotWoken) {
  auto stage = walker_of(
      "ring",
      R"({"time": 1, "actor": "ann", "knock_out": 3}, {"time": 2, "actor": "ann", "kill": true},
    {"time": 3, "actor": "ann", "wake": true})");
  stage.run(6);
  EXPECT_THAT(states_of(stage), ElementsAre("calm_patrol", "unconscious", "dead"));
}

TEST(GuardTuning, AnInvestigationLastsAndReachesAsFarAsItIsTuned) {
  const auto corridor = scenery_of({hall(60, 3)});
  const auto investigation = [&](std::string_view tuning) {
    auto stage = tuned_stage(
        corridor, concat(R"("investigation": )", tuning),
        R"("actors": [{"name": "ann", "brain": "tuned", "at": [2, 0, 2.5]}, {"name": "bob", "at": [18, 0, 2.5]}],
      "script": [{"time": 0, "actor": "bob", "walk_to": [60, 0, 2.5]}, {"time": 1, "actor": "bob", "teleport": [99, 0, 9]}])");
    EXPECT_TRUE(run_until(stage, 60, [&] { return states_of(stage).size() == 3; }));
    return std::pair(stage.simulation().now(), stage.figures()[0].visited.high.x);
  };
  EXPECT_NEAR(investigation(R"({"seconds": 4})").first, 5.0, 0.3);
  EXPECT_NEAR(investigation(R"({"range": 12})").second - investigation(R"({"range": 2})").second,
              10.0F, 1.0F);
}

}  // namespace
}  // namespace hackles::testing::duties
