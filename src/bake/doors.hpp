#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <vector>

#include <hackles/route/locator.hpp>
#include <hackles/route/walk.hpp>

#include "bake/checks.hpp"
#include "bake/prism.hpp"

namespace hackles::baking {

/// The floor under a door. It reaches a radius past each post, since no body gets round closer.
inline Prism threshold_of(const Door& door, const Body& body) {
  constexpr float half_depth = 0.1F;
  return {door.middle(),
          {0.5F * flat_distance(door.from, door.to) + body.radius, 0.5F * body.height, half_depth},
          direction_or(flat(door.to - door.from), {1.0F, 0.0F, 0.0F})};
}

/// Marks the polygons inside each threshold, which must have been cut out.
inline void mark_thresholds(Surface& surface, std::span<const Door> doors) {
  BoxTree tree(doors, [&](const Door& door) { return threshold_of(door, surface.body).bounds(); });
  for (const PolygonId polygon : surface.polygons.ids()) {
    const Vec3 centre = surface.centre_of(polygon);
    surface.polygons[polygon].door = DoorId::none;
    for (const std::uint32_t door : tree.overlapping({centre, centre})) {
      if (threshold_of(doors[door], surface.body).holds(centre)) {
        surface.polygons[polygon].door = DoorId{door};
        break;
      }
    }
  }
}

/// Whether one can cross the door's line just beyond the threshold's end, `side` being 1 or -1.
inline bool can_step_round(const Prism& threshold, float side, const Surface& surface,
                           const Locator& locator) {
  const Vec3 beyond = threshold.centre + threshold.along * side * (threshold.half.x + 0.05F);
  const Vec3 across = left_of(threshold.along) * (threshold.half.z + 0.05F);
  const auto start = locator.locate(beyond - across, {0.0F, threshold.half.y, threshold.half.y});
  const auto is_free = [&](PolygonId id) { return surface.polygons[id].door == DoorId::none; };
  return start && walk_straight(surface, *start, beyond + across, is_free).arrived;
}

/// Refuses a door that would stop nobody. Errors give positions in the host's `space`.
inline Status check_thresholds(const Surface& surface, const std::vector<Door>& doors,
                               Space space) {
  if (doors.empty()) {
    return {};
  }
  constexpr unsigned left = 1;
  constexpr unsigned right = 2;
  std::vector<unsigned> open_sides(doors.size());
  for_each_edge(surface, [&](const Edge& edge) {
    const DoorId id = surface.polygons[edge.polygon].door;
    if (id != DoorId::none && !edge.is_wall() && surface.polygons[edge.neighbour].door != id) {
      const Door& door = doors[number(id)];
      open_sides[number(id)] |= turn(door.from, door.to, edge.middle()) > 0.0F ? left : right;
    }
  });
  const Locator locator(surface);
  auto sides = open_sides.begin();
  return for_each_marker("doors", doors, [&](const Door& door) -> Status {
    if (*sides++ != (left | right) || flat_distance(door.from, door.to) < 0.05F) {
      return fail("it crosses no walkable surface of its own between ", space.point_out(door.from),
                  " and ", space.point_out(door.to),
                  "; give the feet of its two posts, and leave the doorway open in the level");
    }
    for (const float side : {-1.0F, 1.0F}) {
      if (can_step_round(threshold_of(door, surface.body), side, surface, locator)) {
        return fail("it can be stepped round at ",
                    space.point_out(side < 0.0F ? door.from : door.to),
                    "; lengthen it to reach the wall");
      }
    }
    return {};
  });
}

}  // namespace hackles::baking
