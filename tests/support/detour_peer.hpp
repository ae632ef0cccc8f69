#pragma once

#include <algorithm>
#include <cstddef>
#include <span>
#include <vector>

#include <DetourNavMeshQuery.h>
#include <DetourNode.h>

#include <hackles/core/vec.hpp>

namespace hackles::testing {

/// Detour's own queries, with everything allocated beforehand.
class DetourPeer {
 public:
  struct Spot {
    Vec3 at{0.0F};
    dtPolyRef ref = 0;
  };

  /// The node pool has room for each of `polygons` twice, as far as Detour allows.
  DetourPeer(const dtNavMesh& navmesh, std::size_t polygons)
      : corridor_(polygons + 16), points_(polygons + 16) {
    query_.init(&navmesh, static_cast<int>(std::min<std::size_t>(2 * polygons + 64, 65535)));
  }

  Spot locate(Vec3 point) const {
    const Vec3 reach{0.5F, 1.0F, 0.5F};
    Spot spot;
    query_.findNearestPoly(&point.x, &reach.x, &filter_, &spot.ref, &spot.at.x);
    return spot;
  }

  /// The straight path, or nothing unless it is complete.
  std::span<const Vec3> path(Vec3 from, Vec3 to) {
    const Spot start = locate(from);
    const Spot goal = locate(to);
    const auto room = static_cast<int>(corridor_.size());
    int count = 0;
    const dtStatus status = query_.findPath(start.ref, goal.ref, &start.at.x, &goal.at.x, &filter_,
                                            corridor_.data(), &count, room);
    if (status != DT_SUCCESS) {
      return {};
    }
    query_.findStraightPath(&start.at.x, &goal.at.x, corridor_.data(), count, &points_[0].x,
                            nullptr, nullptr, &count, room);
    return {points_.data(), static_cast<std::size_t>(count)};
  }

  /// One flood.
  void distances(Vec3 from, std::span<const Spot> to, std::span<float> distances) {
    const Spot start = locate(from);
    int count = 0;
    query_.findPolysAroundCircle(start.ref, &start.at.x, 1e6F, &filter_, nullptr, nullptr, nullptr,
                                 &count, 0);
    for (std::size_t i = 0; i < to.size(); ++i) {
      const dtNode* node = query_.getNodePool()->findNode(to[i].ref, 0);
      distances[i] =
          node == nullptr
              ? infinity
              : node->total + glm::distance({node->pos[0], node->pos[1], node->pos[2]}, to[i].at);
    }
  }

 private:
  dtNavMeshQuery query_;
  dtQueryFilter filter_;
  std::vector<dtPolyRef> corridor_;
  std::vector<Vec3> points_;
};

}  // namespace hackles::testing
