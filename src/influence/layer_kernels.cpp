#include <array>
#include <cstddef>

#include "influence/kernels.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "influence/layer_kernels.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "core/lanes.hpp"

HWY_BEFORE_NAMESPACE();
namespace hackles::influence::HWY_NAMESPACE {
namespace {

using namespace lanes::HWY_NAMESPACE;
static_assert(Strip::width == most_lanes);

HWY_INLINE Floats flushed(Floats value) {
  return hn::IfThenZeroElse(hn::Lt(hn::Abs(value), all(InfluenceMap::least)), value);
}

HWY_INLINE Floats tidied(Floats value) {
  return hn::Min(hn::Max(flushed(value), all(-InfluenceMap::most)), all(InfluenceMap::most));
}

void scale_lanes(std::span<float> values, float factor) {
  for (std::size_t i = 0; i < values.size(); i += lane_count()) {
    store(tidied(hn::Mul(load(&values[i]), all(factor))), &values[i]);
  }
}

void divide_lanes(std::span<float> values, float divisor) {
  for (std::size_t i = 0; i < values.size(); i += lane_count()) {
    store(tidied(hn::Div(load(&values[i]), all(divisor))), &values[i]);
  }
}

void add_lanes(std::span<float> values, std::span<const float> other, float weight) {
  for (std::size_t i = 0; i < values.size(); i += lane_count()) {
    store(tidied(hn::Add(load(&values[i]), hn::Mul(load(&other[i]), all(weight)))), &values[i]);
  }
}

void multiply_lanes(std::span<float> values, std::span<const float> other) {
  for (std::size_t i = 0; i < values.size(); i += lane_count()) {
    store(tidied(hn::Mul(load(&values[i]), load(&other[i]))), &values[i]);
  }
}

float largest_lanes(std::span<const float> values) {
  Floats largest = all(0.0F);
  for (std::size_t i = 0; i < values.size(); i += lane_count()) {
    largest = hn::Max(largest, hn::Abs(load(&values[i])));
  }
  return hn::GetLane(hn::MaxOfLanes(FloatTag{}, largest));
}

HWY_INLINE Words bits_from(Side side, std::size_t lane) {
  static constexpr std::array<std::uint32_t, Strip::width> lane_bits{1, 2, 4, 8, 16, 32, 64, 128};
  return hn::ShiftLeftSame(load(&lane_bits[lane]), static_cast<int>(number(side) * Strip::width));
}

/// `there` less `here`, in the lanes whose `bits` are set in `joins`.
HWY_INLINE Floats rise(Floats here, const float* there, Words joins, Words bits) {
  return hn::IfThenElseZero(hn::RebindMask(FloatTag{}, hn::TestBit(joins, bits)),
                            hn::Sub(load(there), here));
}

void diffuse_lanes(std::span<const Strip> strips, const float* from, float* to, float keep,
                   float flow) {
  for (std::size_t lane = 0; lane < Strip::width; lane += lane_count()) {
    const Words west = bits_from(Side::west, lane);
    const Words east = bits_from(Side::east, lane);
    const Words north = bits_from(Side::north, lane);
    const Words south = bits_from(Side::south, lane);
    std::size_t slot = lane;
    for (const Strip& strip : strips.subspan(1, strips.size() - 2)) {
      slot += Strip::width;
      const Words joins = all(strip.joins);
      const Floats here = load(from + slot);
      const Floats along = hn::Add(rise(here, from + slot - 1, joins, west),
                                   rise(here, from + slot + 1, joins, east));
      const Floats across = hn::Add(rise(here, from + strip.north + lane, joins, north),
                                    rise(here, from + strip.south + lane, joins, south));
      const Floats gain = hn::Mul(hn::Add(along, across), all(flow));
      store(tidied(hn::Add(hn::Mul(here, all(keep)), gain)), to + slot);
    }
  }
}

}  // namespace
}  // namespace hackles::influence::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace hackles::influence {

HWY_EXPORT(scale_lanes);
HWY_EXPORT(divide_lanes);
HWY_EXPORT(add_lanes);
HWY_EXPORT(multiply_lanes);
HWY_EXPORT(largest_lanes);
HWY_EXPORT(diffuse_lanes);

void scale(std::span<float> values, float factor) {
  HWY_DYNAMIC_DISPATCH(scale_lanes)(values, factor);
}

void divide(std::span<float> values, float divisor) {
  HWY_DYNAMIC_DISPATCH(divide_lanes)(values, divisor);
}

void add_scaled(std::span<float> values, std::span<const float> other, float weight) {
  HWY_DYNAMIC_DISPATCH(add_lanes)(values, other, weight);
}

void multiply(std::span<float> values, std::span<const float> other) {
  HWY_DYNAMIC_DISPATCH(multiply_lanes)(values, other);
}

float largest_magnitude(std::span<const float> values) {
  return HWY_DYNAMIC_DISPATCH(largest_lanes)(values);
}

void diffuse(std::span<const Strip> strips, std::span<const float> from, std::span<float> to,
             float keep, float flow) {
  HWY_DYNAMIC_DISPATCH(diffuse_lanes)(strips, from.data(), to.data(), keep, flow);
}

}  // namespace hackles::influence
#endif
