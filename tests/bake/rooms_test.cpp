#include <set>

#include <gmock/gmock.h>

#include "bake/baked.hpp"

namespace hackles::testing {
namespace {

TEST(Rooms, MeetInTheMiddleOfADoorway) {
  for (const bool from_grid : {false, true}) {
    const Level level = (from_grid ? grid_site_of(two_rooms) : site_of({two_rooms})).bake();
    const RoomId west = room_at(level, {3, 0, 3});
    ASSERT_EQ(level.rooms[west].portals.size(), 1U);
    const Portal& portal = level.portals[level.rooms[west].portals[0]];
    EXPECT_EQ(portal.kind(), PortalKind::opening);
    EXPECT_EQ(portal.beyond(west), room_at(level, {11, 0, 3}));
    EXPECT_LT(flat_distance(portal.middle(), {7.5F, 0, 3.5F}), 0.4F);
  }
}

TEST(Rooms, ATurnedWallWithADoorwayPartsThemWhereverItStands) {
  for (std::uint64_t seed = 0; seed < 25; ++seed) {
    Random random(seed);
    const float angle = random.between(0, 6.3F);
    const Vec3 origin{random.between(-3000, 3000), 0, random.between(-3000, 3000)};
    const auto moved = [&](Vec3 at) { return rotate_about_up(at, angle) + origin; };
    const float gap = random.between(1.2F, 2.5F);
    TriangleMesh mesh;
    mesh.add_box({{0, -1, 0}, {14, 0, 8}});
    mesh.add_box({{6.9F, 0, 0}, {7.1F, 3, 3}});
    mesh.add_box({{6.9F, 0, 3 + gap}, {7.1F, 3, 8}});
    std::ranges::transform(mesh.vertices, mesh.vertices.begin(), moved);
    const Level level = Site{must(bake_surface(mesh)), must(MeshWorld::create(mesh)), {}}.bake();
    ASSERT_EQ(level.portals.size(), 1U) << seed;
    EXPECT_LT(flat_distance(level.portals[PortalId{0}].middle(), moved({7, 0, 3 + gap / 2})), 0.5F)
        << seed;
  }
}

TEST(Rooms, ACorridorIsOneRoomRoundItsBend) {
  const Level level = site_of({{"#####################",  //
                                "#.......#############",  //
                                "#.......#############",  //
                                "#..................##",  //
                                "#..................##",  //
                                "#.......#########..##",  //
                                "#.......#########..##",  //
                                "#.......#########..##",  //
                                "#################..##",  //
                                "#################..##",  //
                                "#################..##",  //
                                "#####################"}})
                          .bake();
  EXPECT_NE(room_at(level, {4, 0, 4}), room_at(level, {10, 0, 4}));
  EXPECT_EQ(room_at(level, {10, 0, 4}), room_at(level, {18, 0, 10}));
}

TEST(Rooms, CratesAndPillarsDoNotDivideARoom) {
  const Level level = site_of({{"#######################",  //
                                "#......o.......#......#",  //
                                "#......o..............#",  //
                                "#......o.......#......#",  //
                                "#.....................#",  //
                                "#......o.......#......#",  //
                                "#......o..............#",  //
                                "#......o.......#......#",  //
                                "#######################"}})
                          .bake();
  EXPECT_EQ(room_at(level, {3, 0, 4}), room_at(level, {11, 0, 4}));
  EXPECT_EQ(room_at(level, {19, 0, 4}), room_at(level, {11, 0, 4}));
}

TEST(Rooms, StairsAreARoomBetweenTwoStoreys) {
  const Level level = site_of(two_storeys).bake();
  const RoomId stairs = room_at(level, {7, 1.5F, 2});
  std::set<RoomId> ends;
  for (const PortalId portal : level.rooms[stairs].portals) {
    ends.insert(level.portals[portal].beyond(stairs));
  }
  EXPECT_THAT(
      ends, ::testing::UnorderedElementsAre(room_at(level, {8, 0, 6}), room_at(level, {8, 3, 6})));
}

TEST(Rooms, ARampInAStraightCorridorStillPartsItsStoreys) {
  const Surface surface =
      must(surface_from_polygons({{{0, 0, 0}, {12, 0, 0}, {12, 0, 2}, {0, 0, 2}},
                                  {{12, 0, 0}, {18, 3, 0}, {18, 3, 2}, {12, 0, 2}},
                                  {{18, 3, 0}, {30, 3, 0}, {30, 3, 2}, {18, 3, 2}}}));
  OpenWorld world;
  const Level level = must(bake_level(surface, world));
  ASSERT_EQ(level.portals.size(), 2U);
  std::vector<float> places;
  for (const Portal& portal : level.portals) {
    places.push_back(portal.middle().x);
  }
  EXPECT_THAT(places, ::testing::UnorderedElementsAre(::testing::FloatNear(12, 0.3F),
                                                      ::testing::FloatNear(18, 0.3F)));
}

TEST(Rooms, AVolumeReplacesTheGeneratedRooms) {
  Site site = grid_site_of(two_rooms);
  const Level level = site.bake({.markers = {.rooms = {{"lab", {{{4, 0, 0}, {20, 3, 9}}}}}}});
  const RoomId lab = room_at(level, {4.1F, 0, 2});
  EXPECT_EQ(level.rooms[lab].name, "lab");
  EXPECT_EQ(room_at(level, {12, 0, 2}), lab);
  EXPECT_NE(room_at(level, {3.9F, 0, 2}), lab);
  ASSERT_EQ(level.portals.size(), 1U);
  EXPECT_NEAR(level.portals[PortalId{0}].middle().x, 4.0F, 0.01F);
}

TEST(Areas, AHallIsCutIntoPartsOfAboutTheTunedSize) {
  OpenWorld world;
  const Surface hall =
      must(surface_from_grid({.columns = 61, .rows = 37}, [](int, int) { return true; }));
  for (const float size : {50.0F, 200.0F}) {
    const Level level = must(bake_level(hall, world, {.tuning = {.area_size = size}}));
    for (const Area& area : level.areas) {
      EXPECT_GE(area.size, 0.6F * size);
      EXPECT_LE(area.size, 1.4F * size);
    }
  }
}

TEST(Areas, TheCentreStandsClearOfWallsWhereItSeesMost) {
  Site site = grid_site_of({"##########",  //
                            "#........#",  //
                            "#........#",  //
                            "#........#",  //
                            "#...######",  //
                            "#...######",  //
                            "#...######",  //
                            "#...######",  //
                            "#...######",  //
                            "##########"});
  const Level level = site.bake();
  ASSERT_EQ(level.areas.size(), 1U);
  const Vec3 centre = level.areas[AreaId{0}].centre.at;
  EXPECT_TRUE(sees(site.world, centre + up, {8.5F, 1, 2.5F}));
  EXPECT_TRUE(sees(site.world, centre + up, {2.5F, 1, 8.5F}));
  EXPECT_GE(std::min(centre.x, centre.z), 2.0F);
}

TEST(Cells, TheTwoSidesOfAThinWallAreApartWithinOneSquare) {
  OpenWorld world;
  const auto walkable = [](int x, int /*z*/) { return x != 12; };
  const Surface surface = must(surface_from_grid(
      {.columns = 25, .rows = 10, .cell_size = 0.2F, .body = {.radius = 0.1F}}, walkable));
  const Level level = must(bake_level(surface, world));
  EXPECT_FALSE(joined_without_doors(level, {2.2F, 0, 1}, {2.8F, 0, 1}));
  EXPECT_TRUE(joined_without_doors(level, {2.2F, 0, 1}, {0.5F, 0, 0.5F}));
}

TEST(Cells, StackedStoreysAreJoinedOnlyByTheStairs) {
  const Level level = site_of(two_storeys).bake();
  const CellId below = level.cell_at(place_at(level, {8, 0, 6}));
  const CellId above = level.cell_at(place_at(level, {8, 3, 6}));
  const auto off_stairs = [&level](CellId cell) {
    return std::abs(level.cells[cell].place.at.y - 1.5F) > 0.8F;
  };
  EXPECT_TRUE(flood(level, below, [](CellId) { return true; })[number(above)]);
  EXPECT_FALSE(flood(level, below, off_stairs)[number(above)]);
}

TEST(Bake, ReportsEachPhaseFromStartToEnd) {
  std::vector<std::pair<std::string, float>> reports;
  grid_site_of(two_rooms).bake({.progress = [&reports](std::string_view phase, float done) {
    reports.emplace_back(phase, done);
  }});
  for (const std::string phase : {"rooms", "areas", "cover"}) {
    EXPECT_THAT(reports, ::testing::IsSupersetOf({std::pair(phase, 0.0F), std::pair(phase, 1.0F)}));
  }
}

TEST(Bake, RefusesAHugeOrEmptySurfaceAndBadTuning) {
  using ::testing::HasSubstr;
  OpenWorld world;
  const Surface huge = must(surface_from_polygons({{{0, 0, 0}, {9e4F, 0, 0}, {0, 0, 9e4F}}}));
  EXPECT_THAT(refusal(bake_level(huge, world)), HasSubstr("raise tuning.cell_size"));
  EXPECT_THAT(refusal(bake_level({}, world)), HasSubstr("no polygons"));
  EXPECT_THAT(refusal(bake_level(huge, world, {.tuning = {.cell_size = 0}})),
              HasSubstr("cell_size: 0 is out of range"));
}

}  // namespace
}  // namespace hackles::testing
