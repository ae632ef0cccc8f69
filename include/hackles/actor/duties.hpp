#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include <hackles/actor/command.hpp>

namespace hackles {

/// The commands in force for one actor, for a host that would rather read them each frame than
/// match each `Cancel` to its token. Give `take` every command of his. Save it with his body,
/// and after a load give it only the `Cancel`s; or else start anew, and give it all.
class Duties {
 public:
  /// The part of a `Move` that he is on, in the host's space.
  struct Leg {
    Waypoint from{};  ///< Its `door` and `link` say what this leg takes.
    Vec3 to{0.0F};
    float speed = 0.0F;
    Gait gait = Gait::stroll;
    Token token = Token::none;
  };

  struct Animation {
    std::string name{};
    ActorId target = ActorId::none;
    Token token = Token::none;
  };

  /// `Fire`, `Suppress` and `OpenDoor` are for the host to do at once, and are not kept.
  void take(const Command& command) {
    if (const auto* move = command.as<Move>()) {
      way_.assign(move->waypoints.begin(), move->waypoints.end());
      passed_ = 0;
      leg_ = {.speed = move->speed, .gait = move->gait, .token = command.token};
    } else if (const auto* look = command.as<Look>()) {
      look_ = command.token;
      look_at_ = look->at;
    } else if (const auto* act = command.as<Act>()) {
      act_ = {std::string(act->name), act->target, command.token};
    } else if (command.as<Aim>() != nullptr) {
      aim_ = command.token;
    } else if (command.as<Crouch>() != nullptr) {
      crouch_ = command.token;
    } else if (command.as<Cancel>() != nullptr) {
      end(command.token);
    }
  }

  /// Drops a command. Call it for one that you report as done or failed.
  void end(Token token) {
    for (Token* held : {&leg_.token, &look_, &act_.token, &aim_, &crouch_}) {
      *held = *held == token ? Token::none : *held;
    }
  }

  std::optional<Leg> leg() const {
    if (leg_.token == Token::none || std::size_t{passed_} + 1 >= way_.size()) {
      return std::nullopt;
    }
    Leg current = leg_;
    current.from = way_[passed_];
    current.to = way_[passed_ + 1].at;
    return current;
  }

  /// Call it when he has come to the end of his leg.
  void finish_leg() { ++passed_; }

  /// Without a point, he faces the way that he walks.
  std::optional<Vec3> look_at() const {
    return look_ != Token::none ? std::optional(look_at_) : std::nullopt;
  }

  /// Null if he plays none. Valid until the next `take`.
  const Animation* act() const { return act_.token != Token::none ? &act_ : nullptr; }

  bool aims() const { return aim_ != Token::none; }
  bool crouches() const { return crouch_ != Token::none; }

  static void state(auto& self, auto& archive) {
    archive(self.way_, self.passed_, self.leg_.speed, self.leg_.gait, self.leg_.token,
            self.look_at_, self.look_, self.act_.name, self.act_.target, self.act_.token, self.aim_,
            self.crouch_);
  }

 private:
  std::vector<Waypoint> way_;
  std::uint32_t passed_ = 0;  ///< Legs.
  Leg leg_{};
  Vec3 look_at_{0.0F};
  Animation act_{};
  Token look_ = Token::none;
  Token aim_ = Token::none;
  Token crouch_ = Token::none;
};

}  // namespace hackles
