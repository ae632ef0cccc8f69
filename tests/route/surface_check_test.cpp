#include <functional>
#include <limits>
#include <string>
#include <utility>
#include <vector>

#include <gmock/gmock.h>

#include <hackles/route/router.hpp>

#include "support/squares.hpp"

namespace hackles::testing {
namespace {

TEST(SurfaceCheck, NamesEachBrokenRule) {
  constexpr PolygonId first{0};
  constexpr float nan = std::numeric_limits<float>::quiet_NaN();
  const std::vector<std::pair<std::string, std::function<void(Surface&)>>> faults{
      {"outside the surface's arrays",
       [](Surface& s) { s.polygons[first].corners.first = no_row; }},
      {"outside the surface's arrays", [](Surface& s) { s.polygons[first].ground.count = 1; }},
      {"it has 2 corners", [](Surface& s) { s.polygons[first].corners.count = 2; }},
      {"another polygon too", [](Surface& s) { s.polygons.add(s.polygons[first]); }},
      {"of the origin", [](Surface& s) { s.corners[0].at.x = nan; }},
      {"ground: ", [](Surface& s) { s.ground.push_back({Vec3{1e9F}, up, up}); }},
      {"not convex", [](Surface& s) { std::swap(s.corners[0].at, s.corners[2].at); }},
      {"its cost is -1", [](Surface& s) { s.polygons[first].cost = -1.0F; }},
      {"names polygon 7", [](Surface& s) { s.corners[0].neighbour = PolygonId{7}; }},
      {"does not share it", [](Surface& s) { s.corners[2].neighbour = PolygonId::none; }},
      {"link 0: it ends on", [](Surface& s) { s.links.add({}); }},
      {"the body's height", [](Surface& s) { s.body.climb = nan; }},
  };
  EXPECT_TRUE(check(squares({".."})));
  for (const auto& [message, damage] : faults) {
    Surface surface = squares({".."});
    damage(surface);
    EXPECT_THAT(Router::create(surface).error().message, ::testing::HasSubstr(message));
  }
}

TEST(SurfaceCheck, ADamagedSurfaceThatPassesStillGivesFinitePaths) {
  Random random(3);
  int accepted = 0;
  Path path;
  for (int round = 0; round < 2000; ++round) {
    Surface surface = squares({"..0.", ".#..", "...."});
    // Collapsing a column leaves polygons without area; the rest is damage of any kind.
    const auto column = static_cast<float>(random.below(8));
    for (Corner& corner : surface.corners) {
      corner.at.x -= corner.at.x == column ? 1.0F : 0.0F;
      corner.at.y = random.chance(0.05F) ? random.between(-1e4F, 1e4F) : 0.0F;
      corner.at.z += random.chance(0.02F) ? random.between(-0.01F, 0.01F) : 0.0F;
      corner.neighbour = random.chance(0.01F) ? PolygonId{random.below(11)} : corner.neighbour;
    }
    const Vec3 anywhere{random.between(-9, 9), 0.0F, random.between(-9, 9)};
    surface.links.add({anywhere, anywhere, PolygonId{random.below(11)}, PolygonId{random.below(11)},
                       false, 0.0F});
    if (Result<Router> router = Router::create(surface)) {
      ++accepted;
      router->find_path(square(0, 0), square(3, 2), Abilities::none, path);
      EXPECT_TRUE(std::isfinite(path.length));
      EXPECT_TRUE(is_finite(slide(surface, {anywhere, PolygonId{0}}, square(3, 2)).at));
    }
  }
  EXPECT_GT(accepted, 500);
}

}  // namespace
}  // namespace hackles::testing
