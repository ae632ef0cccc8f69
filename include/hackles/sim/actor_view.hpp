#pragma once

#include <cstdint>
#include <span>
#include <string_view>

#include <hackles/actor/belief.hpp>
#include <hackles/actor/command.hpp>

namespace hackles {

class Blackboard;
class Brain;
class ConeSet;
class Director;
class Mind;

/// One actor as he really is, in Hackles' own space: for recorders and debuggers, never for a
/// brain. It is valid until the simulation next changes.
struct ActorView {
  ActorId id = ActorId::none;
  Pose pose{};
  float height = 0.0F;
  Nature nature = Nature::person;
  std::string_view faction{};
  std::string_view state{};
  Reason reason{};
  std::span<const Belief> beliefs{};
  const ConeSet* cones = nullptr;  ///< Null without a brain, as are the next three.
  const Brain* brain = nullptr;
  const Mind* mind = nullptr;
  const Blackboard* board = nullptr;
  const Director* director = nullptr;     ///< A creature's.
  std::uint32_t serial = 0;               ///< Tells him from others who have had his id.
  bool thinks = false;                    ///< He has a brain, and is neither down nor suspended.
  Token move = Token::none;               ///< The one under way, if any.
  std::span<const Waypoint> waypoints{};  ///< Of that move.
  std::uint32_t waypoints_passed = 0;
};

}  // namespace hackles
