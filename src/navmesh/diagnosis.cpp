#include "navmesh/diagnosis.hpp"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <string>

#include "navmesh/tiling.hpp"

namespace hackles::detail {
namespace {

constexpr std::string_view smaller_unit =
    "if it is not in metres, set \"scale\" in the level description (0.01 for centimetres)";

std::string measures(const TriangleMesh& mesh) {
  const Vec3 size = mesh.bounds().size();
  const int decimals = std::max({size.x, size.y, size.z}) < 10.0F ? 3 : 0;
  return concat("the mesh measures ", Fixed{size.x, decimals}, " by ", Fixed{size.z, decimals},
                " m and is ", Fixed{size.y, decimals}, " m high");
}

/// The area of the faces that look roughly along `direction`.
double area_facing(const TriangleMesh& mesh, Vec3 direction) {
  double area = 0.0;
  for (std::size_t i = 0; i < mesh.triangles.size(); ++i) {
    const Vec3 facing = facing_of(triangle_of(mesh, i));
    area += glm::dot(facing, direction) > 0.9F * glm::length(facing) ? glm::length(facing) : 0.0F;
  }
  return area;
}

/// Most of the wall is in faces dozens of bodies high, and next to nothing is of a body's size.
bool is_built_for_giants(const TriangleMesh& mesh, float body_height) {
  double wall = 0.0;
  double towering = 0.0;
  std::size_t small = 0;
  for (std::size_t i = 0; i < mesh.triangles.size(); ++i) {
    const Triangle triangle = triangle_of(mesh, i);
    const Vec3 facing = facing_of(triangle);
    const float area = glm::length(facing);
    if (std::abs(facing.y) < 0.1F * area) {
      wall += area;
      towering += bounds_of(triangle).size().y > 30.0F * body_height ? area : 0.0F;
    }
    const float shortest =
        std::min({glm::distance(triangle[0], triangle[1]), glm::distance(triangle[1], triangle[2]),
                  glm::distance(triangle[2], triangle[0])});
    small += shortest < body_height ? 1 : 0;
  }
  return towering > 0.5 * wall && small * 10 < mesh.triangles.size();
}

Status check_bake_settings(const BakeSettings& settings) {
  if (Status ranges = check_fields(settings); !ranges) {
    return ranges;
  }
  // Recast keeps headroom in eight bits, and twice the distance to a wall too.
  const float height_cells = settings.agent_height / settings.cell_height;
  if (height_cells < 2.999F || height_cells > 250.0F) {
    return fail("cell_height: ", settings.cell_height, " does not suit an agent_height of ",
                settings.agent_height, "; use ", settings.agent_height / 250.0F, " to ",
                settings.agent_height / 3.0F, " m");
  }
  if (settings.agent_radius > 64.0F * settings.cell_size) {
    return fail("cell_size: ", settings.cell_size, " is too fine for an agent_radius of ",
                settings.agent_radius, "; use a third to a half of the radius");
  }
  if (settings.agent_climb >= settings.agent_height) {
    return fail("agent_climb: ", settings.agent_climb, " must be less than the agent_height of ",
                settings.agent_height);
  }
  return {};
}

}  // namespace

Status check_bake_input(const TriangleMesh& mesh, const BakeSettings& settings) {
  if (const Status valid = check_bake_settings(settings); !valid) {
    return valid.error().in("bake");
  }
  if (mesh.triangles.empty()) {
    return fail("the mesh has no triangles");
  }
  if (Status valid = check(mesh); !valid) {
    return valid;
  }
  const Box bounds = mesh.bounds();
  if (!is_in_range(bounds.low) || !is_in_range(bounds.high)) {
    return fail("the mesh reaches from ", bounds.low, " to ", bounds.high, ", but must lie within ",
                Surface::most_metres, " m of the origin; move it, or, ", smaller_unit);
  }
  if (is_built_for_giants(mesh, settings.agent_height)) {
    return fail(measures(mesh), ", with towering walls and nothing of a body's size; ",
                smaller_unit);
  }
  return {};
}

Error nothing_walkable(const TriangleMesh& mesh, const BakeSettings& settings) {
  constexpr std::string_view what = "nothing is walkable: ";
  const Vec3 size = mesh.bounds().size();
  if (std::max({size.x, size.y, size.z}) < 1.5F * settings.agent_height) {
    return fail(what, measures(mesh),
                "; if it is not in metres, set \"scale\" in the level description");
  }
  const double upwards = area_facing(mesh, up);
  const double downwards = area_facing(mesh, -up);
  const double along_z = area_facing(mesh, {0.0F, 0.0F, 1.0F});
  if (along_z > 2.0 * std::max(upwards, downwards) && size.z < std::min(size.x, size.y)) {
    return fail(what, R"(most faces look along z; if that is up, set "up": "z" in the level )"
                      "description");
  }
  if (downwards > 2.0 * upwards) {
    return fail(what,
                "the level faces look downwards; wind them anticlockwise seen from above, or "
                R"(check "up" and "handedness" in the level description)");
  }
  return fail(what, "no floor of at most ", settings.agent_slope, " degrees has room for a body ",
              settings.agent_height, " m high and ", 2.0F * settings.agent_radius, " m wide; ",
              measures(mesh), R"(; check "scale", "up" and "bake" in the level description)");
}

Error too_large(const TriangleMesh& mesh, std::string_view limit) {
  return fail("the level is too large: ", measures(mesh), ", and the limit at this cell_size is ",
              limit, "; ", smaller_unit, ", or else raise \"cell_size\"");
}

}  // namespace hackles::detail
