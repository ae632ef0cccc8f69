#include <filesystem>
#include <string>

#include <gmock/gmock.h>

#include <hackles/route/locator.hpp>
#include <hackles/stage/report.hpp>
#include <hackles/stage/storeys.hpp>

#include "stage/conduct.hpp"
#include "support/levels.hpp"
#include "support/scenes.hpp"

namespace hackles::stage {
namespace {

using testing::events_of;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::Not;

Stage cast_on(const Scenery& scenery, std::uint64_t seed, int count, const std::string& brain) {
  Scenario scenario{.seed = seed};
  for (int i = 0; i < count; ++i) {
    scenario.actors.push_back({.name = concat(brain, i), .brain = brain});
  }
  scenario.actors.push_back({.name = "intruder",
                             .held = brain == "zombie" ? Held::ranged : Held::nothing,
                             .roams = true});
  return testing::must(Stage::create({scenery, scenario}));
}

void expect_a_sound_patrol(const Scenery& scenery, std::uint64_t seed, int guards, int seconds) {
  SCOPED_TRACE(concat("seed ", seed));
  const Locator locator(scenery.level->surface);
  Stage stage = cast_on(scenery, seed, guards, "guard");
  for (int second = 0; second < seconds; ++second) {
    stage.run(1);
    for (const Figure& figure : stage.figures()) {
      ASSERT_TRUE(locator.locate(figure.pose.feet, {0.05F, 0.3F, 0.3F}))
          << concat(figure.pose.feet);
    }
  }
  for (const Event& event : events_of(stage, EventKind::stuck)) {
    ADD_FAILURE() << concat("stuck at ", event.time, " s: ", explain(event.reason));
  }
  float climbed = 0.0F;
  for (const Figure& figure : stage.figures()) {
    EXPECT_GT(figure.walked, 0.4F * static_cast<float>(seconds)) << figure.role.name;
    climbed = std::max(climbed, figure.role.roams ? 0.0F : figure.visited.size().y);
  }
  Box island;
  for (const Area& area : scenery.level->areas) {
    if (area.island == IslandId::largest) {
      island.add(area.centre.at);
    }
  }
  EXPECT_GE(climbed, std::min(2.5F, island.size().y - 0.5F)) << "no guard took the stairs";
}

class OnEachLevel : public ::testing::TestWithParam<std::filesystem::path> {
 protected:
  const Scenery scenery = testing::must(open_level(GetParam()));
};

TEST_P(OnEachLevel, GuardsTakeTheStairsNeverStickAndRepeatFromTheirSeed) {
  for (const std::uint64_t seed : {1U, 2U, 3U}) {
    expect_a_sound_patrol(scenery, seed, 4, 120);
  }
  const auto hash_for = [this](std::uint64_t seed) {
    Stage stage = cast_on(scenery, seed, 4, "guard");
    stage.run(60);
    return stage.hash();
  };
  EXPECT_EQ(hash_for(1), hash_for(1));
  EXPECT_NE(hash_for(1), hash_for(2));
}

TEST_P(OnEachLevel, ZombiesLungeGrabStaggerAndDie) {
  Stage stage = cast_on(scenery, 1, 20, "zombie");
  stage.run(120);
  for (const std::string_view state : {"lunge", "grab", "hit", "death"}) {
    EXPECT_GT(std::ranges::count(stage.log(), state, &Happening::name), 0) << state;
  }
  EXPECT_THAT(events_of(stage, EventKind::stuck), IsEmpty());
}

class SlowOnEachLevel : public OnEachLevel {};

TEST_P(SlowOnEachLevel, ACrowdOfGuardsNeverSticksInHalfAnHour) {
  expect_a_sound_patrol(scenery, 11, 24, 1800);
}

TEST_P(SlowOnEachLevel, InAnHourNobodySticksSharesCoverDithersOrShuttles) {
  constexpr Seconds hour = 3600.0;
  for (const std::uint64_t seed : {1U, 2U, 3U}) {
    SCOPED_TRACE(concat("seed ", seed));
    Stage stage = testing::must(Stage::create({scenery, testing::garrison(seed, hour)}));
    testing::Conduct conduct;
    while (stage.simulation().now() < hour) {
      stage.frame(1.0 / 30);
      conduct.watch(stage);
    }
    EXPECT_THAT(conduct.faults, IsEmpty());
    for (const EventKind kind : {EventKind::contact, EventKind::taking_cover, EventKind::lost_him,
                                 EventKind::man_down, EventKind::woke}) {
      EXPECT_THAT(events_of(stage, kind), Not(IsEmpty())) << name_of(kind);
    }
  }
}

TEST(Conduct, BlamesAGuardWhoDithersAndShuttles) {
  std::string script;
  for (int i = 1; i < 6; ++i) {
    script += concat(R"({"actor": "ann", "time": )", i, R"(, "suspend": true},
      {"actor": "ann", "time": )",
                     i, R"(.5, "resume": true},
      {"actor": "bea", "time": )",
                     i, R"(, "order": {"go_to": [2, 0, 8], "speed": 20}},
      {"actor": "bea", "time": )",
                     i, R"(.5, "order": {"go_to": [8, 0, 8], "speed": 20}})", i < 5 ? "," : "");
  }
  Stage stage = testing::stage_of(testing::scenery_of({testing::hall(10, 10)}),
                                  concat(R"("actors": [{"name": "ann", "brain": "guard"},
    {"name": "bea", "brain": "guard", "at": [5, 0, 8]}], "script": [)",
                                         script, ']'));
  testing::Conduct conduct;
  while (stage.simulation().now() < 140.0) {
    stage.frame(1.0 / 30);
    conduct.watch(stage);
  }
  for (const char* fault : {"actor 0 dithers", "actor 1 shuttles", "actor 1 idles"}) {
    EXPECT_THAT(conduct.faults, ::testing::Contains(HasSubstr(fault)));
  }
}

std::string name_of_level(const ::testing::TestParamInfo<std::filesystem::path>& info) {
  std::string name = testing::level_name(info.param);
  std::ranges::replace_if(
      name, [](unsigned char letter) { return std::isalnum(letter) == 0; }, '_');
  return name;
}

INSTANTIATE_TEST_SUITE_P(Stage, OnEachLevel, ::testing::ValuesIn(testing::level_files()),
                         name_of_level);
INSTANTIATE_TEST_SUITE_P(Stage, SlowOnEachLevel, ::testing::ValuesIn(testing::level_files()),
                         name_of_level);

TEST(Stage, TwoWhoMeetInANarrowPassageGetPastEachOther) {
  const Scenery scenery =
      testing::scenery_of({{"################", "#....######....#", "#..............#",
                            "#....######....#", "################"}});
  Stage stage = cast_on(scenery, 1, 6, "guard");
  stage.run(300);
  EXPECT_THAT(events_of(stage, EventKind::stuck), IsEmpty());
}

TEST(Stage, NamesStayTextInEveryOutput) {
  Stage stage =
      testing::stage_of(testing::scenery_of({testing::hall(6, 6)}),
                        R"("actors": [{"name": "<b>\"a\"&\u001b[2J\uffff", "brain": "guard"}])");
  stage.run(1);
  const std::string svg = run_picture(stage, "\xff</svg>");
  EXPECT_THAT(svg, HasSubstr("&#60;b&#62;&#34;a&#34;&#38;\\x1b[2J\uFFFD<"));
  EXPECT_THAT(svg, HasSubstr("\uFFFD&#60;/svg&#62;"));
  EXPECT_THAT(timeline(stage) + summary(stage) + json_report(stage), Not(HasSubstr("\x1b")));
  EXPECT_EQ(json::parse(json_report(stage), "")->find("actors")->items.at(0).find("name")->text,
            stage.figures()[0].role.name);
}

TEST(Stage, DoubtsAMeshThatLiesOnItsSide) {
  const TriangleMesh upright = testing::building_of({testing::hall(20, 20)}).mesh;
  TriangleMesh fallen = upright;
  for (Vec3& vertex : fallen.vertices) {
    vertex = Space::blender().point_out(vertex);
  }
  EXPECT_EQ(doubt_about(upright), "");
  EXPECT_THAT(doubt_about(fallen), HasSubstr(R"("up": "z")"));
}

TEST(Storeys, AreCutOnlyWhereFloorsAreStacked) {
  std::vector<Vec3> hill;
  std::vector<Vec3> tower;
  for (int x = 0; x < 20; ++x) {
    for (int z = 0; z < 20; ++z) {
      hill.emplace_back(x, x, z);
      tower.insert(tower.end(), {Vec3(x, 0, z), Vec3(x, 3, z), Vec3(x, 10, z)});
    }
  }
  EXPECT_THAT(storey_cuts(hill, 1.0F), IsEmpty());
  EXPECT_THAT(storey_cuts(tower, 1.0F), ::testing::ElementsAre(::testing::FloatNear(2.5F, 0.4F),
                                                               ::testing::FloatNear(9.5F, 0.4F)));
}

}  // namespace
}  // namespace hackles::stage
