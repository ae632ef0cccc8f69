#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>
#include <tuple>

#include <hackles/actor/pose.hpp>
#include <hackles/core/random.hpp>
#include <hackles/sim/wishes.hpp>
#include <hackles/squad/fear.hpp>
#include <hackles/squad/orders.hpp>

namespace hackles {

class Locator;
class Routes;
class World;
struct Stalk;

/// How an actor's latest move stands.
enum class MoveState : std::uint8_t {
  idle,
  moving,
  arrived,
  failed,  ///< He is stuck, or has come as near as he can to a goal that he cannot reach.
};
constexpr std::array<std::string_view, 4> names(MoveState /*tag*/) {
  return {"idle", "moving", "arrived", "failed"};
}

/// What the host has reported about an actor since the step before.
struct News {
  std::optional<Report> act_ended{};
  bool hit_window = false;
  std::uint32_t hits = 0;
  float damage = 0.0F;
  bool killed = false;
  bool woke = false;

  static void state(auto& self, auto& archive) {
    archive(self.act_ended, self.hit_window, self.hits, self.damage, self.killed, self.woke);
  }
};

/// What allies and maps have for him, in answer to his `Needs` of the step before.
struct Briefing {
  Orders orders{};                    ///< While he fights.
  std::optional<Vec3> search_spot{};  ///< While he hunts.
  bool hunt_is_over = false;          ///< Nowhere likely is left.
  ActorId leader = ActorId::none;
  Vec3 leader_at{0.0F};
  std::optional<Vec3> light{};
  std::optional<PatrolStop> stop{};  ///< The one of his fixed route that he has set out for last.

  static void state(auto& self, auto& archive) {
    archive(self.orders, self.search_spot, self.hunt_is_over, self.leader, self.leader_at,
            self.light, self.stop);
  }
};

/// The place itself, for leaves that need to ask about it. Nobody shows in it.
struct Surroundings {
  const Level& level;
  const Locator& locator;
  World& world;
  Routes& routes;
};

/// The belief that matters most to someone at `feet`: an enemy of whom he is certain, then what is
/// in sight, then the freshest, then a person, then the nearest. Null if he suspects nothing.
inline const Belief* focus_of(std::span<const Belief> beliefs, Vec3 feet) {
  const auto rank = [feet](const Belief& belief) {
    const bool is_enemy = belief.nature == Nature::person && belief.awareness == Awareness::certain;
    return std::tuple(is_enemy, belief.in_sight, belief.time, belief.nature == Nature::person,
                      -glm::distance(belief.at, feet));
  };
  const Belief* best = nullptr;
  for (const Belief& belief : beliefs) {
    if (belief.awareness != Awareness::unaware && (best == nullptr || rank(belief) > rank(*best))) {
      best = &belief;
    }
  }
  return best;
}

/// All that a brain may know and do in one step, in Hackles' own space. It holds beliefs, and no
/// way to learn where an enemy really is.
struct Agent {
  ActorId id = ActorId::none;
  Seconds now = 0.0;
  float step = 0.0F;  ///< Seconds since he last thought.
  Pose pose{};
  Vec3 eye{0.0F};
  std::span<const Belief> beliefs{};
  MoveState move = MoveState::idle;
  News news{};
  Frights frights{};  ///< Of his faction.
  const Briefing& briefing;
  Surroundings around;
  Abilities can = Abilities::none;
  Stalk* stalk = nullptr;  ///< For a creature.
  Random& random;
  Wishes& wishes;

  /// Takes the best way to `goal`, or to the nearest place if there is none.
  void go_to(Vec3 goal, Pace pace) { wish(Wishes::Legs::go, goal, pace); }

  /// Has the move that he asks for in this step do without these abilities.
  void shun(Abilities abilities) const { wishes.shuns = abilities; }

  /// Goes towards `goal` in a straight line, as far as the first wall.
  void go_towards(Vec3 goal, Pace pace) { wish(Wishes::Legs::go_straight, goal, pace); }

  /// Goes to the next stop of his route if he has one, or else claims a stale area and goes there.
  void patrol(Pace pace) { wish(Wishes::Legs::patrol, pose.feet, pace); }

  void stop() {
    wishes.legs = Wishes::Legs::stop;
    move = MoveState::idle;
  }

  /// Cheap to call on every step: the host hears only of a real change of direction.
  void look_at(Vec3 point) const {
    wishes.eyes = Wishes::Eyes::look;
    wishes.gaze = point;
  }

  void look_ahead() const { wishes.eyes = Wishes::Eyes::ahead; }

  /// Asks the host to play an animation. `name` must live as long as the brain.
  void act(std::string_view name, ActorId target = ActorId::none) {
    wishes.act = Act{name, target};
    news.act_ended.reset();
    news.hit_window = false;
  }

  void end_act() { act({}); }

  void crouch(bool on) const { wishes.crouches = on; }

  void aim(ActorId target) const {
    wishes.aims = true;
    wishes.target = target;
  }

  void lower_weapon() const { wishes.aims = false; }

  /// One shot, aimed or to suppress.
  void shoot(Wishes::Trigger trigger, Vec3 at, ActorId target) const {
    aim(target);
    wishes.trigger = trigger;
    wishes.mark = at;
  }

  /// Joins those who fight or hunt the same target, for as long as he says so on every step. His
  /// part then comes in the `briefing`.
  void team_up(Needs::Teamwork teamwork, const Trail& trail) const {
    wishes.needs.teamwork = teamwork;
    wishes.needs.trail = trail;
  }

  void call_out(const Call& call) const { wishes.call = call; }

  /// Brings round an unconscious actor who is within his reach.
  void wake(ActorId body) const { wishes.wakes = body; }

  /// Ends all his commands. He senses and thinks no more, and nobody takes him for a target.
  void die() const { wishes.dies = true; }

  /// Sends the host an event. Its actor and time are filled in.
  void tell(const Event& event) const { wishes.events.push_back(event); }

  const Belief* belief_of(ActorId target) const {
    const auto found = std::ranges::find_if(
        beliefs, [target](const Belief& each) { return each.target == target; });
    return found == beliefs.end() ? nullptr : &*found;
  }

  /// Says why he does what he does now.
  void because(const Reason& reason) const { wishes.reason = reason; }

  const Belief* focus() const { return focus_of(beliefs, pose.feet); }

 private:
  void wish(Wishes::Legs legs, Vec3 goal, Pace pace) {
    wishes.legs = legs;
    wishes.goal = goal;
    wishes.pace = pace;
    move = MoveState::moving;
  }
};

}  // namespace hackles
