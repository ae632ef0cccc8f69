#pragma once

#include <hackles/core/result.hpp>
#include <hackles/navmesh/detour_settings.hpp>
#include <hackles/world/surface.hpp>

class dtNavMesh;  // NOLINT(readability-identifier-naming): Detour names it.

namespace hackles {

/// Copies the loaded tiles of a navmesh into Hackles' own space. Off-mesh connections that Detour
/// has joined at both ends become links.
Result<Surface> import_surface(const dtNavMesh& navmesh, const DetourSettings& settings = {});

}  // namespace hackles
