#pragma once

#include <cstddef>
#include <cstdint>
#include <memory_resource>
#include <span>
#include <vector>

#include <hackles/route/corridor.hpp>
#include <hackles/route/route_map.hpp>

namespace hackles::detail {

/// Lists tracts breadth first.
class Flood {
 public:
  struct Reached {
    std::uint32_t tract = 0;
    std::uint32_t from = no_row;      ///< An index into the list.
    std::uint32_t crossing = no_row;  ///< From there to here.
  };

  Flood(const RouteMap& map, std::pmr::memory_resource* memory)
      : map_(&map), seen_(map.gates.tracts.size(), memory), reached_(memory), way_(memory) {}

  /// `start`, and each tract that can be reached from it over those that `may_enter` accepts.
  std::span<const Reached> run(std::uint32_t start, auto may_enter) {
    for (const Reached& old : reached_) {
      seen_[old.tract] = 0;
    }
    reached_.assign(1, {start});
    seen_[start] = 1;
    for (std::uint32_t next = 0; next < reached_.size(); ++next) {
      for (const Port& port : map_->hierarchy.ports[reached_[next].tract]) {
        const std::uint32_t way_out = port.way_in ^ 1U;
        const std::uint32_t into = map_->gates.crossings[way_out].into;
        if (seen_[into] == 0 && !map_->gates.is_wrong_way(way_out) && may_enter(into)) {
          seen_[into] = 1;
          reached_.push_back({into, next, way_out});
        }
      }
    }
    return reached_;
  }

  /// Adds the way from the start of the last flood to `end`, which is in it or one crossing beyond.
  void trace(Reached end, Corridor& corridor) {
    way_.clear();
    for (; end.from != no_row; end = reached_[end.from]) {
      way_.push_back(end.crossing);
    }
    for (; !way_.empty(); way_.pop_back()) {
      corridor.enter_by(way_.back());
    }
  }

 private:
  const RouteMap* map_;
  std::pmr::vector<std::uint8_t> seen_;
  std::pmr::vector<Reached> reached_;
  std::pmr::vector<std::uint32_t> way_;
};

}  // namespace hackles::detail
