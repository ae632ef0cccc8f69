#include <array>
#include <cstddef>
#include <vector>

#include <DetourNavMesh.h>
#include <DetourNavMeshBuilder.h>
#include <gmock/gmock.h>

#include <hackles/navmesh/bake_surface.hpp>
#include <hackles/navmesh/detour_routes.hpp>
#include <hackles/navmesh/import_surface.hpp>
#include <hackles/route/router.hpp>

#include "support/plans.hpp"

namespace hackles::testing {
namespace {

/// Part of a tile 10 m square, from `low_z` to `high_z` and across its whole width.
struct Strip {
  unsigned short low_z = 0;
  unsigned short high_z = 10;
  unsigned short height = 0;
  unsigned short flags = 1;
  unsigned char area = 0;
};

struct Jump {
  std::array<Vec3, 2> ends{};
  unsigned char two_way = 0;
  unsigned short flags = 1;
  unsigned id = 0;
};

/// A host's navmesh: a row of tiles along x, in units of which `per_metre` make a metre.
class HostMesh {
 public:
  explicit HostMesh(float per_metre = 1.0F, int tiles = 4) : per_metre_(per_metre) {
    const dtNavMeshParams params{{0, 0, 0}, 10 * per_metre, 10 * per_metre, tiles, 16};
    EXPECT_TRUE(dtStatusSucceed(mesh_->init(&params)));
  }

  dtTileRef add_tile(int x, const std::vector<Strip>& strips, Jump jump = {}) {
    constexpr unsigned short wall = 0x800F;
    constexpr unsigned short to_lower_x = 0x8000;
    constexpr unsigned short to_higher_x = 0x8002;
    std::vector<unsigned short> vertices;
    std::vector<unsigned short> polygons;
    std::vector<unsigned short> flags;
    std::vector<unsigned char> areas;
    for (const auto& [low, high, y, flag, area] : strips) {
      for (std::size_t i = 0; i < 4; ++i) {
        polygons.push_back(static_cast<unsigned short>(vertices.size() / 3 + i));
      }
      polygons.insert(polygons.end(), {to_lower_x, wall, to_higher_x, wall});
      vertices.insert(vertices.end(), {0, y, low, 0, y, high, 10, y, high, 10, y, low});
      flags.push_back(flag);
      areas.push_back(area);
    }
    jump.ends = {jump.ends[0] * per_metre_, jump.ends[1] * per_metre_};
    const unsigned char jump_area = 0;
    dtNavMeshCreateParams params{};
    params.verts = vertices.data();
    params.vertCount = static_cast<int>(vertices.size() / 3);
    params.polys = polygons.data();
    params.polyFlags = flags.data();
    params.polyAreas = areas.data();
    params.polyCount = static_cast<int>(strips.size());
    params.nvp = 4;
    params.offMeshConVerts = &jump.ends[0].x;
    params.offMeshConRad = &per_metre_;
    params.offMeshConFlags = &jump.flags;
    params.offMeshConAreas = &jump_area;
    params.offMeshConDir = &jump.two_way;
    params.offMeshConUserID = &jump.id;
    params.offMeshConCount = jump.ends[0] == jump.ends[1] ? 0 : 1;
    params.tileX = x;
    params.bmin[0] = 10 * per_metre_ * static_cast<float>(x);
    params.bmax[0] = params.bmin[0] + 10 * per_metre_;
    params.bmax[1] = params.bmax[2] = 10 * per_metre_;
    params.walkableHeight = 2 * per_metre_;
    params.walkableClimb = 0.4F * per_metre_;
    params.cs = params.ch = per_metre_;
    unsigned char* data = nullptr;
    int size = 0;
    dtTileRef ref = 0;
    EXPECT_TRUE(dtCreateNavMeshData(&params, &data, &size));
    EXPECT_TRUE(dtStatusSucceed(mesh_->addTile(data, size, DT_TILE_FREE_DATA, 0, &ref)));
    return ref;
  }

  dtNavMesh& operator*() { return *mesh_; }

 private:
  float per_metre_;
  NavMesh mesh_{dtAllocNavMesh()};
};

/// A hall; then a vent, a muddy lane and a balcony, with a drop into a second hall.
HostMesh two_halls(float per_metre = 1.0F) {
  HostMesh host(per_metre);
  host.add_tile(0, {{}});
  host.add_tile(1, {{0, 2, 0, 2}, {6, 9, 0, 4, 5}, {0, 10, 4}},
                {{Vec3{19, 4, 4}, Vec3{21, 0, 4}}, 0, 8, 42});
  host.add_tile(2, {{}});
  return host;
}

DetourSettings hall_settings(Space space = {}) {
  DetourSettings settings{space};
  settings.flag_needs[1] = Abilities::vents;
  settings.flag_needs[3] = Abilities::drops;
  settings.area_costs[5] = 3.0F;
  return settings;
}

/// What holds for any `Routes` on `two_halls`; `at` turns the navmesh's metres into its points.
void expect_hall_routes(Routes& routes, auto at, float per_metre, LinkId drop) {
  Path path;
  routes.find_path(at({5, 0, 1}), at({25, 0, 1}), Abilities::vents, path);
  EXPECT_EQ(path.waypoints.size(), 2U);
  EXPECT_NEAR(path.length / per_metre, 20.0F, 0.01F);
  routes.find_path(at({5, 0, 1}), at({25, 0, 1}), Abilities::none, path);
  EXPECT_NEAR(path.length / per_metre, 24.14F, 0.1F);
  routes.find_path(at({15, 4, 4}), at({25, 0, 4}), Abilities::drops, path);
  ASSERT_EQ(path.waypoints.size(), 4U);
  EXPECT_EQ(path.waypoints[1].link, drop);
  EXPECT_EQ(path.reach, Reach::complete);
  routes.find_path(at({15, 4, 4}), at({25, 0, 4}), Abilities::none, path);
  EXPECT_EQ(path.reach, Reach::partial);
  EXPECT_LT(glm::distance(path.waypoints.back().at, at({20, 4, 4})) / per_metre, 0.01F);
  routes.find_path(at({5, 9, 1}), at({25, 0, 1}), Abilities::all, path);
  EXPECT_EQ(path.reach, Reach::none);
  std::array<float, 2> distances{};
  routes.find_distances(at({5, 0, 7.5F}), std::array{at({25, 0, 7.5F}), at({15, 4, 4})},
                        Abilities::drops, distances);
  EXPECT_NEAR(distances[0] / per_metre, 40.0F, 0.5F);
  EXPECT_EQ(distances[1], infinity);
}

TEST(ImportSurface, KeepsCostsFlagsAndOneWayLinks) {
  const Surface surface = must(import_surface(*two_halls(), hall_settings()));
  Router router = must(Router::create(surface));
  expect_hall_routes(router, [](Vec3 point) { return point; }, 1.0F, LinkId{0});
}

TEST(ImportSurface, LeavesOutExcludedPolygonsAndKeepsTwoWayLinks) {
  HostMesh host;
  host.add_tile(0, {{}}, {{Vec3{9, 0, 5}, Vec3{11, 4, 5}}, 1});
  host.add_tile(1, {{0, 10, 0, 3}, {0, 10, 4}});
  const Surface surface = must(import_surface(*host, {.exclude_flags = 2}));
  EXPECT_EQ(surface.polygons.size(), 2U);
  EXPECT_TRUE(must(Router::create(surface)).reachable({15, 4, 5}, {5, 0, 5}, Abilities::none));
}

TEST(ImportSurface, SplitsAnEdgeAmongMoreNeighboursThanDetourLinks) {
  HostMesh host;
  host.add_tile(0, {{}});
  host.add_tile(1, {{0, 1}, {2, 3}, {4, 5}, {6, 7}, {8, 9}});
  const Surface surface = must(import_surface(*host));
  EXPECT_EQ(surface.corners_of(PolygonId{0}).size(), 4U + 9U);
  EXPECT_TRUE(must(Router::create(surface)).reachable({5, 0, 5}, {15, 0, 8.5F}, Abilities::none));
}

TEST(ImportSurface, ZUpLeftHandedCentimetresGiveTheSameSurface) {
  const Surface expected = must(import_surface(*two_halls(), hall_settings()));
  DetourSettings settings = hall_settings(Space::unreal());
  settings.axes = {{1, 0, 0}, {0, 1, 0}};
  const Surface surface = must(import_surface(*two_halls(100.0F), settings));
  ASSERT_EQ(surface.corners.size(), expected.corners.size());
  for (std::size_t i = 0; i < surface.corners.size(); ++i) {
    EXPECT_LT(glm::distance(surface.corners[i].at, expected.corners[i].at), 1e-3F);
    EXPECT_EQ(surface.corners[i].neighbour, expected.corners[i].neighbour);
  }
  EXPECT_LT(glm::distance(surface.links[LinkId{0}].to, expected.links[LinkId{0}].to), 1e-3F);
  EXPECT_FLOAT_EQ(surface.body.height, 2.0F);
}

TEST(ImportSurface, RewindsAMirroredNavmesh) {
  const Surface surface = must(import_surface(*two_halls(), hall_settings(Space::unity())));
  Router router = must(Router::create(surface));
  expect_hall_routes(
      router, [](Vec3 point) { return Space::unity().point_in(point); }, 1.0F, LinkId{0});
}

TEST(ImportSurface, RefusesBadSettingsAndAnEmptyNavmesh) {
  using ::testing::HasSubstr;
  HostMesh host;
  EXPECT_THAT(import_surface(*host).error().message, HasSubstr("no polygon"));
  EXPECT_THAT(import_surface(*host, {.axes = DetourAxes{up, up}}).error().message,
              HasSubstr("axes"));
  DetourSettings settings;
  settings.area_costs[7] = -1.0F;
  EXPECT_THAT(DetourRoutes::create(*host, settings).error().message, HasSubstr("area 7"));
}

TEST(DetourRoutes, AnswersInTheHostsSpace) {
  HostMesh host = two_halls(100.0F);
  DetourRoutes routes = must(DetourRoutes::create(*host, hall_settings(Space::unreal())));
  expect_hall_routes(
      routes, [](Vec3 point) { return Vec3{-point.x, -point.z, point.y} * 100.0F; }, 100.0F,
      LinkId{42});
}

TEST(DetourRoutes, FollowsTilesThatComeAndGo) {
  HostMesh host;
  DetourRoutes routes = must(DetourRoutes::create(*host));
  const auto reach = [&routes] {
    Path path;
    routes.find_path({5, 0, 5}, {25, 0, 5}, Abilities::none, path);
    return path.reach;
  };
  EXPECT_EQ(reach(), Reach::none);
  host.add_tile(0, {{}});
  host.add_tile(2, {{}});
  const dtTileRef bridge = host.add_tile(1, {{}});
  EXPECT_EQ(reach(), Reach::complete);
  (*host).removeTile(bridge, nullptr, nullptr);
  EXPECT_EQ(reach(), Reach::partial);
  host.add_tile(1, {{0, 1, 5}, {2, 3}});
  EXPECT_EQ(reach(), Reach::complete);
}

TEST(DetourRoutes, FindsAPathLongerThanAnyNodePool) {
  constexpr int tiles = 70'000;
  constexpr float per_metre = 0.125F;
  HostMesh host(per_metre, tiles);
  for (int x = 0; x < tiles; ++x) {
    host.add_tile(x, {{}});
  }
  DetourRoutes routes = must(DetourRoutes::create(*host));
  Path path;
  routes.find_path({0.5F, 0, 0.5F}, {10 * per_metre * tiles - 0.5F, 0, 0.5F}, Abilities::none,
                   path);
  EXPECT_EQ(path.reach, Reach::complete);
  EXPECT_NEAR(path.length, 10 * per_metre * tiles, 2.0F);
}

}  // namespace
}  // namespace hackles::testing
