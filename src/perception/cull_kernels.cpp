#include "perception/target_grid.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "perception/cull_kernels.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "core/lanes.hpp"

HWY_BEFORE_NAMESPACE();
namespace hackles::perception::HWY_NAMESPACE {
namespace {

using namespace lanes::HWY_NAMESPACE;
static_assert(TargetGrid::stride == most_lanes);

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

/// `ConeShape::holds`, for points in the local space of the head.
HWY_INLINE Truths inside(const ConeShape& shape, Floats x, Floats y, Floats z, Floats squared) {
  if (shape.turned) {
    to_local(shape.axes, x, y, z);
  }
  const auto across =
      hn::Ge(hn::Mul(x, all(shape.side_sine)), hn::Mul(hn::Abs(z), all(shape.side_cosine)));
  const auto upright = hn::Le(hn::Mul(y, y), hn::Mul(all(shape.rise_squared), squared));
  return hn::And(hn::Le(squared, all(shape.range_squared)), hn::And(across, upright));
}

/// The `ConeMask` of each target from `slot` on.
HWY_INLINE Words cones_at(const TargetGrid& grid, std::size_t slot, const Observer& observer,
                          const Axes& head) {
  Floats x = hn::Sub(load(&grid.x[slot]), all(observer.eye.x));
  Floats y = hn::Sub(load(&grid.y[slot]), all(observer.eye.y));
  Floats z = hn::Sub(load(&grid.z[slot]), all(observer.eye.z));
  const Floats squared = hn::Add(hn::Add(hn::Mul(x, x), hn::Mul(y, y)), hn::Mul(z, z));
  to_local(head, x, y, z);
  Words cones = all(0U);
  Words bit = all(1U);
  for (const ConeShape& shape : observer.cones->shapes()) {
    cones = hn::Or(cones, where(inside(shape, x, y, z, squared), bit));
    bit = hn::Add(bit, bit);
  }
  const Words wanted = hn::And(load(&grid.kinds[slot]), all(observer.sees));
  return hn::IfThenZeroElse(hn::Eq(wanted, all(0U)), cones);
}

/// Culls the squares from `first` up to `end`, and moves `out.slots` past what it adds.
HWY_INLINE void cull_squares(const TargetGrid& grid, std::size_t first, std::size_t end,
                             const Observer& observer, const Axes& head, Culled& out) {
  const std::uint32_t end_slot = grid.starts[end];
  for (std::uint32_t slot = grid.starts[first]; slot < end_slot; slot += TargetGrid::stride) {
    std::uint32_t seen = 0;
    for (std::size_t lane = 0; lane < most_lanes; lane += lane_count()) {
      const Words cones = cones_at(grid, slot + lane, observer, head);
      store(cones, &out.cones[slot + lane]);
      seen |= bits_of(hn::RebindMask(FloatTag{}, hn::Ne(cones, all(0U)))) << lane;
    }
    seen &= (1U << std::min(end_slot - slot, TargetGrid::stride)) - 1;
    out.slots = {append_set_bits(seen, slot, out.slots.data()), std::to_address(out.slots.end())};
  }
}

std::size_t cull_grid(const TargetGrid& grid, const Observer& observer, const Axes& head,
                      Culled out) {
  const std::size_t room = out.slots.size();
  if (grid.side == 1) {
    cull_squares(grid, 0, 1, observer, head, out);
    return room - out.slots.size();
  }
  const Box box = observer.cones->bounds(observer.eye, head);
  const std::size_t low_x = grid.line_of(box.low.x);
  const std::size_t low_z = grid.line_of(box.low.z);
  const std::size_t columns = std::min(grid.line_of(box.high.x) - low_x + 1, grid.side);
  const std::size_t rows = std::min(grid.line_of(box.high.z) - low_z + 1, grid.side);
  const std::size_t first = grid.wrap(low_x);
  const std::size_t end = std::min(first + columns, grid.side);
  const std::size_t wrapped = first + columns - end;
  for (std::size_t row = low_z; row < low_z + rows; ++row) {
    const std::size_t start = grid.wrap(row) * grid.side;
    cull_squares(grid, start, start + wrapped, observer, head, out);
    cull_squares(grid, start + first, start + end, observer, head, out);
  }
  return room - out.slots.size();
}

}  // namespace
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
