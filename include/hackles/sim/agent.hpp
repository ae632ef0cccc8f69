#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <memory_resource>
#include <optional>
#include <span>
#include <string_view>
#include <tuple>
#include <vector>

#include <hackles/actor/belief.hpp>
#include <hackles/actor/command.hpp>
#include <hackles/actor/event.hpp>
#include <hackles/actor/pose.hpp>
#include <hackles/core/fields.hpp>
#include <hackles/core/random.hpp>

namespace hackles {

struct Pace {
  float speed = 1.4F;
  Gait gait = Gait::stroll;

  static void fields(auto& self, auto& field) {
    field(self.speed, {"speed", "How fast he moves.", "m/s", 0.05, 100});
    field(self.gait, {"gait", "What the host should animate."});
  }
};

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

  static void state(auto& self, auto& archive) {
    archive(self.act_ended, self.hit_window, self.hits, self.damage, self.killed);
  }
};

/// What a brain asks for in one step. Of several wishes for one part of the body, the last counts.
struct Wishes {
  enum class Legs : std::uint8_t { as_they_are, stop, go, go_straight, patrol };
  enum class Eyes : std::uint8_t { as_they_are, ahead, look };

  Legs legs = Legs::as_they_are;
  Vec3 goal{0.0F};
  Pace pace{};
  Eyes eyes = Eyes::as_they_are;
  Vec3 gaze{0.0F};
  std::optional<Act> act{};  ///< One without a name only ends the present act.
  bool dies = false;
  std::optional<Reason> reason{};
  std::pmr::vector<Event> events{};

  void clear() {
    events.clear();
    *this = {.events = std::move(events)};
  }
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
/// way to learn where anyone else really is.
struct Agent {
  ActorId id = ActorId::none;
  Seconds now = 0.0;
  float step = 0.0F;
  Pose pose{};
  Vec3 eye{0.0F};
  std::span<const Belief> beliefs{};
  MoveState move = MoveState::idle;
  News news{};
  Random& random;
  Wishes& wishes;

  /// Takes the best way to `goal`, or to the nearest place if there is none.
  void go_to(Vec3 goal, Pace pace) { wish(Wishes::Legs::go, goal, pace); }

  /// Goes towards `goal` in a straight line, as far as the first wall.
  void go_towards(Vec3 goal, Pace pace) { wish(Wishes::Legs::go_straight, goal, pace); }

  /// Claims a stale area, and goes there.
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
