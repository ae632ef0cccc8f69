#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include <hackles/actor/command.hpp>
#include <hackles/actor/pose.hpp>
#include <hackles/core/time.hpp>
#include <hackles/sim/simulation.hpp>
#include <hackles/stage/scenario.hpp>

namespace hackles::stage {

/// The way that a figure is walking.
struct Course {
  std::vector<Waypoint> waypoints{};
  std::uint32_t next = 0;  ///< The waypoint ahead.
  float speed = 0.0F;
  Token token = Token::none;

  bool is_under_way() const { return next < waypoints.size(); }

  static void state(auto& self, auto& archive) {
    archive(self.waypoints, self.next, self.speed, self.token);
  }
};

/// The animation that a figure is playing.
struct Animation {
  std::string name{};
  ActorId target = ActorId::none;
  Token token = Token::none;
  Seconds started = 0.0;
  std::uint32_t windows = 0;  ///< Hit windows reported so far.

  static void state(auto& self, auto& archive) {
    archive(self.name, self.target, self.token, self.started, self.windows);
  }
};

/// What an intruder with a style is up to.
struct Intrigue {
  enum class Tactic : std::uint8_t { going, evading, fleeing, making_for_cover, hiding, tailing };

  std::optional<Vec3> objective{};
  Tactic tactic = Tactic::going;
  Seconds until = 0.0;
  Seconds next_trick = 0.0;
  bool hides_under = false;

  static void state(auto& self, auto& archive) {
    archive(self.objective, self.tactic, self.until, self.next_trick, self.hides_under);
  }
};

/// An actor's body: what a game engine would keep. His `ActorId` is his index on the stage.
struct Figure {
  static constexpr float full_health = 100.0F;

  Role role{};
  ActorOptions options{};
  Pose pose{};
  PolygonId polygon = PolygonId::none;  ///< None while he is off the surface.
  Course course{};
  std::optional<Vec3> gaze{};
  Token gaze_token = Token::none;
  Token crouch_token = Token::none;
  Animation animation{};
  float health = full_health;
  bool dead = false;
  bool unconscious = false;
  std::uint32_t shots = 0;  ///< That he has fired.
  ActorId held_by = ActorId::none;
  Seconds next_decision = 0.0;  ///< For one who roams, as are the next two.
  Seconds next_shot = 0.0;
  Seconds fleeing_until = 0.0;
  Intrigue intrigue{};
  std::uint32_t objectives = 0;  ///< That he has reached.
  std::uint32_t deaths = 0;
  float walked = 0.0F;
  float next_footstep = 0.0F;  ///< When he has walked this far.
  Box visited{};
  std::vector<std::vector<Vec3>> trails{};  ///< A new one starts at each teleport.

  bool is_down() const { return dead || unconscious; }
  Place place() const { return {pose.feet, polygon}; }

  static void state(auto& self, auto& archive) {
    archive(self.pose, self.polygon, self.course, self.gaze, self.gaze_token, self.crouch_token,
            self.animation, self.unconscious, self.shots, self.health, self.dead, self.held_by,
            self.next_decision, self.next_shot, self.fleeing_until, self.intrigue, self.objectives,
            self.deaths, self.walked, self.next_footstep, self.visited);
  }
};

}  // namespace hackles::stage
