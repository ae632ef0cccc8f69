#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>

#include <hackles/core/draw.hpp>
#include <hackles/core/fields.hpp>
#include <hackles/core/result.hpp>
#include <hackles/core/vec.hpp>
#include <hackles/world/probing.hpp>

namespace hackles {

/// A field of view. It is fixed to the head, so it tilts as the observer looks up or down.
struct Cone {
  float range = 20.0F;
  float horizontal_angle = 90.0F;
  float vertical_angle = 90.0F;
  float yaw = 0.0F;
  float pitch = 0.0F;
  float gain = 1.0F;

  static void fields(auto& self, auto& field) {
    field(self.range, {"range", "How far it reaches.", "m", 0, 10'000});
    field(self.horizontal_angle, {"horizontal_angle", "Its full width.", "degrees", 0.1, 360});
    field(self.vertical_angle, {"vertical_angle", "Its full height.", "degrees", 0.1, 180});
    field(self.yaw, {"yaw", "How far it is turned to the left.", "degrees", -180, 180});
    field(self.pitch, {"pitch", "How far it is tilted up.", "degrees", -90, 90});
    field(self.gain, {"gain", "How quickly what is in it is noticed.", "", 0, 100});
  }
};

/// The unit axes of a head, or of a cone on it.
struct Axes {
  Vec3 ahead{1.0F, 0.0F, 0.0F};
  Vec3 above{0.0F, 1.0F, 0.0F};
  Vec3 right{0.0F, 0.0F, 1.0F};

  /// How far `offset` goes ahead, above and to the right.
  Vec3 to_local(Vec3 offset) const {
    return {glm::dot(offset, ahead), glm::dot(offset, above), glm::dot(offset, right)};
  }
  Vec3 from_local(Vec3 local) const { return ahead * local.x + above * local.y + right * local.z; }
};

/// The axes of a head that looks along `facing` without rolling, or nothing if `facing` is zero or
/// not finite. Straight up or down, its right is +Z.
inline std::optional<Axes> head_axes(Vec3 facing) {
  const float length = glm::length(facing);
  if (!std::isfinite(length) || length < 1e-12F) {
    return std::nullopt;
  }
  const Vec3 ahead = facing / length;
  const Vec3 right = direction_or({-ahead.z, 0.0F, ahead.x}, Axes{}.right);
  return Axes{ahead, glm::cross(right, ahead), right};
}

/// A cone with its trigonometry done, in the local space of a head.
struct ConeShape {
  Axes axes{};
  float range_squared = 0.0F;
  float side_sine = 0.0F;      ///< Of half the horizontal angle.
  float side_cosine = 1.0F;    ///< Likewise.
  float rise_squared = 0.0F;   ///< The squared sine of half the vertical angle.
  float widest_cosine = 1.0F;  ///< At most that of any angle from the head's ahead into the cone.
  bool turned = false;         ///< Whether its axes differ from the head's.

  ConeShape() = default;
  explicit ConeShape(const Cone& cone)
      : range_squared(cone.range * cone.range), turned(cone.yaw != 0.0F || cone.pitch != 0.0F) {
    const Vec3 level = rotate_about_up(Axes{}.ahead, radians(cone.yaw));
    axes.ahead = level * std::cos(radians(cone.pitch)) + up * std::sin(radians(cone.pitch));
    axes.right = glm::cross(level, up);
    axes.above = glm::cross(axes.right, axes.ahead);
    // At the widest angles, rounding must not leave a blind slit behind or overhead.
    const float side = radians(cone.horizontal_angle * 0.5F);
    side_sine = cone.horizontal_angle < 360.0F ? std::sin(side) : 0.0F;
    side_cosine = std::cos(side);
    const float rise = std::sin(radians(cone.vertical_angle * 0.5F));
    rise_squared = cone.vertical_angle < 180.0F ? rise * rise : 2.0F;
    const float corner = (std::min)(side_cosine, side_cosine * std::sqrt(1.0F - rise * rise));
    const float widest = std::acos(corner) + std::acos(std::clamp(axes.ahead.x, -1.0F, 1.0F));
    widest_cosine = std::cos((std::min)(widest + 0.01F, radians(180.0F))) - 0.001F;
  }

  /// Whether it holds a point in the head's local space, whose distance is the root of `squared`.
  bool holds(Vec3 point, float squared) const {
    const Vec3 local = turned ? axes.to_local(point) : point;
    return squared <= range_squared && local.x * side_sine >= std::abs(local.z) * side_cosine &&
           local.y * local.y <= rise_squared * squared;
  }
};

/// Whether `point` is within the cone's range and both of its angles. Walls play no part.
inline bool contains(const Cone& cone, Vec3 eye, Vec3 facing, Vec3 point) {
  const std::optional<Axes> head = head_axes(facing);
  const Vec3 offset = point - eye;
  return head && ConeShape{cone}.holds(head->to_local(offset), glm::dot(offset, offset));
}

/// Bit `i` stands for cone `i` of a `ConeSet`.
using ConeMask = std::uint8_t;

/// The cones of one kind of observer, checked and prepared once. It allocates nothing.
class ConeSet {
 public:
  static constexpr std::size_t most_cones = 8;

  /// A set without cones, which sees nothing.
  ConeSet() = default;

  static Result<ConeSet> create(std::span<const Cone> cones) {
    if (cones.size() > most_cones) {
      return fail("cones: there are ", cones.size(), "; the limit is ", most_cones);
    }
    ConeSet set;
    for (const Cone& cone : cones) {
      if (const Status status = check_fields(cone); !status) {
        return status.error().in(concat("cones[", set.count_, ']'));
      }
      set.cones_[set.count_] = cone;
      set.shapes_[set.count_++] = ConeShape{cone};
      set.range_ = (std::max)(set.range_, cone.range);
    }
    set.fit_ball();
    return set;
  }

  std::span<const Cone> cones() const { return {cones_.data(), count_}; }
  std::span<const ConeShape> shapes() const { return {shapes_.data(), count_}; }

  /// The longest of the cones' ranges.
  float range() const { return range_; }

  /// A box round all that the cones can hold, with room for rounding.
  Box bounds(Vec3 eye, const Axes& head) const {
    const Vec3 centre = head.ahead * ball_ahead_;
    return {eye + (centre - ball_radius_), eye + (centre + ball_radius_)};
  }

 private:
  /// How far the cone reaches from the point that is `ahead` of the eye.
  static float reach_from(float ahead, const Cone& cone, const ConeShape& shape) {
    const float along = cone.range * shape.widest_cosine;
    const float squared = shape.range_squared + ahead * ahead - 2.0F * ahead * along;
    return (std::max)(ahead, std::sqrt(squared));
  }

  /// Tries centres along the line of sight for a small ball round the cones.
  void fit_ball() {
    constexpr int tries = 16;
    ball_radius_ = infinity;
    for (int i = 0; i < tries; ++i) {
      const float ahead = range_ * static_cast<float>(i) / tries;
      float radius = 0.0F;
      for (std::size_t cone = 0; cone < count_; ++cone) {
        radius = (std::max)(radius, 1.01F * reach_from(ahead, cones_[cone], shapes_[cone]));
      }
      if (radius < ball_radius_) {
        ball_ahead_ = ahead;
        ball_radius_ = radius;
      }
    }
  }

  std::size_t count_ = 0;
  float range_ = 0.0F;
  float ball_ahead_ = 0.0F;
  float ball_radius_ = 0.0F;
  std::array<ConeShape, most_cones> shapes_{};
  std::array<Cone, most_cones> cones_{};
};

/// Fills the fan through the middle of the cone, cut off where `world` blocks it.
inline void draw_cone(DrawSink& sink, World& world, Vec3 eye, Vec3 facing, const Cone& cone,
                      Style style) {
  constexpr std::size_t spokes = 65;
  const std::optional<Axes> head = head_axes(facing);
  if (!head || !is_finite(eye) || !check_fields(cone)) {
    return;
  }
  const Axes axes = ConeShape{cone}.axes;
  std::array<Ray, spokes> rays{};
  for (std::size_t i = 0; i < spokes; ++i) {
    const float share = static_cast<float>(i) / static_cast<float>(spokes - 1) - 0.5F;
    const Vec3 local = rotate_about_up(Axes{}.ahead, radians(cone.horizontal_angle) * share);
    rays[i] = {eye, eye + head->from_local(axes.from_local(local)) * cone.range};
  }
  cut_short(world, rays);
  std::array<Vec3, spokes + 1> fan{eye};
  std::ranges::transform(rays, fan.begin() + 1, [](const Ray& ray) { return ray.to; });
  sink.fill(fan, style);
}

}  // namespace hackles
