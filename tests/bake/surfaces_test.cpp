#include <cmath>
#include <set>
#include <utility>
#include <vector>

#include <gmock/gmock.h>

#include <hackles/bake/polygons.hpp>
#include <hackles/route/walk.hpp>

#include "bake/baked.hpp"

namespace hackles::testing {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;

std::vector<Vec3> slab(float x0, float z0, float x1, float z1, float y = 0.0F) {
  return {{x0, y, z0}, {x1, y, z0}, {x1, y, z1}, {x0, y, z1}};
}

bool walks(const Surface& surface, Vec3 from, Vec3 to) {
  const auto start = Locator(surface).locate(from, {.sideways = 0.0F});
  return start && walk_straight(surface, *start, to).arrived;
}

TEST(Grid, AnEmptyRoomIsOneRectangleARadiusFromItsWalls) {
  const Surface surface =
      must(surface_from_grid({.columns = 10, .rows = 6}, [](int, int) { return true; }));
  ASSERT_EQ(surface.polygons.size(), 1U);
  EXPECT_NEAR(surface.size_of(PolygonId{0}), 9.4F * 5.4F, 1e-3F);
}

TEST(Grid, ARoomStaysWholePastADoorway) {
  EXPECT_EQ(grid_site_of(two_rooms).surface.polygons.size(), 3U);
}

TEST(Grid, CoversExactlyWhereASquareBodyFitsAndJoinsAllThatTouches) {
  constexpr int side = 14;
  for (std::uint64_t seed = 0; seed < 40; ++seed) {
    Random random(seed);
    const float radius = std::array{0.0F, 0.3F, 0.5F, 0.7F, 1.1F}[seed % 5];
    std::set<std::pair<int, int>> walls;
    for (int i = 0; i < (radius > 0.5F ? 8 : 40); ++i) {
      const auto x = static_cast<int>(random.below(side));
      walls.emplace(x, static_cast<int>(random.below(side)));
    }
    const auto walkable = [&walls](int x, int z) {
      return x >= 0 && z >= 0 && x < side && z < side && !walls.contains({x, z});
    };
    const auto fits = [&](Vec3 at, float half) {
      bool all = true;
      for (int z = square_of(at.z - half, 1.0F); z <= square_of(at.z + half, 1.0F); ++z) {
        for (int x = square_of(at.x - half, 1.0F); x <= square_of(at.x + half, 1.0F); ++x) {
          all = all && walkable(x, z);
        }
      }
      return all;
    };
    const Surface surface = must(
        surface_from_grid({.columns = side, .rows = side, .body = {.radius = radius}}, walkable));
    const Locator locator(surface);
    for (int i = 0; i < 500; ++i) {
      const Vec3 at{random.between(-1, side + 1), 0.0F, random.between(-1, side + 1)};
      const auto place = locator.locate(at, {.sideways = 0.0F});
      if (fits(at, radius + 0.1F)) {
        ASSERT_TRUE(place) << seed;
        const Vec3 step{random.between(-0.09F, 0.09F), 0.0F, random.between(-0.09F, 0.09F)};
        ASSERT_TRUE(walk_straight(surface, *place, at + step).arrived) << seed;
      } else if (radius > 0.0F && !fits(at, radius - 0.01F)) {
        ASSERT_FALSE(place) << seed;
      }
    }
  }
}

TEST(Grid, LiesInTheHostsSpace) {
  const Grid grid{.columns = 4,
                  .rows = 8,
                  .cell_size = 100.0F,
                  .origin = {1000, 2000, 300},
                  .space = Space::unreal()};
  const Surface surface =
      must(surface_from_grid(grid, [](int /*column*/, int row) { return row >= 4; }));
  const Vec3 centre = grid.space.point_out(surface.centre_of(PolygonId{0}));
  EXPECT_LT(glm::distance(centre, Vec3{1200, 2600, 300}), 0.1F);
}

TEST(Grid, ACorridorWithHundredsOfAlcovesStaysWithinTheCornerLimit) {
  const Surface surface = must(surface_from_grid({.columns = 900, .rows = 4},
                                                 [](int x, int z) { return z > 0 || x % 3 == 0; }));
  EXPECT_TRUE(walks(surface, {0.5F, 0, 2}, {899, 0, 2}));
}

TEST(Grid, RefusesWhatCannotWorkAndSaysWhy) {
  const auto all = [](int, int) { return true; };
  EXPECT_THAT(refusal(surface_from_grid({}, all)), HasSubstr("columns"));
  EXPECT_THAT(refusal(surface_from_grid({.columns = 900'000, .rows = 900'000}, all)),
              HasSubstr("limit"));
  EXPECT_THAT(refusal(surface_from_grid({.columns = 9, .rows = 9, .space = Space::unreal()}, all)),
              HasSubstr("host's unit"));
  EXPECT_THAT(refusal(surface_from_grid({.columns = 9, .rows = 9, .body = {.radius = NAN}}, all)),
              HasSubstr("radius"));
  EXPECT_THAT(refusal(surface_from_grid({.columns = 9, .rows = 9}, [](int, int) { return false; })),
              HasSubstr("nowhere"));
}

TEST(Polygons, JoinAtTJunctionsWhicheverWayTheyWind) {
  std::vector<Vec3> backwards = slab(4, 1, 8, 2);
  std::ranges::reverse(backwards);
  const Surface surface =
      must(surface_from_polygons({slab(0, 0, 4, 6), backwards, slab(4, 4, 8, 9)}));
  EXPECT_TRUE(walks(surface, {1, 0, 1.5F}, {7, 0, 1.5F}));
  EXPECT_TRUE(walks(surface, {7, 0, 5}, {1, 0, 5}));
  EXPECT_FALSE(walks(surface, {1, 0, 3}, {7, 0, 3}));
}

TEST(Polygons, JoinOverAStepButNotBetweenStoreys) {
  const Surface surface = must(surface_from_polygons(
      {slab(0, 0, 4, 4), slab(4, 0, 8, 4, 0.3F), slab(8, 0, 12, 4, 3), slab(0, 0, 4, 4, 3)}));
  EXPECT_TRUE(walks(surface, {1, 0, 2}, {7, 0, 2}));
  EXPECT_FALSE(walks(surface, {1, 0, 2}, {11, 0, 2}));
  EXPECT_FALSE(walks(surface, {1, 3, 2}, {7, 3, 2}));
}

TEST(Polygons, ARampJoinsTheFloorBesideItOnlyWhereItIsLow) {
  const Surface surface = must(surface_from_polygons(
      {slab(0, 0, 10, 4), {{0, 0, 4}, {10, 2.5F, 4}, {10, 2.5F, 6}, {0, 0, 6}}}));
  EXPECT_TRUE(walks(surface, {1.9F, 0, 2}, {1.9F, 0, 5}));
  EXPECT_FALSE(walks(surface, {2.1F, 0, 2}, {2.1F, 0, 5}));
}

TEST(Polygons, JoinWhenTurnedAndFarFromTheOrigin) {
  const auto moved = [](Vec3 at) { return rotate_about_up(at, 0.7F) + Vec3{9000, 50, -7000}; };
  std::vector polygons{slab(0, 0, 4, 6), slab(4, 1, 8, 2), slab(4, 2, 9, 9)};
  for (auto& polygon : polygons) {
    std::ranges::transform(polygon, polygon.begin(), moved);
  }
  const Surface surface = must(surface_from_polygons(polygons));
  EXPECT_TRUE(walks(surface, moved({1, 0, 1.5F}), moved({7, 0, 1.5F})));
  EXPECT_TRUE(walks(surface, moved({6, 0, 1.5F}), moved({6, 0, 8})));
}

TEST(Polygons, BadOnesAreRefusedByNumber) {
  const auto refusal_of = [](const std::vector<Vec3>& bad) {
    return refusal(surface_from_polygons({slab(9, 9, 10, 10), bad}));
  };
  EXPECT_THAT(refusal_of({{0, 0, 0}, {4, 0, 0}, {1, 0, 1}, {0, 0, 4}}),
              HasSubstr("polygon 1 is concave at (1.0, 0.0, 1.0)"));
  EXPECT_THAT(refusal_of({{0, 0, 0}, {4, 0, 0}, {4, 3, 0}}),
              AllOf(HasSubstr("polygon 1"), HasSubstr("up axis")));
  EXPECT_THAT(refusal_of({}), HasSubstr("covers no ground"));
  EXPECT_THAT(refusal_of({{0, 0, 0}, {4, 0, 0}, {NAN, 0, 1}}), HasSubstr("not finite"));
  EXPECT_THAT(refusal_of(slab(0, 0, 1e9F, 1)), HasSubstr("from the origin"));
  std::vector<Vec3> star;
  for (const float point : {0.0F, 2.0F, 4.0F, 1.0F, 3.0F}) {
    star.push_back(rotate_about_up({3, 0, 0}, radians(72.0F * point)));
  }
  EXPECT_THAT(refusal_of(star), HasSubstr("crosses itself"));
  EXPECT_THAT(refusal(surface_from_polygons({})), HasSubstr("0 polygons"));
}

}  // namespace
}  // namespace hackles::testing
