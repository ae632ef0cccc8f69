#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include <DetourNavMesh.h>

#include <hackles/navmesh/detour_settings.hpp>

namespace hackles::detail {

/// Converts between a navmesh's coordinates and the host's.
class DetourFrame {
 public:
  explicit DetourFrame(const DetourSettings& settings);

  Vec3 to_host(Vec3 point) const { return axes_.x * point.x + up_ * point.y + axes_.z * point.z; }
  Vec3 from_host(Vec3 point) const {
    return {glm::dot(point, axes_.x), glm::dot(point, up_), glm::dot(point, axes_.z)};
  }

 private:
  Vec3 up_;
  DetourAxes axes_;
};

inline Vec3 point_at(const float* coordinates, std::size_t index = 0) {
  return {coordinates[3 * index], coordinates[3 * index + 1], coordinates[3 * index + 2]};
}

/// A polygon or off-mesh connection of a navmesh.
struct DetourPolygon {
  /// `reference` must be valid.
  DetourPolygon(const dtNavMesh& navmesh, dtPolyRef reference) : ref(reference) {
    navmesh.getTileAndPolyByRefUnsafe(ref, &tile, &poly);
  }

  bool is_ground() const { return poly->getType() == DT_POLYTYPE_GROUND; }
  std::size_t size() const { return poly->vertCount; }
  std::size_t index() const { return static_cast<std::size_t>(poly - tile->polys); }

  /// Counts on round the polygon.
  Vec3 corner(std::size_t i) const { return point_at(tile->verts, poly->verts[i % size()]); }

  void for_each_link(auto visit) const {
    for (unsigned link = poly->firstLink; link != DT_NULL_LINK; link = tile->links[link].next) {
      visit(tile->links[link]);
    }
  }

  dtPolyRef ref;
  const dtMeshTile* tile = nullptr;
  const dtPoly* poly = nullptr;
};

/// Numbers the polygons of all loaded tiles from zero.
class DetourPolygons {
 public:
  explicit DetourPolygons(const dtNavMesh& navmesh);

  const std::vector<DetourPolygon>& all() const { return all_; }
  std::size_t index_of(dtPolyRef ref) const {
    return first_of_tile_[navmesh_->decodePolyIdTile(ref)] + navmesh_->decodePolyIdPoly(ref);
  }

 private:
  const dtNavMesh* navmesh_;
  std::vector<std::size_t> first_of_tile_;
  std::vector<DetourPolygon> all_;
};

}  // namespace hackles::detail
