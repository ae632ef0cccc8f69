#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <memory_resource>
#include <span>
#include <vector>

#include <hackles/route/buckets.hpp>
#include <hackles/route/dissection.hpp>

namespace hackles::detail {

/// A point on a gate. Nodes form a tree, and are numbered so that ancestors come later.
struct Node {
  Vec3 at{0.0F};
  std::uint32_t gate = 0;
  std::uint32_t parent = no_row;
  std::uint32_t depth = 0;
  std::uint32_t first_arc = 0;  ///< Its arcs, which all lead to ancestors, the nearest first.
  std::uint32_t end_arc = 0;
};

/// A node, seen from one of the two tracts that it joins.
struct Port {
  Vec3 at{0.0F};
  std::uint32_t node = 0;
  std::uint32_t depth = 0;
  std::uint32_t way_in = 0;  ///< The crossing that enters the tract here.
};

/// The part of a customisable contraction hierarchy (Dibbelt, Strasser and Wagner, 2016) that does
/// not depend on doors or abilities. Since an arc leads to an ancestor, a depth names its head, and
/// a search needs only one slot per depth.
struct Hierarchy {
  static constexpr std::uint32_t most_depth = 0xFFFF;

  /// No cluster may be higher than `most_depth`.
  Hierarchy(const Gates& gates, const Dissection& dissection, std::pmr::memory_resource* memory)
      : nodes(memory), head_depths(memory), tails(memory), arcs_into(memory), ports(memory) {
    std::pmr::vector<std::uint32_t> first_node(gates.size(), memory);
    const auto order = merges_in_postorder(dissection, memory);
    for (const std::uint32_t id : order) {
      for (const std::uint32_t gate : dissection.gates_in(dissection.clusters()[id].cut)) {
        first_node[gate] = static_cast<std::uint32_t>(nodes.size());
        for (std::uint32_t i = 0; i < gates.points_on(gate); ++i) {
          nodes.push_back({gates.point_on(gate, i), gate});
        }
      }
    }
    nodes.shrink_to_fit();
    std::pmr::vector<std::uint32_t> heads(memory);
    for (const std::uint32_t id : order) {
      add_arcs(dissection, dissection.clusters()[id], first_node, heads);
    }
    index_arcs(heads);
    ports.fill(gates.tracts.size(), [&](auto add) {
      for (std::uint32_t id = 0; id < nodes.size(); ++id) {
        const Node& node = nodes[id];
        for (const std::uint32_t way_in : {2 * node.gate, 2 * node.gate + 1}) {
          add(gates.crossings[way_in].into, {node.at, id, node.depth, way_in});
        }
      }
    });
  }

  std::pmr::vector<Node> nodes;
  std::pmr::vector<std::uint16_t> head_depths;  ///< Per arc.
  std::pmr::vector<std::uint32_t> tails;        ///< Per arc.
  Buckets<std::uint32_t> arcs_into;             ///< Per node.
  Buckets<Port> ports;  ///< Per tract. The first is a descendant of the rest.
  std::uint32_t depths = 0;

 private:
  /// Keeps the nodes of a cluster together in memory.
  static std::pmr::vector<std::uint32_t> merges_in_postorder(const Dissection& dissection,
                                                             std::pmr::memory_resource* memory) {
    const auto clusters = dissection.clusters();
    std::pmr::vector<std::uint32_t> order(memory);
    std::pmr::vector<std::uint32_t> pending(memory);
    for (std::uint32_t id = 0; id < clusters.size(); ++id) {
      if (clusters[id].parent == no_row) {
        pending.push_back(id);
      }
    }
    while (!pending.empty()) {
      const std::uint32_t id = pending.back();
      pending.pop_back();
      if (const auto& halves = clusters[id].halves; halves[0] != no_row) {
        order.push_back(id);
        pending.insert(pending.end(), halves.begin(), halves.end());
      }
    }
    std::ranges::reverse(order);
    return order;
  }

  /// Joins each node on a cluster's cut to the later ones on it, and to all on its rim.
  void add_arcs(const Dissection& dissection, const Dissection::Cluster& cluster,
                std::span<const std::uint32_t> first_node, std::pmr::vector<std::uint32_t>& heads) {
    const auto arcs = [&heads] { return static_cast<std::uint32_t>(heads.size()); };
    std::uint32_t first = arcs();
    for (const Run run : {cluster.cut, cluster.rim}) {
      for (const std::uint32_t gate : dissection.gates_in(run)) {
        for (auto id = first_node[gate]; id < nodes.size() && nodes[id].gate == gate; ++id) {
          heads.push_back(id);
        }
      }
    }
    std::sort(heads.begin() + first, heads.end());
    // Each node's heads are those of the node before it, less itself.
    std::uint32_t id = heads[first];
    heads.erase(heads.begin() + first);
    while (true) {
      const std::uint32_t end = arcs();
      nodes[id].first_arc = first;
      nodes[id].end_arc = end;
      nodes[id].parent = first < end ? heads[first] : no_row;
      if (end - first == cluster.rim_points) {
        break;
      }
      for (std::uint32_t arc = first + 1; arc < end; ++arc) {
        heads.push_back(heads[arc]);
      }
      first = end;
      ++id;
    }
  }

  void index_arcs(std::span<const std::uint32_t> heads) {
    head_depths.resize(heads.size());
    tails.resize(heads.size());
    for (auto id = static_cast<std::uint32_t>(nodes.size()); id-- > 0;) {
      Node& node = nodes[id];
      node.depth = node.parent == no_row ? 0 : nodes[node.parent].depth + 1;
      depths = (std::max)(depths, node.depth + 1);
      for (std::uint32_t arc = node.first_arc; arc < node.end_arc; ++arc) {
        head_depths[arc] = static_cast<std::uint16_t>(nodes[heads[arc]].depth);
        tails[arc] = id;
      }
    }
    arcs_into.fill(nodes.size(), [&](auto add) {
      for (std::uint32_t arc = 0; arc < heads.size(); ++arc) {
        add(heads[arc], arc);
      }
    });
  }
};

}  // namespace hackles::detail
