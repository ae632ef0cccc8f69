// Seen from one origin, a triangle with corners a, b, c casts a shadow: the points
// p = u a + v b + w c with u, v, w above 0 and their sum above 1. Each of u, v, w is one dot
// product.
#include "mesh/occluders.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "mesh/occluders_kernels.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "core/lanes.hpp"

HWY_BEFORE_NAMESPACE();
namespace hackles::mesh::HWY_NAMESPACE {
namespace {

using namespace lanes::HWY_NAMESPACE;

/// The shadows of a pack, scaled so that rounding moves a dot product with `p` by far less than the
/// size of `p`.
struct alignas(32) Shadows {
  std::array<Rows, 3> normals;      ///< Of the planes through the origin and each edge, inwards.
  std::array<float, width> behind;  ///< What the three products add up to just behind the triangle.
};

HWY_INLINE Floats entry(const Rows& rows, std::size_t axis, std::size_t lane) {
  return load(&rows[axis % 3 * width + lane]);
}

HWY_INLINE Floats dot(const Rows& rows, std::size_t lane, Floats x, Floats y, Floats z,
                      Floats less) {
  return hn::MulAdd(entry(rows, 0, lane), x,
                    hn::MulAdd(entry(rows, 1, lane), y, hn::MulSub(entry(rows, 2, lane), z, less)));
}

HWY_INLINE Floats cross(const Rows& p, const Rows& q, std::size_t axis, std::size_t lane) {
  return hn::MulSub(entry(p, axis + 1, lane), entry(q, axis + 2, lane),
                    hn::Mul(entry(p, axis + 2, lane), entry(q, axis + 1, lane)));
}

HWY_INLINE void cast(const Pack& pack, Vec3 origin, std::size_t lane, Shadows& shadows) {
  std::array<Rows, 3> corners;
  Floats furthest = all(1e-3F);
  for (std::size_t corner = 0; corner < 3; ++corner) {
    for (std::size_t axis = 0; axis < 3; ++axis) {
      const Floats offset =
          hn::Sub(entry(pack.corners[corner], axis, lane), all(origin[static_cast<int>(axis)]));
      store(offset, &corners[corner][axis * width + lane]);
      furthest = hn::Max(furthest, hn::Abs(offset));
    }
  }
  const auto& [a, b, c] = corners;
  const Floats volume =
      dot(a, lane, cross(b, c, 0, lane), cross(b, c, 1, lane), cross(b, c, 2, lane), all(0.0F));
  // One part in 2^16 is 256 roundings, far more than this test and the tree's make together.
  const Floats scale = hn::CopySign(hn::Div(all(0x1p16F), hn::Mul(furthest, furthest)), volume);
  for (std::size_t axis = 0; axis < 3; ++axis) {
    store(hn::Mul(cross(b, c, axis, lane), scale), &shadows.normals[0][axis * width + lane]);
    store(hn::Mul(cross(c, a, axis, lane), scale), &shadows.normals[1][axis * width + lane]);
    store(hn::Mul(cross(a, b, axis, lane), scale), &shadows.normals[2][axis * width + lane]);
  }
  // If the origin is too near the triangle's plane to tell on which side, there is no shadow.
  const Floats front = hn::Mul(volume, scale);
  const Floats margin = hn::Mul(furthest, all(3.0F));
  store(hn::IfThenElse(hn::Gt(front, margin), hn::Add(front, margin), all(infinity)),
        &shadows.behind[lane]);
}

/// A bit for each shadow that a point, relative to the origin, is not inside by `margin`. Only rays
/// that are out of reach make NaNs here, and those are blocked whichever way their sign falls.
HWY_INLINE std::uint32_t shadows_missed(const Shadows& shadows, Floats x, Floats y, Floats z,
                                        Floats margin) {
  std::uint32_t missed = 0;
  for (std::size_t lane = 0; lane < width; lane += lane_count()) {
    const Floats u = dot(shadows.normals[0], lane, x, y, z, margin);
    const Floats v = dot(shadows.normals[1], lane, x, y, z, margin);
    const Floats w = dot(shadows.normals[2], lane, x, y, z, margin);
    const Floats past = hn::Add(hn::Add(u, v), hn::Sub(w, load(&shadows.behind[lane])));
    const hn::RebindToSigned<FloatTag> integers;
    const auto signs = hn::BitCast(integers, hn::Or(hn::Or3(u, v, w), past));
    missed |= bits_of(hn::RebindMask(FloatTag{}, hn::Lt(signs, hn::Zero(integers)))) << lane;
  }
  return missed;
}

Sifted sift_run(Occluders& occluders, std::span<const Ray> rays, std::size_t first,
                std::span<std::size_t> kept) {
  const Ray lead = rays[first];
  occluders.move_to(lead.from);
  const std::size_t packs = occluders.packs_in_use();
  std::array<Shadows, Occluders::pack_count> shadows;
  for (std::size_t pack = 0; pack < packs; ++pack) {
    for (std::size_t lane = 0; lane < width; lane += lane_count()) {
      cast(occluders.packs[pack], lead.from, lane, shadows[pack]);
    }
  }
  Sifted sifted{first, 0};
  std::uint32_t useful = 0;
  do {
    const Vec3& to = rays[sifted.next].to;
    const Floats x = hn::Sub(all(to.x), all(lead.from.x));
    const Floats y = hn::Sub(all(to.y), all(lead.from.y));
    const Floats z = hn::Sub(all(to.z), all(lead.from.z));
    const Floats margin = hn::Max(hn::Max(hn::Abs(x), hn::Abs(y)), hn::Abs(z));
    std::uint32_t missed = 0;
    for (std::size_t pack = 0; pack < packs; ++pack) {
      missed |= shadows_missed(shadows[pack], x, y, z, margin) << (pack * width);
    }
    const std::uint32_t over = occluders.held & ~missed;
    useful |= over & (0U - over);
    kept[sifted.kept] = sifted.next++;
    sifted.kept += over == 0 ? 1 : 0;
  } while (sifted.kept < kept.size() && sifted.next < rays.size() &&
           same_source(rays[sifted.next], lead));
  occluders.useful |= useful;
  return sifted;
}

}  // namespace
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
