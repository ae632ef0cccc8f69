#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <memory_resource>
#include <optional>
#include <span>
#include <utility>

#include <hackles/route/destinations.hpp>
#include <hackles/route/flood.hpp>
#include <hackles/route/path_writer.hpp>
#include <hackles/route/profiles.hpp>
#include <hackles/route/spread.hpp>
#include <hackles/world/routes.hpp>

namespace hackles {

/// Paths and travel distances over a surface, in Hackles' own space. Points are snapped to the
/// surface as `Locator` does by default. Queries use the router's scratch, so each thread needs its
/// own; a copy shares the immutable part, and has doors of its own.
class Router final : public Routes {
 public:
  /// `surface` must outlive the router, unchanged. Refuses one that `check` refuses, and one so
  /// densely joined that preparing it would take minutes.
  static Result<Router> create(const Surface& surface, std::pmr::memory_resource* memory =
                                                           std::pmr::get_default_resource()) {
    if (const Status valid = check(surface); !valid) {
      return valid.error();
    }
    constexpr double most_work = 2e10;
    detail::Gates gates(surface, memory);
    const detail::Dissection dissection(gates, most_work, memory);
    if (!dissection.complete() ||
        std::ranges::any_of(dissection.clusters(), [](const auto& cluster) {
          return cluster.height > detail::Hierarchy::most_depth;
        })) {
      return fail(
          "the surface's ", surface.polygons.size(), " polygons and ", surface.links.size(),
          " links are too densely joined to route over; use larger polygons or fewer links");
    }
    return Router(
        std::allocate_shared<detail::RouteMap>(std::pmr::polymorphic_allocator<>(memory), surface,
                                               std::move(gates), dissection, memory),
        memory);
  }
  static Result<Router> create(const Surface&& temporary,
                               std::pmr::memory_resource* = nullptr) = delete;

  /// If the goal cannot be reached, the path ends at the reachable point that is nearest to it.
  void find_path(Vec3 from, Vec3 to, Abilities can, Path& path) override {
    const std::optional<Place> start = locator().locate(from);
    if (!start) {
      path.waypoints.clear();
      path.reach = Reach::none;
      path.length = 0.0F;
      return;
    }
    const detail::Metric& metric = profiles_.metric_for(can);
    const std::optional<Place> goal = locator().locate(to);
    path.reach = goal && write_path(metric, *start, *goal, path) ? Reach::complete : Reach::partial;
    if (path.reach == Reach::partial) {
      write_path(metric, *start, nearest_reachable(metric, *start, to), path);
    }
    // A mover who leaves a threshold does not ask for a door that he could not pass.
    for (Waypoint& waypoint : path.waypoints) {
      if (waypoint.door != DoorId::none && !can_pass(door_state(waypoint.door), can)) {
        waypoint.door = DoorId::none;
      }
    }
  }

  /// Distances run through fixed points on the polygons' edges, so they are a little longer than
  /// the paths are.
  void find_distances(Vec3 from, std::span<const Vec3> to, Abilities can,
                      std::span<float> distances) override {
    std::ranges::fill(distances, infinity);
    const detail::Metric& metric = profiles_.metric_for(can);
    const std::optional<Place> feet = locator().locate(from);
    if (!feet) {
      return;
    }
    const Start start = start_at(metric, *feet);
    spread_.start(metric, start.place, search_.forward());
    for (std::size_t i = 0; i < (std::min)(to.size(), distances.size()); ++i) {
      if (const std::optional<Place> goal = locator().locate(to[i])) {
        const bool blocked = metric.is_blocked(number(goal->polygon));
        distances[i] = (std::min)(cost_without_gates(start, *goal),
                                  blocked ? infinity : start.cost + spread_.cost_to(metric, *goal));
      }
    }
  }

  /// The same answers, many times faster. `distances` must be as long as `to`, or else all are
  /// `infinity`.
  void find_distances(Vec3 from, Destinations& to, std::span<float> distances) {
    std::ranges::fill(distances, infinity);
    const std::optional<Place> feet = locator().locate(from);
    if (!feet || distances.size() != to.size()) {
      return;
    }
    const detail::Metric& metric = profiles_.metric_for(to.can_);
    const Start start = start_at(metric, *feet);
    to.prepare(map_, metric, search_.backward());
    for (std::size_t i = 0; i < to.size(); ++i) {
      distances[i] = cost_without_gates(start, to.places_[i]);
    }
    search_.forward().run(metric, start.place, [&](std::uint32_t node, float cost) {
      const float so_far = start.cost + cost;
      for (const Destinations::Descent descent : to.buckets_[node]) {
        float& distance = distances[descent.destination];
        distance = (std::min)(distance, so_far + descent.cost);
      }
    });
  }

  /// Whether `find_path` would be complete.
  [[nodiscard]] bool reachable(Vec3 from, Vec3 to, Abilities can) {
    const std::optional<Place> feet = locator().locate(from);
    const std::optional<Place> goal = locator().locate(to);
    if (!feet || !goal) {
      return false;
    }
    const detail::Metric& metric = profiles_.metric_for(can);
    const Start start = start_at(metric, *feet);
    return cost_without_gates(start, *goal) < infinity ||
           cost_by_gates(metric, start, *goal) < infinity;
  }

  /// Does now, as while loading, the work of the first query for such a mover.
  void prepare(Abilities can) { profiles_.metric_for(can); }

  /// Doors start open. One that no polygon names is ignored. The work is done at the next query,
  /// and only for profiles to which the change makes a difference.
  void set_door(DoorId door, DoorState state) { profiles_.set_door(door, state); }
  DoorState door_state(DoorId door) const { return profiles_.door_state(door); }

  const Locator& locator() const { return map_->locator; }
  const Surface& surface() const { return *map_->surface; }

 private:
  /// Where a mover is, and where the search starts: there too, or else just off the blocked
  /// polygons that he stands on.
  struct Start {
    Place feet{};
    Place place{};
    float cost = 0.0F;
    detail::Flood::Reached way_out{};  ///< Its `from` is an index into the last flood.
  };

  Router(std::shared_ptr<const detail::RouteMap> map, std::pmr::memory_resource* memory)
      : map_(std::move(map)),
        profiles_(*map_, memory),
        search_(map_->gates, map_->hierarchy, memory),
        spread_(*map_, memory),
        flood_(*map_, memory),
        corridor_(map_->gates, memory),
        writer_(*map_, memory) {}

  float cost_across(Place from, Vec3 to) const {
    return glm::distance(from.at, to) * map_->gates.tracts[number(from.polygon)].cost;
  }

  float cost_without_gates(const Start& start, Place goal) const {
    if (goal.polygon == start.feet.polygon) {
      return cost_across(start.feet, goal.at);
    }
    return goal.polygon == start.place.polygon ? start.cost + cost_across(start.place, goal.at)
                                               : infinity;
  }

  float cost_by_gates(const detail::Metric& metric, const Start& start, Place goal) {
    return metric.is_blocked(number(goal.polygon))
               ? infinity
               : start.cost + search_.run(metric, start.place, goal);
  }

  /// A mover on a shut door's threshold leaves it by the nearer side, so that walking up to a
  /// locked door never gets him through. The same goes for any ground that he lacks the abilities
  /// for.
  Start start_at(const detail::Metric& metric, Place feet) {
    Start start{feet, feet};
    if (!metric.is_blocked(number(feet.polygon))) {
      return start;
    }
    const detail::Gates& gates = map_->gates;
    const detail::Tract& own = gates.tracts[number(feet.polygon)];
    const auto blocked = flood_.run(number(feet.polygon), [&](std::uint32_t tract) {
      return !gates.is_link(tract) && gates.tracts[tract].door == own.door &&
             gates.tracts[tract].needs == own.needs;
    });
    float least = infinity;
    for (std::uint32_t i = 0; i < blocked.size(); ++i) {
      for (const detail::Port& port : map_->hierarchy.ports[blocked[i].tract]) {
        const detail::Crossing& out = gates.crossings[port.way_in ^ 1U];
        const Vec3 at = nearest_on_segment(out.right, out.left, feet.at);
        if (!gates.is_link(out.into) && !metric.is_blocked(out.into) &&
            glm::distance(feet.at, at) < least) {
          least = glm::distance(feet.at, at);
          start = {feet,
                   {at, PolygonId{out.into}},
                   cost_across(feet, at),
                   {out.into, i, port.way_in ^ 1U}};
        }
      }
    }
    return start;
  }

  bool write_path(const detail::Metric& metric, Place from, Place to, Path& path) {
    const auto is_cheapest = [&](std::uint32_t tract) {
      return map_->gates.tracts[tract].cost == map_->gates.least_cost && !metric.is_blocked(tract);
    };
    const bool straight = is_cheapest(number(from.polygon)) &&
                          corridor_.follow_line(surface(), from, to, is_cheapest);
    if (!straight && !find_corridor(metric, from, to)) {
      return false;
    }
    writer_.write(from, corridor_.crossings(), to.at, straight, path);
    return true;
  }

  bool find_corridor(const detail::Metric& metric, Place from, Place to) {
    const Start start = start_at(metric, from);
    const float without_gates = cost_without_gates(start, to);
    const bool by_gates = cost_by_gates(metric, start, to) < without_gates;
    corridor_.start_in(number(from.polygon));
    if (by_gates || to.polygon != from.polygon) {
      flood_.trace(start.way_out, corridor_);
    }
    if (by_gates) {
      search_.trace(metric, corridor_);
    }
    return by_gates || without_gates < infinity;
  }

  Place nearest_reachable(const detail::Metric& metric, Place from, Vec3 goal) {
    Place nearest = start_at(metric, from).place;
    float least = glm::distance(nearest.at, goal);
    const auto is_open = [&metric](std::uint32_t tract) { return !metric.is_blocked(tract); };
    for (const detail::Flood::Reached& step : flood_.run(number(nearest.polygon), is_open)) {
      if (map_->gates.is_link(step.tract)) {
        continue;
      }
      const Box& box = locator().bounds_of(PolygonId{step.tract});
      if (glm::distance(glm::clamp(goal, box.low, box.high), goal) < least) {
        const Place place = locator().nearest_on(PolygonId{step.tract}, goal);
        nearest = glm::distance(place.at, goal) < least ? place : nearest;
        least = glm::distance(nearest.at, goal);
      }
    }
    return nearest;
  }

  std::shared_ptr<const detail::RouteMap> map_;
  detail::Profiles profiles_;
  detail::Search search_;
  detail::Spread spread_;
  detail::Flood flood_;
  detail::Corridor corridor_;
  detail::PathWriter writer_;
};

}  // namespace hackles
