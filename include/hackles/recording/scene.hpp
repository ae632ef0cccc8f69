#pragma once

#include <algorithm>
#include <optional>
#include <string_view>
#include <vector>

#include <hackles/actor/belief.hpp>
#include <hackles/blackboard/consideration.hpp>
#include <hackles/director/pacing.hpp>
#include <hackles/perception/cone.hpp>
#include <hackles/world/door.hpp>

/// What a recording gives back. Points are in Hackles' own space, times are on the recording's
/// clock, and strings live as long as the recording.
namespace hackles {

/// Who an actor is.
struct Identity {
  ActorId id = ActorId::none;
  std::uint32_t serial = 0;  ///< Tells him from others who have had his id.
  std::string_view name{};   ///< Empty unless the host gave one.
  std::string_view faction{};
  std::string_view brain{};  ///< Empty without one.
  float height = 0.0F;
};

/// A `Consideration`, with what its slot was and held.
struct Thought {
  Verdict verdict = Verdict::within;
  std::string_view alternative{};
  std::string_view text{};
  Seconds time = 0.0;
  std::string_view slot{};  ///< Empty if it reads none.
  std::string_view help{};
  SlotType type = SlotType::flag;
  Word word = 0;
};

/// How a creature's director stands.
struct Tension {
  float menace = 0.0F;
  PacingPhase phase = PacingPhase::build_up;
};

struct RecordedActor : Identity {
  Pose pose{};
  Nature nature = Nature::person;
  std::string_view state{};
  Reason reason{};
  std::vector<Cone> cones{};
  std::vector<Belief> beliefs{};
  std::vector<Thought> thoughts{};  ///< From the root of his tree or machine inwards.
  std::vector<Vec3> path{};         ///< The waypoints still ahead of him.
  std::optional<Tension> tension{};
};

struct Scene {
  Seconds time = 0.0;
  Seconds game_time = 0.0;              ///< Less than `time` once a load has turned the game back.
  std::vector<RecordedActor> actors{};  ///< In order of id.
  std::vector<DoorState> doors{};       ///< One for each of the level's.

  const RecordedActor* find(ActorId id) const {
    const auto found = std::ranges::lower_bound(actors, id, {}, &RecordedActor::id);
    return found != actors.end() && found->id == id ? &*found : nullptr;
  }
};

/// One actor's stay in a recording.
struct Appearance : Identity {
  Seconds from = 0.0;
  Seconds until = 0.0;
};

struct Shot {
  Seconds time = 0.0;
  ActorId actor = ActorId::none;
  ActorId target = ActorId::none;
  Vec3 at{0.0F};
  bool suppresses = false;
};

/// A director's tension, from this time until the next sample for the same creature.
struct TensionSample : Tension {
  Seconds time = 0.0;
  ActorId actor = ActorId::none;
};

/// At `time`, a load turned the game back to `game_time`.
struct Rewind {
  Seconds time = 0.0;
  Seconds game_time = 0.0;
};

}  // namespace hackles
