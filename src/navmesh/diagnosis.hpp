#pragma once

#include <string_view>

#include <hackles/navmesh/bake_settings.hpp>
#include <hackles/world/triangle_mesh.hpp>

/// Says why a mesh cannot be baked, and which setting is likely to mend it.
namespace hackles::detail {

/// Refuses a bad mesh, bad settings, or a mesh that was plainly made in a smaller unit.
Status check_bake_input(const TriangleMesh& mesh, const BakeSettings& settings);

Error nothing_walkable(const TriangleMesh& mesh, const BakeSettings& settings);

Error too_large(const TriangleMesh& mesh, std::string_view limit);

}  // namespace hackles::detail
