#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <span>

#include <hackles/world/world.hpp>

namespace hackles {

/// For a single question. Many rays go much faster in one `trace`.
inline bool is_clear(World& world, const Ray& ray) {
  float clear = 0.0F;
  world.trace({&ray, 1}, {&clear, 1});
  return trusted_clearness(clear) > 0.0F;
}

/// Moves each ray's end back to just before whatever blocks it, to within `2^-halvings` of its
/// length. A world says only whether a ray is blocked, so this is a bisection.
inline void cut_short(World& world, std::span<Ray> rays, int halvings = 10) {
  constexpr std::size_t batch = 128;
  for (; !rays.empty(); rays = rays.subspan((std::min)(batch, rays.size()))) {
    const std::size_t count = (std::min)(batch, rays.size());
    std::array<Vec3, batch> strides{};
    std::array<Ray, batch> tries{};
    for (std::size_t i = 0; i < count; ++i) {
      strides[i] = rays[i].to - rays[i].from;
      rays[i].to = rays[i].from;
    }
    for (int halving = 0; halving < halvings; ++halving) {
      for (std::size_t i = 0; i < count; ++i) {
        strides[i] *= 0.5F;
        tries[i] = rays[i];
        tries[i].to += strides[i];
      }
      std::array<float, batch> clear{};
      world.trace({tries.data(), count}, {clear.data(), count});
      for (std::size_t i = 0; i < count; ++i) {
        rays[i].to = trusted_clearness(clear[i]) > 0.0F ? tries[i].to : rays[i].to;
      }
    }
  }
}

}  // namespace hackles
