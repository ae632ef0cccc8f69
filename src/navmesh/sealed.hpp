#pragma once

#include "navmesh/tiling.hpp"

class dtNavMesh;  // NOLINT(readability-identifier-naming): Detour names it.

namespace hackles::detail {

/// Recast sees only the skin of a solid, so it finds floor inside crates and thick walls. This
/// clears the flags of each island, bar the largest, that sees the backs of faces above and all
/// round it.
void exclude_sealed_islands(const TriangleMesh& mesh, const BakeSettings& settings,
                            const Tiling& tiling, dtNavMesh& navmesh);

}  // namespace hackles::detail
