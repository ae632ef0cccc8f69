#pragma once

#include <cstdint>
#include <memory_resource>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include <DetourNavMeshQuery.h>

#include "navmesh/detour_access.hpp"

namespace hackles::detail {

/// A point on a polygon, in the navmesh's coordinates.
struct DetourPlace {
  Vec3 at{0.0F};
  dtPolyRef ref = 0;
};

/// Detour does not export `dtQueryFilter::passFilter`.
inline bool passes(const dtQueryFilter& filter, const DetourPolygon& polygon) {
  const unsigned flags = polygon.poly->flags;
  return (flags & filter.getIncludeFlags()) != 0 && (flags & filter.getExcludeFlags()) == 0;
}

/// A* over the middles of a navmesh's edges, as in Detour, but with room for every polygon.
class DetourSearch {
 public:
  DetourSearch(const dtNavMesh& navmesh, std::pmr::memory_resource* memory)
      : navmesh_(&navmesh), tiles_(memory), open_(memory), closed_(memory) {}

  /// Heads for `aim`, or without one spreads evenly. `filter` must outlive the search.
  void start(DetourPlace from, std::optional<Vec3> aim, const dtQueryFilter& filter);

  /// Searches on as far as it must. Returns the cost, or `infinity`.
  float cost_to(DetourPlace goal);

  /// Searches all that can be reached.
  void finish() {
    while (!open_.empty()) {
      close_next();
    }
  }

  /// The polygons that have been reached.
  std::span<const dtPolyRef> closed() const { return closed_; }

  /// Overwrites `corridor` with the way to one of them.
  void trace(dtPolyRef goal, std::pmr::vector<dtPolyRef>& corridor);

 private:
  struct Visit {
    Vec3 at{0.0F};
    float cost = infinity;
    dtPolyRef parent = 0;
    bool closed = false;
    std::uint64_t round = 0;
  };

  Visit& visit_of(dtPolyRef ref);
  void offer(DetourPlace place, float cost, dtPolyRef parent);
  void close_next();

  const dtNavMesh* navmesh_;
  const dtQueryFilter* filter_ = nullptr;
  Vec3 aim_{0.0F};
  float eagerness_ = 0.0F;  ///< The least that a unit of the way to `aim_` can cost.
  std::uint64_t round_ = 0;
  std::pmr::vector<std::pmr::vector<Visit>> tiles_;
  std::pmr::vector<std::pair<float, dtPolyRef>> open_;
  std::pmr::vector<dtPolyRef> closed_;
};

}  // namespace hackles::detail
