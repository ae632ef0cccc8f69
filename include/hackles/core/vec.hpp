#pragma once

#include <cmath>
#include <limits>
#include <numbers>

#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/vec3.hpp>

// These settings change how a vector is passed to a function, or that function's name, so a host
// and Hackles must agree on them. Our CMake defines HACKLES_X for each X that it built with.
#if defined(GLM_FORCE_CTOR_INIT) != defined(HACKLES_GLM_FORCE_CTOR_INIT)
#error "Set GLM_FORCE_CTOR_INIT both here and in HACKLES_GLM_MACROS, or in neither"
#endif
#if defined(GLM_FORCE_SIZE_T_LENGTH) != defined(HACKLES_GLM_FORCE_SIZE_T_LENGTH)
#error "Set GLM_FORCE_SIZE_T_LENGTH both here and in HACKLES_GLM_MACROS, or in neither"
#endif
#if (GLM_CONFIG_SWIZZLE == GLM_SWIZZLE_OPERATOR) != \
    (defined(HACKLES_GLM_FORCE_SWIZZLE) && defined(HACKLES_GLM_FORCE_INTRINSICS))
#error "Set GLM_FORCE_SWIZZLE and GLM_FORCE_INTRINSICS both here and in HACKLES_GLM_MACROS"
#endif

namespace hackles {

/// Always 12 bytes, even if the host aligns its own vectors. Converts to and from `glm::vec3`.
using Vec3 = glm::vec<3, float, glm::packed_highp>;

// With intrinsics GLM has no constant vectors. Were this inline, such a host would initialise it
// at run time, and the linker could give it our read-only copy.
GLM_CONSTEXPR const Vec3 up{0.0F, 1.0F, 0.0F};
inline constexpr float infinity = std::numeric_limits<float>::infinity();

constexpr float radians(float degrees) { return degrees * (std::numbers::pi_v<float> / 180.0F); }

inline bool is_finite(Vec3 v) {
  return std::isfinite(v.x) && std::isfinite(v.y) && std::isfinite(v.z);
}

/// `v` seen from above.
constexpr Vec3 flat(Vec3 v) { return {v.x, 0.0F, v.z}; }

inline float flat_distance(Vec3 a, Vec3 b) { return glm::length(flat(b - a)); }

/// The unit vector along `v`, or `fallback` if `v` is too short to have a direction.
inline Vec3 direction_or(Vec3 v, Vec3 fallback) {
  const float length = glm::length(v);
  return length > 1e-6F ? v / length : fallback;
}

/// Twice the area of a, b, c seen from above. Positive if they run anticlockwise, so that c lies
/// to the left of the way from a to b.
constexpr float turn(Vec3 a, Vec3 b, Vec3 c) {
  return (b.z - a.z) * (c.x - a.x) - (b.x - a.x) * (c.z - a.z);
}

/// `v` turned anticlockwise, seen from above, by `angle` radians.
inline Vec3 rotate_about_up(Vec3 v, float angle) {
  const float sine = std::sin(angle);
  const float cosine = std::cos(angle);
  return {v.x * cosine + v.z * sine, v.y, v.z * cosine - v.x * sine};
}

/// The point of the segment from a to b that is nearest to `point`, seen from above.
inline Vec3 nearest_on_segment(Vec3 a, Vec3 b, Vec3 point) {
  const Vec3 along = flat(b - a);
  const float squared = glm::dot(along, along);
  const float share = squared > 0.0F ? glm::dot(point - a, along) / squared : 0.0F;
  return a + (b - a) * glm::clamp(share, 0.0F, 1.0F);
}

/// An axis-aligned box, empty until a point is added.
struct Box {
  Vec3 low{infinity};
  Vec3 high{-infinity};

  void add(Vec3 point) {
    low = (glm::min)(low, point);
    high = (glm::max)(high, point);
  }
  bool empty() const { return low.x > high.x; }
  Vec3 size() const { return high - low; }
  Vec3 centre() const { return (low + high) * 0.5F; }
  bool contains(Vec3 point) const { return glm::clamp(point, low, high) == point; }

  static void state(auto& self, auto& archive) { archive(self.low, self.high); }
};

}  // namespace hackles
