#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include <hackles/core/vec.hpp>

namespace hackles {

enum class Stance : std::uint8_t { standing, crouching, prone };
constexpr std::array<std::string_view, 3> names(Stance /*tag*/) {
  return {"standing", "crouching", "prone"};
}

/// What an actor has in his hands, which anyone who sees him can tell.
enum class Held : std::uint8_t { nothing, melee, ranged };
constexpr std::array<std::string_view, 3> names(Held /*tag*/) {
  return {"nothing", "melee", "ranged"};
}

/// How tall someone is in a stance, as a share of his height.
constexpr float height_share(Stance stance) {
  if (stance == Stance::standing) {
    return 1.0F;
  }
  return stance == Stance::crouching ? 0.52F : 0.22F;
}

/// Where an actor is, as the host reports it each frame.
struct Pose {
  Vec3 feet{0.0F};
  Vec3 facing{1.0F, 0.0F, 0.0F};  ///< Where the eyes point. Of any length but zero.
  Stance stance = Stance::standing;
  Held held = Held::nothing;
  bool flashlight = false;  ///< It shines along `facing`.
  bool hidden =
      false;  ///< In a locker or the like: he cannot be seen, but can be heard and touched.

  /// The point at `share` of the way from the soles to the crown, in Hackles' own space.
  Vec3 body_point(float height, float share) const {
    return feet + up * (height * height_share(stance) * share);
  }
  Vec3 eye(float height) const { return body_point(height, 0.92F); }

  static void state(auto& self, auto& archive) {
    archive(self.feet, self.facing, self.stance, self.held, self.flashlight, self.hidden);
  }
};

}  // namespace hackles
