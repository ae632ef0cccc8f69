#pragma once

#include "brains/tracking.hpp"

namespace hackles::brains {

struct ContactTuning {
  float alert_range = 25.0F;
  float seconds = 7.0F;
  float fleeing_seconds = 2.5F;

  static void fields(auto& self, auto& field) {
    field(self.alert_range, {"alert_range", "How far his calls carry to allies.", "m", 0, 10'000});
    field(self.seconds,
          {"seconds", "How long he fights on after anyone saw the enemy.", "s", 1.5, 3600});
    field(self.fleeing_seconds,
          {"fleeing_seconds", "The same, if the enemy was then on the move.", "s", 1.5, 3600});
  }
};

/// Keeps the enemy whom he fights, and does his part in the squad's fight and hunt.
class Fighting {
 public:
  Fighting(const Tracking& tracking, const ContactTuning& tuning, Schema& schema);

  /// After the tracking's.
  void perceive(Thinker& thinker) const;
  void add_leaves(Words& words) const;

 private:
  struct Burst;
  struct Hunt;

  Trail trail_of(const Thinker& thinker) const;
  Outcome fight(Thinker& thinker, Turn turn, const Pace& pace) const;
  Outcome shoot(Wishes::Trigger trigger, Thinker& thinker, Turn turn, const Burst& burst) const;
  Outcome hunt(Thinker& thinker, Turn turn, const Hunt& how) const;

  Tracking tracking_;
  ContactTuning tuning_;
  Slot<bool> in_contact_;
  Slot<bool> has_a_shot_;
  Slot<bool> must_suppress_;
  Slot<ActorId> enemy_;
  Slot<Vec3> enemy_at_;
  Slot<Vec3> enemy_velocity_;
  Slot<float> contact_age_;
  Slot<float> call_age_;
  Slot<Vec3> post_;  ///< Where `fight` or `hunt` sent him last.
};

}  // namespace hackles::brains
