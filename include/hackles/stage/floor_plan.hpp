#pragma once

#include <string>
#include <vector>

#include <hackles/world/door.hpp>
#include <hackles/world/triangle_mesh.hpp>

namespace hackles::stage {

/// A building drawn in text. Columns run along +x and rows along +z, from the origin.
///
///     #  wall     .  floor       D  door         (space)  nothing: outside, or open to below
///     o  low crate, 1 m          O  tall crate, 2 m
///     < > ^ v  stairs that climb that way, by one storey over the run
struct FloorPlan {
  static constexpr std::size_t most_cells = 4'000'000;

  std::vector<std::vector<std::string>> storeys{};
  float cell_size = 1.0F;
  float storey_height = 3.0F;
  std::string origin = "plan";  ///< What errors call it.

  static void fields(auto& self, auto& field) {
    field(self.storeys, required({"storeys", "The rows of each storey, from the ground up."}));
    field(self.cell_size, {"cell_size", "The width of one character.", "m", 0.1, 100});
    field(self.storey_height, {"storey_height", "From floor to floor.", "m", 2.4, 100});
  }
};

struct Building {
  TriangleMesh mesh{};
  std::vector<Door> doors{};  ///< Named `door_STOREY_ROW_COLUMN`, each counted from zero.
};

Result<Building> build(const FloorPlan& plan);

}  // namespace hackles::stage
