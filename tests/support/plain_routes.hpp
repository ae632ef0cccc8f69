#pragma once

#include <cmath>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <queue>
#include <utility>
#include <vector>

#include <hackles/core/random.hpp>
#include <hackles/world/routes.hpp>

namespace hackles::testing {

/// Somewhere inside a polygon, each polygon being as likely as any other.
inline Place random_place(const Surface& surface, Random& random) {
  const PolygonId id{random.below(surface.polygons.size())};
  const auto ring = surface.corners_of(id);
  const std::size_t edge = random.below(ring.size());
  const Vec3 rim = glm::mix(ring[edge].at, ring[next_corner(edge, ring.size())].at, random.unit());
  const float share = 0.95F * std::sqrt(random.unit());
  return {surface.on_ground(id, glm::mix(surface.centre_of(id), rim, share)), id};
}

/// The length of a path seen from above.
inline float flat_length(const Path& path) {
  float length = 0.0F;
  for (std::size_t i = 1; i < path.waypoints.size(); ++i) {
    length += flat_distance(path.waypoints[i - 1].at, path.waypoints[i].at);
  }
  return length;
}

/// The reference for the router: plain A* over points along every shared edge, ends included.
/// Lengths are seen from above. The closer the points, the nearer it comes to the shortest way.
class PlainRoutes {
 public:
  PlainRoutes(const Surface& surface, float spacing)
      : surface_(&surface), ways_out_(surface.polygons.size()) {
    for (const PolygonId id : surface.polygons.ids()) {
      least_cost_ = std::min(least_cost_, surface.polygons[id].cost);
      const auto ring = surface.corners_of(id);
      for (std::size_t edge = 0; edge < ring.size(); ++edge) {
        const Vec3 end = ring[next_corner(edge, ring.size())].at;
        const int parts = 1 + static_cast<int>(flat_distance(ring[edge].at, end) / spacing);
        for (int i = 0; i <= parts && ring[edge].neighbour != PolygonId::none; ++i) {
          const Vec3 at =
              glm::mix(ring[edge].at, end, static_cast<float>(i) / static_cast<float>(parts));
          add(id, {at, {at, ring[edge].neighbour}});
        }
      }
    }
    for (const Link& link : surface.links) {
      least_cost_ = std::min(least_cost_, link.cost);
      const float toll = glm::distance(link.from, link.to) * link.cost;
      add(link.from_polygon, {link.from, {link.to, link.to_polygon}, toll, link.needs});
      if (link.two_way) {
        add(link.to_polygon, {link.to, {link.from, link.from_polygon}, toll, link.needs});
      }
    }
  }

  /// The cost of the cheapest way, or `infinity`. Doors that `doors` lacks are open.
  float cost(Place from, Place to, Abilities can = Abilities::all,
             const std::vector<DoorState>& doors = {}) const {
    const auto is_open = [&](const Way& way) {
      const Polygon& polygon = surface_->polygons[way.into.polygon];
      return allows(can, way.needs | polygon.needs) &&
             (number(polygon.door) >= doors.size() || can_pass(doors[number(polygon.door)], can));
    };
    using Entry = std::pair<float, std::uint32_t>;
    std::priority_queue<Entry, std::vector<Entry>, std::greater<>> open;
    std::vector<float> costs(ways_.size(), infinity);
    std::vector<bool> closed(ways_.size());
    float best = infinity;
    const auto expand = [&](Place place, float so_far) {
      const float rate = surface_->polygons[place.polygon].cost;
      if (place.polygon == to.polygon) {
        best = std::min(best, so_far + flat_distance(place.at, to.at) * rate);
      }
      for (const std::uint32_t index : ways_out_[place.polygon]) {
        const Way& way = ways_[index];
        const float cost = so_far + flat_distance(place.at, way.at) * rate + way.toll;
        if (cost < costs[index] && is_open(way)) {
          costs[index] = cost;
          open.emplace(cost + flat_distance(way.into.at, to.at) * least_cost_, index);
        }
      }
    };
    expand(from, 0.0F);
    while (!open.empty() && open.top().first < best) {
      const std::uint32_t index = open.top().second;
      open.pop();
      if (!closed[index]) {
        closed[index] = true;
        expand(ways_[index].into, costs[index]);
      }
    }
    return best;
  }

 private:
  struct Way {
    Vec3 at{0.0F};
    Place into{};
    float toll = 0.0F;
    Abilities needs = Abilities::none;
  };

  void add(PolygonId from, const Way& way) {
    ways_out_[from].push_back(static_cast<std::uint32_t>(ways_.size()));
    ways_.push_back(way);
  }

  const Surface* surface_;
  std::vector<Way> ways_;
  Table<PolygonId, std::vector<std::uint32_t>> ways_out_;
  float least_cost_ = infinity;
};

}  // namespace hackles::testing
