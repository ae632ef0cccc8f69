#include <algorithm>
#include <limits>

#include <gmock/gmock.h>

#include <hackles/core/random.hpp>
#include <hackles/route/locator.hpp>

#include "support/squares.hpp"

namespace hackles::testing {
namespace {

TEST(Locator, NeverTakesTheWrongStorey) {
  Surface surface = squares({"...."});
  add_squares(surface, {"..##"}, up * 3.0F);
  const Locator locator(surface);
  EXPECT_EQ(locator.locate(square(1, 0, 1.4F))->at, square(1, 0));
  EXPECT_EQ(locator.locate(square(1, 0, 2.8F))->at, square(1, 0, 3.0F));
  EXPECT_EQ(locator.locate(square(2, 0, 3.0F))->at, Vec3(2.0F, 3.0F, 0.5F));
  EXPECT_FALSE(locator.locate(square(3, 0, 3.0F)));
}

TEST(Locator, SnapsOnlyAsFarAsTheCallerAllows) {
  const Surface surface = squares({"."});
  const Locator locator(surface);
  EXPECT_FALSE(locator.locate(square(5, 0)));
  EXPECT_TRUE(locator.locate(square(5, 0), {.sideways = 5.0F}));
  EXPECT_TRUE(locator.locate(square(500, 0, 90.0F), {infinity, infinity, infinity}));
  EXPECT_FALSE(locator.locate(square(0, 0, 0.1F), {.above = 0.05F}));
  EXPECT_FALSE(locator.locate(square(0, 0, -1.0F)));
}

TEST(Locator, FindsNothingForWildPointsOrOnAnEmptySurface) {
  const Surface surface = squares({"."});
  EXPECT_FALSE(Locator(surface).locate(Vec3{std::numeric_limits<float>::quiet_NaN()}));
  EXPECT_FALSE(Locator(surface).locate({3e38F, 0.0F, -3e38F}));
  const Surface empty;
  EXPECT_FALSE(Locator(empty).locate(Vec3{0.0F}));
}

TEST(Locator, AgreesWithTryingEveryPolygonFarFromTheOrigin) {
  Random random(1);
  const Vec3 origin{-9000.0F, 40.0F, 7000.0F};
  Surface surface;
  add_squares(surface, random_rows(random, 16, ".##"), origin);
  add_squares(surface, random_rows(random, 16, ".##"), origin + up * 2.0F);
  const Locator locator(surface);
  for (int i = 0; i < 2000; ++i) {
    const Vec3 point =
        origin + Vec3{random.between(-2, 18), random.between(-1, 4), random.between(-2, 18)};
    float least = infinity;
    for (const PolygonId id : surface.polygons.ids()) {
      const auto ring = surface.corners_of(id);
      const Vec3 off = point - glm::clamp(point, ring[0].at, ring[2].at);
      if (glm::length(flat(off)) <= 1.0F + tolerance_at(point) && off.y <= 1.5F &&
          off.y >= -0.75F) {
        least = std::min(least, glm::length(off));
      }
    }
    const auto place = locator.locate(point);
    EXPECT_THAT(place ? glm::distance(place->at, point) : infinity,
                ::testing::FloatNear(least, 0.005F));
  }
}

}  // namespace
}  // namespace hackles::testing
