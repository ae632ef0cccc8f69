#include <string>

#include <gmock/gmock.h>

#include <hackles/json/text.hpp>
#include <hackles/stage/audit.hpp>
#include <hackles/stage/thread_pool.hpp>

#include "support/errors.hpp"
#include "support/scenes.hpp"

namespace hackles::stage {
namespace {

/// Six rooms in a ring, each with a crate. The lower right one is a vault with one door.
testing::Rows audited_plan() {
  return {"##################################",  //
          "#..........#..........#..........#",  //
          "#..........#..........#..........#",  //
          "#................................#",  //
          "#....oo.........oo.........oo....#",  //
          "#..........#..........#..........#",  //
          "#..........#..........#..........#",  //
          "#..........#..........#..........#",  //
          "#..........#..........#..........#",  //
          "##..##############..##########DD##",  //
          "#..........#..........#..........#",  //
          "#..........#..........#..........#",  //
          "#.....................#..........#",  //
          "#....oo.........oo....#....oo....#",  //
          "#..........#..........#..........#",  //
          "#..........#..........#..........#",  //
          "#..........#..........#..........#",  //
          "#..........#..........#..........#",  //
          "##################################"};
}

constexpr std::string_view two_guards =
    R"({"name": "ann", "brain": "guard"}, {"name": "bob", "brain": "guard"})";

Audit audit_of(const Scenery& scenery, std::string_view actors, Workers* workers = nullptr) {
  return testing::must(
      audit(testing::production_of(scenery, concat(R"("seconds": 400, "actors": [)", actors, ']')),
            {.runs = 3}, workers));
}

/// The concerns that failed, by name, each with its findings.
std::string failures_of(const Audit& audit) {
  std::string text;
  for (const Concern concern : IdRange<Concern>(0, audit.inspections.size())) {
    text += audit[concern].passed() ? "" : concat('[', name_of(concern), ']');
    for (const Finding& finding : audit[concern].findings) {
      text += concat(' ', finding.text, '.');
    }
  }
  return text;
}

auto fails_only(std::string_view concern, const std::string& finding) {
  return ::testing::AllOf(::testing::MatchesRegex(concat("\\[", concern, "\\][^[]*")),
                          ::testing::HasSubstr(finding));
}

const Scenery& clean_scenery() {
  static const Scenery scenery = testing::scenery_of(
      {audited_plan()},
      {.routes = {{"ring", {{{3, 0, 3}}, {{19, 0, 3}}, {{19, 0, 16}}, {{3, 0, 16}}}}},
       .points = {{"safe", {30, 0, 16}}}});
  return scenery;
}

TEST(Audit, RaisesNothingOnACleanLevelAndIsTheSameOnAnyNumberOfThreads) {
  const std::string cast = concat(two_guards, R"(, {"name": "player", "roams": true})");
  const Audit alone = audit_of(clean_scenery(), two_guards);
  EXPECT_EQ(failures_of(alone), "");
  EXPECT_TRUE(alone[Concern::predictability].value);
  EXPECT_FALSE(alone[Concern::stretch].value);
  ThreadPool workers(2);
  const Audit shared = audit_of(clean_scenery(), cast, &workers);
  EXPECT_GT(shared[Concern::stretch].value, 0.0);
  EXPECT_EQ(audit_json(shared), audit_json(audit_of(clean_scenery(), cast)));
}

TEST(Audit, FindsTheRoomAndTheMarkerBehindALockedDoorUnlessTheScriptUnlocksIt) {
  Building building = testing::building_of({audited_plan()});
  building.doors[0].name = "<\"vault\">\x1b";
  building.doors[0].initial = DoorState::locked;
  const Scenery scenery = testing::must(
      bake({.mesh = building.mesh,
            .markers = {.doors = building.doors, .points = {{"safe", {30, 0, 16}}}}}));
  const Audit found = audit_of(scenery, two_guards);
  EXPECT_THAT(
      failures_of(found),
      ::testing::MatchesRegex(R"(\[unseen\] nobody ever inspects .* is locked\.)"
                              R"(\[unreachable\] nobody can reach the search point "safe": )"
                              R"(the door "<"vault">\\x1b" is locked\.)"));
  EXPECT_GT(found[Concern::unseen].findings.at(0).at.x, 23.0F);
  EXPECT_TRUE(json::parse(audit_json(found), "audit"));
  EXPECT_THAT(
      heat_map(found, Heat::staleness, "<a>"),
      ::testing::AllOf(::testing::HasSubstr("&#60;a&#62;"), ::testing::HasSubstr("never seen")));

  Production unlocked =
      testing::production_of(scenery, concat(R"("seconds": 400, "actors": [)", two_guards, ']'));
  unlocked.scenario.script.push_back({.time = 5, .door = building.doors[0].name});
  EXPECT_EQ(failures_of(testing::must(audit(unlocked, {.runs = 3}))), "");
}

TEST(Audit, FindsAMarkerOnAnIsland) {
  testing::Rows plan = audited_plan();
  plan[9].replace(30, 2, "##");
  EXPECT_THAT(failures_of(audit_of(testing::scenery_of({plan}, {.points = {{"safe", {30, 0, 16}}}}),
                                   two_guards)),
              fails_only("unreachable", "\"safe\": no walkable surface leads there"));
}

TEST(Audit, FindsWhereSomeoneKeepsGettingStuck) {
  const Audit found = audit_of(
      clean_scenery(),
      concat(two_guards, R"(, {"name": "cy", "brain": "guard", "at": [9, 0, 16], "hold": true})"));
  EXPECT_THAT(failures_of(found), fails_only("stuck", "the first being cy's"));
  EXPECT_LT(glm::distance(found[Concern::stuck].findings.at(0).at, Vec3(9, 0, 16)), 1.0F);
}

TEST(Audit, FindsAPatrolThatAPlayerCouldLearn) {
  EXPECT_THAT(failures_of(audit_of(
                  clean_scenery(),
                  concat(two_guards, R"(, {"name": "cy", "brain": "guard", "route": "ring"})"))),
              fails_only("predictability", "he walks the fixed route \"ring\""));
}

TEST(Audit, FindsARoomWhoseOnlyCoverIsItsDoorPosts) {
  testing::Rows plan = audited_plan();
  plan[13].replace(27, 2, "..");
  const Audit found = audit_of(testing::scenery_of({plan}), two_guards);
  EXPECT_THAT(failures_of(found), fails_only("bare_rooms", "has no cover"));
  ASSERT_EQ(found[Concern::bare_rooms].findings.size(), 1U);
  EXPECT_GT(found[Concern::bare_rooms].findings[0].at.x, 23.0F);
}

TEST(Audit, FindsAPlayerWhoGetsNoBreak) {
  const Audit found = audit_of(clean_scenery(), concat(two_guards, R"(,
      {"name": "player", "at": [8, 0, 7]})"));
  EXPECT_GT(found[Concern::stretch].value, 300.0);
  EXPECT_THAT(failures_of(found), ::testing::HasSubstr("[stretch] player gets no break for"));
}

TEST(Audit, RefusesWhatItCannotMeasure) {
  const auto refusal = [](std::string_view members, const AuditOptions& options = {}) {
    return testing::error_of(audit(testing::production_of(clean_scenery(), members), options));
  };
  EXPECT_THAT(refusal(R"("actors": [])"), ::testing::HasSubstr("nobody has a brain"));
  EXPECT_THAT(refusal(R"("seconds": 0)"), ::testing::HasSubstr("must last"));
  EXPECT_THAT(refusal(R"("seconds": 9)", {.runs = 0}), ::testing::HasSubstr("runs"));
}

}  // namespace
}  // namespace hackles::stage
