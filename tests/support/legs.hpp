#pragma once

#include <cmath>
#include <cstddef>

#include <gtest/gtest.h>

#include <hackles/route/walk.hpp>
#include <hackles/world/routes.hpp>

namespace hackles::testing {

/// Whether a mover who goes straight from each waypoint to the next stays on polygons that
/// `may_enter` accepts, and within `sag` of the ground.
template <class MayEnter = AnyPolygon>
::testing::AssertionResult stays_on(const Surface& surface, Place at, const Path& path, float sag,
                                    MayEnter may_enter = {}) {
  for (std::size_t i = 1; i < path.waypoints.size(); ++i) {
    const Waypoint& from = path.waypoints[i - 1];
    const Vec3 to = path.waypoints[i].at;
    if (from.link != LinkId::none) {
      const Link& link = surface.links[from.link];
      at = {to, to == link.to ? link.to_polygon : link.from_polygon};
      if (to != link.to && (to != link.from || !link.two_way)) {
        return ::testing::AssertionFailure() << concat("a link is misused to reach ", to);
      }
      continue;
    }
    const Place leg_start = at;
    for (const float share : {0.2F, 0.4F, 0.6F, 0.8F, 1.0F}) {
      const Vec3 point = glm::mix(from.at, to, share);
      const Walk walk = walk_straight(surface, leg_start, point, may_enter);
      if (!walk.arrived || std::abs(walk.end.at.y - point.y) > sag) {
        return ::testing::AssertionFailure() << concat("the leg from ", from.at, " to ", to,
                                                       " leaves the ground at ", walk.end.at);
      }
      at = walk.end;
    }
  }
  return ::testing::AssertionSuccess();
}

}  // namespace hackles::testing
