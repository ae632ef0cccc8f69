#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <memory_resource>
#include <vector>

#include <hackles/route/corridor.hpp>
#include <hackles/route/metric.hpp>

namespace hackles::detail {

/// The costs between one place and the ancestors of its polygon's ports. There is no queue: a sweep
/// relaxes the ancestors one after the other.
class Sweep {
 public:
  /// `upwards` finds costs from the place, and `downwards` costs to it.
  Sweep(const Gates& gates, const Hierarchy& hierarchy, Way way, std::pmr::memory_resource* memory)
      : gates_(&gates), hierarchy_(&hierarchy), way_(way), labels_(hierarchy.depths, memory) {}

  /// Returns the first node to relax, or `no_row` if the polygon has no gate.
  std::uint32_t start(Place place) {
    const auto ports = hierarchy_->ports[number(place.polygon)];
    if (ports.empty()) {
      return no_row;
    }
    std::fill_n(labels_.begin(), ports.front().depth + 1, label(infinity, 0));
    const float cost = gates_->tracts[number(place.polygon)].cost;
    for (const Port& port : ports) {
      labels_[port.depth] = label(glm::distance(place.at, port.at) * cost, port.way_in | direct);
    }
    return ports.front().node;
  }

  void relax(const Metric& metric, const Node& node) {
    const float here = cost_at(node.depth);
    const float* weights = metric.weights(way_);
    const std::uint16_t* depths = hierarchy_->head_depths.data();
    std::uint64_t* labels = labels_.data();
    for (std::size_t arc = node.first_arc, end = node.end_arc; arc < end; ++arc) {
      labels[depths[arc]] = (std::min)(labels[depths[arc]], label(here + weights[arc], arc));
    }
  }

  /// Sweeps to the root, and calls `visit(node, cost)` for each ancestor that can be reached.
  void run(const Metric& metric, Place place, auto visit) {
    for (std::uint32_t id = start(place); id != no_row; id = hierarchy_->nodes[id].parent) {
      const Node& node = hierarchy_->nodes[id];
      if (const float cost = cost_at(node.depth); cost < infinity) {
        visit(id, cost);
        relax(metric, node);
      }
    }
  }

  float cost_at(std::uint32_t depth) const {
    return std::bit_cast<float>(static_cast<std::uint32_t>(labels_[depth] >> 32U));
  }

  /// The arc by which the ancestor was reached; or `direct`, plus its crossing into the polygon.
  std::uint32_t step_to(std::uint32_t depth) const {
    return static_cast<std::uint32_t>(labels_[depth]);
  }

 private:
  /// Costs are not negative, so labels order as their costs do, and one minimum keeps both parts.
  static std::uint64_t label(float cost, std::size_t step) {
    return std::uint64_t{std::bit_cast<std::uint32_t>(cost)} << 32U | step;
  }

  const Gates* gates_;
  const Hierarchy* hierarchy_;
  Way way_;
  std::pmr::vector<std::uint64_t> labels_;  ///< Per depth.
};

/// Finds the cheapest way between two places by sweeping up from both.
class Search {
 public:
  Search(const Gates& gates, const Hierarchy& hierarchy, std::pmr::memory_resource* memory)
      : gates_(&gates),
        hierarchy_(&hierarchy),
        forward_(gates, hierarchy, upwards, memory),
        backward_(gates, hierarchy, downwards, memory),
        pending_(2 * std::size_t{hierarchy.depths} + 2, memory) {}

  /// The cost, or `infinity`. Neither end's own polygon counts as blocked.
  float run(const Metric& metric, Place from, Place to) {
    const auto& nodes = hierarchy_->nodes;
    std::uint32_t ahead = forward_.start(from);
    std::uint32_t behind = backward_.start(to);
    while (ahead != behind) {
      for (; ahead < behind; ahead = nodes[ahead].parent) {
        forward_.relax(metric, nodes[ahead]);
      }
      for (; behind < ahead; behind = nodes[behind].parent) {
        backward_.relax(metric, nodes[behind]);
      }
    }
    float best = infinity;
    for (std::uint32_t id = ahead; id != no_row; id = nodes[id].parent) {
      const Node& node = nodes[id];
      const float there = forward_.cost_at(node.depth);
      const float back = backward_.cost_at(node.depth);
      meeting_ = there + back < best ? node.depth : meeting_;
      best = (std::min)(best, there + back);
      if (there + glm::distance(node.at, to.at) * gates_->least_cost < best) {
        forward_.relax(metric, node);
      }
      if (back + glm::distance(node.at, from.at) * gates_->least_cost < best) {
        backward_.relax(metric, node);
      }
    }
    return best;
  }

  /// Adds the way that the last `run` found.
  void trace(const Metric& metric, Corridor& corridor) {
    std::size_t count = 0;
    std::uint32_t step = forward_.step_to(meeting_);
    for (; step < direct; step = forward_.step_to(tail_depth(step))) {
      pending_[count++] = {step, upwards};
    }
    unpack(metric, count, corridor);
    step = backward_.step_to(meeting_);
    for (; step < direct; step = backward_.step_to(tail_depth(step))) {
      pending_[0] = {step, downwards};
      unpack(metric, 1, corridor);
    }
    corridor.enter_by(step - direct);
  }

  Sweep& forward() { return forward_; }
  Sweep& backward() { return backward_; }

 private:
  struct Travel {
    std::uint32_t arc = 0;
    Way way = upwards;
  };

  std::uint32_t tail_depth(std::uint32_t arc) const {
    return hierarchy_->nodes[hierarchy_->tails[arc]].depth;
  }

  /// Expands the first `count` pending arcs, last first, into walks across tracts.
  void unpack(const Metric& metric, std::size_t count, Corridor& corridor) {
    while (count > 0) {
      const Travel travel = pending_[--count];
      const Via* via = &metric.via(travel.arc, travel.way);
      Way way = travel.way;
      while ((*via)[way] < direct) {
        pending_[count++] = {(*via)[opposite(way)], upwards};
        via = &metric.via((*via)[way], downwards);
        way = downwards;
      }
      corridor.enter_by((*via)[way] - direct);
    }
  }

  const Gates* gates_;
  const Hierarchy* hierarchy_;
  Sweep forward_;
  Sweep backward_;
  std::uint32_t meeting_ = 0;  ///< A depth.
  std::pmr::vector<Travel> pending_;
};

}  // namespace hackles::detail
