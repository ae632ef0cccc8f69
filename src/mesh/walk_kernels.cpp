// Any-hit traversal. Each ray goes depth first, but a batch of them take one step each in turn, so
// that no branch depends on a ray and the processor overlaps the steps of many.
#include <bit>
#include <cmath>
#include <utility>

#include "mesh/walk.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "mesh/walk_kernels.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "mesh/row_lanes.hpp"

HWY_BEFORE_NAMESPACE();
namespace hackles::mesh::HWY_NAMESPACE {
namespace {

HWY_INLINE void start(Walker& walker, const Ray& ray) {
  for (std::size_t axis = 0; axis < 3; ++axis) {
    const float from = ray.from[static_cast<int>(axis)];
    const float way = ray.to[static_cast<int>(axis)] - from;
    // Never zero, so that a ray along an axis makes no NaN.
    const float inverse = 1.0F / (way + std::copysign(1e-20F, way));
    const std::size_t backwards = std::signbit(way) ? 1 : 0;
    walker.from[axis] = from;
    walker.way[axis] = way;
    walker.inverse[axis] = inverse;
    walker.sides[2 * axis] = static_cast<std::uint8_t>((2 * axis + backwards) * width);
    walker.sides[2 * axis + 1] = static_cast<std::uint8_t>((2 * axis + 1 - backwards) * width);
  }
  walker.next = RayTree::root;
  walker.top = 1;
  walker.stack[1] = 1;
}

/// The share of the ray at which it crosses one side of each box.
HWY_INLINE Floats crossing(const Node& node, const Walker& walker, std::size_t side,
                           std::size_t lane) {
  const Floats at = hn::Load(row_tag, node.sides[0].data() + walker.sides[side] + lane);
  return hn::Mul(hn::Sub(at, all(walker.from[side / 2])), all(walker.inverse[side / 2]));
}

/// A bit for each box that the ray meets. It errs towards meeting (Ize, "Robust BVH Ray
/// Traversal", 2013), by enough to cover the rounding in the triangle test too.
HWY_INLINE std::uint32_t boxes_met(const Node& node, const Walker& walker) {
  std::uint32_t met = 0;
  for (std::size_t lane = 0; lane < width; lane += hn::Lanes(row_tag)) {
    const Floats in =
        hn::Max(hn::Max(crossing(node, walker, 0, lane), crossing(node, walker, 2, lane)),
                hn::Max(crossing(node, walker, 4, lane), all(0.0F)));
    const Floats out =
        hn::Min(hn::Min(crossing(node, walker, 1, lane), crossing(node, walker, 3, lane)),
                hn::Min(crossing(node, walker, 5, lane), all(1.0F)));
    met |= bits_of(hn::Le(in, hn::Mul(out, all(1.0F + 0x1p-18F)))) << lane;
  }
  return met;
}

/// A space in which the ray runs from the origin to 1 along the third axis.
struct Shear {
  std::size_t x, y, z;
  float x_per_z, y_per_z;
};

HWY_INLINE Shear shear_of(const Walker& walker) {
  const float x = std::abs(walker.way[0]);
  const float y = std::abs(walker.way[1]);
  const float z = std::abs(walker.way[2]);
  const std::size_t order = std::size_t{y > x} + 2 * std::size_t{z > (x > y ? x : y)};
  static constexpr std::array<std::array<std::uint8_t, 4>, 4> axes{
      {{1, 2, 0}, {2, 0, 1}, {0, 1, 2}, {0, 1, 2}}};
  const auto& a = axes[order];
  return {a[0], a[1], a[2], walker.way[a[0]] * walker.inverse[a[2]],
          walker.way[a[1]] * walker.inverse[a[2]]};
}

HWY_INLINE void shear_corner(const std::array<Row, 3>& corner, std::size_t lane,
                             const Walker& walker, const Shear& shear, Floats& x, Floats& y,
                             Floats& z) {
  z = hn::Sub(load(corner[shear.z], lane), all(walker.from[shear.z]));
  x = hn::Sub(hn::Sub(load(corner[shear.x], lane), all(walker.from[shear.x])),
              hn::Mul(z, all(shear.x_per_z)));
  y = hn::Sub(hn::Sub(load(corner[shear.y], lane), all(walker.from[shear.y])),
              hn::Mul(z, all(shear.y_per_z)));
}

/// A bit for each triangle that the ray hits (Woop, Benthin and Wald, "Watertight Ray/Triangle
/// Intersection", 2013). Neighbours work out their shared edge from the same products, and a ray
/// that rounds onto the edge hits both. Fused multiply-adds would break that.
HWY_INLINE std::uint32_t triangles_hit(const Pack& pack, const Walker& walker) {
  const Shear shear = shear_of(walker);
  const Floats zero = all(0.0F);
  std::uint32_t hit = 0;
  for (std::size_t lane = 0; lane < width; lane += hn::Lanes(row_tag)) {
    Floats ax, ay, az, bx, by, bz, cx, cy, cz;
    shear_corner(pack.corners[0], lane, walker, shear, ax, ay, az);
    shear_corner(pack.corners[1], lane, walker, shear, bx, by, bz);
    shear_corner(pack.corners[2], lane, walker, shear, cx, cy, cz);
    const Floats u = hn::Sub(hn::Mul(cx, by), hn::Mul(cy, bx));
    const Floats v = hn::Sub(hn::Mul(ax, cy), hn::Mul(ay, cx));
    const Floats w = hn::Sub(hn::Mul(bx, ay), hn::Mul(by, ax));
    const auto inside = hn::Or(hn::Ge(hn::Min(hn::Min(u, v), w), zero),
                               hn::Le(hn::Max(hn::Max(u, v), w), zero));
    const Floats whole = hn::Add(hn::Add(u, v), w);
    const Floats depth = hn::Add(hn::Add(hn::Mul(u, az), hn::Mul(v, bz)), hn::Mul(w, cz));
    // For a triangle without area as the ray sees it this is NaN, which is not between the ends.
    const Floats share = hn::Mul(hn::Div(depth, whole), all(walker.inverse[shear.z]));
    const auto between = hn::And(hn::Ge(share, zero), hn::Le(share, all(1.0F)));
    hit |= bits_of(hn::And(inside, between)) << lane;
  }
  return hit;
}

/// The walkers whose next step is of one kind.
struct Queue {
  std::array<Walker*, most_walkers + 1> walkers;
};

/// Takes the next child off the walker's stack, whose highest entry is at `top`.
HWY_INLINE std::uint32_t advance(const Node* nodes, Walker& walker, std::uint32_t top) {
  const std::uint32_t entry = walker.stack[top];
  const std::uint32_t rest = entry & (entry - 1);
  const std::uint32_t child =
      nodes[entry >> 8U].children[hwy::Num0BitsBelowLS1Bit_Nonzero32(entry)];
  walker.stack[top] = rest;
  walker.top = top - ((rest & 0xFFU) == 0 ? 1 : 0);
  walker.next = child & (Node::inner - 1);
  return child;
}

}  // namespace

void walk_batch(const Scene& scene, std::span<const Ray> rays, std::span<const std::size_t> chosen,
                std::span<Walker, most_walkers> walkers) {
  const Node* const nodes = scene.tree.nodes.data();
  const Pack* const leaves = scene.tree.leaves.data();
  const std::uint8_t* const solid = scene.solid.data();
  std::array<Walker*, most_walkers + 1> at_nodes;
  std::array<Walker*, most_walkers + 1> at_leaves;
  std::size_t node_count = chosen.size();
  std::size_t leaf_count = 0;
  for (std::size_t i = 0; i < chosen.size(); ++i) {
    start(walkers[i], rays[chosen[i]]);
    walkers[i].occluder = Seat::none;
    at_nodes[i] = &walkers[i];
  }
  while (node_count + leaf_count > 0) {
    for (Walker* const walker : std::span{at_nodes.data(), std::exchange(node_count, 0)}) {
      const std::uint32_t met = boxes_met(nodes[walker->next], *walker);
      walker->stack[walker->top + 1] = (walker->next << 8U) | met;
      const std::uint32_t child = advance(nodes, *walker, walker->top + (met != 0 ? 1 : 0));
      at_nodes[node_count] = walker;
      at_leaves[leaf_count] = walker;
      node_count += (child / Node::inner) & 1U;
      leaf_count += child / Node::leaf;
    }
    for (Walker* const walker : std::span{at_leaves.data(), std::exchange(leaf_count, 0)}) {
      const std::uint32_t leaf = walker->next;
      const std::uint32_t hit = triangles_hit(leaves[leaf], *walker) & solid[leaf];
      const std::uint32_t missed = hit == 0 ? ~0U : 0U;
      walker->occluder = static_cast<Seat>(
          number(seat_at(leaf, hwy::Num0BitsBelowLS1Bit_Nonzero32(hit | 0x100U))) | missed);
      const std::uint32_t child = advance(nodes, *walker, walker->top) & missed;
      at_nodes[node_count] = walker;
      at_leaves[leaf_count] = walker;
      node_count += (child / Node::inner) & 1U;
      leaf_count += child / Node::leaf;
    }
  }
}

}  // namespace hackles::mesh::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace hackles::mesh {

HWY_EXPORT(walk_batch);

void walk(const Scene& scene, std::span<const Ray> rays, std::span<const std::size_t> chosen,
          std::span<Walker, most_walkers> walkers) {
  HWY_DYNAMIC_DISPATCH(walk_batch)(scene, rays, chosen, walkers);
}

}  // namespace hackles::mesh
#endif
