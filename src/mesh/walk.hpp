#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

#include <hackles/world/world.hpp>

#include "mesh/ray_tree.hpp"

namespace hackles::mesh {

/// A batch of rays on their way through a tree, with each of their numbers in its own array.
struct alignas(64) Batch {
  static constexpr std::size_t most_rays = 128;

  template <class T>
  using PerRay = std::array<T, most_rays>;
  using Vectors = std::array<PerRay<float>, 3>;

  /// A ray's number above these bits, and that of a node or leaf in them, make a visit.
  static constexpr std::uint32_t index_bits = 25;

  /// How many visits to nodes are made in one round. Each leads to at most `width` more.
  static constexpr std::size_t round = 256;

  void set(std::size_t i, const Ray& ray) {
    for (std::size_t axis = 0; axis < 3; ++axis) {
      from[axis][i] = ray.from[static_cast<int>(axis)];
      to[axis][i] = ray.to[static_cast<int>(axis)];
    }
  }

  // What a walk takes and gives.
  Vectors from{};
  Vectors to{};                  ///< A walk turns these into `from - to`.
  PerRay<std::uint32_t> open{};  ///< All ones while nothing has blocked the ray, then zero.
  PerRay<Seat> occluder{};       ///< What blocked it, if that was a triangle.

  /// Of the last walk's rays, the share that was blocked. It steers the next, but no answer.
  float blocked_share = 0.0F;

  // For boxes.
  Vectors inverse{};                             ///< One over `from - to`.
  std::array<PerRay<std::uint32_t>, 6> sides{};  ///< Per axis, where it enters and leaves a `Node`.

  // For triangles, in a space whose third axis is the one along which the ray goes furthest.
  std::array<PerRay<std::uint32_t>, 3> axes{};  ///< Where each axis is in a corner of a `Pack`.
  Vectors start{};
  Vectors shear{};  ///< The ray's slopes along the other two axes, then its `inverse`.

  /// A stack. A round takes from its top, so that at most one round's worth waits at each depth.
  std::array<std::uint32_t, RayTree::most_depth * round * width> node_visits{};
  std::array<std::uint32_t, round * width> leaf_visits{};
  std::array<std::uint32_t, round> visiting{};
  std::array<std::uint32_t, round * width> met{};  ///< For each visit, a bit for each lane.
};

/// Sets `open` and `occluder` for the first `count` rays. One that is not `in_reach` is blocked.
void walk(const Scene& scene, Batch& batch, std::size_t count);

}  // namespace hackles::mesh
