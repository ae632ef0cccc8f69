#pragma once

#include <cmath>
#include <cstddef>
#include <functional>
#include <queue>
#include <utility>
#include <vector>

#include <hackles/perception/sound.hpp>
#include <hackles/world/level.hpp>

namespace hackles::testing {

/// The reference for the way round: Dijkstra's search over points close together along every
/// shared edge, without bounds. It knows doors and links, but neither openings nor a corner's cost.
class PlainSound {
 public:
  PlainSound(const Level& level, const HearingTuning& tuning)
      : surface_(&level.surface), tuning_(tuning), inside_(level.surface.polygons.size()) {
    for (const PolygonId id : surface_->polygons.ids()) {
      const auto ring = surface_->corners_of(id);
      for (std::size_t i = 0; i < ring.size(); ++i) {
        if (ring[i].neighbour != PolygonId::none && ring[i].neighbour > id) {
          join_along(id, ring[i].neighbour, ring[i].at, ring[next_corner(i, ring.size())].at);
        }
      }
    }
    for (const Link& link : surface_->links) {
      const float metre = allows(link.needs, Abilities::vents) ? tuning.vent_metre : 1.0F;
      join({link.from, link.from_polygon}, {link.to, link.to_polygon},
           metre * glm::distance(link.from, link.to));
    }
  }

  void spread(const Place& source, const Table<DoorId, DoorState>& doors) {
    using Entry = std::pair<float, std::size_t>;
    std::priority_queue<Entry, std::vector<Entry>, std::greater<>> open;
    source_ = source;
    costs_.assign(points_.size(), infinity);
    const auto offer = [&](std::size_t point, float cost) {
      if (cost < costs_[point]) {
        costs_[point] = cost;
        open.emplace(cost, point);
      }
    };
    const auto offer_round = [&](const Place& from, float cost) {
      for (const std::size_t point : inside_[number(from.polygon)]) {
        offer(point, cost + glm::distance(from.at, points_[point].place.at));
      }
    };
    offer_round(source, 0.0F);
    while (!open.empty()) {
      const auto [cost, point] = open.top();
      open.pop();
      if (cost == costs_[point]) {
        offer_round(points_[point].place, cost);
        const DoorId door = door_at(point ^ 1U);
        const bool shut =
            door != DoorId::none && door != door_at(point) && doors[door] != DoorState::open;
        offer(point ^ 1U, cost + points_[point].across + (shut ? tuning_.closed_door : 0.0F));
      }
    }
  }

  float cost_to(const Place& goal) const {
    float cost = goal.polygon == source_.polygon ? glm::distance(source_.at, goal.at) : infinity;
    for (const std::size_t point : inside_[number(goal.polygon)]) {
      cost = std::min(cost, costs_[point] + glm::distance(points_[point].place.at, goal.at));
    }
    return cost;
  }

 private:
  /// Points come in pairs, one on each side of an edge or at each end of a link.
  struct Point {
    Place place;
    float across;
  };

  DoorId door_at(std::size_t point) const {
    return surface_->polygons[points_[point].place.polygon].door;
  }

  void join(const Place& one, const Place& other, float across) {
    for (const Place& place : {one, other}) {
      inside_[number(place.polygon)].push_back(points_.size());
      points_.push_back({place, across});
    }
  }

  void join_along(PolygonId one, PolygonId other, Vec3 from, Vec3 to) {
    const int steps = 1 + static_cast<int>(glm::distance(from, to) / 0.15F);
    for (int step = 0; step <= steps; ++step) {
      const Vec3 at = glm::mix(from, to, static_cast<float>(step) / static_cast<float>(steps));
      join({at, one}, {at, other}, 0.0F);
    }
  }

  const Surface* surface_;
  HearingTuning tuning_;
  std::vector<std::vector<std::size_t>> inside_;
  std::vector<Point> points_;
  Place source_{};
  std::vector<float> costs_;
};

}  // namespace hackles::testing
