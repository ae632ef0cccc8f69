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

/// One number for each of them.
using Row = std::array<float, width>;

/// Eight triangles side by side. A lane that was never set is a point, which nothing hits.
struct alignas(32) Pack {
  std::array<std::array<Row, 3>, 3> corners{};  ///< By corner, then by axis.

  void set(std::size_t lane, const Triangle& triangle) {
    for (std::size_t i = 0; i < 3; ++i) {
      corners[i][0][lane] = triangle[i].x;
      corners[i][1][lane] = triangle[i].y;
      corners[i][2][lane] = triangle[i].z;
    }
  }

  Triangle get(std::size_t lane) const {
    const auto corner = [&](std::size_t i) {
      return Vec3{corners[i][0][lane], corners[i][1][lane], corners[i][2][lane]};
    };
    return {corner(0), corner(1), corner(2)};
  }
};

/// Where a triangle is in a tree: its leaf times `width`, plus its lane.
enum class Seat : std::uint32_t { none = no_row };
constexpr Seat seat_at(std::size_t leaf, std::size_t lane) {
  return static_cast<Seat>(leaf * width + lane);
}
constexpr std::size_t leaf_of(Seat seat) { return number(seat) / width; }
constexpr std::size_t lane_of(Seat seat) { return number(seat) % width; }

struct alignas(32) Node {
  /// A child is an index, plus one of these to say of what.
  static constexpr std::uint32_t inner = 1U << 30U;
  static constexpr std::uint32_t leaf = 1U << 31U;

  std::array<Row, 6> sides{};  ///< Low x, high x, low y and so on. Unused boxes are inside out.
  std::array<std::uint32_t, width> children{};
};

/// An eight-wide tree of boxes over triangles. Immutable once built.
struct RayTree {
  static constexpr std::size_t most_depth = 30;

  /// Node 0 has no children, and is where a walk ends.
  static constexpr std::uint32_t root = 1;

  /// Within this many metres of the origin, the products in a triangle test cannot overflow.
  static constexpr float reach = 1e9F;

  std::pmr::vector<Node> nodes;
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
