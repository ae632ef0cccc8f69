#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include <hackles/navmesh/bake_settings.hpp>
#include <hackles/world/surface.hpp>
#include <hackles/world/triangle_mesh.hpp>

namespace hackles::detail {

inline Triangle triangle_of(const TriangleMesh& mesh, std::size_t index) {
  const auto& corners = mesh.triangles[index];
  return {mesh.vertices[corners[0]], mesh.vertices[corners[1]], mesh.vertices[corners[2]]};
}

/// Along the triangle's normal, and as long as its area.
inline Vec3 facing_of(const Triangle& triangle) {
  return glm::cross(triangle[1] - triangle[0], triangle[2] - triangle[0]) * 0.5F;
}

inline Box bounds_of(const Triangle& triangle) {
  Box box;
  for (const Vec3 corner : triangle) {
    box.add(corner);
  }
  return box;
}

/// A square of the level that holds some floor.
struct Tile {
  int x = 0;
  int z = 0;
  std::vector<std::uint32_t> triangles{};  ///< All that touch it or its border.
};

/// A mesh's triangles, sorted into tiles.
struct Tiling {
  static constexpr int tile_cells = 256;

  /// Refuses a level that is too large before it spends time on it.
  static Result<Tiling> create(const TriangleMesh& mesh, const BakeSettings& settings);

  /// Visits the slot in `tile_at` of each square that `box`, widened by the border, touches.
  void for_each_square(const Box& box, auto visit) const {
    const Squares squares = squares_under(box);
    for (int z = squares.low_z; z < squares.end_z; ++z) {
      for (int x = squares.low_x; x < squares.end_x; ++x) {
        visit(static_cast<std::size_t>(z) * static_cast<std::size_t>(columns) +
              static_cast<std::size_t>(x));
      }
    }
  }

  struct Squares {
    int low_x = 0;
    int low_z = 0;
    int end_x = 0;
    int end_z = 0;
  };
  Squares squares_under(const Box& box) const;

  float cell_size = 0.0F;
  int radius_cells = 0;
  int border_cells = 0;  ///< What a tile must see of its neighbours to agree with them.
  Box floor_bounds{};
  Vec3 origin{0.0F};
  int columns = 0;
  int rows = 0;
  std::vector<bool> is_floor{};          ///< Per triangle: it is level enough to walk on.
  std::vector<std::uint32_t> tile_at{};  ///< Per square: an index into `tiles`, or `no_row`.
  std::vector<Tile> tiles{};
};

}  // namespace hackles::detail
