#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <memory_resource>
#include <vector>

#include <hackles/route/route_map.hpp>
#include <hackles/route/search.hpp>

namespace hackles::detail {

/// A value per index, all of which can be forgotten at once.
template <class Value>
class Notes {
 public:
  Notes(std::size_t count, std::pmr::memory_resource* memory) : slots_(count, memory) {}

  void forget() {
    if (++round_ == 0) {
      std::fill(slots_.begin(), slots_.end(), Slot{});
      round_ = 1;
    }
  }
  bool has(std::size_t index) const { return slots_[index].round == round_; }
  Value get(std::size_t index) const { return slots_[index].value; }
  void set(std::size_t index, Value value) { slots_[index] = {round_, value}; }

 private:
  struct Slot {
    std::uint32_t round = 0;
    Value value{};
  };
  std::pmr::vector<Slot> slots_;
  std::uint32_t round_ = 1;
};

/// The costs from one place to any others. Each node is settled at most once, from its ancestors,
/// and only if it is asked for (the lazy RPHAST of Strasser and Zeitz, 2021).
class Spread {
 public:
  Spread(const RouteMap& map, std::pmr::memory_resource* memory)
      : map_(&map),
        upward_(map.hierarchy.nodes.size(), memory),
        settled_(map.hierarchy.nodes.size(), memory),
        chain_(map.hierarchy.depths, no_row, memory),
        costs_(map.hierarchy.depths, memory) {}

  void start(const Metric& metric, Place from, Sweep& forward) {
    upward_.forget();
    settled_.forget();
    known_ = 0;
    forward.run(metric, from, [this](std::uint32_t node, float cost) { upward_.set(node, cost); });
  }

  /// By way of some gate, even if the place is on the polygon of the start.
  float cost_to(const Metric& metric, Place to) {
    const auto ports = map_->hierarchy.ports[number(to.polygon)];
    if (ports.empty()) {
      return infinity;
    }
    settle_ancestors(metric, ports.front().node);
    const float cost = map_->gates.tracts[number(to.polygon)].cost;
    float best = infinity;
    for (const Port& port : ports) {
      best = (std::min)(best, costs_[port.depth] + glm::distance(port.at, to.at) * cost);
    }
    return best;
  }

 private:
  void settle_ancestors(const Metric& metric, std::uint32_t lowest) {
    const auto& nodes = map_->hierarchy.nodes;
    const std::uint32_t end = nodes[lowest].depth + 1;
    std::uint32_t depth = end;
    for (auto id = lowest; depth > 0 && (depth > known_ || chain_[depth - 1] != id);
         id = nodes[id].parent) {
      chain_[--depth] = id;
    }
    for (; depth < end; ++depth) {
      const std::uint32_t id = chain_[depth];
      if (!settled_.has(id)) {
        settled_.set(id, cost_from_above(metric, id));
      }
      costs_[depth] = settled_.get(id);
    }
    known_ = end;
  }

  float cost_from_above(const Metric& metric, std::uint32_t id) const {
    const Node& node = map_->hierarchy.nodes[id];
    const float* weights = metric.weights(downwards);
    float best = upward_.has(id) ? upward_.get(id) : infinity;
    for (std::uint32_t arc = node.first_arc; arc < node.end_arc; ++arc) {
      best = (std::min)(best, costs_[map_->hierarchy.head_depths[arc]] + weights[arc]);
    }
    return best;
  }

  const RouteMap* map_;
  Notes<float> upward_;
  Notes<float> settled_;
  std::pmr::vector<std::uint32_t>
      chain_;                      ///< Per depth: the ancestors of the last place asked for.
  std::pmr::vector<float> costs_;  ///< Theirs.
  std::uint32_t known_ = 0;        ///< How many of them there are.
};

}  // namespace hackles::detail
