#pragma once

#include <cstddef>
#include <cstdint>
#include <memory_resource>
#include <span>
#include <utility>
#include <vector>

#include <hackles/actor/command.hpp>
#include <hackles/actor/event.hpp>
#include <hackles/world/space.hpp>

namespace hackles::sim {

/// Gathers one tick's commands and events, and puts them into the host's space.
class Outbox {
 public:
  Outbox(Space space, std::pmr::memory_resource* memory)
      : space_(space), commands_(memory), waypoints_(memory), counts_(memory), events_(memory) {}

  void clear() {
    commands_.clear();
    waypoints_.clear();
    counts_.clear();
    events_.clear();
  }

  /// Makes room for a tick in which every actor changes his mind.
  void reserve(std::size_t actors) {
    if (counts_.capacity() < actors) {
      const std::size_t room = 2 * actors + 8;
      commands_.reserve(room * 4);
      waypoints_.reserve(room * 16);
      counts_.reserve(room);
      events_.reserve(room * 4);
    }
  }

  Token send(ActorId actor, Move move) {
    for (Waypoint waypoint : move.waypoints) {
      waypoint.at = space_.point_out(waypoint.at);
      waypoints_.push_back(waypoint);
    }
    counts_.push_back(move.waypoints.size());
    return add(actor, Move{{}, space_.length_out(move.speed), move.gait});
  }
  Token send(ActorId actor, Look look) { return add(actor, Look{space_.point_out(look.at)}); }
  Token send(ActorId actor, OpenDoor open) { return add(actor, open); }

  Token send(ActorId actor, Act act) { return add(actor, act); }

  /// Cancels the command, if there is one, and clears `token`.
  void cancel(ActorId actor, Token& token) {
    if (token != Token::none) {
      commands_.push_back({actor, std::exchange(token, Token::none), Cancel{}});
    }
  }

  void tell(Event event) {
    event.at = space_.point_out(event.at);
    events_.push_back(event);
  }

  /// Points each move at its waypoints, which will move no more.
  void seal() {
    std::span<const Waypoint> rest = waypoints_;
    auto count = counts_.begin();
    for (Command& command : commands_) {
      if (Move* move = std::get_if<Move>(&command.order)) {
        move->waypoints = rest.first(*count);
        rest = rest.subspan(*count++);
      }
    }
  }

  std::span<const Command> commands() const { return commands_; }
  std::span<const Event> events() const { return events_; }

  static void state(auto& self, auto& archive) { archive(self.issued_); }

 private:
  Token add(ActorId actor, auto order) {
    const auto token = static_cast<Token>(++issued_);
    commands_.push_back({actor, token, order});
    return token;
  }

  Space space_;
  std::uint64_t issued_ = 0;
  std::pmr::vector<Command> commands_;
  std::pmr::vector<Waypoint> waypoints_;
  std::pmr::vector<std::size_t> counts_;
  std::pmr::vector<Event> events_;
};

}  // namespace hackles::sim
