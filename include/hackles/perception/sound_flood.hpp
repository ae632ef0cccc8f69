#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <memory_resource>
#include <span>
#include <utility>
#include <vector>

#include <hackles/perception/sound_map.hpp>

namespace hackles::detail {

/// A list to which elements are added in place, in room that was made beforehand.
template <class Element>
class Pile {
 public:
  explicit Pile(std::pmr::memory_resource* memory) : elements_(memory) {}

  /// Invalidates references.
  void make_room(std::size_t count) {
    if (size_ + count > elements_.size()) {
      elements_.resize(2 * (size_ + count));
    }
  }
  std::uint32_t add() { return static_cast<std::uint32_t>(size_++); }
  void clear() { size_ = 0; }
  std::uint32_t size() const { return static_cast<std::uint32_t>(size_); }
  Element& operator[](std::uint32_t index) { return elements_[index]; }
  const Element& operator[](std::uint32_t index) const { return elements_[index]; }

 private:
  std::pmr::vector<Element> elements_;
  std::size_t size_ = 0;
};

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
      : bends_(memory),
        fronts_(memory),
        queue_(bands, memory),
        least_(memory),
        first_goal_(memory) {}

  /// Finds each goal's way, which does not depend on the other goals. `door_costs` has what each
  /// door takes now.
  void spread(const SoundMap& map, std::span<const float> door_costs, const Place& source,
              std::span<Goal> goals) {
    least_.resize(map.edges.size() + map.hops.size() / 2, infinity);
    first_goal_.resize(map.floors.size(), no_row);
    for (std::uint32_t i = 0; i < goals.size(); ++i) {
      goals[i].next = std::exchange(first_goal_[number(goals[i].place.polygon)], i);
    }
    Pass pass{map, door_costs, goals, dearest(goals)};
    bends_.clear();
    bends_.make_room(1);
    bends_[bends_.add()] = {source.at};
    fronts_.clear();
    fronts_.make_room(1);
    enqueue({.polygon = source.polygon});
    // Whole bands are done or left, so that the limit changes no step before it.
    for (std::size_t band = 0; band <= (std::min)(band_of(pass.limit), last_band_); ++band) {
      for (std::uint32_t i = queue_[band].first; i != no_row; i = fronts_[i].next) {
        advance(pass, i);
      }
    }
    forget(pass);
  }

  /// Valid until the next `spread`. The source is the first.
  const Bend& bend(std::uint32_t index) const { return bends_[index]; }

 private:
  /// A way goes on only if it is this many metres cheaper than the others at one end of an edge.
  static constexpr float worthwhile = 0.5F;
  static constexpr std::size_t bands = 1024;

  /// Sound that enters a polygon: through an edge, or else from one bend inside it.
  struct Front {
    PolygonId polygon = PolygonId::none;
    std::uint32_t entry = no_row;  ///< An index into `least_`: the polygon's own edge, or a hop.
    std::uint32_t left = 0;        ///< The bends at the edge's ends.
    std::uint32_t right = 0;
    float least = 0.0F;  ///< No way that it leads to costs less.
    Passed passed{};
    std::uint32_t next = no_row;  ///< In its band.

    bool is_at_edge() const { return left != right; }
  };

  /// The fronts whose `least` is nearly the same, in the order in which they came.
  struct Band {
    std::uint32_t first = no_row;
    std::uint32_t last = no_row;
  };

  struct Pass {
    const SoundMap& map;
    std::span<const float> door_costs;
    std::span<Goal> goals;
    float limit;  ///< The cost of the dearest goal.
  };

  static std::size_t band_of(float cost) {
    return static_cast<std::uint32_t>((std::min)(cost * 2.0F, static_cast<float>(bands - 1)));
  }

  static float dearest(std::span<const Goal> goals) {
    float cost = 0.0F;
    for (const Goal& goal : goals) {
      cost = (std::max)(cost, goal.cost);
    }
    return cost;
  }

  /// The last bend on the taut way through `front` to a point of its polygon.
  std::uint32_t last_bend(const Front& front, const Vec3& point) const {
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

  /// Adds the bend at which the way through `front` ends at `point`.
  std::uint32_t way_to(const Pass& pass, const Front& front, const Vec3& point) {
    return extend(pass, last_bend(front, point), point);
  }

  /// Adds the bend at the end of a stretch from `parent` to `point`.
  std::uint32_t extend(const Pass& pass, std::uint32_t parent, const Vec3& point) {
    const Bend& before = bends_[parent];
    const Vec3 step = point - before.at;
    const float flat_squared = step.x * step.x + step.z * step.z;
    float x = before.heading_x;
    float z = before.heading_z;
    if (flat_squared > 1e-4F) {
      const float scale = std::sqrt(flat_squared) * (1.0F / flat_squared);
      x = step.x * scale;
      z = step.z * scale;
    }
    const float length = std::sqrt(flat_squared + step.y * step.y);
    // 1 for a right angle, and nearly in proportion to smaller ones. 0 if there is no heading.
    const float turned = std::sqrt(std::abs(before.heading_x * (before.heading_x - x) +
                                            before.heading_z * (before.heading_z - z)));
    const float cost = before.cost + length + pass.map.tuning.corner * turned;
    const std::uint32_t index = bends_.add();
    bends_[index] = {point, before.length + length, cost, x, z, parent};
    return index;
  }

  void enqueue(const Front& front) {
    const std::uint32_t index = fronts_.add();
    fronts_[index] = front;
    last_band_ = (std::max)(last_band_, band_of(front.least));
    Band& band = queue_[band_of(front.least)];
    (band.first == no_row ? band.first : fronts_[band.last].next) = index;
    band.last = index;
  }

  void advance(Pass& pass, std::uint32_t index) {
    const Front front = fronts_[index];
    if (!is_overtaken(pass.map, front)) {
      reach_goals(pass, front);
      cross_edges(pass, front);
      take_hops(pass, front);
    }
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
      bends_.make_room(1);
      const std::uint32_t end = way_to(pass, front, goal.place.at);
      const float cost = (std::max)(bends_[end].cost + front.passed.doors, front.least);
      if (cost < goal.cost) {
        const bool was_dearest = goal.cost == pass.limit;
        goal = {goal.place, cost, bends_[end], front.passed, goal.next};
        pass.limit = was_dearest ? dearest(pass.goals) : pass.limit;
      }
    }
  }

  /// Goes round the polygon from the entry's right end to its left, making only the bends it needs.
  void cross_edges(const Pass& pass, const Front& front) {
    const auto& edges = pass.map.edges;
    const SoundMap::Floor& floor = pass.map.floors[number(front.polygon)];
    bends_.make_room(2 * std::size_t{floor.open_count});
    fronts_.make_room(floor.open_count);
    const bool entered = front.is_at_edge();
    std::uint32_t edge = entered ? front.entry : floor.last_open;
    std::uint32_t corner = entered ? edges[edge].after : no_row;
    std::uint32_t bend = front.right;  // At `corner`.
    for (std::uint32_t count = floor.open_count - (entered ? 1U : 0U); count > 0; --count) {
      edge = edges[edge].next_open;
      if (front.least + worthwhile < (std::max)(least_[edge], least_[edges[edge].twin])) {
        const std::uint32_t right = edge == corner ? bend : way_to(pass, front, edges[edge].start);
        corner = edges[edge].after;
        bend = corner == front.entry ? front.left : way_to(pass, front, edges[corner].start);
        cross(pass, front, edge, bend, right);
      }
    }
  }

  void cross(const Pass& pass, const Front& front, std::uint32_t index, std::uint32_t left,
             std::uint32_t right) {
    const SoundMap::Edge& edge = pass.map.edges[index];
    Passed passed = front.passed;
    if (edge.door != DoorId::none && pass.door_costs[number(edge.door)] > 0.0F) {
      passed = {passed.doors + pass.door_costs[number(edge.door)], edge.door, bends_.size(),
                passed.vent_metres};
    }
    const float at_left = bends_[left].cost + passed.doors;
    const float at_right = bends_[right].cost + passed.doors;
    if (at_left + worthwhile < least_[edge.twin] || at_right + worthwhile < least_[index]) {
      least_[edge.twin] = (std::min)(least_[edge.twin], at_left);
      least_[index] = (std::min)(least_[index], at_right);
      const float least = (std::max)(front.least, 0.5F * (at_left + at_right - edge.width));
      enqueue({edge.beyond, edge.twin, left, right, least, passed});
    }
  }

  void take_hops(const Pass& pass, const Front& front) {
    const SoundMap& map = pass.map;
    for (std::uint32_t i = map.floors[number(front.polygon)].first_hop; i != no_row;
         i = map.hops[i].next) {
      const SoundMap::Hop& hop = map.hops[i];
      const auto entry = static_cast<std::uint32_t>(map.edges.size() + i / 2);
      if (front.least + worthwhile >= least_[entry]) {
        continue;
      }
      // Most hops are too far off to gain, which shows without a root.
      const std::uint32_t last = last_bend(front, hop.from);
      const float spare = least_[entry] - worthwhile - front.passed.doors - bends_[last].cost;
      const Vec3 step = hop.from - bends_[last].at;
      if (glm::dot(step, step) > spare * std::abs(spare)) {
        continue;
      }
      bends_.make_room(2);
      fronts_.make_room(1);
      const std::uint32_t mouth = extend(pass, last, hop.from);
      const float so_far = bends_[mouth].cost + front.passed.doors;
      if (so_far + worthwhile < least_[entry]) {
        least_[entry] = so_far;
        const float length = hop.length;
        const float cost = map.tuning.corner + length * (hop.vent ? map.tuning.vent_metre : 1.0F);
        const std::uint32_t end = bends_.add();
        bends_[end] = {hop.to.at, bends_[mouth].length + length, bends_[mouth].cost + cost, 0, 0,
                       mouth};
        Passed passed = front.passed;
        passed.vent_metres += hop.vent ? length : 0.0F;
        enqueue({hop.to.polygon, entry, end, end, (std::max)(front.least, so_far + cost), passed});
      }
    }
  }

  /// Clears only what was touched, so that a short sound costs the same on any level.
  void forget(const Pass& pass) {
    std::fill_n(queue_.begin(), std::exchange(last_band_, 0) + 1, Band{});
    for (std::uint32_t i = 1; i < fronts_.size(); ++i) {
      const Front& front = fronts_[i];
      least_[front.entry] = infinity;
      if (front.is_at_edge()) {
        least_[pass.map.edges[front.entry].twin] = infinity;
      }
    }
    for (const Goal& goal : pass.goals) {
      first_goal_[number(goal.place.polygon)] = no_row;
    }
  }

  Pile<Bend> bends_;
  Pile<Front> fronts_;
  std::pmr::vector<Band> queue_;
  std::size_t last_band_ = 0;
  /// The least cost at each edge's start, and then at either mouth of each pair of hops.
  std::pmr::vector<float> least_;
  std::pmr::vector<std::uint32_t> first_goal_;
};

}  // namespace hackles::detail
