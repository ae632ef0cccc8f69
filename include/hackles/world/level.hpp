#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <hackles/world/door.hpp>
#include <hackles/world/markers.hpp>
#include <hackles/world/surface.hpp>

namespace hackles {

enum class CellId : std::uint32_t { none = no_row };
enum class AreaId : std::uint32_t { none = no_row };
enum class RoomId : std::uint32_t { none = no_row };
enum class PortalId : std::uint32_t { none = no_row };
enum class ZoneId : std::uint32_t { none = no_row };
enum class CoverId : std::uint32_t { none = no_row };
enum class PointId : std::uint32_t { none = no_row };
enum class LightId : std::uint32_t { none = no_row };
enum class SmokeId : std::uint32_t { none = no_row };
enum class RouteId : std::uint32_t { none = no_row };

/// A part of the surface that can be walked from end to end with every door open. Islands are
/// numbered by falling size, so the largest is 0. What lies right over another island, as a roof
/// does, counts a quarter.
enum class IslandId : std::uint32_t { largest = 0, none = no_row };

/// Along one axis, the number of the grid square that holds `coordinate`.
inline std::int32_t square_of(float coordinate, float side) {
  constexpr float limit = 1e9F;
  const float squares = std::floor(coordinate / side);
  return static_cast<std::int32_t>(squares > -limit ? (std::min)(squares, limit) : -limit);
}

/// A connected piece of the surface within one square of a grid of `Level::cell_size`, whose lines
/// pass through the origin. Stacked storeys, the two sides of a wall or a portal, and a door's
/// threshold have cells of their own.
struct Cell {
  Place place{};  ///< On the surface, inside the square and near its middle.
  AreaId area = AreaId::none;
  float size = 0.0F;  ///< In square metres.
  Run neighbours{};
  Run polygons{};

  static void state(auto& self, auto& archive) {
    archive(self.place, self.area, self.size, self.neighbours, self.polygons);
  }
};

/// Consecutive grid squares along one axis, with an element of a shared array for each.
struct Squares {
  std::int32_t first = 0;
  Run run{};

  /// The index of the element for `square`, or for the nearest square that has one.
  std::uint32_t nearest(std::int32_t square) const {
    const auto offset = std::clamp<std::int64_t>(std::int64_t{square} - first, 0, run.count - 1);
    return run.first + static_cast<std::uint32_t>(offset);
  }

  static void state(auto& self, auto& archive) { archive(self.first, self.run); }
};

/// The cells that each polygon lies in: its rows along z, and each row's cells along x.
struct CellIndex {
  Table<PolygonId, Squares> polygons{};
  std::vector<Squares> rows{};
  std::vector<CellId> cells{};

  /// The index into `cells` for the square of `polygon` that is nearest to square x, z.
  std::uint32_t slot(PolygonId polygon, std::int32_t x, std::int32_t z) const {
    return rows[polygons[polygon].nearest(z)].nearest(x);
  }

  static void state(auto& self, auto& archive) { archive(self.polygons, self.rows, self.cells); }
};

/// A connected patch of cells, about a small room in size: the unit of patrol. It lies in one room
/// and on one storey.
struct Area {
  Place centre{};     ///< Where to stand to inspect it.
  float size = 0.0F;  ///< In square metres.
  float rate = 1.0F;  ///< How quickly it grows stale.
  IslandId island = IslandId::none;
  RoomId room = RoomId::none;
  std::string name{};  ///< Empty unless a marker gave one.

  static void state(auto& self, auto& archive) {
    archive(self.centre, self.size, self.rate, self.island, self.room, self.name);
  }
};

/// A connected set of polygons, bounded by walls and portals: a room, hall, corridor or staircase.
struct Room {
  Place centre{};
  float size = 0.0F;  ///< In square metres.
  IslandId island = IslandId::none;
  std::vector<PortalId> portals{};
  std::string name{};  ///< Empty unless a marker gave one.

  static void state(auto& self, auto& archive) {
    archive(self.centre, self.size, self.island, self.portals, self.name);
  }
};

enum class PortalKind : std::uint8_t { opening, door, link };
constexpr std::array<std::string_view, 3> names(PortalKind /*tag*/) {
  return {"opening", "door", "link"};
}

/// Where two rooms meet.
struct Portal {
  std::array<RoomId, 2> rooms{RoomId::none, RoomId::none};
  /// The opening's two ends, on the floor. For a link, its mouths in the first and second room.
  Vec3 from{0.0F};
  Vec3 to{0.0F};
  DoorId door = DoorId::none;
  LinkId link = LinkId::none;

  PortalKind kind() const {
    if (link != LinkId::none) {
      return PortalKind::link;
    }
    return door != DoorId::none ? PortalKind::door : PortalKind::opening;
  }
  Vec3 middle() const { return (from + to) * 0.5F; }
  RoomId beyond(RoomId room) const { return rooms[0] == room ? rooms[1] : rooms[0]; }

  static void state(auto& self, auto& archive) {
    archive(self.rooms, self.from, self.to, self.door, self.link);
  }
};

/// A named set of areas.
struct Zone {
  std::string name{};
  std::vector<AreaId> areas{};

  static void state(auto& self, auto& archive) { archive(self.name, self.areas); }
};

/// A place to stand behind something.
struct Cover {
  Place place{};
  Vec3 facing{0.0F};  ///< Level and of unit length, towards the threats that it stops.
  CoverHeight height = CoverHeight::low;
  Place peek{};        ///< Where to stand upright to see that way.
  std::string name{};  ///< Empty unless a marker gave one.

  static void state(auto& self, auto& archive) {
    archive(self.place, self.facing, self.height, self.peek, self.name);
  }
};

/// A designer's point, or a generated hiding place.
struct Point {
  Place place{};
  PointKind kind = PointKind::search;
  float radius = 0.0F;
  std::string name{};  ///< Empty unless a marker gave one.

  static void state(auto& self, auto& archive) {
    archive(self.place, self.kind, self.radius, self.name);
  }
};

/// A marker that hangs in the air, and the floor nearest to it, which tells its room and storey.
template <class Marker>
struct Placed {
  Marker marker{};
  Place floor{};

  static void state(auto& self, auto& archive) { archive(self.marker, self.floor); }
};

/// All that the AI knows about a place, in Hackles' own space. Immutable once baked.
struct Level {
  static constexpr std::size_t most_cells = 16'000'000;

  Surface surface{};
  Table<PolygonId, IslandId> islands{};
  float cell_size = 1.0F;
  Table<CellId, Cell> cells{};
  std::vector<CellId> cell_neighbours{};
  std::vector<PolygonId> cell_polygons{};
  CellIndex cell_index{};
  Table<AreaId, Area> areas{};
  Table<PolygonId, RoomId> polygon_rooms{};
  Table<RoomId, Room> rooms{};
  Table<PortalId, Portal> portals{};
  Table<ZoneId, Zone> zones{};
  Table<DoorId, Door> doors{};
  Table<LinkId, std::string> link_names{};
  Table<CoverId, Cover> cover{};
  Table<PointId, Point> points{};
  Table<LightId, Placed<Light>> lights{};
  Table<SmokeId, Placed<Smoke>> smoke{};
  Table<RouteId, PatrolRoute> routes{};  ///< Their stops lie on the surface.

  /// Each takes constant time. `place.polygon` must be one of the surface's.
  CellId cell_at(const Place& place) const {
    return cell_index.cells[cell_index.slot(place.polygon, square_of(place.at.x, cell_size),
                                            square_of(place.at.z, cell_size))];
  }
  AreaId area_at(const Place& place) const { return cells[cell_at(place)].area; }
  RoomId room_at(const Place& place) const { return polygon_rooms[place.polygon]; }

  /// The cells that one can step into from `cell`, with every door open, in rising order.
  std::span<const CellId> neighbours_of(CellId cell) const {
    return cells[cell].neighbours.of(cell_neighbours);
  }

  /// The polygons that `cell` is cut from.
  std::span<const PolygonId> polygons_of(CellId cell) const {
    return cells[cell].polygons.of(cell_polygons);
  }

  /// The door on whose threshold `cell` lies. Without such cells, the door's sides are apart.
  DoorId door_of(CellId cell) const { return surface.polygons[cells[cell].place.polygon].door; }

  static void state(auto& self, auto& archive) {
    archive(self.surface, self.islands, self.cell_size, self.cells, self.cell_neighbours,
            self.cell_polygons, self.cell_index, self.areas, self.polygon_rooms, self.rooms,
            self.portals, self.zones, self.doors, self.link_names, self.cover, self.points,
            self.lights, self.smoke, self.routes);
  }
};

}  // namespace hackles
