#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <memory_resource>
#include <optional>
#include <span>
#include <utility>
#include <vector>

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
    for (const Start& start : starts_at(metric, locator().locate(from))) {
      spread_.start(metric, start.place, search_.forward());
      for (std::size_t i = 0; i < (std::min)(to.size(), distances.size()); ++i) {
        if (const std::optional<Place> goal = locator().locate(to[i])) {
          const float cost = cost_between(metric, start.place, *goal,
                                          [&] { return spread_.cost_to(metric, *goal); });
          distances[i] = (std::min)(distances[i], start.cost + cost);
        }
      }
    }
  }

  /// The same answers, many times faster. `distances` must be as long as `to`, or else all are
  /// `infinity`.
  void find_distances(Vec3 from, Destinations& to, std::span<float> distances) {
    std::ranges::fill(distances, infinity);
    if (distances.size() != to.size()) {
      return;
    }
    const detail::Metric& metric = profiles_.metric_for(to.can_);
    to.prepare(map_, metric, search_.backward());
    for (const Start& start : starts_at(metric, locator().locate(from))) {
      search_.forward().run(metric, start.place, [&](std::uint32_t node, float cost) {
        const float so_far = start.cost + cost;
        for (const Destinations::Descent descent : to.buckets_[node]) {
          float& distance = distances[descent.destination];
          distance = (std::min)(distance, so_far + descent.cost);
        }
      });
      for (std::size_t i = 0; i < to.size(); ++i) {
        if (to.places_[i].polygon == start.place.polygon) {
          distances[i] =
              (std::min)(distances[i], start.cost + cost_across(start.place, to.places_[i].at));
        }
      }
    }
  }

  /// Whether `find_path` would be complete.
  [[nodiscard]] bool reachable(Vec3 from, Vec3 to, Abilities can) {
    const std::optional<Place> goal = locator().locate(to);
    const detail::Metric& metric = profiles_.metric_for(can);
    return goal &&
           std::ranges::any_of(starts_at(metric, locator().locate(from)), [&](const Start& start) {
             return search(metric, start.place, *goal) < infinity;
           });
  }

  /// Doors start open. One that no polygon names is ignored. The work is done at the next query,
  /// and only for profiles to which the change makes a difference.
  void set_door(DoorId door, DoorState state) { profiles_.set_door(door, state); }
  DoorState door_state(DoorId door) const { return profiles_.door_state(door); }

  const Locator& locator() const { return map_->locator; }
  const Surface& surface() const { return *map_->surface; }

 private:
  /// A place from which to search. A mover on a shut door's threshold has one on each of its
  /// polygons.
  struct Start {
    Place place{};
    float cost = 0.0F;
    detail::Flood::Reached step{};
  };

  Router(std::shared_ptr<const detail::RouteMap> map, std::pmr::memory_resource* memory)
      : map_(std::move(map)),
        profiles_(*map_, memory),
        search_(map_->gates, map_->hierarchy, memory),
        spread_(*map_, memory),
        flood_(*map_, memory),
        corridor_(map_->gates, memory),
        writer_(*map_, memory),
        starts_(memory) {}

  float cost_across(Place from, Vec3 to) const {
    return glm::distance(from.at, to) * map_->gates.tracts[number(from.polygon)].cost;
  }

  /// The lesser of the walk within one polygon and of `by_gates()`, as far as each is allowed.
  float cost_between(const detail::Metric& metric, Place from, Place to, auto by_gates) const {
    const float within = from.polygon == to.polygon ? cost_across(from, to.at) : infinity;
    return metric.is_blocked(number(to.polygon)) ? within : (std::min)(within, by_gates());
  }

  float search(const detail::Metric& metric, Place from, Place to) {
    return cost_between(metric, from, to, [&] { return search_.run(metric, from, to); });
  }

  /// Accepts the polygons of the threshold that `place` is on, if any.
  auto on_threshold_of(Place place) const {
    return [&tracts = map_->gates.tracts, own = number(place.polygon)](std::uint32_t tract) {
      return tracts[own].door != DoorId::none && tracts[tract].door == tracts[own].door &&
             tracts[tract].needs == tracts[own].needs;
    };
  }

  std::span<const Start> starts_at(const detail::Metric& metric, std::optional<Place> place) {
    starts_.assign(place ? 1 : 0, {place.value_or(Place{})});
    if (place && metric.is_blocked(number(place->polygon))) {
      for (const auto& step :
           flood_.run(number(place->polygon), on_threshold_of(*place)).subspan(1)) {
        const Start before = starts_[step.from];
        const detail::Crossing& gate = map_->gates.crossings[step.crossing];
        const Vec3 at = nearest_on_segment(gate.right, gate.left, before.place.at);
        starts_.push_back(
            {{at, PolygonId{step.tract}}, before.cost + cost_across(before.place, at), step});
      }
    }
    return starts_;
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
    const std::span<const Start> starts = starts_at(metric, from);
    const Start* best = nullptr;
    float least = infinity;
    for (const Start& start : starts) {
      if (const float cost = start.cost + search(metric, start.place, to); cost < least) {
        least = cost;
        best = &start;
      }
    }
    if (best == nullptr) {
      return false;
    }
    corridor_.start_in(number(from.polygon));
    walk_to(*best);
    if (best->place.polygon != to.polygon || least < best->cost + cost_across(best->place, to.at)) {
      if (best != &starts.back()) {
        search_.run(metric, best->place, to);
      }
      search_.trace(metric, corridor_);
    }
    return true;
  }

  void walk_to(const Start& start) {
    if (start.step.from != no_row) {
      walk_to(starts_[start.step.from]);
      corridor_.enter_by(start.step.crossing);
    }
  }

  Place nearest_reachable(const detail::Metric& metric, Place from, Vec3 goal) {
    Place nearest = from;
    float least = glm::distance(from.at, goal);
    const auto is_open = [&metric](std::uint32_t tract) { return !metric.is_blocked(tract); };
    for (const Start& start : starts_at(metric, from)) {
      for (const detail::Flood::Reached& step : flood_.run(number(start.place.polygon), is_open)) {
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
  std::pmr::vector<Start> starts_;
};

}  // namespace hackles
