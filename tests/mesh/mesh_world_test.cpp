#include <algorithm>
#include <memory_resource>
#include <optional>
#include <vector>

#include <gmock/gmock.h>

#include <hackles/mesh/mesh_world.hpp>
#include <hackles/stage/level_source.hpp>

#include "support/counting_memory.hpp"
#include "support/levels.hpp"
#include "support/plans.hpp"
#include "support/scatter.hpp"
#include "support/simd.hpp"

namespace hackles {
namespace {

using ::testing::Each;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using testing::must;
using testing::on_every_simd_target;
using testing::scatter;

constexpr ActorId ann{1};
constexpr float not_a_number = std::numeric_limits<float>::quiet_NaN();

std::vector<float> traced(World& world, const std::vector<Ray>& rays) {
  std::vector<float> clear(rays.size(), -1.0F);
  world.trace(rays, clear);
  return clear;
}

std::ptrdiff_t clear_count(World& world, const std::vector<Ray>& rays) {
  return std::ranges::count(traced(world, rays), 1.0F);
}

std::vector<Ray> anonymous(std::vector<Ray> rays) {
  for (Ray& ray : rays) {
    ray.caster = ActorId::none;
  }
  return rays;
}

/// Tries every triangle in double precision. Nothing, if the ray is too close to call.
std::optional<float> plain_answer(const TriangleMesh& mesh, const Ray& ray) {
  const glm::dvec3 from = ray.from;
  const glm::dvec3 way = glm::dvec3{ray.to} - from;
  double deepest = -1.0;
  for (const auto& [i, j, k] : mesh.triangles) {
    const glm::dvec3 a = mesh.vertices[i];
    const glm::dvec3 ab = glm::dvec3{mesh.vertices[j]} - a;
    const glm::dvec3 ac = glm::dvec3{mesh.vertices[k]} - a;
    const glm::dvec3 normal = glm::cross(ab, ac);
    if (const double slope = glm::dot(way, normal); slope != 0.0) {
      const glm::dvec3 sweep = glm::cross(a - from, way) / slope;
      const double u = glm::dot(ac, sweep);
      const double v = -glm::dot(ab, sweep);
      const double t = glm::dot(a - from, normal) / slope;
      deepest = std::max(deepest, std::min({u, v, 1.0 - u - v, t, 1.0 - t}));
    }
  }
  return std::abs(deepest) < 1e-4 ? std::nullopt : std::optional{deepest < 0.0 ? 1.0F : 0.0F};
}

void expect_plain_answers(const TriangleMesh& mesh, const std::vector<Ray>& rays) {
  MeshWorld world = must(MeshWorld::create(mesh));
  const std::vector<float> clear = traced(world, rays);
  std::size_t compared = 0;
  for (std::size_t i = 0; i < rays.size(); ++i) {
    if (const std::optional<float> answer = plain_answer(mesh, rays[i])) {
      ASSERT_EQ(clear[i], *answer) << "ray " << i;
      ++compared;
    }
  }
  EXPECT_GT(compared, rays.size() * 9 / 10);
  on_every_simd_target([&] { EXPECT_EQ(traced(world, rays), clear); });
}

void add_triangle(TriangleMesh& mesh, Vec3 a, Vec3 b, Vec3 c) {
  const auto first = static_cast<std::uint32_t>(mesh.vertices.size());
  mesh.vertices.insert(mesh.vertices.end(), {a, b, c});
  mesh.triangles.push_back({first, first + 1, first + 2});
}

/// A flat wall of uneven triangles, 20 by 20 quads, that spans `along` and `across` from `corner`.
TriangleMesh patchwork(Random& random, Vec3 corner, Vec3 along, Vec3 across) {
  constexpr std::uint32_t side = 21;
  TriangleMesh mesh;
  for (std::uint32_t row = 0; row < side; ++row) {
    for (std::uint32_t column = 0; column < side; ++column) {
      const Vec3 at = (Vec3{row, column, 0} + scatter(random, 0.2F)) / float{side};
      mesh.vertices.push_back(corner + along * at.x + across * at.y);
      if (const std::uint32_t i = row * side + column; row > 0 && column > 0) {
        mesh.triangles.push_back({i, i - 1, i - side - 1});
        mesh.triangles.push_back({i, i - side - 1, i - side});
      }
    }
  }
  return mesh;
}

/// A vertex of a `patchwork`, or a point of an edge, away from its rim.
Vec3 on_a_seam(Random& random, const TriangleMesh& wall) {
  const std::uint32_t i = (2 + random.below(17)) * 21 + 2 + random.below(17);
  const Vec3 other = wall.vertices[i - std::array{1U, 21U, 22U}[random.below(3)]];
  return wall.vertices[i] + (other - wall.vertices[i]) * (random.chance(0.4F) ? 0 : random.unit());
}

TEST(MeshWorld, AnEmptyMeshIsClearEverywhere) {
  MeshWorld world = must(MeshWorld::create({}));
  EXPECT_THAT(traced(world, {{{0, 0, 0}, {1, 2, 3}}, {{1, 1, 1}, {1, 1, 1}, ann}}), Each(1.0F));
  EXPECT_TRUE(traced(world, {}).empty());
}

TEST(MeshWorld, ARayThatIsNotFiniteIsBlockedAndLeavesTheOthersAlone) {
  MeshWorld world = must(MeshWorld::create({}));
  for (const ActorId caster : {ann, ActorId::none}) {
    EXPECT_THAT(traced(world, {{{not_a_number, 0, 0}, {1, 0, 0}, caster},
                               {{0, 0, 0}, {1, 0, 0}, caster},
                               {{0, 0, 0}, {0, infinity, 0}, caster},
                               {{0, 0, 0}, {0, 0, not_a_number}, caster},
                               {{0, 0, -3e38F}, {0, 0, 3e38F}, caster}}),
                ElementsAre(0, 1, 0, 0, 0));
  }
}

TEST(MeshWorld, BothSidesOfAWallBlockButOnlyBetweenTheEnds) {
  TriangleMesh mesh;
  mesh.add_quad({2, 0, -1}, {2, 0, 1}, {2, 2, 1}, {2, 2, -1});
  MeshWorld world = must(MeshWorld::create(mesh));
  EXPECT_THAT(traced(world, {{{0, 1, 0}, {4, 1, 0}},
                             {{4, 1, 0}, {0, 1, 0}},
                             {{0, 1, 0}, {1.999F, 1, 0}},
                             {{2.001F, 1, 0}, {4, 1, 0}},
                             {{0, 2.001F, 0}, {4, 2.001F, 0}}}),
              ElementsAre(0, 0, 1, 1, 1));
}

TEST(MeshWorld, AgreesWithTryingEveryTriangle) {
  Random random{1};
  for (const int count : {1, 7, 8, 9, 64, 65, 1500}) {
    const Vec3 centre = scatter(random, count % 2 == 0 ? 0.0F : 5000.0F);
    TriangleMesh mesh;
    for (int i = 0; i < count; ++i) {
      const Vec3 at = centre + scatter(random, 10.0F);
      const float size = i % 100 == 0 ? 15.0F : 1.0F;
      add_triangle(mesh, at, at + scatter(random, size), at + scatter(random, size));
    }
    std::vector<Ray> rays;
    while (rays.size() < 1500) {
      const Vec3 from = centre + scatter(random, 10.0F);
      for (std::uint32_t run = 1 + random.below(40); run > 0; --run) {
        Vec3 way = scatter(random, 12.0F);
        way[static_cast<int>(random.below(3))] *= random.chance(0.3F) ? 0.0F : 1.0F;
        rays.push_back({from, from + way, ActorId{rays.size() / 500}});
      }
    }
    expect_plain_answers(mesh, rays);
  }
}

TEST(MeshWorld, AgreesWithTryingEveryTriangleOnWholeLevels) {
  for (const auto& file : testing::level_files()) {
    SCOPED_TRACE(file);
    const TriangleMesh mesh = must(stage::read_level_source(file)).mesh;
    Random random{2};
    std::vector<Ray> rays(300);
    for (Ray& ray : rays) {
      ray.from = mesh.vertices[random.below(mesh.vertices.size())] + scatter(random, 2.0F);
      ray.to = ray.from + scatter(random, {8, 2, 8});
    }
    expect_plain_answers(mesh, rays);
  }
}

TEST(MeshWorld, NoRayPassesThroughASeam) {
  const std::array<std::array<Vec3, 3>, 4> walls{{
      {{{0, 0, 0}, {0, 8, 0}, {0, 0, 8}}},
      {{{-3, 1, 2}, {7, 2, 3}, {-1, 8, -2}}},
      {{{6000, 300, -9000}, {20, 0, 0}, {0, 20, 0}}},
      {{{-4000, 100, 7000}, {15, 3, 9}, {-2, 18, 1}}},
  }};
  Random random{3};
  for (const auto& [corner, along, across] : walls) {
    const TriangleMesh wall = patchwork(random, corner, along, across);
    const Vec3 normal = glm::normalize(glm::cross(along, across));
    std::vector<Ray> rays(100'000);
    for (Ray& ray : rays) {
      const Vec3 seam = on_a_seam(random, wall);
      const Vec3 way = normal + scatter(random, random.chance(0.3F) ? 0.0F : 0.5F);
      const float length = random.chance(0.5F) ? 2.0F : -300.0F;
      ray = {seam - way * length, seam + way * length};
    }
    MeshWorld world = must(MeshWorld::create(wall));
    on_every_simd_target([&] { EXPECT_EQ(clear_count(world, rays), 0); });
  }
}

TEST(MeshWorld, NoRayLeavesABoxByAnEdgeOrACorner) {
  TriangleMesh mesh;
  const Vec3 centre{2048, 0, -4096};
  mesh.add_box({centre - 1.0F, centre + 1.0F});
  std::vector<Ray> rays;
  for (int i = 0; i < 27; ++i) {
    if (const Vec3 way{i % 3 - 1, i / 3 % 3 - 1, i / 9 - 1}; way != Vec3{0.0F}) {
      rays.push_back({centre, centre + way * 3.0F, ann});
    }
  }
  MeshWorld world = must(MeshWorld::create(mesh));
  on_every_simd_target([&] { EXPECT_EQ(clear_count(world, rays), 0); });
}

TEST(MeshWorld, NamingTheCasterChangesNoAnswerEvenAtEdgesAndOnSurfaces) {
  on_every_simd_target([] {
    Random random{4};
    int clear = 0;
    for (int scene = 0; scene < 40; ++scene) {
      const Vec3 centre = scatter(random, scene % 2 == 0 ? 0.0F : 3000.0F);
      const float size = std::pow(10.0F, random.between(-1, 3));
      TriangleMesh mesh;
      add_triangle(mesh, centre + scatter(random, size), centre + scatter(random, size),
                   centre + scatter(random, size));
      const auto on_it = [&](bool on_edge) {
        const std::uint32_t i = random.below(3);
        const Vec3 edge = glm::mix(mesh.vertices[i], mesh.vertices[(i + 1) % 3], random.unit());
        return glm::mix(edge, mesh.vertices[(i + 2) % 3], on_edge ? 0.0F : random.unit());
      };
      std::vector<Ray> rays;
      for (int run = 0; run < 50; ++run) {
        const Vec3 from = on_it(false) + scatter(random, std::pow(10.0F, random.between(-7, 2)));
        for (int i = 0; i < 10; ++i) {
          rays.push_back({from, glm::mix(from, on_it(true), 2.0F), ann});
          rays.push_back({from, on_it(false), ann});
        }
      }
      MeshWorld world = must(MeshWorld::create(mesh));
      ASSERT_EQ(traced(world, rays), traced(world, anonymous(rays)));
      clear += static_cast<int>(clear_count(world, rays));
    }
    EXPECT_GT(clear, 4000);
    EXPECT_LT(clear, 36'000);
  });
}

TEST(MeshWorld, AnswersStayRightWithMoreCastersThanItRemembers) {
  TriangleMesh mesh;
  mesh.add_box({{4, 0, 0}, {5, 2, 2}});
  std::vector<Ray> rays(20'000);
  for (std::uint64_t i = 0; i < rays.size(); ++i) {
    rays[i] = {{0, 1, 0.5F}, {i % 2 == 0 ? 3 : 9, 1, 0.7F}, ActorId{i / 4 % 50 << 40U}};
  }
  for (const std::uint16_t casters : std::array<std::uint16_t, 4>{0, 1, 7, 50}) {
    MeshWorld world = must(MeshWorld::create(mesh, {}, std::pmr::get_default_resource(), casters));
    EXPECT_EQ(traced(world, rays), traced(world, anonymous(rays)));
    EXPECT_EQ(clear_count(world, rays), 10'000);
  }
}

TEST(MeshWorld, CopesWithPiledUpFlatAndWildlyUnevenTriangles) {
  TriangleMesh mesh;
  for (int i = 0; i < 20'000; ++i) {
    add_triangle(mesh, {1, 0, 0}, {1, 2, 0}, {1, 0, 2});
    add_triangle(mesh, {5, 0.5F, 0.5F}, {5, 0.5F, 0.5F}, {6, 0.5F, 0.5F});
    const float x = -std::pow(1.003F, static_cast<float>(i - 14'000));
    add_triangle(mesh, {x, 0, 0}, {x, x, 0}, {x, 0, x});
  }
  MeshWorld world = must(MeshWorld::create(mesh));
  EXPECT_THAT(traced(world, {{{0, 0.5F, 0.5F}, {2, 0.5F, 0.5F}},
                             {{2, 0.5F, 0.5F}, {9, 0.5F, 0.5F}},
                             {{0.5F, -0.1F, -0.1F}, {-9, -0.1F, -0.1F}},
                             {{0.5F, 1e-20F, 1e-20F}, {-9, 1, 1}}}),
              ElementsAre(0, 1, 0, 1));
}

TEST(MeshWorld, ADoorBlocksUnlessOpenEvenForACasterThatRemembersIt) {
  const stage::Building building = testing::building_of({{"..#..",  //
                                                          "..D..",  //
                                                          "..#.."}});
  MeshWorld world = must(MeshWorld::create(building.mesh, building.doors));
  const std::vector<Ray> rays(5, {{0.5F, 1.6F, 1.5F}, {4.5F, 1.6F, 1.5F}, ann});
  for (const DoorState state : {DoorState::closed, DoorState::open, DoorState::locked,
                                DoorState::open, DoorState::open, DoorState::closed}) {
    ASSERT_TRUE(world.set_door(DoorId{0}, state));
    for (int again = 0; again < 2; ++again) {
      EXPECT_EQ(clear_count(world, rays), state == DoorState::open ? 5 : 0);
    }
  }
}

TEST(MeshWorld, ThousandsOfDoorsStartAsToldAndMoveApart) {
  Random random{5};
  std::vector<Door> doors;
  std::vector<Ray> rays;
  std::vector<float> expected;
  for (int i = 0; i < 5000; ++i) {
    const Vec3 foot{i % 50 * 2, i / 2500 * 3, i / 50 % 50 * 4};
    const auto state = static_cast<DoorState>(random.below(3));
    doors.push_back({.from = foot, .to = foot + Vec3{1, 0, 0}, .initial = state});
    const Vec3 spot = foot + Vec3{0.5F, 1.2F, 0} + scatter(random, {0.4F, 1, 0});
    rays.insert(rays.end(), 4, {spot - Vec3{0, 0, 1}, spot + Vec3{0, 0, 1}, ActorId(i / 4)});
    expected.insert(expected.end(), 4, state == DoorState::open ? 1.0F : 0.0F);
  }
  MeshWorld world = must(MeshWorld::create({}, doors));
  for (int round = 0; round < 5; ++round) {
    ASSERT_EQ(traced(world, rays), expected);
    for (int change = 0; change < 1000; ++change) {
      const std::uint32_t door = random.below(doors.size());
      const auto state = static_cast<DoorState>(random.below(3));
      ASSERT_TRUE(world.set_door(DoorId{door}, state));
      std::fill_n(&expected[std::size_t{4} * door], 4, state == DoorState::open ? 1.0F : 0.0F);
    }
  }
}

TEST(MeshWorld, RefusesBadInputByName) {
  TriangleMesh mesh;
  add_triangle(mesh, {0, 0, 0}, {1, 0, 0}, {0, 1e20F, 0});
  EXPECT_THAT(MeshWorld::create(mesh).error().message, HasSubstr("triangle 0 is over"));
  mesh.vertices[2].y = not_a_number;
  EXPECT_THAT(MeshWorld::create(mesh).error().message, HasSubstr("vertex 2"));
  const std::array<Door, 2> doors{{{}, {.height = -1}}};
  EXPECT_THAT(MeshWorld::create({}, doors).error().message, HasSubstr("doors[1]: height"));
  MeshWorld world = must(MeshWorld::create({}));
  EXPECT_THAT(world.set_door(DoorId{0}, DoorState::open).error().message, HasSubstr("no door 0"));
  EXPECT_FALSE(world.set_door(DoorId::none, DoorState::open));
}

TEST(MeshWorld, AnswersAfterAMoveAndNeverAllocatesToDoSo) {
  TriangleMesh mesh;
  mesh.add_box({{4, 0, 0}, {5, 2, 2}});
  std::vector<Ray> rays(300, {{0, 1, 0.5F}, {9, 1, 0.7F}, ann});
  rays[1].to.x = 3;
  testing::CountingMemory memory;
  MeshWorld first = must(MeshWorld::create(mesh, {}, &memory));
  const std::size_t at_first = memory.allocations;
  EXPECT_GT(at_first, 0U);
  EXPECT_EQ(clear_count(first, rays), 1);
  MeshWorld second = must(MeshWorld::create({}));
  second = std::move(first);
  EXPECT_EQ(clear_count(second, rays), 1);
  EXPECT_EQ(memory.allocations, at_first);
}

TEST(MeshWorld, ABatchThatMeetsEveryBoxStillFindsTheOneOccluder) {
  TriangleMesh mesh;
  for (int i = 0; i < 20'000; ++i) {
    add_triangle(mesh, {i, 0, 0}, {i, 1, 0}, {i, 0, 1});
  }
  add_triangle(mesh, {777.5F, 1, 1}, {777.5F, 0.7F, 1}, {777.5F, 1, 0.7F});
  std::vector<Ray> rays(200, {{-1, 0.7F, 0.7F}, {20'000, 0.7F, 0.7F}});
  rays[5] = {{-1, 0.9F, 0.9F}, {20'000, 0.9F, 0.9F}};
  MeshWorld world = must(MeshWorld::create(mesh));
  EXPECT_EQ(clear_count(world, rays), 199);
}

}  // namespace
}  // namespace hackles
