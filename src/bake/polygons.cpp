#include <algorithm>
#include <cmath>
#include <cstddef>
#include <numbers>
#include <utility>
#include <vector>

#include <hackles/bake/polygons.hpp>

#include "bake/checks.hpp"
#include "bake/cutter.hpp"
#include "bake/stitcher.hpp"

namespace hackles {
namespace baking {
namespace {

Status check_convex(const Outline& shape, Space space) {
  float winding = 0.0F;
  for (std::size_t i = 0; i < shape.size(); ++i) {
    const Vec3 a = shape[(i + shape.size() - 1) % shape.size()];
    const Vec3 b = shape[i];
    const Vec3 c = shape[next_corner(i, shape.size())];
    if (turn(a, b, c) < -tolerance_at(b) * flat_distance(a, c)) {
      return fail("is concave at ", space.point_out(b), "; split it into convex polygons");
    }
    winding += std::abs(std::atan2(turn(a, b, c), glm::dot(flat(b - a), c - b)));
  }
  if (winding > 3.0F * std::numbers::pi_v<float>) {
    return fail("crosses itself; list its corners in order round it");
  }
  return {};
}

/// A host's polygon in our space, anticlockwise and without repeated corners.
Result<Outline> tidied(const std::vector<Vec3>& corners, Space space) {
  Outline shape;
  for (const Vec3 corner : corners) {
    const Vec3 at = space.point_in(corner);
    if (!is_finite(at)) {
      return fail("has a corner that is not finite: ", corner);
    }
    if (!detail::is_in_range(at)) {
      return fail("has a corner more than ", Surface::most_metres, " m from the origin: ", corner,
                  "; check the scale");
    }
    if (shape.empty() || (std::min)(flat_distance(at, shape.back()),
                                    flat_distance(at, shape.front())) > tolerance_at(at)) {
      shape.push_back(at);
    }
  }
  const float twice_size = twice_size_of(shape);
  if (std::abs(twice_size) < 1e-4F) {
    return fail("covers no ground, seen from above; check its corners, the up axis and the scale");
  }
  if (twice_size < 0.0F) {
    std::ranges::reverse(shape);
  }
  if (const Status status = check_convex(shape, space); !status) {
    return status.error();
  }
  return shape;
}

/// Halves the polygons that their many neighbours have given too many corners.
Surface with_few_corners(Surface surface) {
  constexpr std::uint32_t most_corners = 64;
  constexpr int most_halvings = 24;
  const auto crowded = [](const Polygon& polygon) { return polygon.corners.count > most_corners; };
  for (int round = 0; round < most_halvings && std::ranges::any_of(surface.polygons, crowded);
       ++round) {
    Cutter cutter(surface);
    for (const PolygonId polygon : surface.polygons.ids()) {
      if (crowded(surface.polygons[polygon])) {
        const Vec3 size = bounds_of(surface, polygon).size();
        const Vec3 across = size.x > size.z ? Vec3{0.0F, 0.0F, 0.01F} : Vec3{0.01F, 0.0F, 0.0F};
        const Vec3 centre = surface.centre_of(polygon);
        cutter.cut({centre - across, centre + across, centre.y - 0.1F, centre.y + 0.1F});
      }
    }
    surface = cutter.result();
  }
  return surface;
}

}  // namespace
}  // namespace baking

Result<Surface> surface_from_polygons(const std::vector<std::vector<Vec3>>& polygons, Space space,
                                      const Body& body) {
  for (const Status& status : {check_fields(space), baking::check_body(body)}) {
    if (!status) {
      return status.error();
    }
  }
  if (polygons.empty() || polygons.size() > Surface::most_polygons) {
    return fail("there are ", polygons.size(), " polygons; give 1 to ", Surface::most_polygons);
  }
  std::vector<Outline> shapes;
  for (const std::vector<Vec3>& corners : polygons) {
    Result<Outline> shape = baking::tidied(corners, space);
    if (!shape) {
      return fail("polygon ", shapes.size(), " ", shape.error().message);
    }
    shapes.push_back(*std::move(shape));
  }
  Surface surface = baking::with_few_corners(baking::Stitcher::stitch(shapes, body));
  if (const Status status = check(surface); !status) {
    return status.error();
  }
  return surface;
}

}  // namespace hackles
