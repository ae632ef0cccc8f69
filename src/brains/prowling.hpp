#pragma once

#include <hackles/sim/stalk.hpp>

#include "brains/tracking.hpp"

namespace hackles::brains {

/// A creature's sweep, and its errands to spots of other kinds.
struct Prowling {
  Prowling(const SweepTuning& its_tuning, Schema& schema);

  void perceive(Thinker& thinker) const;
  void add_leaves(Words& words) const;

  SweepTuning tuning;
  Slot<Signal> new_hint;
  Slot<bool> told_to_withdraw;
  Slot<bool> told_to_ambush;
  Slot<bool> hint_is_a_vent;
  Slot<bool> needs_a_place;
  Slot<bool> has_stops;
  Slot<bool> stop_is_a_spot;
  Slot<bool> stop_is_a_hiding_place;
  Slot<bool> lurking;
  Slot<Vec3> spot;
  Slot<Vec3> beyond;  ///< What lies behind the spot: a vent's other mouth, or where it came from.
  Slot<int> hint_serial;
};

/// Drops, if there is no way back from `goal`; and vents, unless it may take them.
Abilities to_shun(const Agent& agent, Vec3 goal, bool takes_vents);

}  // namespace hackles::brains
