#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include <hackles/core/id.hpp>
#include <hackles/core/vec.hpp>
#include <hackles/world/abilities.hpp>
#include <hackles/world/door.hpp>

namespace hackles {

enum class PolygonId : std::uint32_t { none = no_row };

/// A run of elements in one of a level's shared arrays.
struct Run {
  std::uint32_t first = 0;
  std::uint32_t count = 0;

  template <class T>
  std::span<const T> of(const std::vector<T>& all) const {
    return {all.data() + first, count};
  }

  static void state(auto& self, auto& archive) { archive(self.first, self.count); }
};

/// A corner of a polygon, and the edge from it to the next corner. An edge is a wall, or is shared
/// whole with one neighbour, which has the same edge reversed (seen from above; the two may differ
/// in height by a step). So corners may be collinear.
struct Corner {
  Vec3 at{0.0F};
  PolygonId neighbour = PolygonId::none;

  static void state(auto& self, auto& archive) { archive(self.at, self.neighbour); }
};

/// Convex and anticlockwise seen from above: `turn` is never negative along its corners.
struct Polygon {
  Run corners{};
  Run ground{};       ///< Triangles that give its true height. If none, its corners do.
  float cost = 1.0F;  ///< What a metre on it counts as.
  Abilities needs = Abilities::none;
  DoorId door = DoorId::none;  ///< The door on whose threshold it lies.

  static void state(auto& self, auto& archive) {
    archive(self.corners, self.ground, self.cost, self.needs, self.door);
  }
};

/// A way between two polygons that is not walked: a vent, a drop, a ladder.
struct Link {
  Vec3 from{0.0F};
  Vec3 to{0.0F};
  PolygonId from_polygon = PolygonId::none;
  PolygonId to_polygon = PolygonId::none;
  bool two_way = true;
  float cost = 1.0F;  ///< What a metre of it counts as.
  Abilities needs = Abilities::none;

  static void state(auto& self, auto& archive) {
    archive(self.from, self.to, self.from_polygon, self.to_polygon, self.two_way, self.cost,
            self.needs);
  }
};

/// The body that a surface was made for, in metres. The surface keeps `radius` away from walls.
struct Body {
  float height = 1.8F;
  float radius = 0.3F;
  float climb = 0.5F;

  static void state(auto& self, auto& archive) { archive(self.height, self.radius, self.climb); }
};

/// A point on a surface.
struct Place {
  Vec3 at{0.0F};
  PolygonId polygon = PolygonId::none;

  static void state(auto& self, auto& archive) { archive(self.at, self.polygon); }
};

using Triangle = std::array<Vec3, 3>;

/// Where actors can stand, on every storey, in Hackles' own space.
struct Surface {
  Body body{};
  Table<PolygonId, Polygon> polygons{};
  std::vector<Corner> corners{};
  std::vector<Triangle> ground{};
  Table<LinkId, Link> links{};

  std::span<const Corner> corners_of(PolygonId id) const {
    return polygons[id].corners.of(corners);
  }

  /// The mean of the polygon's corners, on the ground.
  Vec3 centre_of(PolygonId id) const {
    Vec3 sum{0.0F};
    for (const Corner& corner : corners_of(id)) {
      sum += corner.at;
    }
    return on_ground(id, sum / static_cast<float>(polygons[id].corners.count));
  }

  /// In square metres, seen from above.
  float size_of(PolygonId id) const {
    const auto ring = corners_of(id);
    float twice = 0.0F;
    for (std::size_t i = 2; i < ring.size(); ++i) {
      twice += turn(ring[0].at, ring[i - 1].at, ring[i].at);
    }
    return twice * 0.5F;
  }

  /// `point`, which lies over or under the polygon, moved to the height of the ground there.
  Vec3 on_ground(PolygonId id, Vec3 point) const {
    const auto ring = corners_of(id);
    float height = ring[0].at.y;
    float deepest = -infinity;
    // Of the triangles, the one that the point is deepest inside wins, so seams leave no gap.
    const auto settles_on = [&](Vec3 a, Vec3 b, Vec3 c) {
      const float whole = turn(a, b, c);
      if (std::abs(whole) < 1e-6F) {
        return false;
      }
      const Vec3 weights = Vec3{turn(b, c, point), turn(c, a, point), turn(a, b, point)} / whole;
      const float depth = (glm::min)(weights.x, (glm::min)(weights.y, weights.z));
      if (depth > deepest) {
        deepest = depth;
        const Vec3 inside = (glm::max)(weights, 0.0F);
        height = glm::dot(inside, Vec3{a.y, b.y, c.y}) / (inside.x + inside.y + inside.z);
      }
      return depth >= 0.0F;
    };
    const auto triangles = polygons[id].ground.of(ground);
    const std::size_t count = triangles.empty() ? ring.size() - 2 : triangles.size();
    for (std::size_t i = 0; i < count; ++i) {
      if (triangles.empty() ? settles_on(ring[0].at, ring[i + 1].at, ring[i + 2].at)
                            : settles_on(triangles[i][0], triangles[i][1], triangles[i][2])) {
        break;
      }
    }
    return {point.x, height, point.z};
  }

  static void state(auto& self, auto& archive) {
    archive(self.body, self.polygons, self.corners, self.ground, self.links);
  }
};

}  // namespace hackles
