#include <gmock/gmock.h>

#include <hackles/stage/level_source.hpp>
#include <hackles/world/level_file.hpp>

#include "bake/baked.hpp"
#include "support/levels.hpp"

namespace hackles::testing {
namespace {

float size_of(const Surface& surface) {
  float size = 0.0F;
  for (const PolygonId polygon : surface.polygons.ids()) {
    size += surface.size_of(polygon);
  }
  return size;
}

void expect_cells_tile_the_surface(const Level& level) {
  float total = 0.0F;
  for (const CellId id : level.cells.ids()) {
    const Cell& cell = level.cells[id];
    float size = 0.0F;
    for_each_outline(level, id, [&size](auto shape) { size += 0.5F * twice_size_of(shape); });
    ASSERT_NEAR(size, cell.size, 0.01F);
    ASSERT_EQ(level.cell_at(cell.place), id);
    ASSERT_EQ(level.areas[cell.area].room, level.room_at(cell.place));
    for (const CellId next : level.neighbours_of(id)) {
      ASSERT_THAT(level.neighbours_of(next), ::testing::Contains(id));
    }
    total += size;
  }
  EXPECT_NEAR(total, size_of(level.surface), 0.002F * total);
}

void expect_cells_join_as_polygons_do(const Level& level) {
  const auto on_largest = [&level](const Cell& cell) {
    return level.islands[cell.place.polygon] == IslandId::largest;
  };
  const CellId start = level.cell_at(std::ranges::find_if(level.cells, on_largest)->place);
  const std::vector<bool> reached = flood(level, start, [](CellId) { return true; });
  for (const CellId cell : level.cells.ids()) {
    ASSERT_EQ(reached[number(cell)], on_largest(level.cells[cell]));
  }
}

void expect_small_areas_seen_from_their_centres(const Level& level, World& world) {
  Table<AreaId, Box> bounds(level.areas.size());
  float seen = 0.0F;
  float total = 0.0F;
  for (const Cell& cell : level.cells) {
    bounds[cell.area].add(cell.place.at);
    total += cell.size;
    seen += sees(world, level.areas[cell.area].centre.at + up * 1.6F, cell.place.at + up * 1.2F)
                ? cell.size
                : 0.0F;
  }
  EXPECT_GT(seen, 0.9F * total);
  for (const AreaId area : level.areas.ids()) {
    ASSERT_LT(bounds[area].size().y, 1.2F * level.surface.body.height);
    ASSERT_LT(level.areas[area].size, 100.0F);
    ASSERT_EQ(level.area_at(level.areas[area].centre), area);
  }
}

void expect_portals_wherever_rooms_meet(const Level& level) {
  for (const PolygonId polygon : level.surface.polygons.ids()) {
    const RoomId room = level.polygon_rooms[polygon];
    const std::span<const Corner> corners = level.surface.corners_of(polygon);
    for (std::size_t i = 0; i < corners.size(); ++i) {
      const PolygonId neighbour = corners[i].neighbour;
      if (neighbour == PolygonId::none || room == level.polygon_rooms[neighbour]) {
        continue;
      }
      const Vec3 middle = (corners[i].at + corners[(i + 1) % corners.size()].at) * 0.5F;
      ASSERT_TRUE(std::ranges::any_of(level.rooms[room].portals, [&](PortalId id) {
        const Portal& portal = level.portals[id];
        return portal.beyond(room) == level.polygon_rooms[neighbour] &&
               flat_distance(middle, nearest_on_segment(portal.from, portal.to, middle)) < 0.2F;
      })) << concat(middle);
    }
  }
}

void expect_sound_bake(const std::filesystem::path& file) {
  SCOPED_TRACE(level_name(file));
  const stage::LevelSource source = must(stage::read_level_source(file));
  Site site{must(bake_surface(source.mesh, source.bake)), must(MeshWorld::create(source.mesh)), {}};
  const Level level = site.bake({.markers = source.markers});
  ASSERT_EQ(refusal(read_level(write_level(level))), "");
  EXPECT_NEAR(size_of(level.surface), size_of(site.surface), 0.5F);
  EXPECT_GT(level.portals.size(), 2U);
  EXPECT_GT(level.cover.size(), 5U);
  expect_cells_tile_the_surface(level);
  expect_cells_join_as_polygons_do(level);
  expect_small_areas_seen_from_their_centres(level, site.world);
  expect_portals_wherever_rooms_meet(level);
}

TEST(RealLevels, TheStationBakesSoundly) { expect_sound_bake(station_file); }

TEST(RealLevels, ThirdPartyLevelsBakeSoundly) {
  std::vector<std::filesystem::path> files = level_files();
  std::erase_if(files,
                [](const auto& file) { return file.parent_path() == station_file.parent_path(); });
  if (files.empty()) {
    GTEST_SKIP() << "HACKLES_LEVELS names no levels";
  }
  std::ranges::for_each(files, expect_sound_bake);
}

}  // namespace
}  // namespace hackles::testing
