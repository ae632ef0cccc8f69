#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

#include <hackles/core/result.hpp>
#include <hackles/world/space.hpp>

namespace hackles {

/// A level's collision geometry. A triangle a, b, c faces along `cross(b - a, c - a)`. Only its
/// front can be walked on; both sides block sight.
struct TriangleMesh {
  static constexpr std::size_t most_triangles = 20'000'000;

  std::vector<Vec3> vertices{};
  std::vector<std::array<std::uint32_t, 3>> triangles{};

  Box bounds() const {
    Box box;
    for (const auto& triangle : triangles) {
      for (const std::uint32_t vertex : triangle) {
        box.add(vertices[vertex]);
      }
    }
    return box;
  }

  /// Adds two triangles that face along `cross(b - a, c - a)`.
  void add_quad(Vec3 a, Vec3 b, Vec3 c, Vec3 d) {
    const auto first = static_cast<std::uint32_t>(vertices.size());
    vertices.insert(vertices.end(), {a, b, c, d});
    triangles.push_back({first, first + 1, first + 2});
    triangles.push_back({first, first + 2, first + 3});
  }

  /// Adds a solid box, with its faces outwards.
  void add_box(const Box& box) {
    for (int axis = 0; axis < 3; ++axis) {
      Vec3 along{0.0F};
      Vec3 across{0.0F};
      along[(axis + 1) % 3] = 1.0F;
      across[(axis + 2) % 3] = 1.0F;
      const auto corner = [&box](Vec3 side) { return box.low * (1.0F - side) + box.high * side; };
      add_quad(box.low, corner(across), corner(along + across), corner(along));
      add_quad(box.high, corner(1.0F - along), corner(1.0F - along - across),
               corner(1.0F - across));
    }
  }

  static void state(auto& self, auto& archive) { archive(self.vertices, self.triangles); }
};

/// Refuses a mesh that is too large, has a non-finite vertex or names a vertex that it lacks.
[[nodiscard]] inline Status check(const TriangleMesh& mesh) {
  if (mesh.triangles.size() > TriangleMesh::most_triangles) {
    return fail("the mesh has ", mesh.triangles.size(), " triangles; the limit is ",
                TriangleMesh::most_triangles);
  }
  for (std::size_t i = 0; i < mesh.vertices.size(); ++i) {
    if (!is_finite(mesh.vertices[i])) {
      return fail("vertex ", i, " is not finite: ", mesh.vertices[i]);
    }
  }
  for (std::size_t i = 0; i < mesh.triangles.size(); ++i) {
    for (const std::uint32_t vertex : mesh.triangles[i]) {
      if (vertex >= mesh.vertices.size()) {
        return fail("triangle ", i, " uses vertex ", vertex, ", but there are only ",
                    mesh.vertices.size());
      }
    }
  }
  return {};
}

/// A host's mesh in Hackles' own space, still facing the same way.
inline TriangleMesh converted(TriangleMesh mesh, Space space) {
  for (Vec3& vertex : mesh.vertices) {
    vertex = space.point_in(vertex);
  }
  if (space.handedness == Handedness::left) {
    for (auto& triangle : mesh.triangles) {
      std::swap(triangle[1], triangle[2]);
    }
  }
  return mesh;
}

}  // namespace hackles
