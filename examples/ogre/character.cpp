#include "character.hpp"

#include <algorithm>
#include <cmath>

#include <hackles/world/lookup.hpp>

namespace game {

bool Character::is_in_vent(const hackles::Simulation& ai) const {
  const auto leg = duties.leg();
  return leg && is_vent(ai.level(), leg->from.link);
}

Vec3 Character::eye() const { return pose.feet + z_up * (165 * height_share(pose.stance)); }

void Character::walk(Vec3 velocity, float dt, const Physics& physics, hackles::Simulation& ai) {
  constexpr float gravity = 981;
  const Vec3 before = pose.feet;
  fall_speed += gravity * dt;
  const float drop = (150 + fall_speed) * dt;  // Enough to keep to the stairs on the way down.
  pose.feet = physics.walk(before, velocity * dt, drop);
  fall_speed = before.z - pose.feet.z < drop - 0.1F ? 0 : fall_speed;

  since_footstep += glm::length(from_above(pose.feet - before));
  if (since_footstep > 140) {
    since_footstep = 0;
    const float speed = glm::length(velocity);
    const char* const upright = speed > 350 ? "run" : "walk";
    ai.noise({.at = pose.feet, .kind = speed < 160 ? "sneak" : upright, .source = id});
  }
}

void Character::obey(float dt, const Physics& physics, hackles::Simulation& ai) {
  follow_leg(dt, physics, ai);
  animate(dt, ai);
  if (const auto point = duties.look_at()) {
    turn_towards(*point - eye(), dt);
  } else if (const auto leg = duties.leg()) {
    turn_towards(from_above(leg->to - pose.feet), dt);
  }
  pose.hidden = is_in_vent(ai) || (duties.act() != nullptr && duties.act()->name == "lurk");
  const bool is_low = pose.hidden || duties.crouches();
  pose.stance = is_low ? hackles::Stance::crouching : hackles::Stance::standing;
}

void Character::follow_leg(float dt, const Physics& physics, hackles::Simulation& ai) {
  const auto leg = duties.leg();
  const Vec3 ahead = leg ? from_above(leg->to - pose.feet) : Vec3{0.0F};
  const Vec3 velocity = leg ? hackles::direction_or(ahead, ahead) * leg->speed : ahead;
  if (is_in_vent(ai)) {
    pose.feet += velocity * dt;  // The walker's capsule is too tall for it.
  } else {
    walk(velocity, dt, physics, ai);
  }
  if (leg && glm::length(ahead) < std::max(10.0F, leg->speed * dt)) {
    duties.finish_leg();  // Hackles sees from his pose when he has arrived.
  }
}

void Character::turn_towards(Vec3 wanted, float dt) {
  constexpr float radians_a_second = 7;
  if (glm::length(from_above(wanted)) < 1) {
    return;
  }
  const float yaw = std::atan2(pose.facing.y, pose.facing.x);
  const float gap = std::remainder(std::atan2(wanted.y, wanted.x) - yaw, hackles::radians(360));
  const float turned = yaw + std::clamp(gap, -radians_a_second * dt, radians_a_second * dt);
  pose.facing = {std::cos(turned), std::sin(turned), wanted.z / glm::length(from_above(wanted))};
}

/// This game has no animations, so each act is a pause. Lurking lasts until it is cancelled.
void Character::animate(float dt, hackles::Simulation& ai) {
  const auto* act = duties.act();
  act_seconds = act != nullptr ? act_seconds + dt : 0;
  if (act != nullptr && act->name != "lurk" && act_seconds > 1.2F) {
    ai.report(act->token, hackles::Report::done);
    duties.end(act->token);
    act_seconds = 0;
  }
}

}  // namespace game
