#include <functional>

#include <gmock/gmock.h>

#include <hackles/mesh/mesh_world.hpp>
#include <hackles/sim/adapter_check.hpp>
#include <hackles/stage/baking.hpp>

#include "support/levels.hpp"
#include "support/plans.hpp"

namespace hackles::testing::adapter {
namespace {

using enum AdapterFault;
using Faults = std::vector<AdapterFault>;

constexpr std::array spaces{Space{}, Space::unity(), Space::blender(), Space::unreal(),
                            Space{UpAxis::z, Handedness::right, 0.0254F}};

/// A game with three people in it, and an adapter that is right until a test plants a mistake.
struct Engine final : World {
  explicit Engine(const stage::Scenery& scenery)
      : level(scenery.level),
        walls(must(MeshWorld::create(scenery.collision,
                                     std::vector(level->doors.begin(), level->doors.end())))) {
    for (const Area& area : level->areas) {
      if (area.island == IslandId::largest && area.size > 8.0F && people.size() < 3) {
        people.push_back(area.centre.at);
      }
    }
  }

  void trace(std::span<const Ray> rays, std::span<float> clear) override {
    cast += rays.size();
    for (std::size_t i = 0; i < rays.size(); ++i) {
      Ray ray = rays[i];
      ray.from = space.point_in(garble(ray.from));
      ray.to = space.point_in(garble(ray.to));
      answer(ray, is_clear(walls, ray) && !hits_someone(ray), clear[i]);
    }
  }

  bool hits_someone(const Ray& ray) const {
    for (std::size_t i = 0; i < people.size(); ++i) {
      const Vec3 offset = nearest_on_segment(ray.from, ray.to, people[i]) - people[i];
      if (is_solid(ray, ActorId{i}) && glm::length(flat(offset)) < 0.35F && offset.y > 0.0F &&
          offset.y < 1.8F) {
        return true;
      }
    }
    return false;
  }

  std::vector<AdapterFinding> check(Space declared) {
    Simulation simulation = must(Simulation::create(level, {.space = declared}));
    for (std::size_t i = 0; i < people.size(); ++i) {
      simulation.add(ActorId{i});
      simulation.set_pose(ActorId{i}, {.feet = space.point_out(people[i] + pose_error)});
    }
    cast = 0;
    return check_adapter(simulation, *this);
  }

  Faults faults() { return faults_of(check(space)); }

  static Faults faults_of(const std::vector<AdapterFinding>& findings) {
    Faults faults;
    faults.reserve(findings.size());
    for (const AdapterFinding& finding : findings) {
      faults.push_back(finding.fault);
    }
    return faults;
  }

  std::shared_ptr<const Level> level;
  MeshWorld walls;
  std::vector<Vec3> people;
  std::size_t cast = 0;
  Space space{};
  Vec3 pose_error{0.0F};
  std::function<Vec3(Vec3)> garble = std::identity{};
  std::function<bool(const Ray&, ActorId)> is_solid = [](const Ray&, ActorId) { return false; };
  std::function<void(const Ray&, bool, float&)> answer = [](const Ray&, bool passes, float& out) {
    out = passes ? 1.0F : 0.0F;
  };
};

stage::Scenery scenery_of(const std::filesystem::path& file) {
  return must(stage::bake(must(stage::read_level_source(file))));
}

/// With its middle on the origin, so that a mirror or a turn leaves the outer walls in place.
stage::Scenery centred(const Rows& rows) {
  TriangleMesh mesh = building_of({rows}).mesh;
  const Vec3 middle = flat(mesh.bounds().centre());
  for (Vec3& vertex : mesh.vertices) {
    vertex -= middle;
  }
  return must(stage::bake({.mesh = mesh}));
}

const stage::Scenery& depot() {
  static const stage::Scenery scenery =
      scenery_of(source_folder / "examples/scenarios/depot.level.json");
  return scenery;
}

void expect_each_space_told_from_the_others(const stage::Scenery& scenery) {
  Engine engine(scenery);
  for (const Space truth : spaces) {
    engine.space = truth;
    for (const Space declared : spaces) {
      SCOPED_TRACE(concat(name_of(truth.up), name_of(truth.handedness), truth.scale, " as ",
                          name_of(declared.up), name_of(declared.handedness), declared.scale));
      const std::vector<AdapterFinding> findings = engine.check(declared);
      Faults expected;
      for (const auto& [fault, differs] : {std::pair{axes, truth.up != declared.up},
                                           {handedness, truth.handedness != declared.handedness},
                                           {unit, truth.scale != declared.scale}}) {
        expected.insert(expected.end(), differs ? 1 : 0, fault);
      }
      EXPECT_EQ(Engine::faults_of(findings), expected)
          << (findings.empty() ? "" : findings[0].message);
      EXPECT_THAT(findings, ::testing::Each(::testing::Field(&AdapterFinding::fits, truth)));
      EXPECT_LT(engine.cast, 50'000U);
    }
  }
}

void expect_wrong_answers_named(const stage::Scenery& scenery) {
  Engine engine(scenery);
  engine.space = Space::unreal();
  const auto faults_with = [&engine](std::optional<float> open, std::optional<float> hit) {
    engine.answer = [=](const Ray&, bool passes, float& out) {
      out = (passes ? open : hit).value_or(out);
    };
    return engine.faults();
  };
  EXPECT_EQ(faults_with({}, {}), Faults{unanswered});
  EXPECT_EQ(faults_with({}, 0.0F), Faults{unanswered});
  EXPECT_EQ(faults_with(1.0F, 1.0F), Faults{always_clear});
  EXPECT_EQ(faults_with(0.0F, 0.0F), Faults{always_blocked});
  EXPECT_EQ(faults_with(0.0F, 1.0F), Faults{inverted});
  EXPECT_EQ(faults_with(1.0F, 0.4F), Faults{hit_fraction});
  EXPECT_EQ(faults_with(255.0F, 0.0F), Faults{out_of_range});
  EXPECT_EQ(faults_with(1.0F, std::nanf("")), Faults{out_of_range});
  EXPECT_EQ(faults_with(0.6F, 0.0F), Faults{}) << "fog is no mistake";
  EXPECT_EQ(faults_with(1.0F, {}), Faults{}) << "unset counts as blocked";
}

void expect_solid_bodies_named(const stage::Scenery& scenery) {
  Engine engine(scenery);
  engine.space = Space::unreal();
  engine.is_solid = [](const Ray&, ActorId) { return true; };
  EXPECT_EQ(engine.faults(), (Faults{hits_caster, hits_target}));
  engine.is_solid = [](const Ray& ray, ActorId body) { return body != ray.target; };
  EXPECT_EQ(engine.faults(), Faults{hits_caster});
  engine.is_solid = [](const Ray& ray, ActorId body) { return body != ray.caster; };
  EXPECT_EQ(engine.faults(), Faults{hits_target});
  engine.is_solid = [](const Ray& ray, ActorId id) { return id != ray.caster && id != ray.target; };
  EXPECT_EQ(engine.faults(), Faults{hits_bystander});
}

void expect_wrong_poses_named(const stage::Scenery& scenery) {
  Engine engine(scenery);
  engine.space = Space::unreal();
  for (const float metres : {0.9F, 1.65F}) {
    engine.pose_error = up * metres;
    EXPECT_EQ(engine.faults(), Faults{above_floor}) << metres;
  }
  engine.pose_error = {1000.0F, 0.0F, 0.0F};
  EXPECT_EQ(engine.faults(), Faults{off_level});
}

void expect_garbled_points_named(const stage::Scenery& scenery) {
  Engine engine(scenery);
  const auto expect = [&engine](const Faults& faults, std::string_view cure) {
    const std::vector<AdapterFinding> findings = engine.check(engine.space);
    ASSERT_EQ(Engine::faults_of(findings), faults) << cure;
    EXPECT_THAT(findings[0].message, ::testing::HasSubstr(cure));
  };
  engine.garble = [](Vec3 p) { return Vec3{-p.x, p.y, p.z}; };
  expect({handedness}, "mirror image");  // If a half turn keeps a level, either mirror mends it.
  engine.garble = [](Vec3 p) { return Vec3{p.y, p.z, p.x}; };
  expect({axes}, "as (z, x, y)");
  engine.garble = [](Vec3 p) { return Vec3{p.z, p.y, p.x}; };
  expect({axes, handedness}, "as (z, y, x)");
  engine.garble = [](Vec3 p) { return p * 100.0F; };
  expect({unit}, "as (x, y, z) * 0.01");
  engine.garble = [](Vec3 p) { return p + Vec3{2.5F, 0.0F, 3.5F}; };
  expect({mismatch}, "moved origin");
}

TEST(AdapterCheck, NamesTheSpaceThatFits) { expect_each_space_told_from_the_others(depot()); }
TEST(AdapterCheck, NamesWrongAnswers) { expect_wrong_answers_named(depot()); }
TEST(AdapterCheck, NamesRaysThatHitBodies) { expect_solid_bodies_named(depot()); }
TEST(AdapterCheck, NamesPosesThatAreNotOnTheFloor) { expect_wrong_poses_named(depot()); }
TEST(AdapterCheck, SaysHowToMendPointsThatNoSpaceFits) { expect_garbled_points_named(depot()); }

TEST(AdapterCheck, OffersNoSpaceForAMirrorInX) {
  Engine engine(depot());
  engine.garble = [](Vec3 p) { return Vec3{-p.x, p.y, p.z}; };
  const std::vector<AdapterFinding> findings = engine.check({});
  ASSERT_EQ(findings.size(), 1U);
  EXPECT_EQ(findings[0].fits, std::nullopt);
  EXPECT_THAT(findings[0].message, ::testing::EndsWith("as (-x, y, z)"));
}

TEST(AdapterCheck, NamesTheFirstActorWhoShowsAFault) {
  Engine engine(depot());
  engine.is_solid = [](const Ray& ray, ActorId id) { return id == ray.caster && id != ActorId{0}; };
  const std::vector<AdapterFinding> findings = engine.check({});
  ASSERT_EQ(findings.size(), 1U);
  EXPECT_EQ(findings[0].actor, ActorId{1});
  EXPECT_THAT(findings[0].message, ::testing::StartsWith("actor 1: rays hit the body"));
}

TEST(AdapterCheck, InventsNoMirrorOnASymmetricLevel) {
  Engine engine(centred({"###########",  //
                         "#.........#",  //
                         "#..o...o..#",  //
                         "#.........#",  //
                         "#.........#",  //
                         "#.........#",  //
                         "#..o...o..#",  //
                         "#.........#",  //
                         "###########"}));
  for (const Space space : spaces) {
    engine.space = space;
    EXPECT_EQ(engine.faults(), Faults{});
  }
  engine.space = {.scale = 0.01F};
  EXPECT_EQ(Engine::faults_of(engine.check({})), Faults{unit});
}

TEST(AdapterCheck, FindsAMirrorThatMovesOnlyOneCrate) {
  Engine engine(centred({"###########",  //
                         "#.........#",  //
                         "#.........#",  //
                         "#....oo...#",  //
                         "#.........#",  //
                         "#.........#",  //
                         "#.........#",  //
                         "#.........#",  //
                         "#.........#",  //
                         "###########"}));
  EXPECT_EQ(engine.faults(), Faults{});
  EXPECT_EQ(Engine::faults_of(engine.check(Space::unity())), Faults{handedness});
}

TEST(AdapterCheck, AcceptsAWorldOfWallsWithoutAFloor) {
  stage::Scenery scenery = depot();
  std::erase_if(scenery.collision.triangles, [&](const auto& corners) {
    const std::vector<Vec3>& at = scenery.collision.vertices;
    return turn(at[corners[0]], at[corners[1]], at[corners[2]]) != 0.0F;
  });
  expect_each_space_told_from_the_others(scenery);
}

TEST(SlowAdapterCheck, NamesEachMistakeAndNothingElseOnEveryLevel) {
  std::vector<std::filesystem::path> files = level_files();
  for (const char* name : {"outpost", "yard"}) {
    files.push_back(source_folder / "examples/scenarios" / concat(name, ".level.json"));
  }
  for (const std::filesystem::path& file : files) {
    SCOPED_TRACE(level_name(file));
    const stage::Scenery scenery = scenery_of(file);
    expect_each_space_told_from_the_others(scenery);
    expect_wrong_answers_named(scenery);
    expect_solid_bodies_named(scenery);
    expect_wrong_poses_named(scenery);
    expect_garbled_points_named(scenery);
  }
}

}  // namespace
}  // namespace hackles::testing::adapter
