#include <gmock/gmock.h>

#include "bake/baked.hpp"

namespace hackles::testing {
namespace {

using ::testing::IsEmpty;
using ::testing::SizeIs;

Rows yard_with(char obstacle) {
  Rows rows(16, "#................#");
  rows.front() = rows.back() = std::string(18, '#');
  rows[7].replace(7, 4, 4, obstacle);
  rows[8].replace(7, 4, 4, obstacle);
  return rows;
}

std::vector<Cover> cover_facing(const Level& level, Vec3 direction) {
  std::vector<Cover> found;
  for (const Cover& cover : level.cover) {
    if (glm::dot(cover.facing, direction) > 0.9F) {
      found.push_back(cover);
    }
  }
  return found;
}

TEST(CoverPoints, ALowCrateHidesACrouchOnEverySideAndLetsHimLookOver) {
  Site site = site_of({yard_with('o')});
  const Level level = site.bake();
  for (const Vec3 direction : {Vec3{1, 0, 0}, Vec3{-1, 0, 0}, Vec3{0, 0, 1}, Vec3{0, 0, -1}}) {
    EXPECT_THAT(cover_facing(level, direction), ::testing::Not(IsEmpty()));
  }
  for (const Cover& cover : level.cover) {
    const Vec3 threat = cover.place.at + cover.facing * 6.0F;
    EXPECT_EQ(cover.height, CoverHeight::low);
    EXPECT_FALSE(sees(site.world, threat + up * 1.6F, cover.place.at + up * 0.7F));
    EXPECT_TRUE(sees(site.world, threat + up * 1.6F, cover.peek.at + up * 1.6F));
  }
}

TEST(CoverPoints, AWallGivesHighCoverAtItsCornersWithAPlaceToPeekFrom) {
  for (const bool from_grid : {false, true}) {
    Site site = from_grid ? grid_site_of(yard_with('#')) : site_of({yard_with('#')});
    const Level level = site.bake();
    EXPECT_THAT(cover_facing(level, {0, 0, 1}), SizeIs(2));
    for (const Cover& cover : level.cover) {
      const Vec3 ahead = cover.facing * 5.0F + up * 1.6F;
      EXPECT_EQ(cover.height, CoverHeight::high);
      EXPECT_FALSE(sees(site.world, cover.place.at + ahead, cover.place.at + up * 1.6F));
      EXPECT_TRUE(sees(site.world, cover.peek.at + ahead, cover.peek.at + up * 1.6F));
      EXPECT_TRUE(walk_straight(level.surface, cover.place, cover.peek.at).arrived);
    }
  }
}

TEST(CoverPoints, BareWallsAndTheEdgeOfAPitGiveNone) {
  EXPECT_TRUE(site_of({yard_with(' ')}).bake().cover.empty());
}

TEST(CoverPoints, CanBeBannedOrSwitchedOff) {
  Site site = grid_site_of(yard_with('o'));
  const Level level = site.bake({.markers = {.no_cover = {{{0, 0, 0}, {18, 3, 7}}}}});
  EXPECT_THAT(cover_facing(level, {0, 0, 1}), IsEmpty());
  EXPECT_THAT(cover_facing(level, {0, 0, -1}), SizeIs(3));
  EXPECT_TRUE(site.bake({.tuning = {.cover = false}}).cover.empty());
}

TEST(CoverPoints, ADesignersPointReplacesTheGeneratedOneBesideIt) {
  Site site = grid_site_of(yard_with('o'));
  const CoverMarker marker{"sandbags", {6.6F, 0, 8.1F}, {2, 0, 0}, CoverHeight::high};
  const std::vector<Cover> east =
      cover_facing(site.bake({.markers = {.cover = {marker}}}), {1, 0, 0});
  ASSERT_THAT(east, SizeIs(1));
  EXPECT_EQ(east[0].name, "sandbags");
  EXPECT_EQ(east[0].height, CoverHeight::high);
}

const Rows room_with_a_nook{"##############",  //
                            "#..O.........#",  //
                            "#..O.........#",  //
                            "#.OO.........#",  //
                            "#............#",  //
                            "#............#",  //
                            "#............#",  //
                            "#............#",  //
                            "#............#",  //
                            "##############"};

TEST(HidingPlaces, LieInNooksAndNotInPlainCorners) {
  const Level level = site_of({room_with_a_nook}).bake();
  ASSERT_EQ(level.points.size(), 1U);
  EXPECT_EQ(level.points[PointId{0}].kind, PointKind::hiding);
  EXPECT_LT(flat_distance(level.points[PointId{0}].place.at, {2, 0, 2}), 1.0F);
}

TEST(HidingPlaces, ANoSearchPointBansThem) {
  const PointMarker ban{.at = {2, 0, 2}, .kind = PointKind::no_search};
  const Level level = grid_site_of(room_with_a_nook).bake({.markers = {.points = {ban}}});
  ASSERT_EQ(level.points.size(), 1U);
  EXPECT_EQ(level.points[PointId{0}].kind, PointKind::no_search);
}

}  // namespace
}  // namespace hackles::testing
