#pragma once

#include <map>
#include <string>
#include <tuple>
#include <vector>

#include <hackles/mesh/mesh_world.hpp>
#include <hackles/route/router.hpp>
#include <hackles/stage/stage.hpp>

namespace hackles::stage {

struct Doorway {
  DoorState status = DoorState::open;
  bool swings_shut = false;
  Seconds opens_at = -1.0;  ///< Negative unless someone is opening it.
  Seconds last_used = 0.0;

  static void state(auto& self, auto& archive) {
    archive(self.status, self.swings_shut, self.opens_at, self.last_used);
  }
};

/// What the stage's parts share: the world as a game would have it.
struct Set {
  std::shared_ptr<const Level> level;
  MeshWorld world;
  Router router;  ///< For figures without a brain.
  Simulation simulation;
  Random random;
  Seconds now = 0.0;
  Seconds script_done = -1.0;  ///< The script has been followed up to here.
  std::map<std::string, SharedBrain> brains{};
  std::vector<Figure> figures{};
  std::vector<Doorway> doors{};
  std::vector<CellId> starts{};  ///< The cells of the largest island.
  std::vector<Happening> log{};
  std::vector<MenaceSample> menace{};
  std::map<std::tuple<ActorId, ActorId, std::string>, Seconds>
      last_heard{};  ///< By whom, of whom, and what.

  /// `none` for an actor who was added to the simulation behind the stage's back.
  ActorId if_ours(ActorId id) const { return number(id) < figures.size() ? id : ActorId::none; }

  Figure& figure(ActorId id) { return figures[number(id)]; }
  ActorId id_of(const Figure& figure) const {
    return static_cast<ActorId>(&figure - figures.data());
  }

  Vec3 random_spot() { return level->cells[starts[random.below(starts.size())]].place.at; }

  /// Of a few random spots, the one with the highest score.
  Vec3 best_spot(int tries, auto score_of) {
    Vec3 best{0.0F};
    float highest = -infinity;
    for (int i = 0; i < tries; ++i) {
      const Vec3 spot = random_spot();
      if (const float score = score_of(spot); i == 0 || score > highest) {
        best = spot;
        highest = score;
      }
    }
    return best;
  }

  static void state(auto& self, auto& archive) {
    archive(self.random, self.now, self.figures, self.doors);
  }
};

/// A direction with its names looked up.
struct Cue {
  Direction direction;
  ActorId actor = ActorId::none;
  ActorId enemy = ActorId::none;
  DoorId door = DoorId::none;
  LightId light = LightId::none;
};

// casting.cpp
Result<ActorOptions> options_for(Set& set, const Role& role);
Status add_figure(Set& set, const Role& role);

// saving.cpp
std::vector<std::byte> save_set(const Set& set);
Status load_set(Set& set, std::span<const std::byte> bytes);

// script.cpp
Result<ActorId> figure_named(const Set& set, std::string_view name);
Status check_spot(const Set& set, const Role& role, Vec3 at);
Result<Cue> make_cue(const Set& set, const Direction& direction);
void perform(Set& set, const Cue& cue);

// doors.cpp
void set_door(Set& set, DoorId door, DoorState status);
void start_opening(Set& set, DoorId door);
void swing_doors(Set& set);

// walking.cpp
void teleport(const Set& set, Figure& figure, Vec3 to);
void walk_to(Set& set, Figure& figure, Vec3 goal, float speed);
void move_figures(Set& set, float dt);

// combat.cpp
void hurt(Set& set, Figure& figure, float damage, ActorId by);
void shoot(Set& set, Figure& shooter, Vec3 at, ActorId target);
void kill(Set& set, Figure& figure);
void take_part_in_fight(Set& set, const Event& event);
void animate(Set& set, Figure& figure);

// intruder.cpp
Vec3 quiet_spot(Set& set);
void roam(Set& set, Figure& figure);

/// Someone who is certain of him, and sees or touches him now.
const Figure* chaser_of(const Set& set, const Figure& figure);

/// Somewhere about `distance` away, by a way that starts away from the threat and keeps clear of
/// it.
Vec3 refuge_from(Set& set, const Figure& figure, Vec3 threat, float distance);

// player.cpp
void follow_controls(Figure& figure, const Controls& controls);
void end_controls(const Set& set, Figure& figure);
Opportunity opportunity_for(Set& set, const Figure& figure);
void seize(Set& set, Figure& figure, const Opportunity& opportunity);
Result<Vec3> lob_decoy(Set& set, const Figure& figure, Vec3 towards);

// styles.cpp
void intrigue(Set& set, Figure& figure);

}  // namespace hackles::stage
