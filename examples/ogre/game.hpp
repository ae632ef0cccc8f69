#pragma once

#include <array>
#include <deque>
#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include <hackles/core/random.hpp>

#include "character.hpp"

namespace game {

inline constexpr std::array<std::string_view, 5> cast{"you", "Adler", "Brandt", "Costa", "hunter"};

struct Controls {
  float forward = 0;
  float right = 0;
  float turn = 0;  ///< To the left.
  bool runs = false;
  bool crouches = false;
};

/// All that a quicksave holds besides the AI.
struct State {
  std::array<Character, cast.size()> characters{};  ///< By `ActorId`, as is `cast`.
  bool door_opens = false;
  float door_raised = 0;
  bool escaped = false;
  hackles::Random random{};

  static void state(auto& self, auto& archive) {
    archive(self.characters, self.door_opens, self.door_raised, self.escaped, self.random);
  }
};

struct Tracer {
  Vec3 from{0.0F};
  Vec3 to{0.0F};
  float seconds_left = 0.12F;
};

/// The rules. It draws nothing, and prints what happens.
class Game {
 public:
  static constexpr float step_seconds = 1.0F / 60;

  Game();

  void step(const Controls& controls);
  void look(float left, float up);
  void fire();
  void use_door();
  void ask_why();
  void save(const std::filesystem::path& file);
  void load(const std::filesystem::path& file);
  hackles::TrackerReading track() { return must(ai_.track(player().id, world_)); }

  const State& state() const { return state_; }
  const Character& player() const { return state_.characters.front(); }
  const Character& hunter() const { return state_.characters.back(); }
  const Physics& physics() const { return physics_; }
  const hackles::Simulation& ai() const { return ai_; }
  const std::vector<Tracer>& tracers() const { return tracers_; }
  const std::deque<std::string>& news() const { return news_; }

 private:
  void enter(std::size_t index, Kind kind, Vec3 feet, const hackles::ActorOptions& options);
  void show_poses();
  void carry_out(const hackles::Command& command);
  void react(const hackles::Event& event);
  void move_player(const Controls& controls);
  void move_door();
  void jostle();
  void shoot(const Character& shooter, Vec3 direction);
  void hurt(Character& victim, float damage, hackles::ActorId by);
  void say(const std::string& line);
  std::string summary() const;

  Physics physics_{cast.size()};
  BulletWorld world_{physics_.world()};
  hackles::Simulation ai_;
  hackles::DoorId door_;
  State state_;
  std::vector<Tracer> tracers_;
  std::deque<std::string> news_;
};

}  // namespace game
