#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include <hackles/world/level.hpp>

namespace hackles {

/// A convex shape, anticlockwise seen from above.
using Outline = std::vector<Vec3>;

inline void outline_of(const Surface& surface, PolygonId polygon, Outline& outline) {
  outline.clear();
  for (const Corner& corner : surface.corners_of(polygon)) {
    outline.push_back(corner.at);
  }
}

/// Sets `part` to the part of `shape` whose coordinate on `axis` lies from `low` to `high`.
inline void clip_to_band(std::span<const Vec3> shape, int axis, float low, float high,
                         Outline& part) {
  part.clear();
  for (std::size_t i = 0; i < shape.size(); ++i) {
    const Vec3 a = shape[i];
    const Vec3 b = shape[i + 1 == shape.size() ? 0 : i + 1];
    if (a[axis] >= low && a[axis] <= high) {
      part.push_back(a);
    }
    const bool rising = a[axis] < b[axis];
    for (const float limit : {rising ? low : high, rising ? high : low}) {
      if ((a[axis] < limit && limit < b[axis]) || (b[axis] < limit && limit < a[axis])) {
        part.push_back(a + (b - a) * ((limit - a[axis]) / (b[axis] - a[axis])));
        part.back()[axis] = limit;
      }
    }
  }
}

/// Sets `part` to the part of `shape` in the row or column `square` of a grid.
inline void clip_to_square(std::span<const Vec3> shape, int axis, std::int32_t square, float side,
                           Outline& part) {
  clip_to_band(shape, axis, static_cast<float>(square) * side,
               static_cast<float>(square + 1) * side, part);
}

/// Twice the area, seen from above, of a simple shape; negative if it runs clockwise.
inline float twice_size_of(std::span<const Vec3> shape) {
  float twice = 0.0F;
  for (std::size_t i = 2; i < shape.size(); ++i) {
    twice += turn(shape[0], shape[i - 1], shape[i]);
  }
  return twice;
}

/// Calls `visit(std::span<const Vec3>)` with each convex piece of `cell`, lying on the ground.
void for_each_outline(const Level& level, CellId cell, auto&& visit) {
  const Vec3 inside = level.cells[cell].place.at;
  Outline shape;
  Outline row;
  for (const PolygonId polygon : level.polygons_of(cell)) {
    outline_of(level.surface, polygon, shape);
    clip_to_square(shape, 2, square_of(inside.z, level.cell_size), level.cell_size, row);
    clip_to_square(row, 0, square_of(inside.x, level.cell_size), level.cell_size, shape);
    for (Vec3& corner : shape) {
      corner = level.surface.on_ground(polygon, corner);
    }
    if (shape.size() >= 3) {
      visit(std::span<const Vec3>(shape));
    }
  }
}

}  // namespace hackles
