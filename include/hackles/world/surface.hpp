#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include <hackles/core/id.hpp>
#include <hackles/core/result.hpp>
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

/// How far apart, in metres, two points near `point` may be and still count as one. It grows with
/// the distance from the origin, as the rounding of floats does.
inline float tolerance_at(Vec3 point) {
  return 1e-3F + 5e-7F * (glm::max)(std::abs(point.x), std::abs(point.z));
}

/// The index after `index` round a ring of `count` corners.
constexpr std::size_t next_corner(std::size_t index, std::size_t count) {
  return index + 1 == count ? 0 : index + 1;
}

/// Whether a convex ring with some area holds `point`, seen from above.
inline bool covers(std::span<const Corner> ring, Vec3 point) {
  float least = infinity;
  float sum = 0.0F;
  Vec3 before = ring.back().at;
  for (const Corner& corner : ring) {
    const float twice = turn(before, corner.at, point);
    least = (glm::min)(least, twice);
    sum += twice;
    before = corner.at;
  }
  return least >= 0.0F && sum > 0.0F;
}

/// Whether the corners are convex and anticlockwise, give or take rounding.
inline bool is_convex(std::span<const Corner> ring) {
  for (std::size_t i = 0; i < ring.size(); ++i) {
    const Vec3 a = ring[i].at;
    const Vec3 b = ring[next_corner(i, ring.size())].at;
    for (const Corner& corner : ring) {
      const float twice = turn(a, b, corner.at);
      if (twice < 0.0F &&
          twice < -2.0F * tolerance_at(a) * (flat_distance(a, b) + flat_distance(a, corner.at))) {
        return false;
      }
    }
  }
  return true;
}

/// Where actors can stand, on every storey, in Hackles' own space.
struct Surface {
  static constexpr std::size_t most_polygons = 2'000'000;  ///< And as many links.
  static constexpr std::size_t most_corners = 256;         ///< Of one polygon.
  static constexpr std::size_t most_ground = 1024;         ///< Triangles of one polygon.
  static constexpr float most_metres = 100'000.0F;         ///< From the origin, on each axis.
  static constexpr float most_cost = 1e6F;

  Body body{};
  Table<PolygonId, Polygon> polygons{};
  std::vector<Corner> corners{};
  std::vector<Triangle> ground{};
  Table<LinkId, Link> links{};

  std::span<const Corner> corners_of(PolygonId id) const {
    return polygons[id].corners.of(corners);
  }

  /// Which edge of the neighbour beyond `edge` of polygon `id` is the same edge reversed, if any.
  std::optional<std::size_t> twin_of(PolygonId id, std::size_t edge) const {
    const auto ring = corners_of(id);
    const auto other = corners_of(ring[edge].neighbour);
    const Vec3 end = ring[next_corner(edge, ring.size())].at;
    std::optional<std::size_t> twin;
    float least = 20.0F * tolerance_at(end);
    for (std::size_t i = 0; i < other.size(); ++i) {
      if (other[i].neighbour == id) {
        const float gap = flat_distance(other[i].at, end) +
                          flat_distance(other[next_corner(i, other.size())].at, ring[edge].at);
        if (gap < least) {
          least = gap;
          twin = i;
        }
      }
    }
    return twin;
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

  /// The point of the polygon that is nearest to `point` seen from above, at no certain height.
  Vec3 nearest_in(PolygonId id, Vec3 point) const {
    const auto ring = corners_of(id);
    if (covers(ring, point)) {
      return point;
    }
    Vec3 nearest = ring[0].at;
    float least = infinity;
    Vec3 before = ring.back().at;
    for (const Corner& corner : ring) {
      const Vec3 on_edge = nearest_on_segment(before, corner.at, point);
      const float squared = glm::dot(flat(on_edge - point), flat(on_edge - point));
      nearest = squared < least ? on_edge : nearest;
      least = (glm::min)(least, squared);
      before = corner.at;
    }
    return nearest;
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

namespace detail {

inline bool is_in_range(Vec3 point) {
  return is_finite(point) &&
         glm::clamp(point, -Surface::most_metres, Surface::most_metres) == point;
}

inline Status check_point(Vec3 point) {
  return is_in_range(point) ? Status{}
                            : fail("the point ", point, " is not within ", Surface::most_metres,
                                   " m of the origin");
}

inline Status check_cost(float cost) {
  return cost >= 0.0F && cost <= Surface::most_cost
             ? Status{}
             : fail("its cost is ", cost, "; use 0 to ", Surface::most_cost);
}

/// `taken` marks the corners of the polygons checked before.
inline Status check_shape(const Surface& surface, PolygonId id, std::vector<bool>& taken) {
  const Polygon& polygon = surface.polygons[id];
  const auto fits = [](Run run, std::size_t size) {
    return run.first <= size && run.count <= size - run.first;
  };
  if (!fits(polygon.corners, surface.corners.size()) ||
      !fits(polygon.ground, surface.ground.size())) {
    return fail("its corners or its ground lie outside the surface's arrays");
  }
  if (polygon.corners.count < 3 || polygon.corners.count > Surface::most_corners) {
    return fail("it has ", polygon.corners.count, " corners; use 3 to ", Surface::most_corners);
  }
  if (polygon.ground.count > Surface::most_ground) {
    return fail("it has ", polygon.ground.count, " ground triangles; the limit is ",
                Surface::most_ground);
  }
  std::size_t index = polygon.corners.first;
  for (const Corner& corner : surface.corners_of(id)) {
    if (taken[index]) {
      return fail("corner ", index, " belongs to another polygon too");
    }
    taken[index++] = true;
    if (!is_in_range(corner.at)) {
      return check_point(corner.at);
    }
  }
  if (!is_convex(surface.corners_of(id))) {
    return fail("it is not convex and anticlockwise seen from above, near ",
                surface.corners_of(id)[0].at);
  }
  return check_cost(polygon.cost);
}

inline Status check_neighbours(const Surface& surface, PolygonId id) {
  const auto ring = surface.corners_of(id);
  for (std::size_t edge = 0; edge < ring.size(); ++edge) {
    const PolygonId other = ring[edge].neighbour;
    if (other != PolygonId::none &&
        (other == id || !surface.polygons.contains(other) || !surface.twin_of(id, edge))) {
      return fail("its edge from ", ring[edge].at, " names polygon ", number(other),
                  ", which does not share it");
    }
  }
  return {};
}

inline Status check_link(const Surface& surface, const Link& link) {
  if (!surface.polygons.contains(link.from_polygon) ||
      !surface.polygons.contains(link.to_polygon)) {
    return fail("it ends on a polygon that the surface lacks");
  }
  if (!is_in_range(link.from) || !is_in_range(link.to)) {
    return check_point(is_in_range(link.from) ? link.to : link.from);
  }
  return check_cost(link.cost);
}

}  // namespace detail

/// Refuses a surface that breaks a rule or a limit above. One that passes is safe to use. Door ids
/// are for whoever holds the doors to check.
[[nodiscard]] inline Status check(const Surface& surface) {
  if (surface.polygons.size() > Surface::most_polygons ||
      surface.links.size() > Surface::most_polygons) {
    return fail("the surface has ", surface.polygons.size(), " polygons and ", surface.links.size(),
                " links; the limit is ", Surface::most_polygons, " of each");
  }
  const Vec3 body{surface.body.height, surface.body.radius, surface.body.climb};
  if (!detail::is_in_range(body) || glm::abs(body) != body) {
    return fail("the body's height, radius and climb must be finite and not negative: ", body);
  }
  for (const Triangle& triangle : surface.ground) {
    for (const Vec3 point : triangle) {
      if (!detail::is_in_range(point)) {
        return detail::check_point(point).error().in("ground");
      }
    }
  }
  std::vector<bool> taken(surface.corners.size());
  for (const PolygonId id : surface.polygons.ids()) {
    if (const Status shape = detail::check_shape(surface, id, taken); !shape) {
      return shape.error().in(concat("polygon ", number(id)));
    }
  }
  for (const PolygonId id : surface.polygons.ids()) {
    if (const Status shared = detail::check_neighbours(surface, id); !shared) {
      return shared.error().in(concat("polygon ", number(id)));
    }
  }
  for (const LinkId id : surface.links.ids()) {
    if (const Status link = detail::check_link(surface, surface.links[id]); !link) {
      return link.error().in(concat("link ", number(id)));
    }
  }
  return {};
}

}  // namespace hackles
