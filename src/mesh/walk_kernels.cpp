// Any-hit traversal of a whole batch, breadth first. No branch depends on a ray, and each loop does
// one short thing to many visits, so that the processor overlaps them.
#include <algorithm>

#include "mesh/walk.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "mesh/walk_kernels.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "core/lanes.hpp"

HWY_BEFORE_NAMESPACE();
namespace hackles::mesh::HWY_NAMESPACE {
namespace {

using namespace lanes::HWY_NAMESPACE;

constexpr std::uint32_t index_mask = (1U << Batch::index_bits) - 1;
constexpr auto row_size = static_cast<std::uint32_t>(width);

/// `mesh::in_reach`, for the points from `first` on.
HWY_INLINE Truths in_reach(const Batch::Vectors& points, std::size_t first) {
  const Floats size =
      hn::Add(hn::Add(hn::Abs(load(&points[0][first])), hn::Abs(load(&points[1][first]))),
              hn::Abs(load(&points[2][first])));
  return hn::Le(size, all(RayTree::reach));
}

/// Of three vectors, each lane's entry for the axis `turns` after the one that it goes along most.
HWY_INLINE Floats pick(const Batch::Vectors& vectors, std::size_t first, std::size_t turns,
                       Truths along_y, Truths along_z) {
  const Floats flat = hn::IfThenElse(along_y, load(&vectors[(turns + 1) % 3][first]),
                                     load(&vectors[turns % 3][first]));
  return hn::IfThenElse(along_z, load(&vectors[(turns + 2) % 3][first]), flat);
}

/// Works out what the tests need for the rays from `first` on.
HWY_INLINE void prepare(Batch& batch, std::size_t first) {
  const Truths usable = hn::And(in_reach(batch.from, first), in_reach(batch.to, first));
  store(where(usable, all(~0U)), &batch.open[first]);

  Batch::Vectors& back = batch.to;
  for (std::uint32_t axis = 0; axis < 3; ++axis) {
    const Floats extent = hn::Sub(load(&batch.from[axis][first]), load(&batch.to[axis][first]));
    // Never zero, so that a ray along an axis makes no NaN.
    const Floats nudged = hn::Add(extent, hn::CopySign(all(1e-20F), extent));
    store(extent, &back[axis][first]);
    store(hn::Div(all(1.0F), nudged), &batch.inverse[axis][first]);
    const Words entry =
        hn::Add(all(2 * axis * row_size), where(hn::Gt(nudged, all(0.0F)), all(row_size)));
    store(entry, &batch.sides[std::size_t{2} * axis][first]);
    store(hn::Xor(entry, all(row_size)), &batch.sides[std::size_t{2} * axis + 1][first]);
  }

  const Floats x = hn::Abs(load(&back[0][first]));
  const Floats y = hn::Abs(load(&back[1][first]));
  const Truths along_z = hn::Gt(hn::Abs(load(&back[2][first])), hn::Max(x, y));
  const Truths along_y = hn::AndNot(along_z, hn::Gt(y, x));
  const Truths along_x = hn::Not(hn::Or(along_y, along_z));
  const Floats inverse = pick(batch.inverse, first, 0, along_y, along_z);
  for (std::uint32_t axis = 0; axis < 3; ++axis) {
    const std::uint32_t turns = axis + 1;
    const Words row = hn::Or3(where(along_x, all(turns % 3 * row_size)),
                              where(along_y, all((turns + 1) % 3 * row_size)),
                              where(along_z, all((turns + 2) % 3 * row_size)));
    store(row, &batch.axes[axis][first]);
    store(pick(batch.from, first, turns, along_y, along_z), &batch.start[axis][first]);
    store(axis == 2 ? inverse : hn::Mul(pick(back, first, turns, along_y, along_z), inverse),
          &batch.shear[axis][first]);
  }
}

/// A part of every ray, in shares of its length. Parts that meet end to end find the same boxes
/// as the whole.
struct Stretch {
  float from = 0.0F;
  float to = 1.0F;
};

/// The share of the ray at which it crosses one side of each box.
HWY_INLINE Floats crossing(const float* boxes, const Batch& batch, std::size_t ray,
                           std::size_t side) {
  const Floats gap = hn::Sub(all(batch.from[side / 2][ray]), load(boxes + batch.sides[side][ray]));
  return hn::Mul(gap, all(batch.inverse[side / 2][ray]));
}

/// A bit for each box that the ray meets. It errs towards meeting (Ize, "Robust BVH Ray
/// Traversal", 2013), by enough to cover the rounding in the triangle test too.
HWY_INLINE std::uint32_t boxes_met(const Node& node, const Batch& batch, std::size_t ray,
                                   Stretch stretch) {
  std::uint32_t met = 0;
  for (std::size_t lane = 0; lane < width; lane += lane_count()) {
    const float* const boxes = &node.sides[lane];
    const Floats in =
        hn::Max(hn::Max(crossing(boxes, batch, ray, 0), crossing(boxes, batch, ray, 2)),
                hn::Max(crossing(boxes, batch, ray, 4), all(stretch.from)));
    const Floats out =
        hn::Min(hn::Min(crossing(boxes, batch, ray, 1), crossing(boxes, batch, ray, 3)),
                hn::Min(crossing(boxes, batch, ray, 5), all(stretch.to)));
    met |= bits_of(hn::Le(in, hn::Mul(out, all(1.0F + 0x1p-18F)))) << lane;
  }
  return met;
}

/// How far the ray's start is from a corner of each triangle, along one of the ray's own axes.
HWY_INLINE Floats offset(const float* corner, const Batch& batch, std::size_t ray,
                         std::size_t axis) {
  return hn::Sub(all(batch.start[axis][ray]), load(corner + batch.axes[axis][ray]));
}

/// The same, in a space that is sheared until the ray runs along its third axis.
HWY_INLINE Floats sheared(const float* corner, const Batch& batch, std::size_t ray,
                          std::size_t axis) {
  return hn::Sub(offset(corner, batch, ray, axis),
                 hn::Mul(offset(corner, batch, ray, 2), all(batch.shear[axis][ray])));
}

/// On which side the ray passes the edge from `p` to `q`. The triangle across that edge gets
/// exactly the opposite number, which a fused multiply-add would spoil.
HWY_INLINE Floats side_of(const float* p, const float* q, const Batch& batch, std::size_t ray) {
  return hn::Sub(hn::Mul(sheared(p, batch, ray, 0), sheared(q, batch, ray, 1)),
                 hn::Mul(sheared(p, batch, ray, 1), sheared(q, batch, ray, 0)));
}

/// A bit for each triangle that the ray hits (Woop, Benthin and Wald, "Watertight Ray/Triangle
/// Intersection", 2013). A ray that rounds onto an edge hits the triangles on both sides.
HWY_INLINE std::uint32_t triangles_hit(const Pack& pack, const Batch& batch, std::size_t ray) {
  std::uint32_t hit = 0;
  for (std::size_t lane = 0; lane < width; lane += lane_count()) {
    const float* const a = &pack.corners[0][lane];
    const float* const b = &pack.corners[1][lane];
    const float* const c = &pack.corners[2][lane];
    const Floats u = side_of(b, c, batch, ray);
    const Floats v = side_of(c, a, batch, ray);
    const Floats w = side_of(a, b, batch, ray);
    const Truths inside = hn::Or(hn::Ge(hn::Min(hn::Min(u, v), w), all(0.0F)),
                                 hn::Le(hn::Max(hn::Max(u, v), w), all(0.0F)));
    const Floats depth =
        hn::Add(hn::Add(hn::Mul(u, offset(a, batch, ray, 2)), hn::Mul(v, offset(b, batch, ray, 2))),
                hn::Mul(w, offset(c, batch, ray, 2)));
    // For a triangle without area as the ray sees it this is NaN, which is not between the ends.
    const Floats share =
        hn::Mul(hn::Div(depth, hn::Add(hn::Add(u, v), w)), all(batch.shear[2][ray]));
    const Truths between = hn::And(hn::Ge(share, all(0.0F)), hn::Le(share, all(1.0F)));
    hit |= bits_of(hn::And(inside, between)) << lane;
  }
  return hit;
}

/// Blocks the rays that hit something in the first `count` leaf visits.
HWY_INLINE void visit_leaves(const Scene& scene, Batch& batch, std::size_t count) {
  const Pack* const leaves = scene.tree.leaves.data();
  for (std::size_t i = 0; i < count; ++i) {
    const std::uint32_t visit = batch.leaf_visits[i];
    batch.met[i] = triangles_hit(leaves[visit & index_mask], batch, visit >> Batch::index_bits);
  }
  std::size_t hits = 0;
  for (std::size_t i = 0; i < count; ++i) {
    const std::uint32_t visit = batch.leaf_visits[i];
    const std::uint32_t hit = batch.met[i] & scene.solid[visit & index_mask];
    batch.leaf_visits[hits] = visit;
    batch.met[hits] = hit;
    hits += hit != 0 ? 1 : 0;
  }
  while (hits-- > 0) {
    const std::uint32_t visit = batch.leaf_visits[hits];
    const std::size_t lane = hwy::Num0BitsBelowLS1Bit_Nonzero32(batch.met[hits]);
    batch.open[visit >> Batch::index_bits] = 0;
    batch.occluder[visit >> Batch::index_bits] = seat_at(visit & index_mask, lane);
  }
}

/// Blocks those of the first `count` rays that hit something in a box along the stretch.
void walk_stretch(const Scene& scene, Batch& batch, std::size_t count, Stretch stretch) {
  std::uint32_t* const bottom = batch.node_visits.data();
  std::uint32_t* top = bottom;
  for (std::uint32_t ray = 0; ray < count; ++ray) {
    *top = ray << Batch::index_bits;
    top += batch.open[ray] & 1U;
  }
  const Node* const nodes = scene.tree.nodes.data();
  const Children* const children = scene.tree.children.data();
  while (top != bottom) {
    const std::size_t visits = std::min(static_cast<std::size_t>(top - bottom), Batch::round);
    top -= visits;
    std::copy_n(top, visits, batch.visiting.begin());
    for (std::size_t i = 0; i < visits; ++i) {
      const std::uint32_t visit = batch.visiting[i];
      const std::size_t ray = visit >> Batch::index_bits;
      batch.met[i] = boxes_met(nodes[visit & index_mask], batch, ray, stretch) & batch.open[ray];
    }
    std::uint32_t* leaf_end = batch.leaf_visits.data();
    for (std::size_t i = 0; i < visits; ++i) {
      const std::uint32_t visit = batch.visiting[i];
      const std::uint32_t met = batch.met[i];
      const Children next = children[visit & index_mask];
      top = append_set_bits(met & next.inner, (visit & ~index_mask) + next.first_node, top);
      leaf_end = append_set_bits(met >> next.inner_count, (visit & ~index_mask) + next.first_leaf,
                                 leaf_end);
    }
    visit_leaves(scene, batch, static_cast<std::size_t>(leaf_end - batch.leaf_visits.data()));
  }
}

void walk_batch(const Scene& scene, Batch& batch, std::size_t count) {
  for (std::size_t first = 0; first < count; first += lane_count()) {
    prepare(batch, first);
  }
  std::fill_n(batch.occluder.begin(), count, Seat::none);
  // Where most rays are blocked, most are blocked early, and the rest of those need no walk.
  if (batch.blocked_share > 0.8F) {
    walk_stretch(scene, batch, count, {0.0F, 0.3F});
    walk_stretch(scene, batch, count, {0.3F, 1.0F});
  } else {
    walk_stretch(scene, batch, count, {});
  }
  const auto blocked = std::count(batch.open.begin(), batch.open.begin() + count, 0U);
  batch.blocked_share = static_cast<float>(blocked) / static_cast<float>(count + 1);
}

}  // namespace
}  // namespace hackles::mesh::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace hackles::mesh {

HWY_EXPORT(walk_batch);

void walk(const Scene& scene, Batch& batch, std::size_t count) {
  HWY_DYNAMIC_DISPATCH(walk_batch)(scene, batch, count);
}

}  // namespace hackles::mesh
#endif
