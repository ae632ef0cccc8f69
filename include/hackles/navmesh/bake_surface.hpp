#pragma once

#include <memory>

#include <hackles/core/progress.hpp>
#include <hackles/core/result.hpp>
#include <hackles/navmesh/bake_settings.hpp>
#include <hackles/world/surface.hpp>
#include <hackles/world/triangle_mesh.hpp>

class dtNavMesh;  // NOLINT(readability-identifier-naming): Detour names it.

namespace hackles {

struct FreeNavMesh {
  void operator()(dtNavMesh* navmesh) const;
};

/// Owns a Detour navmesh.
using NavMesh = std::unique_ptr<dtNavMesh, FreeNavMesh>;

/// Runs Recast, tile by tile, on a mesh in Hackles' own space. Walkable polygons get area 0 and
/// flags 1; those sealed inside solids get flags 0, which Detour's filters and the import skip.
Result<NavMesh> bake_navmesh(const TriangleMesh& mesh, const BakeSettings& settings = {},
                             const Progress& progress = {});

/// Where a body can stand on a mesh in Hackles' own space: `bake_navmesh`, then `import_surface`.
Result<Surface> bake_surface(const TriangleMesh& mesh, const BakeSettings& settings = {},
                             const Progress& progress = {});

}  // namespace hackles
