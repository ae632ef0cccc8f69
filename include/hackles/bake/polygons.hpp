#pragma once

#include <vector>

#include <hackles/core/result.hpp>
#include <hackles/world/space.hpp>
#include <hackles/world/surface.hpp>

namespace hackles {

/// A surface from convex polygons in the host's space, which must already keep the body's radius
/// clear of walls. They may wind either way. Edges are joined wherever they run along each other,
/// seen from above, and differ in height by no more than the body can climb.
Result<Surface> surface_from_polygons(const std::vector<std::vector<Vec3>>& polygons,
                                      Space space = {}, const Body& body = {});

}  // namespace hackles
