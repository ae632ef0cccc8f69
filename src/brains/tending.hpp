#pragma once

#include "brains/tracking.hpp"

namespace hackles::brains {

/// Keeps the body that he has found, and what he can do about it.
struct Tending {
  Tending(const Tracking& its_tracking, Schema& schema);

  void perceive(Thinker& thinker) const;

  /// His calls carry `alert_range`.
  void add_leaves(Words& words, float alert_range) const;

  Tracking tracking;
  Slot<bool> has_casualty;
  Slot<ActorId> casualty;
  Slot<Vec3> casualty_at;
  Slot<Signal> woke;
};

}  // namespace hackles::brains
