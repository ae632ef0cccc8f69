#pragma once

#include <cstdint>
#include <functional>

#include <hackles/core/result.hpp>
#include <hackles/world/space.hpp>
#include <hackles/world/surface.hpp>

namespace hackles {

/// A level grid in the host's space. Columns run along +x, and rows along the other level axis: +z
/// if y is up, +y if z is.
struct Grid {
  static constexpr std::int64_t most_cells = 256'000'000;

  int columns = 0;
  int rows = 0;
  float cell_size = 1.0F;  ///< In the host's unit.
  Vec3 origin{0.0F};       ///< The outer corner of cell 0, 0, on the floor.
  Space space{};
  Body body{};

  static void fields(auto& self, auto& field) {
    field(self.columns, {"columns", "Cells along x.", "", 1, 1e6});
    field(self.rows, {"rows", "Cells along the other level axis.", "", 1, 1e6});
    field(self.cell_size, {"cell_size", "The side of a cell, in the host's unit.", "", 1e-6, 1e9});
    field(self.origin, {"origin", "The outer corner of the first cell."});
    field(self.space, {"space", "The host's axes and unit."});
  }
};

/// The cells for which `walkable` holds, as a few rectangles that keep the body's
/// radius clear of every other cell and of the grid's rim.
Result<Surface> surface_from_grid(const Grid& grid,
                                  const std::function<bool(int column, int row)>& walkable);

}  // namespace hackles
