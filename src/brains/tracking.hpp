#pragma once

#include "brains/character.hpp"

namespace hackles::brains {

/// Keeps a lead on the enemy who matters most: where he was last noticed, and how sure that was.
/// The lead outlasts the belief, until a leaf drops it.
struct Tracking {
  /// One who `tires` stops minding noises that nobody makes, once they have gone on for a while.
  explicit Tracking(Schema& schema, bool tires = true);

  void perceive(Thinker& thinker) const;

  void forget_lead(Blackboard& board) const;

  /// Makes this the lead, as one on an enemy.
  void take_up(Blackboard& board, const Trail& trail, Seconds now) const;

  /// Keeps him within `keep` of a goal that moves. One leaf at a time may use it.
  void keep_after(Thinker& thinker, Turn turn, Vec3 its_goal, float keep, Pace pace) const;

  /// Turns his eyes to the lead while he glimpses or has just heard it, and otherwise ahead, or
  /// from side to side while he stands.
  void keep_watch(Thinker& thinker, Turn turn) const;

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
  Slot<bool> lead_has_target;
  Slot<float> clue_age;  ///< Seconds since a clue last pointed somewhere new.
  Slot<Vec3> heading;    ///< `look_around`'s own: the way he faced.
  Slot<Vec3> goal;       ///< `chase`'s own: where he set out for, and when.
  Slot<float> planned_at;
  Slot<float> din_age;  ///< How long noises that nobody makes have gone on, and since the last.
  Slot<float> quiet_age;
  float longest_din;

 private:
  const Belief* focus_over_din(Thinker& thinker) const;
};

/// Whether he sees or touches the target. Touches come with the host's frames, not with every step.
inline bool senses_now(const Agent& agent, const Belief& belief) {
  return belief.in_sight || (belief.source != Source::seen && agent.now - belief.seen_at < 0.25);
}

/// How far its arms must reach, or infinity unless it senses the enemy now. They reach up a crate.
inline float gap_to(const Agent& agent, const Belief& enemy) {
  constexpr float arm_sweep = 1.0F;
  Vec3 offset = enemy.at - agent.pose.feet;
  offset.y = std::max(0.0F, std::abs(offset.y) - arm_sweep);
  return enemy.awareness == Awareness::certain && senses_now(agent, enemy) ? glm::length(offset)
                                                                           : infinity;
}

inline Outcome outcome_of_move(const Agent& agent) {
  if (agent.move == MoveState::moving) {
    return Outcome::running;
  }
  return agent.move == MoveState::arrived ? Outcome::success : Outcome::failure;
}

/// About where the chest is of someone who stands at `feet`.
inline Vec3 chest_at(Vec3 feet) { return feet + up * 1.2F; }

/// Halts a leaf that moves or looks.
void stand_still(Thinker& thinker);

}  // namespace hackles::brains
