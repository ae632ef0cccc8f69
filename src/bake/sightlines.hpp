#pragma once

#include <algorithm>
#include <cstddef>
#include <span>
#include <vector>

#include <hackles/world/surface.hpp>
#include <hackles/world/world.hpp>

namespace hackles::baking {

/// From the floor to the eyes of someone standing, and to the chest of someone crouching.
inline Vec3 standing(const Body& body) { return up * (0.85F * body.height); }
inline Vec3 crouching(const Body& body) { return up * (0.4F * body.height); }

/// Collects rays, so that the world gets them in batches.
class Sightlines {
 public:
  explicit Sightlines(World& world) : world_(&world) {}

  void add(Vec3 from, Vec3 to) { rays_.push_back({from, to}); }

  /// The clearness of each ray added since the last call. Valid until the next.
  std::span<const float> trace() {
    clear_.assign(rays_.size(), 0.0F);
    if (!rays_.empty()) {
      world_->trace(rays_, clear_);
    }
    rays_.clear();
    std::ranges::transform(clear_, clear_.begin(), trusted_clearness);
    return clear_;
  }

 private:
  World* world_;
  std::vector<Ray> rays_;
  std::vector<float> clear_;
};

constexpr bool is_clear(float clearness) { return clearness >= 0.5F; }

inline std::size_t count_clear(std::span<const float> clearness) {
  return static_cast<std::size_t>(std::ranges::count_if(clearness, is_clear));
}

}  // namespace hackles::baking
