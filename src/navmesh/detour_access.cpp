#include "navmesh/detour_access.hpp"

#include <hackles/world/surface.hpp>

namespace hackles {
namespace {

DetourAxes usual_axes(Space space) {
  if (space.up == UpAxis::y) {
    return {};
  }
  return {{space.handedness == Handedness::right ? 1.0F : -1.0F, 0.0F, 0.0F}, {0.0F, -1.0F, 0.0F}};
}

}  // namespace

Status check(const DetourSettings& settings) {
  if (const Status space = check_fields(settings.space); !space) {
    return space.error().in("space");
  }
  const DetourAxes axes = settings.axes.value_or(usual_axes(settings.space));
  if (glm::abs(axes.x) + glm::abs(axes.z) + glm::abs(settings.space.direction_out(up)) !=
          Vec3{1.0F} ||
      glm::length(axes.x) != 1.0F || glm::length(axes.z) != 1.0F) {
    return fail("axes: ", axes.x, " and ", axes.z,
                " must be unit vectors along the host's two level axes");
  }
  for (std::size_t area = 0; area < settings.area_costs.size(); ++area) {
    if (const Status cost = detail::check_cost(settings.area_costs[area]); !cost) {
      return cost.error().in(concat("area ", area));
    }
  }
  return {};
}

namespace detail {

DetourFrame::DetourFrame(const DetourSettings& settings)
    : up_(settings.space.direction_out(up)),
      axes_(settings.axes.value_or(usual_axes(settings.space))) {}

DetourPolygons::DetourPolygons(const dtNavMesh& navmesh) : navmesh_(&navmesh) {
  for (int index = 0; index < navmesh.getMaxTiles(); ++index) {
    first_of_tile_.push_back(all_.size());
    const dtMeshTile* tile = navmesh.getTile(index);
    for (int i = 0; tile->header != nullptr && i < tile->header->polyCount; ++i) {
      all_.emplace_back(navmesh, navmesh.getPolyRefBase(tile) | static_cast<dtPolyRef>(i));
    }
  }
}

}  // namespace detail
}  // namespace hackles
