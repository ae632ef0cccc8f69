#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory_resource>
#include <span>
#include <vector>

#include <hackles/world/surface.hpp>

namespace hackles::mesh {

/// How many boxes a node holds, and how many triangles a leaf.
inline constexpr std::size_t width = 8;

/// Eight vectors: all their x, then all their y, then all their z.
using Rows = std::array<float, 3 * width>;

/// Eight triangles side by side. A lane that was never set is a point, which nothing hits.
struct alignas(32) Pack {
  std::array<Rows, 3> corners{};

  void set(std::size_t lane, const Triangle& triangle) {
    for (std::size_t i = 0; i < 3; ++i) {
      corners[i][lane] = triangle[i].x;
      corners[i][width + lane] = triangle[i].y;
      corners[i][2 * width + lane] = triangle[i].z;
    }
  }

  Triangle get(std::size_t lane) const {
    const auto corner = [lane](const Rows& rows) {
      return Vec3{rows[lane], rows[width + lane], rows[2 * width + lane]};
    };
    return {corner(corners[0]), corner(corners[1]), corner(corners[2])};
  }
};

/// Where a triangle is in a tree: its leaf times `width`, plus its lane.
enum class Seat : std::uint32_t { none = no_row };
constexpr Seat seat_at(std::size_t leaf, std::size_t lane) {
  return static_cast<Seat>(leaf * width + lane);
}
constexpr std::size_t leaf_of(Seat seat) { return number(seat) / width; }
constexpr std::size_t lane_of(Seat seat) { return number(seat) % width; }

/// Eight boxes: all their low x, then high x, low y and so on. Unused ones are inside out.
struct alignas(64) Node {
  std::array<float, 6 * width> sides{};
};

/// What is in a node's boxes: first a run of nodes, then a run of leaves.
struct Children {
  std::uint32_t first_node = 0;
  std::uint32_t first_leaf = 0;
  std::uint32_t inner_count = 0;  ///< How many are nodes.
  std::uint32_t inner = 0;        ///< A bit for each of those.
};

/// An eight-wide tree of boxes over triangles. Immutable once built.
struct RayTree {
  static constexpr std::size_t most_depth = 24;

  /// Within this many metres of the origin, the products in a triangle test cannot overflow.
  static constexpr float reach = 1e9F;

  std::pmr::vector<Node> nodes;         ///< The root comes first.
  std::pmr::vector<Children> children;  ///< For each node.
  std::pmr::vector<Pack> leaves;
};

/// Whether `point` is finite and within `RayTree::reach`.
inline bool in_reach(Vec3 point) {
  return std::abs(point.x) + std::abs(point.y) + std::abs(point.z) <= RayTree::reach;
}

/// Builds the tree, and sets `seats[i]` to where `triangles[i]` went.
RayTree build_ray_tree(std::span<const Triangle> triangles, std::span<Seat> seats,
                       std::pmr::memory_resource* memory);

/// A tree, and which of its triangles block sight just now.
struct Scene {
  RayTree tree;
  std::pmr::vector<std::uint8_t> solid;  ///< For each leaf, a bit for each lane.
  std::uint64_t openings = 0;            ///< How often a triangle has ceased to block.

  bool blocks(Seat seat) const { return ((solid[leaf_of(seat)] >> lane_of(seat)) & 1) != 0; }

  void set_blocks(Seat seat, bool now) {
    if (blocks(seat) != now) {
      solid[leaf_of(seat)] ^= static_cast<std::uint8_t>(1U << lane_of(seat));
      openings += now ? 0 : 1;
    }
  }
};

}  // namespace hackles::mesh
