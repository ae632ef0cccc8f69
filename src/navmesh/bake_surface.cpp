#include <algorithm>
#include <cstddef>
#include <vector>

#include <DetourNavMesh.h>

#include <hackles/navmesh/bake_surface.hpp>
#include <hackles/navmesh/import_surface.hpp>

#include "navmesh/diagnosis.hpp"
#include "navmesh/sealed.hpp"
#include "navmesh/tile_bake.hpp"

namespace hackles {
namespace {

Result<NavMesh> assemble(const detail::Tiling& tiling, std::vector<detail::TileData>& tiles) {
  dtNavMeshParams params{};
  params.orig[0] = tiling.origin.x;
  params.orig[2] = tiling.origin.z;
  params.tileWidth = tiling.cell_size * detail::Tiling::tile_cells;
  params.tileHeight = params.tileWidth;
  params.maxTiles = static_cast<int>(tiles.size());
  params.maxPolys = std::ranges::max_element(tiles, {}, &detail::TileData::polygons)->polygons;
  // With one tile of one polygon, Detour would shift by the whole width of a reference.
  params.maxPolys = std::max(params.maxPolys, 2);
  NavMesh navmesh(dtAllocNavMesh());
  if (!navmesh || dtStatusFailed(navmesh->init(&params))) {
    return fail("Detour cannot number ", params.maxTiles, " tiles of up to ", params.maxPolys,
                " polygons; raise \"cell_size\", or build Detour with DT_POLYREF64");
  }
  for (detail::TileData& tile : tiles) {
    unsigned char* bytes = tile.bytes.release();
    if (dtStatusFailed(navmesh->addTile(bytes, tile.size, DT_TILE_FREE_DATA, 0, nullptr))) {
      tile.bytes.reset(bytes);
      return fail("Detour refused a tile; was Hackles built with the same DT_POLYREF64 as Detour?");
    }
  }
  return navmesh;
}

}  // namespace

void FreeNavMesh::operator()(dtNavMesh* navmesh) const { dtFreeNavMesh(navmesh); }

Result<NavMesh> bake_navmesh(const TriangleMesh& mesh, const BakeSettings& settings,
                             const Progress& progress) {
  if (const Status valid = detail::check_bake_input(mesh, settings); !valid) {
    return valid.error();
  }
  const Result<detail::Tiling> tiling = detail::Tiling::create(mesh, settings);
  if (!tiling) {
    return tiling.error();
  }
  std::vector<detail::TileData> baked;
  for (std::size_t i = 0; i < tiling->tiles.size(); ++i) {
    if (const Status tile = detail::bake_tile(mesh, settings, *tiling, tiling->tiles[i], baked);
        !tile) {
      return tile.error();
    }
    if (progress) {
      progress("navmesh", static_cast<float>(i + 1) / static_cast<float>(tiling->tiles.size()));
    }
  }
  if (baked.empty()) {
    return detail::nothing_walkable(mesh, settings);
  }
  Result<NavMesh> navmesh = assemble(*tiling, baked);
  if (navmesh) {
    detail::exclude_sealed_islands(mesh, settings, *tiling, **navmesh);
  }
  return navmesh;
}

Result<Surface> bake_surface(const TriangleMesh& mesh, const BakeSettings& settings,
                             const Progress& progress) {
  const Result<NavMesh> navmesh = bake_navmesh(mesh, settings, progress);
  if (!navmesh) {
    return navmesh.error();
  }
  return import_surface(**navmesh);
}

}  // namespace hackles
