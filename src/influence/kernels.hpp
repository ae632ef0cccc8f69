#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <span>

#include <hackles/influence/influence_map.hpp>

namespace hackles::influence {

enum class Side : std::uint8_t { west, east, north, south };

/// Eight slots in a row along x. A slot's neighbours are the slots before and after it, and those
/// in the same lane of two other strips, so stacked storeys spread just as a flat grid does.
struct Strip {
  static constexpr std::uint32_t width = 8;
  static constexpr float share = 0.2F;  ///< Of a cell's value, what goes to each neighbour.

  static constexpr std::uint32_t bit(Side side, std::uint32_t lane) {
    return 1U << (number(side) * width + lane);
  }

  std::uint32_t north = 0;  ///< The first slot of the strip on that side.
  std::uint32_t south = 0;
  std::uint32_t joins = 0;  ///< A `bit` for each of those neighbours that is really one.
};

/// Every value that a layer holds has been through this, so none is infinite or denormal.
inline float tidy(float value) {
  return std::abs(value) < InfluenceMap::least
             ? 0.0F
             : std::clamp(value, -InfluenceMap::most, InfluenceMap::most);
}

// Spans hold whole strips and are equally long. Results are tidy.

void scale(std::span<float> values, float factor);
void divide(std::span<float> values, float divisor);
void add_scaled(std::span<float> values, std::span<const float> other, float weight);
void multiply(std::span<float> values, std::span<const float> other);
float largest_magnitude(std::span<const float> values);
/// Sets `to` to `keep` times `from`, plus `flow` times the differences to joined neighbours.
void diffuse(std::span<const Strip> strips, std::span<const float> from, std::span<float> to,
             float keep, float flow);

}  // namespace hackles::influence
