#pragma once

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory_resource>
#include <span>
#include <utility>
#include <vector>

#include <hackles/perception/sound_map.hpp>

namespace hackles::detail {

/// Spreads one sound over a `SoundMap`, cheapest first. The ways to the polygons' corners form a
/// tree of taut strings, in which the two ends of an edge span a funnel (Lee and Preparata, 1984),
/// so lengths do not depend on how the floor was cut into polygons.
class SoundFlood {
 public:
  /// The end of a straight stretch. It comes after its parent in the tree.
  struct Bend {
    Vec3 at{0.0F};
    float length = 0.0F;  ///< From the source.
    float cost = 0.0F;    ///< The same, with corners and vents but without doors.
    /// The stretch's direction, seen from above. Zero at the source and after a hop, from where
    /// sound spreads evenly.
    float heading_x = 0.0F;
    float heading_z = 0.0F;
    std::uint32_t parent = no_row;

    bool spreads_evenly() const { return heading_x == 0.0F && heading_z == 0.0F; }
    float leftwards(Vec3 point) const {
      return (point.x - at.x) * heading_z - (point.z - at.z) * heading_x;
    }
  };

  /// What a way has passed besides its bends.
  struct Passed {
    float doors = 0.0F;  ///< What they cost.
    DoorId last_door = DoorId::none;
    std::uint32_t bends_before_door = 0;  ///< A bend with a lower index comes before `last_door`.
    float vent_metres = 0.0F;
  };

  struct Goal {
    Place place{};
    float cost = 0.0F;  ///< Set it to what a way must beat. It falls if one does.
    Bend end{};         ///< Has a parent if one did.
    Passed passed{};
    std::uint32_t next = no_row;  ///< Another goal on the same polygon.

    bool reached() const { return end.parent != no_row; }
  };

  explicit SoundFlood(std::pmr::memory_resource* memory)
      : bends_(memory), fronts_(memory), queue_(memory), least_(memory), first_goal_(memory) {}

  /// Finds each goal's way, which does not depend on the other goals. `door_costs` has what each
  /// door takes now.
  void spread(const SoundMap& map, std::span<const float> door_costs, const Place& source,
              std::span<Goal> goals) {
    least_.resize(map.edges.size() + map.hops.size(), infinity);
    first_goal_.resize(map.floors.size(), no_row);
    for (std::uint32_t i = 0; i < goals.size(); ++i) {
      goals[i].next = std::exchange(first_goal_[number(goals[i].place.polygon)], i);
    }
    Pass pass{map, door_costs, goals, dearest(goals)};
    bends_.assign(1, {source.at});
    fronts_.clear();
    queue_.clear();
    enqueue(pass, {.polygon = source.polygon});
    while (!queue_.empty()) {
      std::pop_heap(queue_.begin(), queue_.end(), std::greater<>{});
      const Front front = fronts_[static_cast<std::uint32_t>(queue_.back())];
      queue_.pop_back();
      if (front.least >= pass.limit) {
        break;
      }
      if (!is_overtaken(map, front)) {
        reach_goals(pass, front);
        cross_edges(pass, front);
        take_hops(pass, front);
      }
    }
    forget(pass);
  }

  /// Valid until the next `spread`. The source is the first.
  const Bend& bend(std::uint32_t index) const { return bends_[index]; }

 private:
  /// A way goes on only if it is this many metres cheaper than the others at one end of an edge.
  static constexpr float worthwhile = 0.25F;

  /// Sound that enters a polygon: through an edge, or else from one bend inside it.
  struct Front {
    PolygonId polygon = PolygonId::none;
    std::uint32_t entry = no_row;  ///< An index into `least_`: the polygon's own edge, or a hop.
    std::uint32_t left = 0;        ///< The bends at the edge's ends.
    std::uint32_t right = 0;
    float least = 0.0F;  ///< No way that it leads to costs less.
    Passed passed{};

    bool is_at_edge() const { return left != right; }
  };

  struct Pass {
    const SoundMap& map;
    std::span<const float> door_costs;
    std::span<Goal> goals;
    float limit;  ///< The cost of the dearest goal.
  };

  static float dearest(std::span<const Goal> goals) {
    float cost = 0.0F;
    for (const Goal& goal : goals) {
      cost = (std::max)(cost, goal.cost);
    }
    return cost;
  }

  /// The last bend on the taut way through `front` to a point of its polygon.
  std::uint32_t last_bend(const Front& front, Vec3 point) const {
    std::uint32_t left = front.left;
    std::uint32_t right = front.right;
    while (left != right) {
      if (left > right) {
        if (bends_[left].leftwards(point) > 0.0F) {
          return left;
        }
        left = bends_[left].parent;
      } else {
        if (bends_[right].leftwards(point) < 0.0F) {
          return right;
        }
        right = bends_[right].parent;
      }
    }
    return left;
  }

  Bend way_to(const Pass& pass, const Front& front, Vec3 point) const {
    const std::uint32_t parent = last_bend(front, point);
    const Bend& before = bends_[parent];
    const Vec3 step = point - before.at;
    const float flat_squared = step.x * step.x + step.z * step.z;
    const float length = std::sqrt(flat_squared + step.y * step.y);
    if (flat_squared < 1e-4F) {
      return {
          point, before.length + length, before.cost + length, before.heading_x, before.heading_z,
          parent};
    }
    const float scale = 1.0F / std::sqrt(flat_squared);
    const float x = step.x * scale;
    const float z = step.z * scale;
    // 1 for a right angle, and nearly in proportion to smaller ones. 0 if there is no heading.
    const float turned = std::sqrt(std::abs(before.heading_x * (before.heading_x - x) +
                                            before.heading_z * (before.heading_z - z)));
    return {
        point, before.length + length, before.cost + length + pass.map.tuning.corner * turned, x, z,
        parent};
  }

  std::uint32_t add(const Bend& bend) {
    bends_.push_back(bend);
    return static_cast<std::uint32_t>(bends_.size() - 1);
  }

  void enqueue(const Pass& pass, const Front& front) {
    if (front.least < pass.limit) {
      // Floats that are not negative sort as their bits do. Ties go to the earlier front.
      const std::uint64_t key = std::bit_cast<std::uint32_t>(front.least);
      queue_.push_back(key << 32U | fronts_.size());
      std::push_heap(queue_.begin(), queue_.end(), std::greater<>{});
    }
    fronts_.push_back(front);
  }

  bool is_overtaken(const SoundMap& map, const Front& front) const {
    return front.is_at_edge() &&
           least_[front.entry] < bends_[front.left].cost + front.passed.doors &&
           least_[map.edges[front.entry].twin] < bends_[front.right].cost + front.passed.doors;
  }

  void reach_goals(Pass& pass, const Front& front) {
    for (std::uint32_t i = first_goal_[number(front.polygon)]; i != no_row;
         i = pass.goals[i].next) {
      Goal& goal = pass.goals[i];
      const Bend end = way_to(pass, front, goal.place.at);
      const float cost = (std::max)(end.cost + front.passed.doors, front.least);
      if (cost < goal.cost) {
        const bool was_dearest = goal.cost == pass.limit;
        goal = {goal.place, cost, end, front.passed, goal.next};
        pass.limit = was_dearest ? dearest(pass.goals) : pass.limit;
      }
    }
  }

  void cross_edges(const Pass& pass, const Front& front) {
    const Run ring = pass.map.floors[number(front.polygon)].edges;
    const auto after = [ring](std::uint32_t edge) {
      return edge + 1 == ring.first + ring.count ? ring.first : edge + 1;
    };
    // Round the polygon from the entry's right end to its left, making only the bends it needs.
    const bool entered = front.is_at_edge();
    std::uint32_t edge = entered ? after(front.entry) : ring.first;
    std::uint32_t right = entered ? front.right : no_row;
    for (std::uint32_t count = entered ? ring.count - 1 : ring.count; count > 0; --count) {
      const std::uint32_t next = after(edge);
      std::uint32_t left = no_row;
      if (pass.map.edges[edge].beyond != PolygonId::none) {
        right = right != no_row ? right : add(way_to(pass, front, pass.map.edges[edge].start));
        left = entered && count == 1 ? front.left
                                     : add(way_to(pass, front, pass.map.edges[next].start));
        cross(pass, front, edge, left, right);
      }
      right = left;
      edge = next;
    }
  }

  void cross(const Pass& pass, const Front& front, std::uint32_t index, std::uint32_t left,
             std::uint32_t right) {
    const SoundMap::Edge& edge = pass.map.edges[index];
    Passed passed = front.passed;
    if (edge.door != DoorId::none && pass.door_costs[number(edge.door)] > 0.0F) {
      passed = {passed.doors + pass.door_costs[number(edge.door)], edge.door,
                static_cast<std::uint32_t>(bends_.size()), passed.vent_metres};
    }
    const float at_left = bends_[left].cost + passed.doors;
    const float at_right = bends_[right].cost + passed.doors;
    if (at_left + worthwhile < least_[edge.twin] || at_right + worthwhile < least_[index]) {
      least_[edge.twin] = (std::min)(least_[edge.twin], at_left);
      least_[index] = (std::min)(least_[index], at_right);
      const float least = (std::max)(front.least, 0.5F * (at_left + at_right - edge.width));
      enqueue(pass, {edge.beyond, edge.twin, left, right, least, passed});
    }
  }

  void take_hops(const Pass& pass, const Front& front) {
    const SoundMap& map = pass.map;
    for (std::uint32_t i = map.floors[number(front.polygon)].first_hop; i != no_row;
         i = map.hops[i].next) {
      const SoundMap::Hop& hop = map.hops[i];
      const Bend mouth = way_to(pass, front, hop.from);
      const float length = glm::distance(hop.from, hop.to.at);
      const float cost =
          mouth.cost + map.tuning.corner + length * (hop.vent ? map.tuning.vent_metre : 1.0F);
      const auto entry = static_cast<std::uint32_t>(map.edges.size() + i);
      Passed passed = front.passed;
      if (cost + passed.doors + worthwhile < least_[entry]) {
        least_[entry] = cost + passed.doors;
        passed.vent_metres += hop.vent ? length : 0.0F;
        const std::uint32_t end = add({hop.to.at, mouth.length + length, cost, 0, 0, add(mouth)});
        enqueue(pass,
                {hop.to.polygon, entry, end, end, (std::max)(front.least, least_[entry]), passed});
      }
    }
  }

  /// Clears only what was touched, so that a short sound costs the same on any level.
  void forget(const Pass& pass) {
    for (const Front& front : std::span(fronts_).subspan(1)) {
      least_[front.entry] = infinity;
      if (front.is_at_edge()) {
        least_[pass.map.edges[front.entry].twin] = infinity;
      }
    }
    for (const Goal& goal : pass.goals) {
      first_goal_[number(goal.place.polygon)] = no_row;
    }
  }

  std::pmr::vector<Bend> bends_;
  std::pmr::vector<Front> fronts_;
  std::pmr::vector<std::uint64_t> queue_;
  std::pmr::vector<float> least_;  ///< The least cost at each edge's start, then each hop's end.
  std::pmr::vector<std::uint32_t> first_goal_;
};

}  // namespace hackles::detail
