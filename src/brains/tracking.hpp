#pragma once

#include "brains/character.hpp"

namespace hackles::brains {

/// Keeps a lead on the enemy who matters most: where he was last noticed, and how sure that was.
/// The lead outlasts the belief, until a leaf drops it.
struct Tracking {
  explicit Tracking(Schema& schema);

  void perceive(Thinker& thinker) const;

  /// Adds the leaves that patrol, look about and follow the lead.
  void add_leaves(Words& words) const;

  Slot<bool> sees_enemy;
  Slot<bool> glimpses;
  Slot<bool> hears;
  Slot<Signal> found_body;
  Slot<bool> has_lead;
  Slot<bool> lead_is_enemy;
  Slot<float> awareness;
  Slot<float> distance;
  Slot<float> lead_age;
  Slot<ActorId> target;
  Slot<Vec3> lead_at;
  Slot<Vec3> lead_velocity;
  Slot<Vec3> heading;  ///< A leaf's own: the way he faced, or the goal he set out for.
  Slot<float> planned_at;
};

/// Halts a leaf that moves or looks.
void stand_still(Thinker& thinker);

}  // namespace hackles::brains
