#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>

#include <hackles/director/cast.hpp>
#include <hackles/director/habit.hpp>

namespace hackles {

/// The place of a player who is in none of the caller's places.
inline constexpr std::uint32_t no_place = no_row;

/// What the learner is told about one player in one step, in Hackles' own space.
struct Conduct {
  ActorId id = ActorId::none;
  Vec3 feet{0.0F};
  std::uint32_t place = no_place;  ///< The caller's own number, such as a room's.
  bool seen = false;               ///< The creature sees him.
  bool at_risk = false;            ///< Still hiding or hunted, so his credit stays provisional.
  bool shut_off = false;  ///< By a wall, or in a locker: however close, he is not tailing it.
};

namespace detail {

/// Spots one player's visits, tailing and escapes. Each function takes one step, and returns true
/// in the step in which an occasion comes to count.
struct HabitWatch {
  /// Sums of steps round, and exactly 1 s must not pass for over 1 s, or for under.
  static constexpr float slack = 1e-3F;

  ActorId id = ActorId::none;
  std::uint32_t place = no_place;
  float stayed = 0.0F;
  float tailed = 0.0F;
  float in_view = 0.0F;  ///< In all, during this encounter.
  float out_of_view = 0.0F;

  bool visits(const HabitTuning& tuning, const Conduct& player, float dt) {
    stayed = player.place == place ? stayed : 0.0F;
    place = player.place;
    return passes(stayed, tuning.haunt_seconds + slack, dt) && place != no_place;
  }

  bool tails(const HabitTuning& tuning, const Pose& creature, const Conduct& player, float dt) {
    constexpr float other_storey = 2.0F;
    const Vec3 offset = player.feet - creature.feet;
    const Vec3 behind = direction_or(flat(-creature.facing), Vec3{0.0F});
    if (player.shut_off || creature.hidden || std::abs(offset.y) >= other_storey ||
        glm::length(offset) > tuning.tail_distance ||
        glm::dot(direction_or(flat(offset), behind), behind) <
            std::cos(radians(tuning.tail_angle) / 2.0F)) {
      tailed = 0.0F;
      return false;
    }
    return passes(tailed, (std::max)(tuning.tail_seconds - slack, 0.0F), dt);
  }

  /// `earlier` is the number of escapes so far.
  bool escapes(const HabitTuning& tuning, const Conduct& player, std::uint32_t earlier, float dt) {
    if (player.seen) {
      run_timer(in_view, dt);
      out_of_view = 0.0F;
      return false;
    }
    if (!passes(out_of_view, tuning.lost_seconds, dt)) {
      return false;
    }
    const float needed = tuning.escape_seconds + tuning.escape_growth * static_cast<float>(earlier);
    const bool counts = in_view > 0.0F && in_view >= needed - slack;
    in_view = 0.0F;
    return counts;
  }

  bool is_sound() const {
    return is_timer(stayed) && is_timer(tailed) && is_timer(in_view) && is_timer(out_of_view);
  }

  static void state(auto& self, auto& archive) {
    archive(self.id, self.place, self.stayed, self.tailed, self.in_view, self.out_of_view);
  }

 private:
  static bool passes(float& timer, float mark, float dt) {
    const bool was_short = timer <= mark;
    run_timer(timer, dt);
    return was_short && timer > mark;
  }
};

}  // namespace detail

}  // namespace hackles
