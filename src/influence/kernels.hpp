#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <span>

#include <hackles/influence/influence_map.hpp>

namespace hackles::influence {

enum class Side : std::uint8_t { east, west, north, south };

/// Sixteen slots in a row along x. A slot's neighbours are the slots before and after it, and those
/// in the same lane of two other strips, so stacked storeys spread just as a flat grid does.
struct Strip {
  static constexpr std::uint32_t width = 16;
  static constexpr float share = 0.2F;  ///< Of a cell's value, what goes to each neighbour.

  std::uint32_t north = 0;  ///< The first slot of the strip on that side.
  std::uint32_t south = 0;
  /// For each lane, from the top bit down: whether its neighbour on each `Side` is really one.
  std::array<std::int8_t, width> joins{};
};

/// The slots of a layer, which has one block for each strip.
inline std::span<float> slots_of(std::pmr::vector<Block>& blocks) {
  static_assert(sizeof(Block) == Strip::width * sizeof(float));
  return {reinterpret_cast<float*>(blocks.data()), blocks.size() * Strip::width};
}
inline std::span<const float> slots_of(const std::pmr::vector<Block>& blocks) {
  return {reinterpret_cast<const float*>(blocks.data()), blocks.size() * Strip::width};
}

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
