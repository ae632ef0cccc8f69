#include "navmesh/sealed.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <vector>

#include "navmesh/detour_access.hpp"

namespace hackles::detail {
namespace {

struct Island {
  std::vector<dtPolyRef> refs{};
  Box bounds{};
  float area = 0.0F;
  float widest_area = -1.0F;
  Vec3 middle{0.0F};  ///< Of its widest triangle.

  void add(const DetourPolygon& polygon) {
    refs.push_back(polygon.ref);
    for (std::size_t i = 0; i < polygon.size(); ++i) {
      const Triangle part{polygon.corner(0), polygon.corner(i), polygon.corner(i + 1)};
      const float part_area = facing_of(part).y;
      bounds.add(part[1]);
      area += part_area;
      if (part_area > widest_area) {
        widest_area = part_area;
        middle = (part[0] + part[1] + part[2]) / 3.0F;
      }
    }
  }
};

std::vector<Island> islands_of(const dtNavMesh& navmesh) {
  const DetourPolygons polygons(navmesh);
  std::vector<bool> seen(polygons.all().size());
  std::vector<Island> islands;
  const auto reach = [&](dtPolyRef ref) {
    if (const std::size_t index = polygons.index_of(ref); !seen[index]) {
      seen[index] = true;
      islands.back().add(polygons.all()[index]);
    }
  };
  for (const DetourPolygon& seed : polygons.all()) {
    if (!seen[polygons.index_of(seed.ref)]) {
      const Island& island = islands.emplace_back();
      reach(seed.ref);
      for (std::size_t next = 0; next < island.refs.size();) {
        DetourPolygon(navmesh, island.refs[next++]).for_each_link([&](const dtLink& link) {
          reach(link.ref);
        });
      }
    }
  }
  return islands;
}

/// A ray that keeps the nearest front and the nearest back of the faces that it is shown.
struct Probe {
  Vec3 direction = up;
  float front = infinity;
  float back = infinity;

  /// The triangle is relative to the ray's origin.
  void meet(const Triangle& triangle) {
    const Vec3 sides{glm::dot(direction, glm::cross(triangle[0], triangle[1])),
                     glm::dot(direction, glm::cross(triangle[1], triangle[2])),
                     glm::dot(direction, glm::cross(triangle[2], triangle[0]))};
    const Vec3 facing = facing_of(triangle);
    const float approach = glm::dot(direction, facing);
    if (approach != 0.0F && glm::abs(sides) == sides * glm::sign(approach)) {
      const float distance = glm::dot(triangle[0], facing) / approach;
      float& nearest = approach > 0.0F ? back : front;
      nearest = distance > 0.0F ? std::min(nearest, distance) : nearest;
    }
  }
};

/// Where two solids touch, a back and a front coincide, and from inside one the back counts. From a
/// room, a wall modelled with two faces looks the same, so some back must be seen on its own.
bool is_sealed(const TriangleMesh& mesh, const BakeSettings& settings, const Tiling& tiling,
               const Island& island) {
  const Vec3 eye = island.middle + up * (0.5F * settings.agent_height);
  const auto for_each_triangle = [&](const Box& box, auto visit) {
    tiling.for_each_square(box, [&](std::size_t square) {
      if (tiling.tile_at[square] != no_row) {
        for (const std::uint32_t index : tiling.tiles[tiling.tile_at[square]].triangles) {
          const Triangle triangle = triangle_of(mesh, index);
          visit(Triangle{triangle[0] - eye, triangle[1] - eye, triangle[2] - eye});
        }
      }
    });
  };
  Probe overhead;
  for_each_triangle({eye, eye}, [&](const Triangle& triangle) { overhead.meet(triangle); });
  if (overhead.back == infinity) {
    return false;
  }
  std::array<Probe, 8> around;
  for (std::size_t i = 0; i < around.size(); ++i) {
    around[i].direction =
        rotate_about_up({1.0F, 0.0F, 0.0F}, radians(10.0F + 45.0F * static_cast<float>(i)));
  }
  for_each_triangle(island.bounds, [&](const Triangle& triangle) {
    if (const Box box = bounds_of(triangle); box.low.y <= 0.0F && box.high.y >= 0.0F) {
      for (Probe& probe : around) {
        probe.meet(triangle);
      }
    }
  });
  const float slack = 2.0F * tolerance_at(eye);
  const auto backs = std::ranges::count_if(
      around, [slack](const Probe& probe) { return probe.back < probe.front + slack; });
  const auto bare_backs = std::ranges::count_if(
      around, [slack](const Probe& probe) { return probe.back < probe.front - slack; });
  return backs >= 7 && (bare_backs > 0 || overhead.back < overhead.front - slack);
}

}  // namespace

void exclude_sealed_islands(const TriangleMesh& mesh, const BakeSettings& settings,
                            const Tiling& tiling, dtNavMesh& navmesh) {
  const std::vector<Island> islands = islands_of(navmesh);
  const auto largest = std::ranges::max_element(islands, {}, &Island::area);
  for (const Island& island : islands) {
    if (&island != &*largest && is_sealed(mesh, settings, tiling, island)) {
      for (const dtPolyRef ref : island.refs) {
        navmesh.setPolyFlags(ref, 0);
      }
    }
  }
}

}  // namespace hackles::detail
