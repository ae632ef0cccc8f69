#pragma once

#include <memory>
#include <vector>

#include <DetourAlloc.h>

#include "navmesh/tiling.hpp"

namespace hackles::detail {

struct FreeTileData {
  void operator()(unsigned char* bytes) const { dtFree(bytes); }
};

/// A tile as `dtNavMesh::addTile` takes it.
struct TileData {
  std::unique_ptr<unsigned char, FreeTileData> bytes{};
  int size = 0;
  int polygons = 0;
};

/// Runs Recast on one tile and appends what is walkable in it: one layer, or several if its floors
/// are further apart in height than Recast can count.
Status bake_tile(const TriangleMesh& mesh, const BakeSettings& settings, const Tiling& tiling,
                 const Tile& tile, std::vector<TileData>& baked);

}  // namespace hackles::detail
