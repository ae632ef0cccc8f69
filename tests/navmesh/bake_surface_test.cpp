#include <limits>
#include <string>
#include <utility>

#include <gmock/gmock.h>

#include <hackles/navmesh/bake_surface.hpp>
#include <hackles/route/router.hpp>

#include "support/legs.hpp"
#include "support/plans.hpp"
#include "support/room_grid.hpp"

namespace hackles::testing {
namespace {

using ::testing::HasSubstr;

void add_floor(TriangleMesh& mesh, Vec3 low, float width, float depth) {
  mesh.add_quad(low, low + Vec3{0, 0, depth}, low + Vec3{width, 0, depth}, low + Vec3{width, 0, 0});
}

TriangleMesh bare_floor(float side) {
  TriangleMesh mesh;
  add_floor(mesh, Vec3{0.0F}, side, side);
  return mesh;
}

std::string refusal_of(const TriangleMesh& mesh, const BakeSettings& settings = {}) {
  return bake_surface(mesh, settings).error().message;
}

::testing::AssertionResult can_walk(const TriangleMesh& mesh, Vec3 from, Vec3 to) {
  const Surface surface = must(bake_surface(mesh));
  Router router = must(Router::create(surface));
  Path path;
  router.find_path(from, to, Abilities::none, path);
  if (path.reach != Reach::complete) {
    return ::testing::AssertionFailure() << "the path is " << name_of(path.reach);
  }
  return stays_on(surface, *router.locator().locate(from), path, 0.45F);
}

TEST(BakeSurface, KeepsTheRadiusFromEdgesAndTheFloorAtItsHeight) {
  float done = 0.0F;
  const Surface surface =
      must(bake_surface(bare_floor(60.0F), {}, [&](auto /*phase*/, float share) { done = share; }));
  float area = 0.0F;
  for (const PolygonId id : surface.polygons.ids()) {
    area += surface.size_of(id);
    EXPECT_NEAR(surface.centre_of(id).y, 0.0F, 1e-3F);
  }
  EXPECT_NEAR(std::sqrt(area), 59.3F, 0.15F);
  EXPECT_EQ(done, 1.0F);
}

TEST(BakeSurface, DoorwaysAndStairsWorkFarFromTheOrigin) {
  for (const Vec3 shift : {Vec3{0.0F}, Vec3{20'000.37F, -3000.0F, -15'000.81F}}) {
    TriangleMesh mesh = building_of({{"################################",  //
                                      "#....#.................>>>>>####",  //
                                      "#....D.................#########",  //
                                      "################################"},
                                     {"################################",  //
                                      "#######################     ...#",  //
                                      "############################...#",  //
                                      "################################"}})
                            .mesh;
    for (Vec3& vertex : mesh.vertices) {
      vertex += shift;
    }
    EXPECT_TRUE(can_walk(mesh, shift + Vec3{2, 0, 2}, shift + Vec3{30, 3, 2}));
  }
}

TEST(BakeSurface, ClimbsStairsOfThinOpenTreads) {
  TriangleMesh mesh = bare_floor(12.0F);
  for (int step = 1; step <= 16; ++step) {
    add_floor(mesh, Vec3{2.0F, 0.0F, 4.0F} + Vec3{0.27F, 0.18F, 0.0F} * static_cast<float>(step),
              0.27F, 1.2F);
  }
  add_floor(mesh, {2.0F + 0.27F * 17.0F, 3.0F, 3.0F}, 4.0F, 4.0F);
  EXPECT_TRUE(can_walk(mesh, {1, 0, 1}, {9, 3, 5}));
}

TEST(BakeSurface, KeepsFloorsFurtherApartThanRecastCanCount) {
  TriangleMesh mesh = bare_floor(30.0F);
  add_floor(mesh, up * 2000.0F, 30.0F, 30.0F);
  EXPECT_TRUE(can_walk(mesh, {1, 0, 1}, {29, 0, 29}));
  EXPECT_TRUE(can_walk(mesh, {1, 2000, 1}, {29, 2000, 29}));
}

TEST(BakeSurface, SkipsTheVoidBetweenDistantParts) {
  TriangleMesh mesh = bare_floor(5.0F);
  add_floor(mesh, {9000, 0, 9000}, 5.0F, 5.0F);
  EXPECT_TRUE(can_walk(mesh, {9001, 0, 9001}, {9004, 0, 9004}));
}

TEST(BakeSurface, DropsFloorInsideASolidButKeepsASealedRoom) {
  TriangleMesh mesh = bare_floor(24.0F);
  mesh.add_box({{2, 0, 2}, {6, 3, 6}});
  mesh.add_box({{6, 0, 2}, {9, 3, 6}});
  for (const Box& wall : {Box{{12, 0, 12}, {18, 3, 12.2F}}, Box{{12, 0, 18}, {18, 3, 18.2F}},
                          Box{{12, 0, 12}, {12.2F, 3, 18}}, Box{{18, 0, 12}, {18.2F, 3, 18.2F}}}) {
    mesh.add_box(wall);
  }
  add_floor(mesh, {12, 3, 12}, 6.0F, 6.0F);
  const Surface surface = must(bake_surface(mesh));
  const Locator locator(surface);
  EXPECT_FALSE(locator.locate({4, 0, 4}));
  EXPECT_FALSE(locator.locate({7.5F, 0, 4}));
  EXPECT_TRUE(locator.locate({4, 3, 4}));
  EXPECT_TRUE(locator.locate({15, 0, 15}));
}

TEST(BakeSurface, RefusesBadMeshesAndSettings) {
  EXPECT_THAT(refusal_of({}), HasSubstr("no triangles"));
  TriangleMesh mesh = bare_floor(5.0F);
  EXPECT_THAT(refusal_of(mesh, {.cell_size = 0.0F}), HasSubstr("cell_size: 0 is out of range"));
  EXPECT_THAT(refusal_of(mesh, {.cell_height = 1.0F}), HasSubstr("cell_height"));
  EXPECT_THAT(refusal_of(mesh, {.agent_climb = 2.0F}), HasSubstr("agent_climb"));
  EXPECT_THAT(refusal_of(mesh, {.agent_radius = 3.0F}), HasSubstr("nothing is walkable"));
  for (int storey = 1; storey < 70; ++storey) {
    add_floor(mesh, up * (3.0F * static_cast<float>(storey)), 5.0F, 5.0F);
  }
  EXPECT_THAT(refusal_of(mesh), HasSubstr("floors lie over one another"));
  mesh.vertices[1].x = std::numeric_limits<float>::quiet_NaN();
  EXPECT_THAT(refusal_of(mesh), HasSubstr("vertex 1 is not finite"));
}

TEST(BakeSurface, BlamesTheScaleOfATinyOrHugeLevel) {
  for (const float scale : {0.001F, 0.01F, 100.0F, 1000.0F, 1e6F}) {
    EXPECT_THAT(refusal_of(converted(room_grid(1), {.scale = scale})), HasSubstr("\"scale\""))
        << scale;
  }
  EXPECT_THAT(refusal_of(bare_floor(30'000.0F)), HasSubstr("too large"));
}

TEST(BakeSurface, BlamesTheUpAxisOrTheWinding) {
  TriangleMesh mesh = bare_floor(10.0F);
  for (Vec3& vertex : mesh.vertices) {
    vertex = Space::blender().point_out(vertex);
  }
  EXPECT_THAT(refusal_of(mesh), HasSubstr("\"up\": \"z\""));
  mesh = bare_floor(10.0F);
  for (auto& triangle : mesh.triangles) {
    std::swap(triangle[0], triangle[1]);
  }
  EXPECT_THAT(refusal_of(mesh), HasSubstr("look downwards"));
}

}  // namespace
}  // namespace hackles::testing
