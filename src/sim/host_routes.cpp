#include "sim/host_routes.hpp"

#include <algorithm>
#include <optional>

namespace hackles::sim {
namespace {

/// The share of the way from `from` to `to` at which it passes through the door.
std::optional<float> crossing(const Door& door, Vec3 from, Vec3 to) {
  const float before = turn(door.from, door.to, from);
  const float after = turn(door.from, door.to, to);
  if ((before < 0.0F) == (after < 0.0F) ||
      turn(from, to, door.from) * turn(from, to, door.to) > 0.0F) {
    return std::nullopt;
  }
  const float share = before / (before - after);
  const bool same_storey =
      std::abs(glm::mix(from.y, to.y, share) - door.middle().y) < door.height * 0.5F;
  return same_storey ? std::optional(share) : std::nullopt;
}

}  // namespace

void HostRoutes::find_path(Vec3 from, Vec3 to, Abilities can, Path& path) {
  path.waypoints.clear();
  path.reach = Reach::none;
  host_->find_path(space_.point_out(from), space_.point_out(to), can, path);
  path.length = 0.0F;
  for (std::size_t i = 0; i < path.waypoints.size(); ++i) {
    path.waypoints[i].at = space_.point_in(path.waypoints[i].at);
    path.waypoints[i].door = DoorId::none;
    path.length += glm::distance(path.waypoints[i == 0 ? 0 : i - 1].at, path.waypoints[i].at);
  }
  if (path.waypoints.empty() || !std::isfinite(path.length) || path.reach == Reach::none) {
    path.waypoints.clear();
    path.reach = Reach::none;
    path.length = 0.0F;
  }
  mark_doors(path.waypoints);
}

void HostRoutes::mark_doors(std::pmr::vector<Waypoint>& waypoints) const {
  for (std::size_t i = 1; i < waypoints.size(); ++i) {
    const Waypoint from = waypoints[i - 1];
    const Vec3 to = waypoints[i].at;
    Waypoint first;
    float least = infinity;
    for (const DoorId id : level_->doors.ids()) {
      const float share = crossing(level_->doors[id], from.at, to).value_or(infinity);
      if (share < least && id != from.door && (share > 1e-4F || from.door == DoorId::none)) {
        least = share;
        first = {glm::mix(from.at, to, share), id};
      }
    }
    if (first.door != DoorId::none && from.link == LinkId::none) {
      waypoints.insert(waypoints.begin() + static_cast<std::ptrdiff_t>(i), first);
    }
  }
}

void HostRoutes::find_distances(Vec3 from, std::span<const Vec3> to, Abilities can,
                                std::span<float> distances) {
  points_.clear();
  for (const Vec3 point : to) {
    points_.push_back(space_.point_out(point));
  }
  std::ranges::fill(distances, infinity);
  host_->find_distances(space_.point_out(from), points_, can, distances);
  for (float& distance : distances) {
    distance = distance >= 0.0F ? space_.length_in(distance) : infinity;
  }
}

}  // namespace hackles::sim
