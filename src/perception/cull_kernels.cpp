#include <bit>

#include "perception/target_grid.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "perception/cull_kernels.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace hackles::perception::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

using FloatTag = hn::CappedTag<float, TargetGrid::stride>;
using BitsTag = hn::RebindToUnsigned<FloatTag>;
using Floats = hn::Vec<FloatTag>;
using Bits = hn::Vec<BitsTag>;
constexpr FloatTag floats;
constexpr BitsTag bits;

/// For each byte, the numbers of its set bits. Highway 1.0's `Compress` has such a table too, but
/// GCC copies that one to the stack at every use.
constexpr auto set_bits = [] {
  std::array<std::array<std::uint8_t, TargetGrid::stride>, 256> table{};
  for (unsigned byte = 0; byte < table.size(); ++byte) {
    std::size_t count = 0;
    for (unsigned rest = byte; rest != 0; rest &= rest - 1) {
      table[byte][count++] = static_cast<std::uint8_t>(std::countr_zero(rest));
    }
  }
  return table;
}();

HWY_INLINE Floats all(float value) { return hn::Set(floats, value); }

HWY_INLINE Floats dot(Floats x, Floats y, Floats z, const Vec3& axis) {
  return hn::Add(hn::Add(hn::Mul(x, all(axis.x)), hn::Mul(y, all(axis.y))),
                 hn::Mul(z, all(axis.z)));
}

HWY_INLINE void to_local(const Axes& axes, Floats& x, Floats& y, Floats& z) {
  const Floats ahead = dot(x, y, z, axes.ahead);
  const Floats above = dot(x, y, z, axes.above);
  z = dot(x, y, z, axes.right);
  x = ahead;
  y = above;
}

/// `ConeShape::contains`, for points in the local space of the head.
HWY_INLINE hn::Mask<FloatTag> inside(const ConeShape& shape, Floats x, Floats y, Floats z,
                                     Floats squared) {
  if (shape.turned) {
    to_local(shape.axes, x, y, z);
  }
  const auto across =
      hn::Ge(hn::Mul(x, all(shape.side_sine)), hn::Mul(hn::Abs(z), all(shape.side_cosine)));
  const auto upright = hn::Le(hn::Mul(y, y), hn::Mul(all(shape.rise_squared), squared));
  return hn::And(hn::Le(squared, all(shape.range_squared)), hn::And(across, upright));
}

/// The `ConeMask` of each target from `slot` on.
HWY_INLINE Bits cones_at(const TargetGrid& grid, std::size_t slot, const Observer& observer,
                         const Axes& head) {
  Floats x = hn::Sub(hn::LoadU(floats, &grid.x[slot]), all(observer.eye.x));
  Floats y = hn::Sub(hn::LoadU(floats, &grid.y[slot]), all(observer.eye.y));
  Floats z = hn::Sub(hn::LoadU(floats, &grid.z[slot]), all(observer.eye.z));
  const Floats squared = hn::Add(hn::Add(hn::Mul(x, x), hn::Mul(y, y)), hn::Mul(z, z));
  to_local(head, x, y, z);
  Bits cones = hn::Zero(bits);
  Bits bit = hn::Set(bits, 1);
  for (const ConeShape& shape : observer.cones->shapes()) {
    const auto holds = hn::RebindMask(bits, inside(shape, x, y, z, squared));
    cones = hn::Or(cones, hn::And(hn::VecFromMask(bits, holds), bit));
    bit = hn::Add(bit, bit);
  }
  const Bits wanted = hn::And(hn::LoadU(bits, &grid.kinds[slot]), hn::Set(bits, observer.sees));
  return hn::IfThenZeroElse(hn::Eq(wanted, hn::Zero(bits)), cones);
}

/// Culls the squares from `first` up to `end`, adds to the `count` found, and returns the new one.
HWY_INLINE std::size_t cull_squares(const TargetGrid& grid, std::size_t first, std::size_t end,
                                    const Observer& observer, const Axes& head, Culled out,
                                    std::size_t count) {
  const std::size_t end_slot = grid.starts[end];
  for (std::size_t slot = grid.starts[first]; slot < end_slot; slot += hn::Lanes(bits)) {
    const Bits cones = cones_at(grid, slot, observer, head);
    hn::StoreU(cones, bits, &out.cones[slot]);
    const auto seen = hn::And(hn::Ne(cones, hn::Zero(bits)), hn::FirstN(bits, end_slot - slot));
    std::array<std::uint8_t, 8> bytes{};
    hn::StoreMaskBits(bits, seen, bytes.data());
    const hn::Rebind<std::uint8_t, BitsTag> small;
    const Bits lanes = hn::PromoteTo(bits, hn::LoadU(small, set_bits[bytes[0]].data()));
    hn::StoreU(hn::Add(lanes, hn::Set(bits, static_cast<std::uint32_t>(slot))), bits,
               &out.slots[count]);
    count += hn::CountTrue(bits, seen);
  }
  return count;
}

}  // namespace

std::size_t cull_grid(const TargetGrid& grid, const Observer& observer, const Axes& head,
                      Culled out) {
  if (grid.side == 1) {
    return cull_squares(grid, 0, 1, observer, head, out, 0);
  }
  const Box box = observer.cones->bounds(observer.eye, head);
  const std::size_t low_x = TargetGrid::line_of(box.low.x);
  const std::size_t low_z = TargetGrid::line_of(box.low.z);
  const std::size_t columns = std::min(TargetGrid::line_of(box.high.x) - low_x + 1, grid.side);
  const std::size_t rows = std::min(TargetGrid::line_of(box.high.z) - low_z + 1, grid.side);
  const std::size_t first = grid.wrap(low_x);
  const std::size_t end = std::min(first + columns, grid.side);
  const std::size_t wrapped = first + columns - end;
  std::size_t count = 0;
  for (std::size_t row = low_z; row < low_z + rows; ++row) {
    const std::size_t start = grid.wrap(row) * grid.side;
    count = cull_squares(grid, start, start + wrapped, observer, head, out, count);
    count = cull_squares(grid, start + first, start + end, observer, head, out, count);
  }
  return count;
}

}  // namespace hackles::perception::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace hackles::perception {

HWY_EXPORT(cull_grid);

std::size_t cull(const TargetGrid& grid, const Observer& observer, const Axes& head, Culled out) {
  return HWY_DYNAMIC_DISPATCH(cull_grid)(grid, observer, head, out);
}

}  // namespace hackles::perception
#endif
