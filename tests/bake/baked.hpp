#pragma once

#include <optional>
#include <string>
#include <utility>
#include <vector>

#include <hackles/bake/bake.hpp>
#include <hackles/bake/grid.hpp>
#include <hackles/bake/polygons.hpp>
#include <hackles/mesh/mesh_world.hpp>
#include <hackles/navmesh/bake_surface.hpp>
#include <hackles/route/locator.hpp>
#include <hackles/route/walk.hpp>

#include "support/plans.hpp"

namespace hackles::testing {

/// A world in which nothing blocks sight.
struct OpenWorld final : World {
  void trace(std::span<const Ray> /*rays*/, std::span<float> clear) override {
    std::ranges::fill(clear, 1.0F);
  }
};

/// What a level is baked from.
struct Site {
  Surface surface;
  MeshWorld world;
  std::vector<Door> doors;

  /// The plan's doors come after those of `options`.
  Result<Level> try_bake(BakeOptions options = {}) {
    options.markers.doors.insert(options.markers.doors.end(), doors.begin(), doors.end());
    return bake_level(surface, world, options);
  }
  Level bake(BakeOptions options = {}) { return must(try_bake(std::move(options))); }
};

/// A floor plan, through Recast.
inline Site site_of(std::vector<Rows> storeys) {
  stage::Building building = building_of(std::move(storeys));
  return {must(bake_surface(building.mesh)), must(MeshWorld::create(building.mesh)),
          std::move(building.doors)};
}

/// A floor plan of one storey, as a grid.
inline Site grid_site_of(const Rows& rows) {
  stage::Building building = building_of({rows});
  const Grid grid{.columns = static_cast<int>(rows[0].size()),
                  .rows = static_cast<int>(rows.size())};
  const auto walkable = [&rows](int column, int row) {
    const char symbol = rows[static_cast<std::size_t>(row)][static_cast<std::size_t>(column)];
    return symbol == '.' || symbol == 'D';
  };
  return {must(surface_from_grid(grid, walkable)), must(MeshWorld::create(building.mesh)),
          std::move(building.doors)};
}

inline Place place_at(const Level& level, Vec3 point) {
  const std::optional<Place> place = Locator(level.surface).locate(point);
  return must(place ? Result<Place>(*place) : fail("no floor at ", point));
}

inline RoomId room_at(const Level& level, Vec3 point) {
  return level.room_at(place_at(level, point));
}

inline const Area& area_at(const Level& level, Vec3 point) {
  return level.areas[level.area_at(place_at(level, point))];
}

/// The message of a refusal; empty for a success.
template <class Outcome>
std::string refusal(const Outcome& outcome) {
  return outcome ? "" : outcome.error().message;
}

inline bool sees(World& world, Vec3 from, Vec3 to) {
  const Ray ray{from, to};
  float clear = 0.0F;
  world.trace({&ray, 1}, {&clear, 1});
  return clear > 0.5F;
}

/// The cells that can be reached from `start` through cells that `may_enter`.
std::vector<bool> flood(const Level& level, CellId start, auto&& may_enter) {
  std::vector<bool> reached(level.cells.size());
  std::vector<CellId> open{start};
  reached[number(start)] = true;
  while (!open.empty()) {
    const CellId cell = open.back();
    open.pop_back();
    for (const CellId next : level.neighbours_of(cell)) {
      if (!reached[number(next)] && may_enter(next)) {
        reached[number(next)] = true;
        open.push_back(next);
      }
    }
  }
  return reached;
}

/// Whether cells join the two points while every door is shut.
inline bool joined_without_doors(const Level& level, Vec3 from, Vec3 to) {
  const auto is_free = [&level](CellId cell) { return level.door_of(cell) == DoorId::none; };
  return flood(level, level.cell_at(place_at(level, from)),
               is_free)[number(level.cell_at(place_at(level, to)))];
}

inline const Rows two_rooms{"###############",  //
                            "#......#......#",  //
                            "#......#......#",  //
                            "#.............#",  //
                            "#......#......#",  //
                            "#......#......#",  //
                            "###############"};

inline const std::vector<Rows> two_storeys{{"################",  //
                                            "#...>>>>>>######",  //
                                            "#...>>>>>>######",  //
                                            "#...############",  //
                                            "#..............#",  //
                                            "#..............#",  //
                                            "#..............#",  //
                                            "#..............#",  //
                                            "################"},
                                           {"################",  //
                                            "####      .....#",  //
                                            "####      .....#",  //
                                            "##########.....#",  //
                                            "#..............#",  //
                                            "#..............#",  //
                                            "#..............#",  //
                                            "#..............#",  //
                                            "################"}};

}  // namespace hackles::testing
