#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <optional>

#include <hackles/core/random.hpp>
#include <hackles/route/locator.hpp>
#include <hackles/route/walk.hpp>
#include <hackles/world/routes.hpp>

namespace hackles {
namespace detail {

/// Moves the corners of a path one at a time, and leaves it walkable after each.
class Loosener {
 public:
  Loosener(const Locator& locator, const Surface& surface)
      : locator_(&locator), surface_(&surface) {}

  /// Where `corner` can go, up to `push` metres along `outwards`.
  Vec3 moved(Vec3 before, Vec3 corner, Vec3 after, Vec3 outwards, float push) const {
    // Just inside the surface, a point is found much sooner than on its edge.
    const std::optional<Place> place =
        push < least_push ? std::nullopt : locator_->locate(corner + outwards * 0.005F);
    if (!place) {
      return corner;
    }
    // He keeps to his own half of the room that there is.
    const Place limit = walk(*place, corner + outwards * (2.0F * push)).end;
    const float room = 0.5F * flat_distance(corner, limit.at);
    for (const float distance : {room, 0.4F * room}) {
      if (distance < least_push) {
        break;
      }
      const Place pushed = walk(*place, corner + outwards * distance).end;
      if (is_good_leg(pushed, *place, before) && is_good_leg(pushed, *place, after)) {
        return pushed.at;
      }
    }
    return corner;
  }

 private:
  static constexpr float least_push = 0.02F;
  static constexpr float sag = 0.2F;  ///< How far a leg may stray from the ground, as in any path.

  /// Ground is as good as `own` if it has no door, needs no more and costs no more.
  bool is_as_good(PolygonId id, PolygonId own) const {
    const Polygon& polygon = surface_->polygons[id];
    return polygon.door == DoorId::none && polygon.needs == Abilities::none &&
           polygon.cost <= surface_->polygons[own].cost;
  }

  Walk walk(Place from, Vec3 to) const {
    return walk_straight(*surface_, from, to,
                         [&](PolygonId id) { return is_as_good(id, from.polygon); });
  }

  /// Whether the way from `from` is clear, ends on the storey of `to`, and keeps near the ground.
  bool is_good_leg(Place from, Place corner, Vec3 to) const {
    Box heights = locator_->bounds_of(from.polygon);
    const Walk whole = walk_straight(*surface_, from, to, [&](PolygonId id) {
      heights.add(locator_->bounds_of(id).low);
      heights.add(locator_->bounds_of(id).high);
      return is_as_good(id, corner.polygon);
    });
    if (!is_as_good(from.polygon, corner.polygon) || !whole.arrived ||
        std::abs(whole.end.at.y - to.y) > surface_->body.climb) {
      return false;
    }
    if (heights.size().y <= sag) {
      return true;
    }
    const int samples = 2 + static_cast<int>(flat_distance(from.at, to));
    Place at = from;
    for (int i = 1; i < samples; ++i) {
      const Vec3 point = glm::mix(from.at, to, static_cast<float>(i) / static_cast<float>(samples));
      at = walk_straight(*surface_, at, point).end;
      if (std::abs(at.at.y - point.y) > sag) {
        return false;
      }
    }
    return true;
  }

  const Locator* locator_;
  const Surface* surface_;
};

/// Level and of unit length, away from what the way bends round at `corner`. Nothing where the way
/// runs straight on: such a waypoint marks a change of slope, and no wall.
inline std::optional<Vec3> outside_of_bend(Vec3 before, Vec3 corner, Vec3 after) {
  const Vec3 in = direction_or(flat(corner - before), Vec3{0.0F});
  const Vec3 out = direction_or(flat(after - corner), Vec3{0.0F});
  if (std::abs(turn(Vec3{0.0F}, in, out)) < 0.01F) {
    return std::nullopt;
  }
  return glm::normalize(in - out);
}

}  // namespace detail

/// Makes a shortest path look like a stroll: pushes each corner away from the wall that it bends
/// round, by a random amount up to `clearance`, but never past the middle of a passage.
/// A corner stays if a leg from its new place would meet a wall, a door, or dearer or restricted
/// ground, or leave the floor. The ends, and the waypoints of doors and links, always stay.
/// `locator` must be that of `surface`. A `clearance` that is not positive and finite does nothing.
inline void loosen(const Surface& surface, const Locator& locator, Path& path, float clearance,
                   Random& random) {
  auto& points = path.waypoints;
  if (!std::isfinite(clearance) || clearance <= 0.0F || points.size() < 3) {
    return;
  }
  const auto is_walked = [](const Waypoint& leg) {
    return leg.door == DoorId::none && leg.link == LinkId::none;
  };
  // Seen from `before`, where the waypoint before it first was.
  const auto outwards_at = [&](std::size_t i, Vec3 before) {
    return i + 1 < points.size() && is_walked(points[i - 1]) && is_walked(points[i])
               ? detail::outside_of_bend(before, points[i].at, points[i + 1].at)
               : std::nullopt;
  };
  // Neighbours move by about as much, give or take this share of the leg, or the path would kink.
  constexpr float veer = 0.35F;
  const detail::Loosener loosener(locator, surface);
  Vec3 before = points[0].at;
  std::optional<Vec3> outwards = outwards_at(1, before);
  path.length = 0.0F;
  for (std::size_t i = 1; i < points.size(); ++i) {
    const Vec3 corner = points[i].at;
    const std::optional<Vec3> next = outwards_at(i + 1, corner);
    if (outwards) {
      const Vec3 after = points[i + 1].at;
      const float last = flat_distance(before, points[i - 1].at);
      const float play = veer * flat_distance(before, corner);
      float push = std::clamp(clearance * random.between(0.5F, 1.0F), last - play, last + play);
      if (!next || glm::dot(*next, *outwards) < 0.0F) {
        push = (std::min)(push, veer * flat_distance(corner, after));
      }
      points[i].at = loosener.moved(points[i - 1].at, corner, after, *outwards, push);
    }
    path.length += glm::distance(points[i - 1].at, points[i].at);
    before = corner;
    outwards = next;
  }
}

}  // namespace hackles
