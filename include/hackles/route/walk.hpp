#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <span>

#include <hackles/world/surface.hpp>

namespace hackles {

/// Lets a walk enter every polygon. A caller's own predicate takes a `PolygonId` likewise.
struct AnyPolygon {
  constexpr bool operator()(PolygonId /*id*/) const { return true; }
};

/// How a straight walk ended.
struct Walk {
  Place end{};           ///< On the ground: over or under the goal, or else at what was in the way.
  bool arrived = false;  ///< Seen from above. Compare heights to know if it is the goal's storey.
};

namespace detail {

/// A straight way from one point to another, seen from above.
struct Course {
  Course(Vec3 from, Vec3 to)
      : origin(from),
        length(flat_distance(from, to)),
        heading(length > 0.0F ? flat(to - from) / length : Vec3{1.0F, 0.0F, 0.0F}),
        tolerance(tolerance_at(from)) {}

  float along(Vec3 point) const {
    return (point.x - origin.x) * heading.x + (point.z - origin.z) * heading.z;
  }
  float leftwards(Vec3 point) const {
    return (point.x - origin.x) * heading.z - (point.z - origin.z) * heading.x;
  }
  Vec3 at(float distance) const { return origin + heading * distance; }

  Vec3 origin;
  float length;
  Vec3 heading;
  float tolerance;
};

/// Where a course leaves a polygon.
struct Exit {
  float along = -infinity;
  std::size_t corner = 0;
  bool by_edge =
      false;  ///< Through the edge that starts at `corner`, or else at the corner itself.
};

inline Exit exit_from(std::span<const Corner> ring, const Course& course) {
  Exit exit;
  std::size_t before = ring.size() - 1;
  float side_before = course.leftwards(ring[before].at);
  for (std::size_t i = 0; i < ring.size(); before = i++) {
    const float side = course.leftwards(ring[i].at);
    if (side_before < -course.tolerance && side > course.tolerance) {
      const float share = side_before / (side_before - side);
      return {glm::mix(course.along(ring[before].at), course.along(ring[i].at), share), before,
              true};
    }
    if (std::abs(side) <= course.tolerance && course.along(ring[i].at) > exit.along) {
      exit = {course.along(ring[i].at), i, false};
    }
    side_before = side;
  }
  return exit;
}

/// Visits the other polygons that touch a place, and that a mover there could step onto.
void for_each_touching(const Surface& surface, Place place, auto& may_enter, auto visit) {
  std::array<PolygonId, 64> found{place.polygon};
  std::size_t count = 1;
  const float tolerance = 2.0F * tolerance_at(place.at);
  for (std::size_t next = 0; next < count; ++next) {
    const auto ring = surface.corners_of(found[next]);
    for (std::size_t i = 0; i < ring.size() && count < found.size(); ++i) {
      const PolygonId other = ring[i].neighbour;
      const Vec3 end = ring[next_corner(i, ring.size())].at;
      if (other != PolygonId::none &&
          flat_distance(nearest_on_segment(ring[i].at, end, place.at), place.at) <= tolerance &&
          std::count(found.data(), found.data() + count, other) == 0 && may_enter(other)) {
        found[count++] = other;
        visit(other);
      }
    }
  }
}

/// The polygon in which a course goes on after `exit`, or `none`.
PolygonId polygon_after(const Surface& surface, PolygonId polygon, const Course& course,
                        const Exit& exit, auto& may_enter) {
  const Corner& corner = surface.corners_of(polygon)[exit.corner];
  if (exit.by_edge) {
    const bool open = corner.neighbour != PolygonId::none && may_enter(corner.neighbour);
    return open ? corner.neighbour : PolygonId::none;
  }
  PolygonId best = PolygonId::none;
  float furthest = exit.along;
  if (furthest > -infinity) {
    for_each_touching(surface, {corner.at, polygon}, may_enter, [&](PolygonId other) {
      const float along = exit_from(surface.corners_of(other), course).along;
      best = along > furthest ? other : best;
      furthest = (glm::max)(furthest, along);
    });
  }
  return best;
}

inline Place settled(const Surface& surface, PolygonId id, Vec3 point) {
  return {surface.on_ground(id, surface.nearest_in(id, point)), id};
}

}  // namespace detail

/// Walks in a straight line, seen from above, up to the first wall or polygon that `may_enter`
/// refuses. Brushing a corner or running along a wall does not stop it. Links are not taken.
template <class MayEnter = AnyPolygon>
[[nodiscard]] Walk walk_straight(const Surface& surface, Place from, Vec3 to,
                                 MayEnter may_enter = {}) {
  if (!surface.polygons.contains(from.polygon) || !std::isfinite(flat_distance(from.at, to))) {
    return {from, false};
  }
  const detail::Course course(from.at, to);
  PolygonId polygon = from.polygon;
  float walked = 0.0F;
  for (std::size_t steps = 0; steps < surface.polygons.size(); ++steps) {
    const detail::Exit exit = detail::exit_from(surface.corners_of(polygon), course);
    walked = (glm::max)(walked, exit.along);
    const PolygonId next = walked < course.length
                               ? detail::polygon_after(surface, polygon, course, exit, may_enter)
                               : PolygonId::none;
    if (next == PolygonId::none) {
      break;
    }
    polygon = next;
  }
  if (walked >= course.length) {
    return {detail::settled(surface, polygon, to), true};
  }
  // A course that meets a wall at a shallow angle may stop a little short of a goal on that wall.
  Walk walk{detail::settled(surface, polygon, course.at(walked)), false};
  const auto try_to_finish_in = [&](PolygonId id) {
    if (flat_distance(surface.nearest_in(id, to), to) <= 2.0F * course.tolerance) {
      walk = {detail::settled(surface, id, to), true};
    }
  };
  detail::for_each_touching(surface, walk.end, may_enter, try_to_finish_in);
  try_to_finish_in(polygon);
  return walk;
}

/// Moves towards `to` along the surface, sliding along walls and along polygons that `may_enter`
/// refuses. The result is on the ground. The height of `to` plays no part.
template <class MayEnter = AnyPolygon>
[[nodiscard]] Place slide(const Surface& surface, Place from, Vec3 to, MayEnter may_enter = {}) {
  const Walk walk = walk_straight(surface, from, to, may_enter);
  if (walk.arrived || !surface.polygons.contains(from.polygon) ||
      !std::isfinite(flat_distance(from.at, to))) {
    return walk.end;
  }
  Place best{surface.nearest_in(walk.end.polygon, to), walk.end.polygon};
  for (PolygonId before = PolygonId::none; before != best.polygon;) {
    before = best.polygon;
    detail::for_each_touching(surface, best, may_enter, [&](PolygonId other) {
      const Vec3 at = surface.nearest_in(other, to);
      if (flat_distance(at, to) < flat_distance(best.at, to)) {
        best = {at, other};
      }
    });
  }
  return {surface.on_ground(best.polygon, best.at), best.polygon};
}

}  // namespace hackles
