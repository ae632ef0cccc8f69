#include <algorithm>
#include <filesystem>
#include <fstream>
#include <string>
#include <vector>

#include <gmock/gmock.h>

#include <hackles/navmesh/bake_surface.hpp>
#include <hackles/navmesh/detour_routes.hpp>
#include <hackles/navmesh/import_surface.hpp>
#include <hackles/route/router.hpp>
#include <hackles/stage/level_source.hpp>

#include "support/detour_peer.hpp"
#include "support/legs.hpp"
#include "support/levels.hpp"
#include "support/plain_routes.hpp"
#include "support/plans.hpp"

namespace hackles::testing {
namespace {

NavMesh navmesh_of(const std::filesystem::path& file) {
  const stage::LevelSource source = must(stage::read_level_source(file));
  return must(bake_navmesh(source.mesh, source.bake));
}

/// One level, as Detour and as the router see it.
struct Twins {
  explicit Twins(const std::filesystem::path& file)
      : navmesh(navmesh_of(file)),
        surface(must(import_surface(*navmesh))),
        detour(*navmesh, surface.polygons.size()) {}

  NavMesh navmesh;
  Surface surface;
  DetourPeer detour;
};

/// The router's funnel must give the same length as Detour's wherever both take the same corridor,
/// which they mostly do.
void expect_same_routes(Twins& twins) {
  Router router = must(Router::create(twins.surface));
  DetourRoutes live = must(DetourRoutes::create(*twins.navmesh));
  Random random(1);
  Path path;
  Path theirs;
  std::vector<float> ratios;
  for (int trip = 0; trip < 1500; ++trip) {
    const Place from = random_place(twins.surface, random);
    const Place to = random_place(twins.surface, random);
    theirs.waypoints.clear();
    for (const Vec3 point : twins.detour.path(from.at, to.at)) {
      theirs.waypoints.push_back({point});
    }
    const Reach reach = theirs.waypoints.empty() ? Reach::partial : Reach::complete;
    live.find_path(from.at, to.at, Abilities::none, path);
    ASSERT_EQ(path.reach, reach) << concat(from.at, to.at);
    router.find_path(from.at, to.at, Abilities::none, path);
    ASSERT_EQ(path.reach, reach) << concat(from.at, to.at);
    ASSERT_TRUE(stays_on(twins.surface, from, path, 0.45F + twins.surface.body.climb));
    if (reach == Reach::complete) {
      ratios.push_back(flat_length(path) / flat_length(theirs));
    }
  }
  std::ranges::sort(ratios);
  EXPECT_LT(ratios[ratios.size() * 9 / 10], 1.0001F);
  EXPECT_LT(ratios.back(), 1.25F);
}

/// Every tenth polygon becomes a door, which Detour is told about through its flags.
void expect_same_reach_as_doors_change(Twins& twins) {
  Random random(2);
  std::vector<dtPolyRef> doors;
  for (const PolygonId id : twins.surface.polygons.ids()) {
    if (random.chance(0.1F)) {
      twins.surface.polygons[id].door = static_cast<DoorId>(doors.size());
      doors.push_back(twins.detour.locate(twins.surface.centre_of(id)).ref);
    }
  }
  Router router = must(Router::create(twins.surface));
  for (int trip = 0; trip < 1500; ++trip) {
    const DoorId door{random.below(doors.size())};
    const bool locked = random.chance(0.3F);
    router.set_door(door, locked ? DoorState::locked : DoorState::open);
    twins.navmesh->setPolyFlags(doors[number(door)], locked ? 0 : 1);
    const Place from = random_place(twins.surface, random);
    const Place to = random_place(twins.surface, random);
    if (twins.surface.polygons[from.polygon].door == DoorId::none &&
        twins.surface.polygons[to.polygon].door == DoorId::none) {
      ASSERT_EQ(router.reachable(from.at, to.at, Abilities::none),
                !twins.detour.path(from.at, to.at).empty())
          << concat(from.at, to.at);
    }
  }
}

TEST(Agreement, TheRouterAndDetourAgreeOnEveryLevel) {
  for (const std::filesystem::path& file : level_files()) {
    SCOPED_TRACE(level_name(file));
    Twins twins(file);
    expect_same_routes(twins);
    expect_same_reach_as_doors_change(twins);
  }
}

TEST(Agreement, TheyAgreeOnRecastsOwnTestPairs) {
  const auto files = level_files();
  const auto file = std::ranges::find(files, "nav_test", level_name);
  if (file == files.end()) {
    GTEST_SKIP() << "HACKLES_LEVELS holds no nav_test.level.json";
  }
  Twins twins(*file);
  Router router = must(Router::create(twins.surface));
  std::ifstream pairs(file->parent_path() / "nav_mesh_test.txt");
  int count = 0;
  for (std::string word; pairs >> word;) {
    Vec3 from{0.0F};
    Vec3 to{0.0F};
    if (word == "pf" && pairs >> from.x >> from.y >> from.z >> to.x >> to.y >> to.z) {
      ++count;
      EXPECT_EQ(router.reachable(from, to, Abilities::none), !twins.detour.path(from, to).empty())
          << concat(from, to);
    }
  }
  EXPECT_GT(count, 0);
}

}  // namespace
}  // namespace hackles::testing
