#include <gmock/gmock.h>

#include "bake/baked.hpp"

namespace hackles::testing {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;

const Door hatch{"hatch", {7.5F, 0, 3}, {7.5F, 0, 4}};

std::string refusal_in_two_rooms(Markers markers) {
  return refusal(grid_site_of(two_rooms).try_bake({.markers = std::move(markers)}));
}

TEST(Doors, CutAThinThresholdThatPartsTheRooms) {
  for (const bool from_grid : {false, true}) {
    Site site = from_grid ? grid_site_of(two_rooms) : site_of({two_rooms});
    const Level level = site.bake({.markers = {.doors = {hatch}}});
    EXPECT_FALSE(joined_without_doors(level, {7.3F, 0, 3.5F}, {7.7F, 0, 3.5F}));
    EXPECT_TRUE(joined_without_doors(level, {7.3F, 0, 3.5F}, {2, 0, 2}));
    EXPECT_TRUE(walk_straight(level.surface, place_at(level, {5, 0, 3.5F}), {10, 0, 3.5F}).arrived);
    ASSERT_EQ(level.rooms[room_at(level, {2, 0, 2})].portals.size(), 1U);
    const Portal& portal = level.portals[level.rooms[room_at(level, {2, 0, 2})].portals[0]];
    EXPECT_EQ(portal.door, DoorId{0});
    EXPECT_EQ(portal.middle(), hatch.middle());
  }
}

TEST(Doors, AtAnyAngleAcrossAnyPolygonsLeaveNoGap) {
  OpenWorld world;
  for (std::uint64_t seed = 0; seed < 60; ++seed) {
    Random random(seed);
    const Vec3 origin = seed % 2 == 0 ? Vec3{0.0F} : Vec3{-4000, 20, 6000};
    const auto walkable = [&random](int x, int /*z*/) {
      return x < 2 || x > 17 || !random.chance(0.1F);
    };
    const Surface surface = must(surface_from_grid(
        {.columns = 20, .rows = 8, .origin = origin, .body = {.radius = 0.2F}}, walkable));
    const Door door{"long", origin + Vec3{random.between(4, 16), 0, 0},
                    origin + Vec3{random.between(4, 16), 0, 8}};
    const Level level = must(bake_level(surface, world, {.markers = {.doors = {door}}}));
    ASSERT_FALSE(joined_without_doors(level, origin + Vec3{1, 0, 4}, origin + Vec3{19, 0, 4}))
        << seed;
  }
}

TEST(Doors, LeaveTheStoreyAboveAlone) {
  const Level level =
      site_of(two_storeys).bake({.markers = {.doors = {{"low", {8, 0, 4}, {8, 0, 8}}}}});
  EXPECT_FALSE(joined_without_doors(level, {6, 0, 6}, {10, 0, 6}));
  EXPECT_EQ(room_at(level, {6, 3, 6}), room_at(level, {10, 3, 6}));
}

TEST(Doors, TwoLeavesCanShareADoorway) {
  EXPECT_EQ(refusal_in_two_rooms(
                {.doors = {{"a", {4, 0, 1}, {4, 0, 3.5F}}, {"b", {4, 0, 3.5F}, {4, 0, 6}}}}),
            "");
}

TEST(Doors, ThatStopNobodyAreReportedByName) {
  EXPECT_THAT(refusal_in_two_rooms({.doors = {hatch, {"lost", {30, 0, 3}, {30, 0, 4}}}}),
              HasSubstr(R"(doors[1] "lost": it crosses no walkable surface)"));
  EXPECT_THAT(refusal_in_two_rooms({.doors = {{"short", {4, 0, 1}, {4, 0, 4}}}}),
              HasSubstr(R"("short": it can be stepped round at (4.0, 0.0, 4.0))"));
}

TEST(Passages, BecomeLinksThatNeedAnAbilityAndPortals) {
  const Level level = site_of(two_storeys)
                          .bake({.markers = {.vents = {{"duct", {2, 0, 6}, {13, 3, 6}}},
                                             .drops = {{"hole", {6, 3, 6}, {6, 0, 6}}}}});
  ASSERT_EQ(level.surface.links.size(), 2U);
  const Link& vent = level.surface.links[LinkId{0}];
  const Link& drop = level.surface.links[LinkId{1}];
  EXPECT_TRUE(vent.two_way && vent.needs == Abilities::vents);
  EXPECT_TRUE(!drop.two_way && drop.needs == Abilities::drops);
  EXPECT_EQ(level.link_names[LinkId{1}], "hole");
  EXPECT_EQ(level.polygon_rooms[drop.from_polygon], room_at(level, {6, 3, 6}));
  EXPECT_EQ(std::ranges::count(level.portals, PortalKind::link, &Portal::kind), 2);
}

TEST(Passages, ADropThatLeadsUpIsRefused) {
  EXPECT_THAT(
      refusal(
          site_of(two_storeys).try_bake({.markers = {.drops = {{"up", {6, 0, 6}, {6, 3, 6}}}}})),
      HasSubstr("leads upwards"));
}

TEST(Passages, TheSurfacesOwnLinksFollowThePolygonsThatAreCut) {
  Site site = grid_site_of(two_rooms);
  const Place from = *Locator(site.surface).locate({2, 0, 2});
  site.surface.links.add({from.at, {6, 0, 2}, from.polygon, from.polygon});
  const Level level = site.bake({.markers = {.doors = {{"wall", {4, 0, 1}, {4, 0, 6}}}}});
  const Link& link = level.surface.links[LinkId{0}];
  EXPECT_EQ(link.from_polygon, place_at(level, link.from).polygon);
  EXPECT_EQ(link.to_polygon, place_at(level, link.to).polygon);
}

TEST(VolumeMarkers, AnAreaKeepsItsShapeAndRate) {
  const Level level = grid_site_of(two_rooms).bake(
      {.markers = {.areas = {{"safe", {{{1, 0, 1}, {3, 2, 3}}}, 4.0F}}}});
  EXPECT_EQ(area_at(level, {2, 0, 2}).name, "safe");
  EXPECT_EQ(area_at(level, {2, 0, 2}).rate, 4.0F);
  EXPECT_NEAR(area_at(level, {2, 0, 2}).size, 1.7F * 1.7F, 0.01F);
  EXPECT_EQ(area_at(level, {5, 0, 4}).rate, 1.0F);
}

TEST(VolumeMarkers, AZoneFromFloorToFloorHoldsOnlyTheLowerStorey) {
  const Level level =
      site_of(two_storeys).bake({.markers = {.zones = {{"east", {{{8, 0, 4}, {16, 3, 9}}}}}}});
  const std::vector<AreaId>& areas = level.zones[ZoneId{0}].areas;
  EXPECT_THAT(areas, ::testing::ElementsAre(level.area_at(place_at(level, {8.5F, 0, 6}))));
  EXPECT_NE(areas[0], level.area_at(place_at(level, {7.5F, 0, 6})));
}

TEST(VolumeMarkers, CanBeTurned) {
  const Level level = grid_site_of(two_rooms).bake(
      {.markers = {.rooms = {{"slant", {{{1, 0, 3}, {7, 2, 4}, 45.0F}}}}}});
  EXPECT_EQ(level.rooms[room_at(level, {5.5F, 0, 2})].name, "slant");
  EXPECT_EQ(level.rooms[room_at(level, {5.5F, 0, 5})].name, "");
}

TEST(PointMarkers, AreSnappedIfNear) {
  const Level level =
      grid_site_of(two_rooms).bake({.markers = {.routes = {{"beat", {{{2, 1, 2}}, {{12, 0, 2}}}}},
                                                .points = {{"desk", {1, 0.5F, 3}}}}});
  EXPECT_LT(glm::distance(level.points[PointId{0}].place.at, Vec3{1.3F, 0, 3}), 1e-3F);
  EXPECT_EQ(level.routes[RouteId{0}].stops[0].at, Vec3(2, 0, 2));
}

TEST(PointMarkers, ACeilingLampBelongsToTheFloorBelowIt) {
  const Level level =
      site_of(two_storeys).bake({.markers = {.lights = {{.at = {8, 2.6F, 6}}, {.at = {8, 3, 6}}}}});
  EXPECT_LT(level.lights[LightId{0}].floor.at.y, 1.0F);
  EXPECT_EQ(level.lights[LightId{0}].marker.at, Vec3(8, 2.6F, 6));
  EXPECT_GT(level.lights[LightId{1}].floor.at.y, 2.0F);
}

TEST(BadMarkers, AreReportedByName) {
  const Vec3 outside{40, 0, 3};
  EXPECT_THAT(refusal_in_two_rooms({.points = {{"desk", outside}}}),
              AllOf(HasSubstr(R"(points[0] "desk": (40.0, 0.0, 3.0) is off)"),
                    HasSubstr("nearest floor is at (13.7, 0.0, 3.0)")));
  EXPECT_THAT(refusal_in_two_rooms({.routes = {{"beat", {{{2, 0, 2}}, {outside}}}}}),
              HasSubstr(R"("beat": stops[1])"));
  EXPECT_THAT(refusal_in_two_rooms({.routes = {{"idle"}}}), HasSubstr("no stops"));
  EXPECT_THAT(refusal_in_two_rooms({.vents = {{"duct", {2, 0, 2}, outside}}}),
              HasSubstr(R"("duct")"));
  EXPECT_THAT(refusal_in_two_rooms({.lights = {{"lamp", outside}}}), HasSubstr(R"("lamp")"));
  EXPECT_THAT(refusal_in_two_rooms({.smoke = {{"steam", outside}}}), HasSubstr(R"("steam")"));
  EXPECT_THAT(refusal_in_two_rooms({.cover = {{"box", {2, 0, 2}, up}}}), HasSubstr("facing"));
  EXPECT_THAT(refusal_in_two_rooms({.zones = {{"sky", {{{0, 5, 0}, {9, 8, 9}}}}}}),
              HasSubstr(R"("sky": it holds no walkable floor)"));
  EXPECT_THAT(refusal_in_two_rooms({.doors = {hatch, hatch}}),
              HasSubstr("doors[0] has the same name"));
  EXPECT_THAT(refusal_in_two_rooms({.points = {{"nan", {NAN, 0, 0}}}}),
              HasSubstr("points[0].at: must be a finite"));
  EXPECT_THAT(refusal_in_two_rooms({.no_cover = {{{0, 0, 0}, {1e30F, 1, 1}}}}),
              HasSubstr("no_cover[0]"));
}

/// A world in Unreal's space.
struct UnrealWorld final : World {
  explicit UnrealWorld(World& world) : ours(&world) {}
  void trace(std::span<const Ray> rays, std::span<float> clear) override {
    for (std::size_t i = 0; i < rays.size(); ++i) {
      const bool seen =
          sees(*ours, Space::unreal().point_in(rays[i].from), Space::unreal().point_in(rays[i].to));
      clear[i] = seen ? 1.0F : 0.0F;
    }
  }
  World* ours;
};

TEST(HostSpace, AppliesToTheWorldTheMarkersAndTheErrors) {
  Site site = grid_site_of(two_rooms);
  const Level ours = site.bake({.markers = {.doors = {hatch}}});
  UnrealWorld world(site.world);
  BakeOptions options{.space = Space::unreal(),
                      .markers = {.doors = {{"hatch", {750, 300, 0}, {750, 400, 0}}},
                                  .points = {{"desk", {200, 500, 0}}}}};
  const Level level = must(bake_level(site.surface, world, options));
  EXPECT_EQ(level.cover.size(), ours.cover.size());
  EXPECT_FALSE(level.cover.empty());
  EXPECT_FALSE(joined_without_doors(level, {2, 0, 2}, {12, 0, 2}));
  EXPECT_LT(glm::distance(level.points[PointId{0}].place.at, Vec3{2, 0, 5}), 1e-3F);
  options.markers.points[0].at = {4000, 300, 0};
  EXPECT_THAT(refusal(bake_level(site.surface, world, options)), HasSubstr("(1370.0, 300.0, 0.0)"));
}

}  // namespace
}  // namespace hackles::testing
