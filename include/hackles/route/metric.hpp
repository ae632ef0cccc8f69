#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory_resource>
#include <span>
#include <vector>

#include <hackles/core/random.hpp>
#include <hackles/route/hierarchy.hpp>

namespace hackles::detail {

/// Which way an arc is travelled: from its tail up to its head, or back down.
enum Way : std::uint8_t { upwards, downwards };

constexpr Way opposite(Way way) { return way == upwards ? downwards : upwards; }

/// What an arc stands for: either two arcs from one lower node, to its tail and to its head, or a
/// walk across one tract, given as the crossings into it at the tail and at the head, plus
/// `direct`.
using Via = std::array<std::uint32_t, 2>;
inline constexpr std::uint32_t direct = 1U << 31U;

/// The weights of a hierarchy's arcs while certain tracts are blocked. Each weight is worked out
/// from those below it alone, so it does not depend on the order of the changes that led to it.
class Metric {
 public:
  /// Both must outlive the metric. No tract is blocked at first.
  Metric(const Gates& gates, const Hierarchy& hierarchy, std::pmr::memory_resource* memory)
      : gates_(&gates),
        hierarchy_(&hierarchy),
        down_offset_(gates.directed ? hierarchy.tails.size() : 0),
        weights_(hierarchy.tails.size() + down_offset_, memory),
        vias_(weights_.size(), memory),
        blocked_(gates.tracts.size(), false, memory),
        queued_(hierarchy.nodes.size(), false, memory),
        queue_(memory),
        best_(hierarchy.depths, memory),
        best_vias_(hierarchy.depths, memory) {
    queue_.reserve(hierarchy.nodes.size());
  }

  /// Takes effect at the next `refresh`.
  void set_blocked(std::uint32_t tract, bool blocked) {
    if (is_blocked(tract) != blocked) {
      blocked_[tract] = blocked;
      fingerprint_ ^= scramble(tract + 1);
      for (const Port& port : hierarchy_->ports[tract]) {
        enqueue(port.node);
      }
    }
  }

  void refresh() {
    for (; weighed_ < hierarchy_->nodes.size(); ++weighed_) {
      weigh(hierarchy_->nodes[weighed_], weighed_);
    }
    while (!queue_.empty()) {
      std::ranges::pop_heap(queue_, std::greater{});
      const std::uint32_t id = queue_.back();
      queue_.pop_back();
      queued_[id] = false;
      const Node& node = hierarchy_->nodes[id];
      enqueue_heads(node, weigh(node, id));
    }
  }

  bool is_blocked(std::uint32_t tract) const { return blocked_[tract]; }

  /// Stands for the set of blocked tracts.
  std::uint64_t fingerprint() const { return fingerprint_; }

  /// Per arc.
  const float* weights(Way way) const { return weights_.data() + offset(way); }
  const Via& via(std::uint32_t arc, Way way) const { return vias_[offset(way) + arc]; }

 private:
  /// Without one-way links, both ways share their weights.
  std::size_t offset(Way way) const { return way * down_offset_; }

  void enqueue(std::uint32_t id) {
    if (id < weighed_ && !queued_[id]) {
      queued_[id] = true;
      queue_.push_back(id);
      std::ranges::push_heap(queue_, std::greater{});
    }
  }

  /// An arc bears on the arcs of its own head, and of the heads before it.
  void enqueue_heads(const Node& node, std::uint32_t end_arc) {
    std::uint32_t head = node.parent;
    for (std::uint32_t arc = node.first_arc; arc < end_arc; ++arc) {
      while (hierarchy_->nodes[head].depth > hierarchy_->head_depths[arc]) {
        head = hierarchy_->nodes[head].parent;
      }
      enqueue(head);
    }
  }

  /// Weighs a node's arcs anew, and returns the end of those that changed.
  std::uint32_t weigh(const Node& node, std::uint32_t id) {
    const std::uint32_t changed = weigh(node, id, upwards);
    return gates_->directed ? (std::max)(changed, weigh(node, id, downwards)) : changed;
  }

  std::uint32_t weigh(const Node& node, std::uint32_t id, Way way) {
    const auto& depths = hierarchy_->head_depths;
    for (std::uint32_t arc = node.first_arc; arc < node.end_arc; ++arc) {
      best_[depths[arc]] = infinity;
    }
    offer_walks(node, id, 2 * node.gate, way);
    offer_walks(node, id, 2 * node.gate + 1, way);
    offer_detours(id, way);
    std::uint32_t changed = node.first_arc;
    for (std::uint32_t arc = node.first_arc; arc < node.end_arc; ++arc) {
      float& weight = weights_[offset(way) + arc];
      changed = weight == best_[depths[arc]] ? changed : arc + 1;
      weight = best_[depths[arc]];
      vias_[offset(way) + arc] = best_vias_[depths[arc]];
    }
    return changed;
  }

  void offer(std::size_t depth, float weight, Via via) {
    if (weight < best_[depth]) {
      best_[depth] = weight;
      best_vias_[depth] = via;
    }
  }

  /// Straight across the tract that `way_in` enters, to its higher ports.
  void offer_walks(const Node& node, std::uint32_t id, std::uint32_t way_in, Way way) {
    const std::uint32_t tract = gates_->crossings[way_in].into;
    if (is_blocked(tract)) {
      return;
    }
    for (const Port& port : hierarchy_->ports[tract]) {
      if (port.node > id && !gates_->is_wrong_way(way == upwards ? way_in : port.way_in)) {
        offer(port.depth, glm::distance(node.at, port.at) * gates_->tracts[tract].cost,
              {way_in | direct, port.way_in | direct});
      }
    }
  }

  /// By way of each lower node that has an arc to this one.
  void offer_detours(std::uint32_t id, Way way) {
    const float* onwards = weights(way);
    for (const std::uint32_t lower : hierarchy_->arcs_into[id]) {
      const float first = weights(opposite(way))[lower];
      const std::uint32_t end = hierarchy_->nodes[hierarchy_->tails[lower]].end_arc;
      for (std::uint32_t arc = lower + 1; arc < end; ++arc) {
        offer(hierarchy_->head_depths[arc], first + onwards[arc], {lower, arc});
      }
    }
  }

  const Gates* gates_;
  const Hierarchy* hierarchy_;
  std::size_t down_offset_;
  std::pmr::vector<float> weights_;
  std::pmr::vector<Via> vias_;
  std::pmr::vector<bool> blocked_;
  std::uint64_t fingerprint_ = 0;
  std::uint32_t weighed_ = 0;  ///< The nodes from this one on have never been weighed.
  std::pmr::vector<bool> queued_;
  std::pmr::vector<std::uint32_t> queue_;
  std::pmr::vector<float> best_;  ///< Per depth, for the node being weighed.
  std::pmr::vector<Via> best_vias_;
};

}  // namespace hackles::detail
