#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

#include <hackles/world/world.hpp>

#include "mesh/ray_tree.hpp"

namespace hackles::mesh {

/// One ray on its way through a tree.
struct alignas(64) Walker {
  std::array<float, 3> from{};
  std::array<float, 3> inverse{};  ///< One over the ray's extent along each axis.
  std::array<float, 3> way{};      ///< That extent.
  std::array<std::uint8_t, 6> sides{};  ///< Per axis, the `Node::sides` it enters and leaves by.
  std::uint32_t next = 0;          ///< The node or leaf to visit.
  std::uint32_t top = 0;
  Seat occluder = Seat::none;
  /// For each node on the way down, its index times 256 plus a bit for each child still to visit.
  std::array<std::uint32_t, RayTree::most_depth + 2> stack{};
};

/// How many rays walk together.
inline constexpr std::size_t most_walkers = 128;

/// Sets the `occluder` of `walkers[i]` to a triangle that blocks `rays[chosen[i]]`, or to `none`.
/// Both ends of those rays must be `in_reach`.
void walk(const Scene& scene, std::span<const Ray> rays, std::span<const std::size_t> chosen,
          std::span<Walker, most_walkers> walkers);

}  // namespace hackles::mesh
