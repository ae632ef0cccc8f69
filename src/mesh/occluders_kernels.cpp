// Seen from one origin, a triangle with corners a, b, c casts a shadow: the points
// p = u a + v b + w c with u, v, w above 0 and their sum above 1. Each of u, v, w is one dot product.
#include <cmath>
#include <cstring>

#include "mesh/occluders.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "mesh/occluders_kernels.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "mesh/row_lanes.hpp"

HWY_BEFORE_NAMESPACE();
namespace hackles::mesh::HWY_NAMESPACE {
namespace {

/// Eight vectors, by axis.
using Rows = std::array<Row, 3>;

/// The shadows of a pack, scaled so that rounding moves a dot product with `p` by far less than the
/// size of `p`.
struct alignas(32) Shadows {
  std::array<Rows, 3> normals;  ///< Of the planes through the origin and each edge, inwards.
  Row behind;                   ///< What the three products add up to just behind the triangle.
};

HWY_INLINE void store(Floats value, Row& row, std::size_t lane) {
  hn::Store(value, row_tag, &row[lane]);
}

HWY_INLINE Floats dot(const Rows& rows, std::size_t lane, Floats x, Floats y, Floats z) {
  return hn::MulAdd(load(rows[0], lane), x,
                    hn::MulAdd(load(rows[1], lane), y, hn::Mul(load(rows[2], lane), z)));
}

HWY_INLINE void cast(const Pack& pack, Vec3 origin, std::size_t lane, Shadows& shadows) {
  Pack local;
  Floats furthest = all(1e-3F);
  for (std::size_t corner = 0; corner < 3; ++corner) {
    for (std::size_t axis = 0; axis < 3; ++axis) {
      const Floats offset =
          hn::Sub(load(pack.corners[corner][axis], lane), all(origin[static_cast<int>(axis)]));
      store(offset, local.corners[corner][axis], lane);
      furthest = hn::Max(furthest, hn::Abs(offset));
    }
  }
  for (std::size_t edge = 0; edge < 3; ++edge) {
    const Rows& p = local.corners[(edge + 1) % 3];
    const Rows& q = local.corners[(edge + 2) % 3];
    for (std::size_t axis = 0; axis < 3; ++axis) {
      const std::size_t i = (axis + 1) % 3;
      const std::size_t j = (axis + 2) % 3;
      store(hn::MulSub(load(p[i], lane), load(q[j], lane),
                       hn::Mul(load(p[j], lane), load(q[i], lane))),
            shadows.normals[edge][axis], lane);
    }
  }
  const Rows& a = local.corners[0];
  const Floats volume =
      dot(shadows.normals[0], lane, load(a[0], lane), load(a[1], lane), load(a[2], lane));
  // One part in 2^16 is 256 roundings; this test and the tree's together make under half as many.
  const Floats scale = hn::CopySign(hn::Div(all(0x1p16F), hn::Mul(furthest, furthest)), volume);
  for (Rows& normal : shadows.normals) {
    for (Row& row : normal) {
      store(hn::Mul(load(row, lane), scale), row, lane);
    }
  }
  // If the origin is too near the triangle's plane to tell on which side, there is no shadow.
  const Floats front = hn::Mul(volume, scale);
  const Floats margin = hn::Mul(furthest, all(3.0F));
  store(hn::IfThenElse(hn::Gt(front, margin), hn::Add(front, margin), all(infinity)),
        shadows.behind, lane);
}

/// A bit for each shadow that `point`, which is relative to the origin, lies well inside.
HWY_INLINE std::uint32_t shadows_over(const Shadows& shadows, Floats x, Floats y, Floats z,
                                      Floats margin) {
  std::uint32_t over = 0;
  for (std::size_t lane = 0; lane < width; lane += hn::Lanes(row_tag)) {
    const Floats u = dot(shadows.normals[0], lane, x, y, z);
    const Floats v = dot(shadows.normals[1], lane, x, y, z);
    const Floats w = dot(shadows.normals[2], lane, x, y, z);
    const Floats past = hn::Sub(hn::Add(hn::Add(u, v), w), load(shadows.behind, lane));
    const Floats least = hn::Min(hn::Min(u, v), hn::Min(w, hn::Mul(past, all(1.0F / 3.0F))));
    over |= bits_of(hn::Gt(least, margin)) << lane;
  }
  return over;
}

}  // namespace

Sifted sift_run(Occluders& occluders, std::span<const Ray> rays, std::size_t first,
                std::span<std::size_t> kept) {
  const Ray lead = rays[first];
  std::array<Shadows, Occluders::pack_count> shadows;
  for (std::size_t pack = 0; pack < shadows.size(); ++pack) {
    for (std::size_t lane = 0; lane < width; lane += hn::Lanes(row_tag)) {
      cast(occluders.packs[pack], lead.from, lane, shadows[pack]);
    }
  }
  Sifted sifted{first, 0};
  std::uint32_t useful = 0;
  do {
    const Vec3 to = rays[sifted.next].to;
    const Floats x = hn::Sub(all(to.x), all(lead.from.x));
    const Floats y = hn::Sub(all(to.y), all(lead.from.y));
    const Floats z = hn::Sub(all(to.z), all(lead.from.z));
    const Floats margin = hn::Max(hn::Max(hn::Abs(x), hn::Abs(y)), hn::Abs(z));
    std::uint32_t over = 0;
    for (std::size_t pack = 0; pack < shadows.size(); ++pack) {
      over |= shadows_over(shadows[pack], x, y, z, margin) << (pack * width);
    }
    over &= occluders.held;
    useful |= over & (0U - over);
    kept[sifted.kept] = sifted.next++;
    sifted.kept += over == 0 ? 1 : 0;
  } while (sifted.kept < kept.size() && sifted.next < rays.size() &&
           rays[sifted.next].caster == lead.caster &&
           std::memcmp(&rays[sifted.next].from, &lead.from, sizeof(Vec3)) == 0);
  occluders.useful |= useful;
  return sifted;
}

}  // namespace hackles::mesh::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace hackles::mesh {

HWY_EXPORT(sift_run);

Sifted sift(Occluders& occluders, std::span<const Ray> rays, std::size_t first,
            std::span<std::size_t> kept) {
  return HWY_DYNAMIC_DISPATCH(sift_run)(occluders, rays, first, kept);
}

}  // namespace hackles::mesh
#endif
