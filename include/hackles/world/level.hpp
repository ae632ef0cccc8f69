#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include <hackles/world/door.hpp>
#include <hackles/world/surface.hpp>

namespace hackles {

enum class CellId : std::uint32_t { none = no_row };
enum class AreaId : std::uint32_t { none = no_row };
enum class ZoneId : std::uint32_t { none = no_row };

/// A part of the surface that can be walked from end to end with every door open. Islands are
/// numbered by falling size, so the largest is 0.
enum class IslandId : std::uint32_t { largest = 0, none = no_row };

/// A connected piece of the surface within one square of a grid of `Level::cell_size`, whose lines
/// pass through the origin. Stacked storeys, and the two sides of a wall, have cells of their own.
struct Cell {
  Place place{};  ///< On the surface, inside the square and near its middle.
  AreaId area = AreaId::none;

  static void state(auto& self, auto& archive) { archive(self.place, self.area); }
};

/// A connected patch of cells, about a small room in size: the unit of patrol.
struct Area {
  Place centre{};     ///< Where to stand to inspect it.
  float size = 0.0F;  ///< In square metres.
  float rate = 1.0F;  ///< How quickly it grows stale.
  IslandId island = IslandId::none;

  static void state(auto& self, auto& archive) {
    archive(self.centre, self.size, self.rate, self.island);
  }
};

/// A named set of areas.
struct Zone {
  std::string name{};
  std::vector<AreaId> areas{};

  static void state(auto& self, auto& archive) { archive(self.name, self.areas); }
};

/// All that the AI knows about a place, in Hackles' own space. Immutable once baked.
struct Level {
  Surface surface{};
  Table<PolygonId, IslandId> islands{};
  float cell_size = 1.0F;
  Table<CellId, Cell> cells{};
  Table<AreaId, Area> areas{};
  Table<ZoneId, Zone> zones{};
  Table<DoorId, Door> doors{};

  static void state(auto& self, auto& archive) {
    archive(self.surface, self.islands, self.cell_size, self.cells, self.areas, self.zones,
            self.doors);
  }
};

}  // namespace hackles
