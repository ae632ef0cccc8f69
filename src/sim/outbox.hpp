#pragma once

#include <cstddef>
#include <memory_resource>
#include <span>
#include <utility>
#include <vector>

#include <hackles/world/space.hpp>

#include "sim/actor.hpp"

namespace hackles::sim {

/// Gathers commands and events in Hackles' own space.
class Outbox {
 public:
  explicit Outbox(std::pmr::memory_resource* memory)
      : commands_(memory), waypoints_(memory), counts_(memory), events_(memory) {}

  void clear() {
    commands_.clear();
    waypoints_.clear();
    counts_.clear();
    events_.clear();
  }

  /// Makes room for a tick in which one actor in eight, and at least 32, change their minds.
  void reserve(std::size_t actors) {
    if (counts_.capacity() < actors / 8 + 32) {
      const std::size_t room = actors / 6 + 32;
      commands_.reserve(room * 4);
      waypoints_.reserve(room * 16);
      counts_.reserve(room);
      events_.reserve(room * 4);
    }
  }

  void put(ActorId actor, Token token, const auto& order) {
    commands_.push_back({actor, token, order});
  }

  void put(ActorId actor, Token token, const Move& move) {
    waypoints_.insert(waypoints_.end(), move.waypoints.begin(), move.waypoints.end());
    counts_.push_back(move.waypoints.size());
    commands_.push_back({actor, token, Move{{}, move.speed, move.gait}});
  }

  Token send(Actor& actor, const auto& order) {
    const Token token = actor.new_token();
    put(actor.id, token, order);
    return token;
  }

  /// Cancels the command, if there is one, and clears `token`.
  void cancel(const Actor& actor, Token& token) {
    if (token != Token::none) {
      put(actor.id, std::exchange(token, Token::none), Cancel{});
    }
  }

  void tell(const Event& event) { events_.push_back(event); }

  /// Moves all that `other` holds to the end of this.
  void take_from(Outbox& other) {
    const auto append = [](auto& to, const auto& from) {
      to.insert(to.end(), from.begin(), from.end());
    };
    append(commands_, other.commands_);
    append(waypoints_, other.waypoints_);
    append(counts_, other.counts_);
    append(events_, other.events_);
    other.clear();
  }

  /// Puts all into the host's space, and points each move at its waypoints, which will move no
  /// more.
  void seal(Space space) {
    for (Waypoint& waypoint : waypoints_) {
      waypoint.at = space.point_out(waypoint.at);
    }
    for (Event& event : events_) {
      event.at = space.point_out(event.at);
    }
    std::span<const Waypoint> rest = waypoints_;
    auto count = counts_.begin();
    const auto convert = [&]<class Order>(Order& order) {
      if constexpr (std::is_same_v<Order, Move>) {
        order = {rest.first(*count), space.length_out(order.speed), order.gait};
        rest = rest.subspan(*count++);
      } else if constexpr (requires { order.at; }) {
        order.at = space.point_out(order.at);
      }
    };
    for (Command& command : commands_) {
      std::visit(convert, command.order);
    }
  }

  std::span<const Command> commands() const { return commands_; }
  std::span<const Event> events() const { return events_; }

 private:
  std::pmr::vector<Command> commands_;
  std::pmr::vector<Waypoint> waypoints_;
  std::pmr::vector<std::size_t> counts_;
  std::pmr::vector<Event> events_;
};

}  // namespace hackles::sim
