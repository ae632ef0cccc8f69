#include <cstddef>

#include "influence/kernels.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "influence/layer_kernels.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace hackles::influence::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

// Layers are long, so these kernels take a whole strip at a time, and not the usual eight lanes.
using FloatTag = hn::CappedTag<float, Strip::width>;
using IntTag = hn::RebindToSigned<FloatTag>;
using Floats = hn::Vec<FloatTag>;

HWY_INLINE std::size_t lane_count() { return hn::Lanes(FloatTag{}); }
HWY_INLINE Floats all(float value) { return hn::Set(FloatTag{}, value); }
HWY_INLINE Floats load(const float* from) { return hn::LoadU(FloatTag{}, from); }
HWY_INLINE void store(Floats value, float* to) { hn::StoreU(value, FloatTag{}, to); }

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

/// `there` less `here`, in the lanes that are joined on that side.
template <Side Which>
HWY_INLINE Floats rise(Floats here, const float* there, hn::Vec<IntTag> joins) {
  // Shifting the side's bit into the sign makes a mask. The first is there already.
  const auto sign = Which == Side::east ? joins : hn::ShiftLeft<24 + number(Which)>(joins);
  const auto is_joined = hn::RebindMask(FloatTag{}, hn::Lt(sign, hn::Zero(IntTag{})));
  return hn::Sub(hn::IfThenElse(is_joined, load(there), here), here);
}

void diffuse_lanes(std::span<const Strip> strips, const float* from, float* to, float keep,
                   float flow) {
  std::size_t first = 0;
  for (const Strip& strip : strips.subspan(1, strips.size() - 2)) {
    first += Strip::width;
    const float* const north = from + strip.north;
    const float* const south = from + strip.south;
    HWY_UNROLL(2)
    for (std::size_t lane = 0; lane < Strip::width; lane += lane_count()) {
      const auto joins = hn::PromoteTo(
          IntTag{}, hn::LoadU(hn::Rebind<std::int8_t, FloatTag>{}, &strip.joins[lane]));
      const float* const slot = from + first + lane;
      const Floats here = load(slot);
      const Floats along =
          hn::Add(rise<Side::east>(here, slot + 1, joins), rise<Side::west>(here, slot - 1, joins));
      const Floats across = hn::Add(rise<Side::north>(here, north + lane, joins),
                                    rise<Side::south>(here, south + lane, joins));
      // A slot goes at most four fifths of the way to its neighbours, and so stays in range.
      const Floats gain = hn::Mul(hn::Add(along, across), all(flow));
      store(flushed(hn::Add(hn::Mul(here, all(keep)), gain)), to + first + lane);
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
