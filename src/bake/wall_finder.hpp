#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <vector>

#include "bake/edges.hpp"

namespace hackles::baking {

/// Finds the nearest edge of the surface by spreading from polygon to polygon, so that other
/// storeys do not count.
class WallFinder {
 public:
  explicit WallFinder(const Surface& surface)
      : surface_(&surface), visits_(surface.polygons.size(), 0) {}

  /// How far `place` is from the nearest wall, up to `reach`.
  float clearance(const Place& place, float reach) {
    ++visit_;
    visits_[place.polygon] = visit_;
    queue_.assign(1, place.polygon);
    for (std::size_t next = 0; next < queue_.size(); ++next) {
      for_each_edge(*surface_, queue_[next], [&](const Edge& edge) {
        if (!edge.is_wall() && visits_[edge.neighbour] == visit_) {
          return;
        }
        const float distance =
            flat_distance(place.at, nearest_on_segment(edge.from, edge.to, place.at));
        if (distance < reach && edge.is_wall()) {
          reach = distance;
        } else if (distance < reach) {
          visits_[edge.neighbour] = visit_;
          queue_.push_back(edge.neighbour);
        }
      });
    }
    return reach;
  }

  struct Hit {
    Vec3 at;
    Edge wall;
  };

  /// The nearest point within `reach` of a wall that faces `place`, among those in plain view
  /// between the directions `right` and `left`, which are less than half a turn apart.
  std::optional<Hit> opposite(const Place& place, Vec3 right, Vec3 left, float reach) {
    std::optional<Hit> nearest;
    views_.assign(1, {place.polygon, right, left});
    for (std::size_t next = 0; next < (std::min)(views_.size(), most_views); ++next) {
      const View view = views_[next];
      for_each_edge(*surface_, view.polygon, [&](const Edge& edge) {
        Vec3 a = edge.from - place.at;
        Vec3 b = edge.to - place.at;
        if (turn(a, b, Vec3{0.0F}) <= 0.0F || !clip(a, b, view.right, 1.0F) ||
            !clip(a, b, view.left, -1.0F)) {
          return;
        }
        const Vec3 offset = nearest_on_segment(a, b, Vec3{0.0F});
        const float distance = glm::length(flat(offset));
        if (distance < reach && !edge.is_wall()) {
          views_.push_back({edge.neighbour, a, b});
        } else if (distance < reach && glm::dot(offset, edge.inwards()) < -0.7F * distance) {
          reach = distance;
          nearest = {place.at + offset, edge};
        }
      });
    }
    return nearest;
  }

 private:
  static constexpr std::size_t most_views = 1024;

  struct View {
    PolygonId polygon;
    Vec3 right;
    Vec3 left;
  };

  /// Keeps the part of a to b that lies left (`side` 1) or right (-1) of a ray from the origin.
  static bool clip(Vec3& a, Vec3& b, Vec3 ray, float side) {
    const float at_a = side * turn(Vec3{0.0F}, ray, a);
    const float at_b = side * turn(Vec3{0.0F}, ray, b);
    if (at_a <= 0.0F && at_b <= 0.0F) {
      return false;
    }
    if (at_a < 0.0F || at_b < 0.0F) {
      const Vec3 crossing = a + (b - a) * (at_a / (at_a - at_b));
      (at_a < 0.0F ? a : b) = crossing;
    }
    return true;
  }

  const Surface* surface_;
  Table<PolygonId, std::uint32_t> visits_;
  std::uint32_t visit_ = 0;
  std::vector<PolygonId> queue_;
  std::vector<View> views_;
};

}  // namespace hackles::baking
