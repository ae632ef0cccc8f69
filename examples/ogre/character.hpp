#pragma once

#include <cstdint>

#include <hackles/actor/duties.hpp>
#include <hackles/actor/pose.hpp>

#include "adapter.hpp"

namespace game {

enum class Kind : std::uint8_t { player, guard, hunter };

/// The game owns bodies and moves them. Hackles only says where to.
struct Character {
  hackles::ActorId id{0};
  Kind kind = Kind::guard;
  hackles::Pose pose{};
  float health = 100;
  float fall_speed = 0;
  float since_footstep = 0;  ///< In centimetres.
  float act_seconds = 0;
  hackles::Duties duties{};

  std::size_t index() const { return number(id); }
  bool is_alive() const { return health > 0; }
  Vec3 eye() const;

  /// Walks at a level velocity, as far as walls allow, and makes the noise of it.
  void walk(Vec3 velocity, float dt, const Physics& physics, hackles::Simulation& ai);

  /// Carries out his duties for one step.
  void obey(float dt, const Physics& physics, hackles::Simulation& ai);

  static void state(auto& self, auto& archive) {
    archive(self.pose, self.health, self.fall_speed, self.since_footstep, self.act_seconds,
            self.duties);
  }

 private:
  bool is_in_vent(const hackles::Simulation& ai) const;
  void follow_leg(float dt, const Physics& physics, hackles::Simulation& ai);
  void turn_towards(Vec3 wanted, float dt);
  void animate(float dt, hackles::Simulation& ai);
};

}  // namespace game
