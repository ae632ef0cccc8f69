#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory_resource>
#include <span>
#include <tuple>
#include <utility>
#include <vector>

#include <hackles/route/gates.hpp>

namespace hackles::detail {

/// A nested dissection, found from the bottom up: neighbouring clusters of tracts are merged, those
/// that leave the shortest rim first, until each island is one cluster.
class Dissection {
 public:
  struct Cluster {
    std::array<std::uint32_t, 2> halves{no_row, no_row};  ///< None, for a single tract.
    std::uint32_t parent = no_row;
    Run cut{};  ///< The gates between the halves.
    Run rim{};  ///< The gates that lead out.
    std::uint32_t rim_points = 0;
    std::uint32_t height = 0;  ///< The most points on the cuts from here down to any tract.
  };

  /// Gives up, and is not `complete`, once weighing the result would take over `most_work` steps.
  Dissection(const Gates& gates, double most_work, std::pmr::memory_resource* memory)
      : clusters_(gates.tracts.size(), memory),
        listed_(gates.crossings.size(), memory),
        sides_(memory),
        points_(memory),
        shared_(2 * gates.tracts.size(), memory),
        queue_(memory) {
    add_tracts(gates);
    for (std::uint32_t tract = 0; tract < gates.tracts.size(); ++tract) {
      offer_merges(tract);
    }
    while (!queue_.empty() && work_ <= most_work) {
      std::ranges::pop_heap(queue_, std::greater{});
      const auto [rank, a, b] = queue_.back();
      queue_.pop_back();
      if (clusters_[a].parent == no_row && clusters_[b].parent == no_row) {
        offer_merges(merge(a, b));
      }
    }
    complete_ = work_ <= most_work;
  }

  bool complete() const { return complete_; }

  /// Tracts first; a cluster comes after its halves.
  std::span<const Cluster> clusters() const { return clusters_; }
  std::span<const std::uint32_t> gates_in(Run run) const {
    return std::span(listed_).subspan(run.first, run.count);
  }

 private:
  void add_tracts(const Gates& gates) {
    for (std::size_t gate = 0; gate < gates.size(); ++gate) {
      sides_.push_back({gates.crossings[2 * gate].into, gates.crossings[2 * gate + 1].into});
      points_.push_back(gates.points_on(gate));
      for (const std::uint32_t tract : sides_.back()) {
        ++clusters_[tract].rim.count;
        clusters_[tract].rim_points += points_.back();
      }
    }
    std::uint32_t end = 0;
    for (Cluster& cluster : clusters_) {
      end += cluster.rim.count;
      cluster.rim.first = end;
    }
    for (std::uint32_t gate = 0; gate < sides_.size(); ++gate) {
      for (const std::uint32_t tract : sides_[gate]) {
        listed_[--clusters_[tract].rim.first] = gate;
      }
    }
  }

  std::uint32_t beyond(std::uint32_t gate, std::uint32_t cluster) const {
    return sides_[gate][0] ^ sides_[gate][1] ^ cluster;
  }

  /// Queues a merge with each older neighbour.
  void offer_merges(std::uint32_t id) {
    const Cluster& cluster = clusters_[id];
    for (const std::uint32_t gate : gates_in(cluster.rim)) {
      shared_[beyond(gate, id)] += points_[gate];
    }
    for (const std::uint32_t gate : gates_in(cluster.rim)) {
      const std::uint32_t other = beyond(gate, id);
      const std::uint32_t cut = std::exchange(shared_[other], 0);
      if (cut > 0 && other < id) {
        const std::uint32_t rim = cluster.rim_points + clusters_[other].rim_points - 2 * cut;
        const std::uint32_t height = (std::max)(cluster.height, clusters_[other].height);
        // Counting the height keeps the tree shallow, and so the searches short.
        queue_.emplace_back(3 * rim + height, other, id);
        std::ranges::push_heap(queue_, std::greater{});
      }
    }
  }

  /// Appends to the list those gates of `cluster` that lead to `other`, or those that do not.
  std::uint32_t list_gates(std::uint32_t cluster, std::uint32_t other, bool leading_there) {
    std::uint32_t points = 0;
    const Run rim = clusters_[cluster].rim;
    for (std::uint32_t i = rim.first; i < rim.first + rim.count; ++i) {
      if (const std::uint32_t gate = listed_[i];
          (beyond(gate, cluster) == other) == leading_there) {
        listed_.push_back(gate);
        points += points_[gate];
      }
    }
    return points;
  }

  std::uint32_t merge(std::uint32_t a, std::uint32_t b) {
    const auto id = static_cast<std::uint32_t>(clusters_.size());
    const auto listed = [this] { return static_cast<std::uint32_t>(listed_.size()); };
    Cluster merged{.halves = {a, b}, .cut = {listed()}};
    const std::uint32_t cut_points = list_gates(a, b, true);
    merged.cut.count = listed() - merged.cut.first;
    merged.rim.first = listed();
    merged.rim_points = list_gates(a, b, false);
    merged.rim_points += list_gates(b, a, false);
    merged.rim.count = listed() - merged.rim.first;
    merged.height = (std::max)(clusters_[a].height, clusters_[b].height) + cut_points;
    for (const std::uint32_t gate : gates_in(merged.rim)) {
      for (std::uint32_t& side : sides_[gate]) {
        side = side == a || side == b ? id : side;
      }
    }
    const double front = merged.rim_points + 0.5 * cut_points;
    constexpr double work_of_storing_an_arc = 200.0;
    work_ += cut_points * front * (0.5 * front + work_of_storing_an_arc);
    clusters_[a].parent = id;
    clusters_[b].parent = id;
    clusters_.push_back(merged);
    return id;
  }

  std::pmr::vector<Cluster> clusters_;
  std::pmr::vector<std::uint32_t> listed_;
  std::pmr::vector<std::array<std::uint32_t, 2>> sides_;  ///< Per gate: the clusters that it joins.
  std::pmr::vector<std::uint32_t> points_;                ///< Per gate.
  std::pmr::vector<std::uint32_t> shared_;                ///< Per cluster; zero between uses.
  std::pmr::vector<std::tuple<std::uint32_t, std::uint32_t, std::uint32_t>> queue_;
  double work_ = 0.0;
  bool complete_ = false;
};

}  // namespace hackles::detail
