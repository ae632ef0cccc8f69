#pragma once

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <memory_resource>
#include <span>

#include <hackles/perception/sound.hpp>
#include <hackles/route/buckets.hpp>
#include <hackles/world/level.hpp>

namespace hackles::detail {

inline bool is_valid(const Sound& sound) {
  return is_finite(sound.at) && sound.range > 0.0F && sound.range < infinity;
}

inline bool is_valid(const Listener& listener) {
  return is_finite(listener.ear) && is_finite(listener.feet) && listener.acuity > 0.0F &&
         listener.acuity < infinity;
}

inline bool listens_for(const Listener& listener, const Sound& sound) {
  return (listener.hears & sound.kind) != 0 &&
         (listener.id != sound.source || listener.id == ActorId::none);
}

inline float range_for(const Listener& listener, const Sound& sound) {
  constexpr float longest = 1e9F;
  return (std::min)(sound.range * listener.acuity, longest);
}

/// From `point` to the upright line between the heights of `low` and `high`, through `high`.
inline float distance_to_upright(Vec3 point, Vec3 low, Vec3 high) {
  return glm::distance(point, {high.x, (std::min)((std::max)(point.y, low.y), high.y), high.z});
}

/// Finds the listeners near a sound, through a grid that wraps round at its sides.
class Earshot {
 public:
  explicit Earshot(std::pmr::memory_resource* memory) : squares_(memory) {}

  void set(std::span<const Listener> listeners) {
    across_ = std::uint32_t{1} << (std::bit_width(listeners.size()) / 2);
    keenest_ = 0.0F;
    squares_.fill(std::size_t{across_} * across_, [&](auto add) {
      for (std::uint32_t i = 0; i < listeners.size(); ++i) {
        if (const Listener& listener = listeners[i]; is_valid(listener)) {
          add(index(square(listener.ear.x), square(listener.ear.z)), i);
          keenest_ = (std::max)(keenest_, listener.acuity);
        }
      }
    });
  }

  /// Visits once the index of each valid listener that may be in range, and of some that are not.
  void for_each_near(const Sound& sound, auto visit) const {
    const float range = sound.range * keenest_;
    const std::uint32_t x = square(sound.at.x - range);
    const std::uint32_t z = square(sound.at.z - range);
    const std::uint32_t columns = (std::min)(square(sound.at.x + range) - x + 1, across_);
    const std::uint32_t rows = (std::min)(square(sound.at.z + range) - z + 1, across_);
    for (std::uint32_t row = 0; row < rows; ++row) {
      for (std::uint32_t column = 0; column < columns; ++column) {
        for (const std::uint32_t listener : squares_[index(x + column, z + row)]) {
          visit(listener);
        }
      }
    }
  }

 private:
  static std::uint32_t square(float coordinate) {
    constexpr float most = Surface::most_metres;
    constexpr float side = 8.0F;
    return static_cast<std::uint32_t>((glm::clamp(coordinate, -most, most) + most) / side);
  }

  std::size_t index(std::uint32_t x, std::uint32_t z) const {
    return std::size_t{z & (across_ - 1)} * across_ + (x & (across_ - 1));
  }

  Buckets<std::uint32_t> squares_;
  std::uint32_t across_ = 1;  ///< A power of two.
  float keenest_ = 0.0F;
};

}  // namespace hackles::detail
