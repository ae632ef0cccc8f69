#include <gmock/gmock.h>

#include <hackles/core/random.hpp>
#include <hackles/route/locator.hpp>
#include <hackles/route/walk.hpp>

#include "support/squares.hpp"

namespace hackles::testing {
namespace {

Place place_at(const Surface& surface, Vec3 point) { return *Locator(surface).locate(point); }

TEST(Walk, StopsAtAWallWhereSlidingGoesOn) {
  const Surface surface = squares({"....", "####", "...."});
  const Place from = place_at(surface, square(0, 0));
  const Walk walk = walk_straight(surface, from, square(2, 2));
  EXPECT_FALSE(walk.arrived);
  EXPECT_LT(glm::distance(walk.end.at, {1.0F, 0.0F, 1.0F}), 1e-3F);
  EXPECT_EQ(slide(surface, from, square(2, 2)).at, Vec3(2.5F, 0.0F, 1.0F));
}

TEST(Walk, BrushesCornersAndRunsAlongWalls) {
  const Surface surface = squares({"....", "..#.", "...."});
  EXPECT_TRUE(walk_straight(surface, place_at(surface, square(1, 1)), square(2, 0)).arrived);
  EXPECT_TRUE(walk_straight(surface, place_at(surface, {0, 0, 1}), {4, 0, 1}).arrived);
  // From the very corner, on the polygon that faces away from the goal.
  const Place corner{{2, 0, 1}, place_at(surface, square(1, 1)).polygon};
  EXPECT_TRUE(walk_straight(surface, corner, square(3, 0)).arrived);
}

TEST(Walk, DoesNotSqueezeBetweenPolygonsThatOnlyShareAPoint) {
  const Surface surface = squares({".#", "#."});
  EXPECT_EQ(slide(surface, place_at(surface, square(0, 0)), square(1, 1)).at, Vec3(1, 0, 1));
}

TEST(Walk, ARefusedPolygonIsAWall) {
  const Surface surface = squares({".0.", ".0."});
  const auto is_no_door = [&](PolygonId id) { return surface.polygons[id].door == DoorId::none; };
  const Place end = slide(surface, place_at(surface, square(0, 0)), square(2, 1), is_no_door);
  EXPECT_EQ(end.at, Vec3(1.0F, 0.0F, 1.5F));
  EXPECT_TRUE(is_no_door(end.polygon));
}

TEST(Walk, EndsOnTheGroundAndIgnoresWildGoals) {
  Surface surface = squares({"...."});
  for (Corner& corner : surface.corners) {
    corner.at.y = corner.at.x * 0.5F;
  }
  const Place from = place_at(surface, square(0, 0));
  EXPECT_NEAR(slide(surface, from, square(3, 0, -20.0F)).at.y, 1.75F, 1e-4F);
  EXPECT_EQ(slide(surface, from, Vec3{infinity}).at, from.at);
  EXPECT_EQ(slide(surface, {}, square(3, 0)).polygon, PolygonId::none);
}

TEST(Walk, SlidingStaysOnTheSurfaceAndNeverLosesGround) {
  Random random(2);
  Surface surface = squares({"."});
  add_squares(surface, random_rows(random, 20, "...#"), {5000.0F, 0.0F, -5000.0F});
  Place at{surface.centre_of(PolygonId{150}), PolygonId{150}};
  float walked = 0.0F;
  for (int i = 0; i < 20'000; ++i) {
    const Vec3 to = at.at + Vec3{random.between(-0.7F, 0.7F), 0.0F, random.between(-0.7F, 0.7F)};
    const Place next = slide(surface, at, to);
    ASSERT_LE(flat_distance(next.at, to), flat_distance(at.at, to) + 0.01F);
    ASSERT_LT(flat_distance(surface.nearest_in(next.polygon, next.at), next.at), 0.01F);
    walked += flat_distance(at.at, next.at);
    at = next;
  }
  EXPECT_GT(walked, 5000.0F);
}

}  // namespace
}  // namespace hackles::testing
