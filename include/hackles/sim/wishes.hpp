#pragma once

#include <cstdint>
#include <memory_resource>
#include <optional>
#include <utility>
#include <vector>

#include <hackles/actor/belief.hpp>
#include <hackles/actor/command.hpp>
#include <hackles/actor/event.hpp>
#include <hackles/core/fields.hpp>
#include <hackles/world/abilities.hpp>

namespace hackles {

struct Pace {
  float speed = 1.4F;
  Gait gait = Gait::stroll;

  static void fields(auto& self, auto& field) {
    field(self.speed, {"speed", "How fast he moves.", "m/s", 0.05, 100});
    field(self.gait, {"gait", "What the host should animate."});
  }
};

/// What he knows of where someone is.
struct Trail {
  ActorId target = ActorId::none;
  Vec3 at{0.0F};
  Vec3 velocity{0.0F};
  Seconds time = 0.0;
  bool in_sight = false;

  static void state(auto& self, auto& archive) {
    archive(self.target, self.at, self.velocity, self.time, self.in_sight);
  }
};

/// What he wants to be briefed on. It holds until he thinks again, and then lapses unless he asks
/// anew.
struct Needs {
  enum class Teamwork : std::uint8_t { none, fight, hunt };

  Teamwork teamwork = Teamwork::none;
  Trail trail{};              ///< Of whom he fights or hunts.
  float leader_range = 0.0F;  ///< How far to look for an ally to follow.
  float light_range = 0.0F;   ///< How far to look for light.

  static void state(auto& self, auto& archive) {
    archive(self.teamwork, self.trail, self.leader_range, self.light_range);
  }
};

/// Word for the allies within `range`, and for all of his squad.
struct Call {
  Trail trail{};
  Source source = Source::called;
  float range = 0.0F;
};

/// What a brain asks for in one step. Of several wishes for one part of the body, the last counts.
struct Wishes {
  enum class Legs : std::uint8_t { as_they_are, stop, go, go_straight, patrol };
  enum class Eyes : std::uint8_t { as_they_are, ahead, look };
  enum class Trigger : std::uint8_t { hold, fire, suppress };

  Legs legs = Legs::as_they_are;
  Eyes eyes = Eyes::as_they_are;
  Trigger trigger = Trigger::hold;
  bool dies = false;
  Abilities shuns = Abilities::none;  ///< What the move must not use, though he could.
  std::optional<bool> crouches{};
  std::optional<bool> aims{};
  Vec3 goal{0.0F};
  Pace pace{};
  Vec3 gaze{0.0F};
  Vec3 mark{0.0F};                 ///< Of a shot.
  ActorId target = ActorId::none;  ///< Of his weapon.
  ActorId wakes = ActorId::none;
  std::optional<Act> act{};  ///< One without a name only ends the present act.
  std::optional<Call> call{};
  std::optional<Reason> reason{};
  Needs needs{};
  std::pmr::vector<Event> events{};

  void clear() {
    events.clear();
    *this = {.events = std::move(events)};
  }
};

}  // namespace hackles
