#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string_view>
#include <variant>

#include <hackles/core/waypoint.hpp>

namespace hackles {

/// Names one command. Tokens are never used twice.
enum class Token : std::uint64_t { none = 0 };

/// A hint for animation.
enum class Gait : std::uint8_t { stroll, cautious, run };
constexpr std::array<std::string_view, 3> names(Gait /*tag*/) {
  return {"stroll", "cautious", "run"};
}

/// Walk through the waypoints, facing the way ahead unless a `Look` is in force.
struct Move {
  std::span<const Waypoint> waypoints{};  ///< Valid until the next tick. The first is the start.
  float speed = 0.0F;                     ///< In the host's units per second.
  Gait gait = Gait::stroll;
};

/// Turn the eyes to a point, and keep them there until this is cancelled.
struct Look {
  Vec3 at{0.0F};
};

/// Open a closed door, and say so with `Simulation::set_door`. The move goes on meanwhile.
struct OpenDoor {
  DoorId door = DoorId::none;
};

/// Play an animation, such as "attack" or "stagger". Report its hit window, if it has one, and its
/// end.
struct Act {
  std::string_view name{};  ///< Valid until the next tick.
  ActorId target = ActorId::none;
};

/// Keep the weapon raised, pointing where he looks, until this is cancelled.
struct Aim {
  ActorId target = ActorId::none;
};

/// Fire one aimed shot. The host decides what it hits, and reports the hit and the noise.
struct Fire {
  Vec3 at{0.0F};
  ActorId target = ActorId::none;
};

/// Fire one shot at where the enemy is thought to be, to keep his head down.
struct Suppress {
  Vec3 at{0.0F};
  ActorId target = ActorId::none;
};

/// Crouch until this is cancelled.
struct Crouch {};

/// Drop the command with this token. It comes before any command that replaces that one.
struct Cancel {};

/// What the host is asked to do with one actor, in the host's space.
struct Command {
  ActorId actor = ActorId::none;
  Token token = Token::none;
  std::variant<Cancel, Move, Look, OpenDoor, Act, Aim, Fire, Suppress, Crouch> order{};

  /// The order if it is of that kind, or else null.
  template <class Order>
  const Order* as() const {
    return std::get_if<Order>(&order);
  }
};

/// What the host says of a command.
enum class Report : std::uint8_t {
  done,
  failed,      ///< For a grab: the victim broke free.
  hit_window,  ///< An act's animation has reached the moment at which it connects.
};
constexpr std::array<std::string_view, 3> names(Report /*tag*/) {
  return {"done", "failed", "hit_window"};
}

}  // namespace hackles
