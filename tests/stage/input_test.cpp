#include <string>
#include <vector>

#include <gmock/gmock.h>

#include <hackles/sim/brain.hpp>
#include <hackles/stage/files.hpp>
#include <hackles/stage/mesh_file.hpp>

#include "support/errors.hpp"
#include "support/scenes.hpp"
#include "support/scratch.hpp"

namespace hackles::stage {
namespace {

using ::testing::AllOf;
using testing::error_of;
using ::testing::HasSubstr;
using testing::must;
using testing::Scratch;

constexpr std::string_view floor_obj =
    "mtllib absent.mtl\nusemtl gone\nv 0 0 0\nv 0 0 10\nv 10 0 10\nv 10 0 0\nf 1 2 3 4\n";

TEST(MeshFile, AnAbsentMaterialFileIsNoError) {
  const Scratch scratch;
  EXPECT_EQ(must(read_mesh(scratch.write("floor.obj", floor_obj))).triangles.size(), 2U);
}

TEST(MeshFile, ReadsTheSameHoweverItWasSaved) {
  const Scratch scratch;
  const std::string plain = "v 0 0 0\nv 0 0 10\nv 10 0 10\nv 10 0 0\nv 5 5 5\nf 1 2 3 4\n";
  const std::uint64_t clean = state_hash(must(read_mesh(scratch.write("a.obj", plain))));
  for (const auto& [name, text] : std::vector<std::pair<std::string, std::string>>{
           {"bom.obj", "\xEF\xBB\xBF" + plain},
           {"UPPER.OBJ", plain},
           {"crlf.obj",
            "# Mine\r\nv 0 0 0\r\nv 0 0 10\r\nv 10 0 10\r\nv 10 0 0\r\n\r\nf 1 2 3 4"}}) {
    EXPECT_EQ(state_hash(must(read_mesh(scratch.write(name, text)))), clean) << name;
  }
}

TEST(MeshFile, EachBadMeshGivesOneClearError) {
  const Scratch scratch;
  const auto fault_in = [&scratch](std::string_view text) {
    return error_of(open_level(scratch.write("bad.obj", text)));
  };
  EXPECT_THAT(error_of(open_level(scratch / "absent.obj")),
              HasSubstr("absent.obj: cannot be read: No such file"));
  EXPECT_THAT(error_of(open_level(scratch / "")), HasSubstr("cannot be read: Is a directory"));
  EXPECT_THAT(fault_in(""), HasSubstr("bad.obj: the file is empty"));
  EXPECT_THAT(fault_in("This is no mesh, but a letter."), HasSubstr("bad.obj: "));
  EXPECT_THAT(fault_in("v 0 0 0\nv 0 0 10\nv 10 0 10\nf 1 2 9\n"),
              HasSubstr("bad.obj: cannot be read as a mesh"));
  EXPECT_THAT(fault_in("v 0 0 0\nv nan 0 10\nv 10 0 10\nf 1 2 3\n"), HasSubstr("not finite"));
  EXPECT_THAT(fault_in("v 0 0 0\nv 0 0 1e99\nv 10 0 10\nf 1 2 3\n"), HasSubstr("not finite"));
  EXPECT_THAT(fault_in("v 0 0 0\nv 10 0 0\nv 10 10 0\nv 0 10 0\nf 1 2 3 4\n"),
              AllOf(HasSubstr("bad.obj: "), HasSubstr(R"("up")")));
  EXPECT_THAT(fault_in("v 0 0 0\nv 0 0 0.1\nv 0.1 0 0.1\nv 0.1 0 0\nf 1 2 3 4\n"),
              HasSubstr(R"("scale")"));
}

TEST(LevelDescription, ScaleAndUpApplyToTheMeshAndItsMarkers) {
  const Scratch scratch;
  scratch.write("art/floor.obj", "v 0 0 50\nv 1000 0 50\nv 1000 1000 50\nv 0 1000 50\nf 1 2 3 4\n");
  const Scenery scenery = must(open_level(
      scratch.write("A.LEVEL.JSON", R"({"mesh": "art\\floor.obj", "scale": 0.01, "up": "z",
    "markers": {"points": [{"name": "here", "at": [200, 700, 50]}]}, "derive": {"hiding_places": false}})")));
  ASSERT_EQ(scenery.level->points.size(), 1U);
  EXPECT_LT(glm::distance(scenery.level->points.begin()->place.at, Vec3{2, 0.5F, -7}), 0.25F);
}

TEST(LevelDescription, AFaultNamesItsPlace) {
  const Scratch scratch;
  scratch.write("floor.obj", floor_obj);
  for (const auto& [text, message] : std::vector<std::pair<std::string, std::string>>{
           {"{}", R"(needs either "mesh" or "plan")"},
           {R"({"mesh": "floor.obj", "bake": {"cell_sise": 1}})",
            R"(l.json:1: bake.cell_sise: unknown field; did you mean "cell_size"?)"},
           {R"({"mesh": "flor.obj"})", "flor.obj: cannot be read"},
           {R"({"mesh": "floor.obj", "markers": {"points": [{"name": "lost", "at": [50, 0, 0]}]}})",
            R"("lost")"},
           {R"({"plan": {"storeys": [["...", ".?."]]}})",
            "l.json:1: plan.storeys[0][1], column 1: unknown mark"},
           {R"({"plan": {"storeys": [[".>."], ["  ."]]}})", "at least 3 marks long"},
           {R"({"plan": {"storeys": [[".>>>."], ["....."]]}})", "leave spaces over them"},
           {R"({"plan": {"storeys": [[".D."]]}})", "a door needs a wall at each end"},
           {R"({"plan": {"storeys": [["###"]]}})", "l.json: "},
           {R"({"extends": "guard"})", "this is a brain, not a level"}}) {
    EXPECT_THAT(error_of(open_level(scratch.write("l.json", text))), HasSubstr(message));
  }
}

TEST(FloorPlan, StairsJoinStoreysInEveryDirection) {
  using testing::Rows;
  for (const auto& [lower, upper] : std::vector<std::pair<Rows, Rows>>{
           {{"...>>>", "...>>>", "......"}, {"      ...", "      ...", "      ..."}},
           {{"   <<<...", "   <<<...", "      ..."}, {"...", "...", "..."}},
           {{"...", "...", "vv", "vv", "vv"}, {"", "", "", "", "", "...", "..."}},
           {{"", "", "^^", "^^", "^^", "...", "..."}, {"...", "..."}}}) {
    const Scenery scenery = testing::scenery_of({lower, upper});
    Box reached;
    for (const Cell& cell : scenery.level->cells) {
      EXPECT_EQ(scenery.level->islands[cell.place.polygon], IslandId::largest);
      reached.add(cell.place.at);
    }
    EXPECT_NEAR(reached.size().y, 3.0F, 0.2F);
  }
}

TEST(Bake, ActorsStartInsideAHouseAndNotOnItsFlatRoof) {
  TriangleMesh mesh = testing::building_of({testing::hall(10, 8)}).mesh;
  mesh.add_box({{0, 3, 0}, {12, 3.2F, 10}});
  const auto stage = testing::stage_of(must(bake({.mesh = mesh})),
                                       R"("actors": [{"name": "ann", "brain": "guard"}])");
  EXPECT_LT(stage.figures()[0].pose.feet.y, 1.0F);
}

TEST(Bake, SpiralStairsCanBeClimbedToTheTop) {
  for (std::uint64_t seed = 0; seed < 12; ++seed) {
    Random random(seed);
    // Somewhere on or off the border between two tiles.
    const Vec3 middle{random.between(20, 30), 0, 5};
    const float radius = random.between(2.2F, 4.0F);
    const float step_angle = radians(seed % 2 == 0 ? 18.0F : -18.0F);
    TriangleMesh mesh;
    mesh.add_box({{0, -0.2F, 0}, {36, 0, 10}});
    for (int step = 0; step < 60; ++step) {
      const auto corner = [&](int edge, float out) {
        return middle + rotate_about_up({out, 0.15F * static_cast<float>(step + 1), 0},
                                        step_angle * static_cast<float>(step + edge));
      };
      const int first = step_angle > 0 ? 0 : 1;
      mesh.add_quad(corner(first, 0.4F), corner(first, radius), corner(1 - first, radius),
                    corner(1 - first, 0.4F));
    }
    const Scenery scenery = must(bake({.mesh = mesh}));
    float highest = 0.0F;
    for (const Cell& cell : scenery.level->cells) {
      highest = std::max(highest, scenery.level->islands[cell.place.polygon] == IslandId::largest
                                      ? cell.place.at.y
                                      : 0.0F);
    }
    EXPECT_GT(highest, 8.5F) << "seed " << seed;
  }
}

TEST(Scenario, AFaultNamesItsPlace) {
  const Scenery scenery = testing::scenery_of({testing::hall(6, 6)});
  const std::string ann = R"("actors": [{"name": "ann", "brain": "guard"}], )";
  for (const auto& [members, message] : std::vector<std::pair<std::string, std::string>>{
           {R"("actors": [{"name": "a", "brain": "gard"}])",
            R"(s.json:1: actors[0]: unknown stock brain "gard"; did you mean "guard"?)"},
           {R"("actors": [{"name": "a"}, {"name": "a"}])",
            R"(actors[1]: two actors are called "a")"},
           {R"("actors": [{"name": "a", "brain": "guard", "at": [200, 0, 200]}])",
            "off the walkable surface"},
           {R"("actors": [{"name": "a", "facing": [0, 0, 0]}])", "the facing is zero"},
           {R"("actors": [{"name": "a", "brain": "guard", "zones": ["labs"]}])",
            R"(unknown zone "labs")"},
           {ann + R"("script": [{"time": 1, "actor": "an", "kill": true}])",
            R"(script[0]: unknown actor "an"; did you mean "ann"?)"},
           {ann + R"("script": [{"time": 1, "kill": true}])", R"("actor" is missing)"},
           {ann + R"("script": [{"time": 1, "door": "front"}])", R"(unknown door "front")"},
           {ann + R"("script": [{"time": 1, "actor": "ann"}])", "this line does nothing"}}) {
    EXPECT_THAT(error_of(Stage::create(testing::production_of(scenery, members))),
                HasSubstr(message));
  }
}

TEST(Scenario, FindsItsLevelAndBrainsBesideItself) {
  const Scratch scratch;
  scratch.write("art/floor.obj", floor_obj);
  scratch.write("ai/base.json", R"({"extends": "guard", "faction": "watch"})");
  scratch.write("ai/hard.json", R"({"extends": "../ai/base.json"})");
  const Production production = must(open_production(scratch.write(
      "scenes/s.json",
      R"({"level": "../art/floor.obj", "actors": [{"name": "a", "brain": "../ai/hard.json"}]})")));
  EXPECT_EQ(production.brains.at("../ai/hard.json")->faculties().faction, "watch");
  scratch.write("ai/base.json", R"({"extends": "./hard.json"})");
  EXPECT_THAT(error_of(open_production(scratch / "scenes/s.json")),
              HasSubstr("the file extends itself"));
}

TEST(Files, AFailedWriteLeavesTheOldFileAndNothingElse) {
  const Scratch scratch;
  const auto path = scratch.write("keep/old.txt", "old");
  const std::string fresh = "fresh";
  EXPECT_THAT(error_of(write_file(scratch / "keep", std::as_bytes(std::span(fresh)))),
              HasSubstr("cannot be written"));
  EXPECT_EQ(std::ranges::distance(std::filesystem::directory_iterator(scratch / "")), 1);
  EXPECT_EQ(testing::text_of(path), "old");
  EXPECT_TRUE(write_file(path, std::as_bytes(std::span(fresh))));
  EXPECT_EQ(testing::text_of(path), fresh);
}

}  // namespace
}  // namespace hackles::stage
