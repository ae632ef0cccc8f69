#pragma once

#include <cstddef>
#include <cstdint>

#include <hackles/world/surface.hpp>

#include "bake/disjoint_sets.hpp"

namespace hackles::baking {

/// Level and of unit length, to the left of `along` seen from above.
inline Vec3 left_of(Vec3 along) {
  return direction_or({along.z, 0.0F, -along.x}, {1.0F, 0.0F, 0.0F});
}

/// One side of a polygon, which lies to its left.
struct Edge {
  Vec3 from{0.0F};
  Vec3 to{0.0F};
  PolygonId polygon = PolygonId::none;
  PolygonId neighbour = PolygonId::none;
  std::uint32_t corner = 0;  ///< The index of `from` in `Surface::corners`.

  bool is_wall() const { return neighbour == PolygonId::none; }
  /// True for one of the two sides of a shared edge.
  bool leads() const { return !is_wall() && polygon < neighbour; }
  float length() const { return flat_distance(from, to); }
  Vec3 middle() const { return (from + to) * 0.5F; }
  Vec3 inwards() const { return left_of(to - from); }
};

inline Edge edge_of(const Surface& surface, PolygonId polygon, std::uint32_t corner) {
  const Run run = surface.polygons[polygon].corners;
  const std::uint32_t next = corner + 1 == run.first + run.count ? run.first : corner + 1;
  const Corner& from = surface.corners[corner];
  return {from.at, surface.corners[next].at, polygon, from.neighbour, corner};
}

void for_each_edge(const Surface& surface, PolygonId polygon, auto&& visit) {
  const Run run = surface.polygons[polygon].corners;
  for (std::uint32_t corner = run.first; corner < run.first + run.count; ++corner) {
    visit(edge_of(surface, polygon, corner));
  }
}

void for_each_edge(const Surface& surface, auto&& visit) {
  for (const PolygonId polygon : surface.polygons.ids()) {
    for_each_edge(surface, polygon, visit);
  }
}

/// The polygons, joined across each shared edge that `joins`.
DisjointSets join_polygons(const Surface& surface, auto&& joins) {
  DisjointSets sets(surface.polygons.size());
  for_each_edge(surface, [&](const Edge& edge) {
    if (edge.leads() && joins(edge)) {
      sets.join(number(edge.polygon), number(edge.neighbour));
    }
  });
  return sets;
}

}  // namespace hackles::baking
