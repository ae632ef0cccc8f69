#include "navmesh/tiling.hpp"

#include <cmath>

#include "navmesh/diagnosis.hpp"

namespace hackles::detail {
namespace {

constexpr float most_tiles_across = 2048;
constexpr std::size_t most_tiles = 8192;
constexpr double most_floor_cells = 250e6;
constexpr double most_listings = 100e6;

/// Marks the triangles that can be walked on, and returns their area seen from above.
double find_floor(const TriangleMesh& mesh, const BakeSettings& settings, Tiling& tiling) {
  const float least_rise = std::cos(radians(settings.agent_slope)) - 1e-6F;
  double area = 0.0;
  tiling.is_floor.resize(mesh.triangles.size());
  for (std::size_t i = 0; i < mesh.triangles.size(); ++i) {
    const Triangle triangle = triangle_of(mesh, i);
    const Vec3 facing = facing_of(triangle);
    if (facing.y > least_rise * glm::length(facing)) {
      tiling.is_floor[i] = true;
      area += facing.y;
      for (const Vec3 corner : triangle) {
        tiling.floor_bounds.add(corner);
      }
    }
  }
  return area;
}

double count_listings(const TriangleMesh& mesh, const Tiling& tiling) {
  double count = 0.0;
  for (std::size_t i = 0; i < mesh.triangles.size(); ++i) {
    const Tiling::Squares squares = tiling.squares_under(bounds_of(triangle_of(mesh, i)));
    count += (squares.end_x - squares.low_x) * (squares.end_z - squares.low_z);
  }
  return count;
}

void open_tiles(const TriangleMesh& mesh, Tiling& tiling) {
  const auto columns = static_cast<std::size_t>(tiling.columns);
  tiling.tile_at.assign(columns * static_cast<std::size_t>(tiling.rows), no_row);
  for (std::size_t i = 0; i < mesh.triangles.size(); ++i) {
    if (tiling.is_floor[i]) {
      tiling.for_each_square(bounds_of(triangle_of(mesh, i)),
                             [&](std::size_t square) { tiling.tile_at[square] = 0; });
    }
  }
  for (std::size_t square = 0; square < tiling.tile_at.size(); ++square) {
    if (tiling.tile_at[square] != no_row && tiling.tiles.size() <= most_tiles) {
      tiling.tile_at[square] = static_cast<std::uint32_t>(tiling.tiles.size());
      tiling.tiles.push_back(
          {static_cast<int>(square % columns), static_cast<int>(square / columns)});
    }
  }
}

}  // namespace

Tiling::Squares Tiling::squares_under(const Box& box) const {
  const float border = static_cast<float>(border_cells) * cell_size;
  const Vec3 count{static_cast<float>(columns), 0.0F, static_cast<float>(rows)};
  const auto square = [&](Vec3 point) {
    return glm::floor((point - origin) / (cell_size * tile_cells));
  };
  const Vec3 low = glm::clamp(square(box.low - border), Vec3{0.0F}, count);
  const Vec3 end = glm::clamp(square(box.high + border) + 1.0F, Vec3{0.0F}, count);
  return {static_cast<int>(low.x), static_cast<int>(low.z), static_cast<int>(end.x),
          static_cast<int>(end.z)};
}

Result<Tiling> Tiling::create(const TriangleMesh& mesh, const BakeSettings& settings) {
  Tiling tiling;
  tiling.cell_size = settings.cell_size;
  tiling.radius_cells =
      static_cast<int>(std::ceil(settings.agent_radius / settings.cell_size - 1e-3F));
  tiling.border_cells = tiling.radius_cells + 3;
  const double floor_area = find_floor(mesh, settings, tiling);
  if (tiling.floor_bounds.empty()) {
    return nothing_walkable(mesh, settings);
  }
  const double most_area = most_floor_cells * settings.cell_size * settings.cell_size;
  if (floor_area > most_area) {
    return too_large(mesh, concat(Fixed{most_area, 0}, " square metres of floor"));
  }

  // Walls at round coordinates then run through the middle of cells, where rounding cannot move
  // them.
  tiling.origin =
      (glm::round(flat(tiling.floor_bounds.low) / settings.cell_size) - 0.5F) * settings.cell_size;
  const float tile_size = settings.cell_size * tile_cells;
  const Vec3 across = glm::floor((tiling.floor_bounds.high - tiling.origin) / tile_size) + 1.0F;
  if (across.x > most_tiles_across || across.z > most_tiles_across) {
    return too_large(mesh, concat(Fixed{most_tiles_across * tile_size, 0}, " m across"));
  }
  tiling.columns = static_cast<int>(across.x);
  tiling.rows = static_cast<int>(across.z);
  if (count_listings(mesh, tiling) > most_listings) {
    return too_large(mesh, concat(Fixed{most_listings, 0}, " overlaps of a triangle and a tile"));
  }
  open_tiles(mesh, tiling);
  if (tiling.tiles.size() > most_tiles) {
    return too_large(mesh, concat(most_tiles, " tiles of ", Fixed{tile_size}, " m square"));
  }
  for (std::uint32_t i = 0; i < mesh.triangles.size(); ++i) {
    tiling.for_each_square(bounds_of(triangle_of(mesh, i)), [&](std::size_t square) {
      if (tiling.tile_at[square] != no_row) {
        tiling.tiles[tiling.tile_at[square]].triangles.push_back(i);
      }
    });
  }
  return tiling;
}

}  // namespace hackles::detail
