#include <gmock/gmock.h>

#include <hackles/core/archive.hpp>
#include <hackles/route/loosen.hpp>
#include <hackles/route/router.hpp>

#include "support/legs.hpp"
#include "support/scenes.hpp"
#include "support/squares.hpp"

namespace hackles::testing {
namespace {

/// The shortest path, and the same loosened.
std::pair<Path, Path> tight_and_loose(Router& router, Vec3 from, Vec3 to, float clearance,
                                      std::uint64_t seed = 1) {
  Path tight;
  router.find_path(from, to, Abilities::doors, tight);
  Path loose = tight;
  Random random(seed);
  loosen(router.surface(), router.locator(), loose, clearance, random);
  return {tight, loose};
}

/// A corridor that turns round the corner at x = z = `width`.
Surface elbow(std::size_t width) {
  Rows rows(width, std::string(width + 8, '.'));
  rows.resize(width + 8, std::string(width, '.'));
  return squares(rows);
}

TEST(Loosen, PushesACornerOffTheWallByAVaryingAmount) {
  const Surface surface = elbow(4);
  Router router = must(Router::create(surface));
  Box pushes;
  for (std::uint64_t seed = 0; seed < 20; ++seed) {
    const Path path = tight_and_loose(router, square(11, 3), square(3, 11), 1.0F, seed).second;
    ASSERT_EQ(path.waypoints.size(), 3U);
    pushes.add(Vec3{4, 0, 4} - path.waypoints[1].at);
  }
  EXPECT_GT(std::min(pushes.low.x, pushes.low.z), 0.3F);
  EXPECT_LE(glm::length(pushes.high), 1.001F);
  EXPECT_GT(glm::length(pushes.size()), 0.3F);
}

TEST(Loosen, StopsInTheMiddleOfANarrowPassage) {
  const Surface surface = elbow(1);
  Router router = must(Router::create(surface));
  const Path path = tight_and_loose(router, square(8, 0), square(0, 8), 3.0F).second;
  EXPECT_LT(glm::distance(path.waypoints[1].at, square(0, 0)), 0.01F);
}

TEST(Loosen, DoesNothingWithANonsensicalClearance) {
  const Surface surface = elbow(2);
  Router router = must(Router::create(surface));
  for (const float clearance : {0.0F, -1.0F, infinity, std::nanf("")}) {
    const auto [tight, loose] = tight_and_loose(router, square(9, 0), square(0, 9), clearance);
    EXPECT_EQ(state_hash(tight), state_hash(loose));
  }
}

/// Returns how many waypoints moved.
int expect_sound_strolls(const Surface& surface, Random& random) {
  Router router = must(Router::create(surface));
  const auto anywhere = [&] {
    const PolygonId id{random.below(surface.polygons.size())};
    return router.locator().nearest_on(id, router.locator().bounds_of(id).centre());
  };
  int moved = 0;
  for (int trip = 0; trip < 60; ++trip) {
    const Place from = anywhere();
    const auto [tight, loose] =
        tight_and_loose(router, from.at, anywhere().at, 1.0F, random.bits());
    const auto may_enter = [&](PolygonId id) {
      return surface.polygons[id].needs == Abilities::none;
    };
    if (!stays_on(surface, from, tight, 0.4F, may_enter)) {
      continue;  // He starts in a vent.
    }
    EXPECT_TRUE(stays_on(surface, from, loose, 0.4F, may_enter));
    float length = 0.0F;
    for (std::size_t i = 1; i < tight.waypoints.size(); ++i) {
      const float push = flat_distance(tight.waypoints[i].at, loose.waypoints[i].at);
      const bool is_fixed = i + 1 == tight.waypoints.size() ||
                            tight.waypoints[i].door != DoorId::none ||
                            tight.waypoints[i - 1].door != DoorId::none;
      EXPECT_LE(push, is_fixed ? 0.0F : 1.01F);
      moved += push > 0.0F ? 1 : 0;
      length += glm::distance(loose.waypoints[i - 1].at, loose.waypoints[i].at);
    }
    EXPECT_FLOAT_EQ(loose.length, length);
  }
  return moved;
}

TEST(Loosen, LeavesPathsWalkableAmongDoorsVentsAndMud) {
  Random random(1);
  int moved = 0;
  for (int round = 0; round < 10; ++round) {
    moved += expect_sound_strolls(squares(random_rows(random, 14, "..............###~v0")), random);
  }
  EXPECT_GT(moved, 300);
}

TEST(Loosen, KeepsToTheStairsAndTheStorey) {
  const stage::Scenery house =
      scenery_of({{"############", "#..>>>>>####", "#..>>>>>####", "#..........#", "#..O...O...#",
                   "#..........#", "############"},
                  {"############", "#..     ...#", "#..     ...#", "#..........#", "#....O.....#",
                   "#..........#", "############"}});
  Random random(1);
  EXPECT_GT(expect_sound_strolls(house.level->surface, random), 40);
}

}  // namespace
}  // namespace hackles::testing
