#pragma once

#include <map>
#include <memory>
#include <memory_resource>
#include <optional>
#include <string>
#include <vector>

#include <hackles/perception/factions.hpp>
#include <hackles/sim/brain.hpp>

namespace hackles::sim {

/// The move that an actor has been given, and how far he has come.
struct Journey {
  Path path;
  MoveState status = MoveState::idle;
  Token token = Token::none;
  Vec3 goal{0.0F};
  Pace pace{};
  AreaId claim = AreaId::none;
  std::uint32_t leg = 0;  ///< The waypoint that he has passed last.
  Seconds started = 0.0;
  Vec3 anchor{0.0F};  ///< Where he was when he last advanced, and when that was.
  Seconds advanced = 0.0;
  Token door_token = Token::none;
  DoorId door = DoorId::none;  ///< The door that he has asked to have opened.
  std::optional<Report> report{};
  Seconds told_unreachable = 0.0;  ///< Until then, the host is not told so again.

  static void state(auto& self, auto& archive) {
    archive(self.path, self.status, self.token, self.goal, self.pace, self.claim, self.leg,
            self.started, self.anchor, self.advanced, self.door_token, self.door, self.report,
            self.told_unreachable);
  }
};

struct Gaze {
  Token token = Token::none;
  Vec3 at{0.0F};

  static void state(auto& self, auto& archive) { archive(self.token, self.at); }
};

struct Actor {
  Actor(ActorId its_id, std::uint64_t seed, std::pmr::memory_resource* resource)
      : id(its_id),
        random(seed, number(its_id)),
        zones(resource),
        state_name(resource),
        memory(resource),
        journey{.path = {std::pmr::vector<Waypoint>(resource)}},
        wishes{.events = std::pmr::vector<Event>(resource)} {}

  ActorId id;
  FactionId faction{};
  bool takes_brains_faction = false;
  bool traced = false;
  float height = 0.0F;
  bool thing = false;
  std::optional<Pose> pose;
  float speed = 0.0F;  ///< From the last two samples of his pose.
  Vec3 sampled_feet{0.0F};
  Seconds sampled_at = 0.0;
  Random random;
  std::pmr::vector<ZoneId> zones;
  SharedBrain brain;
  std::shared_ptr<Mind> mind;
  std::pmr::string state_name;
  Reason reason;
  const ConeSet* cones = nullptr;  ///< His brain's, for his state.
  RayBudget budget;
  NoiseId last_heard = NoiseId::none;
  Memory memory;
  Journey journey;
  Gaze gaze;
  Token act = Token::none;
  News news;
  bool dead = false;
  Wishes wishes;  ///< Lasts only from deciding to emitting.

  bool thinks() const { return mind != nullptr && pose.has_value() && !dead; }
  Nature nature() const {
    if (thing) {
      return Nature::thing;
    }
    return dead ? Nature::body : Nature::person;
  }

  void choose_cones() {
    const Faculties& faculties = brain->faculties();
    const auto found = faculties.cones_by_state.find(std::string_view(state_name));
    cones = found != faculties.cones_by_state.end() ? &found->second : &faculties.cones;
  }

  /// Drops his belief in `target`, and empties each slot that names it.
  void forget(ActorId target) {
    memory.forget(target);
    for (const Schema::Entry& entry :
         mind ? brain->schema().entries() : std::span<const Schema::Entry>{}) {
      const Slot<ActorId> slot{entry.index};
      if (entry.type == SlotType::actor && mind->board().get(slot) == target) {
        mind->board().set(slot, ActorId::none);
      }
    }
  }

  Vec3 eye() const { return pose->eye(height); }

  /// All but the mind.
  static void state(auto& self, auto& archive) {
    archive(self.id, self.faction, self.takes_brains_faction, self.height, self.thing, self.pose,
            self.speed, self.sampled_feet, self.sampled_at, self.budget, self.last_heard,
            self.random, self.zones, self.state_name, self.reason, self.memory, self.journey,
            self.gaze, self.act, self.news, self.dead);
  }
};

inline Error unknown_actor(ActorId id) {
  return fail("actor ", number(id), " is unknown; add him first");
}

/// In order of id, which is the order in which every tie is settled.
using Actors = std::pmr::map<ActorId, Actor>;

}  // namespace hackles::sim
