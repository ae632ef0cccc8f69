#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include <hackles/world/level.hpp>

namespace hackles {
namespace detail {

/// Checks a level's tables in turn. A rule may rely on those before it.
class LevelChecker {
 public:
  explicit LevelChecker(const Level& level) : level_(&level), status_(check(level.surface)) {}

  Status run() && {
    check_polygons();
    check_cell_index();
    check_cells();
    check_rooms();
    check_markers();
    return std::move(status_);
  }

 private:
  void require(bool holds, std::string_view what) {
    if (status_ && !holds) {
      status_ = fail(what);
    }
  }

  /// Every row must pass `is_sound`.
  void each(std::string_view table, const auto& rows, auto&& is_sound) {
    std::size_t index = 0;
    for (auto row = rows.begin(); status_ && row != rows.end(); ++row, ++index) {
      if (!is_sound(*row)) {
        status_ = fail(table, '[', index, "] holds an id, a run or a number that is out of range");
      }
    }
  }

  static bool all_in(const auto& table, const auto& ids) {
    return std::ranges::all_of(ids, [&table](auto id) { return table.contains(id); });
  }

  template <class Id, class Row>
  static bool none_or_in(const Table<Id, Row>& table, Id id) {
    return id == Id::none || table.contains(id);
  }

  /// Runs must follow each other, so that a small file cannot describe a huge amount of work.
  static bool is_next(Run run, std::size_t& next, std::size_t size) {
    const bool follows = run.first == next;
    next += run.count;
    return follows && next <= size;
  }

  static bool is_size(float size) { return std::isfinite(size) && size >= -1.0F; }
  static bool is_unit(Vec3 v) { return std::abs(glm::length(v) - 1.0F) < 0.01F; }

  bool is_place(const Place& place) const {
    return level_->surface.polygons.contains(place.polygon) && is_in_range(place.at);
  }

  /// There are no more islands than rooms.
  bool is_island(IslandId island) const { return number(island) < level_->rooms.size(); }

  void check_polygons() {
    const Level& level = *level_;
    const std::size_t count = level.surface.polygons.size();
    require(count > 0, "the level has no polygons");
    require(level.islands.size() == count && level.polygon_rooms.size() == count &&
                level.cell_index.polygons.size() == count,
            "islands, polygon_rooms and cell_index must have one row for each polygon");
    require(level.link_names.size() == level.surface.links.size(),
            "link_names must have one row for each link");
    each("polygons", level.surface.polygons,
         [&](const Polygon& polygon) { return none_or_in(level.doors, polygon.door); });
    each("islands", level.islands, [&](IslandId island) { return is_island(island); });
    each("polygon_rooms", level.polygon_rooms,
         [&](RoomId room) { return level.rooms.contains(room); });
  }

  void check_cell_index() {
    const CellIndex& index = level_->cell_index;
    const auto check_squares = [this](std::string_view table, const auto& rows, std::size_t size) {
      std::size_t next = 0;
      each(table, rows, [&](const Squares& squares) {
        return squares.run.count > 0 && is_next(squares.run, next, size);
      });
    };
    check_squares("cell_index.polygons", index.polygons, index.rows.size());
    check_squares("cell_index.rows", index.rows, index.cells.size());
    each("cell_index.cells", index.cells,
         [&](CellId cell) { return level_->cells.contains(cell); });
  }

  void check_cells() {
    const Level& level = *level_;
    require(level.cell_size >= 0.1F && level.cell_size <= 100.0F, "cell_size must be 0.1 to 100 m");
    each("cell_neighbours", level.cell_neighbours,
         [&](CellId cell) { return level.cells.contains(cell); });
    each("cell_polygons", level.cell_polygons,
         [&](PolygonId polygon) { return level.surface.polygons.contains(polygon); });
    std::size_t neighbours = 0;
    std::size_t polygons = 0;
    each("cells", level.cells, [&](const Cell& cell) {
      return is_place(cell.place) && level.areas.contains(cell.area) && is_size(cell.size) &&
             is_next(cell.neighbours, neighbours, level.cell_neighbours.size()) &&
             is_next(cell.polygons, polygons, level.cell_polygons.size());
    });
    each("areas", level.areas, [&](const Area& area) {
      return is_place(area.centre) && is_size(area.size) && area.rate >= 0.0F &&
             area.rate <= 1000.0F && is_island(area.island) && level.rooms.contains(area.room);
    });
    each("zones", level.zones, [&](const Zone& zone) { return all_in(level.areas, zone.areas); });
  }

  void check_rooms() {
    const Level& level = *level_;
    each("rooms", level.rooms, [&](const Room& room) {
      return is_place(room.centre) && is_size(room.size) && is_island(room.island) &&
             all_in(level.portals, room.portals);
    });
    each("portals", level.portals, [&](const Portal& portal) {
      return all_in(level.rooms, portal.rooms) && is_in_range(portal.from) &&
             is_in_range(portal.to) && none_or_in(level.doors, portal.door) &&
             none_or_in(level.surface.links, portal.link);
    });
  }

  void check_markers() {
    const Level& level = *level_;
    const auto is_hung = [this](const auto& placed) {
      return check_fields(placed.marker) && is_in_range(placed.marker.at) && is_place(placed.floor);
    };
    each("lights", level.lights, is_hung);
    each("smoke", level.smoke, is_hung);
    each("doors", level.doors, [](const Door& door) {
      return check_fields(door) && is_in_range(door.from) && is_in_range(door.to);
    });
    each("cover", level.cover, [&](const Cover& cover) {
      return is_place(cover.place) && is_place(cover.peek) && is_unit(cover.facing);
    });
    each("points", level.points,
         [&](const Point& point) { return is_place(point.place) && is_size(point.radius); });
    each("routes", level.routes, [](const PatrolRoute& route) {
      return !route.stops.empty() && check_fields(route) &&
             std::ranges::all_of(route.stops, is_in_range, &PatrolStop::at);
    });
  }

  const Level* level_;
  Status status_;
};

}  // namespace detail

/// Refuses a level with any id, run or number out of range. One that passes is safe to use,
/// wherever it came from.
[[nodiscard]] inline Status check(const Level& level) { return detail::LevelChecker(level).run(); }

}  // namespace hackles
