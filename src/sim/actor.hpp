#pragma once

#include <memory>
#include <memory_resource>
#include <optional>
#include <string>
#include <vector>

#include <hackles/perception/factions.hpp>
#include <hackles/perception/memory.hpp>
#include <hackles/sim/brain.hpp>
#include <hackles/sim/options.hpp>

namespace hackles::sim {

class Stalker;

/// The move that an actor has been given, and how far he has come.
struct Journey {
  Path path;
  MoveState status = MoveState::idle;
  bool is_waiting = false;  ///< For his turn to choose an area. He has no path yet.
  Token token = Token::none;
  Vec3 goal{0.0F};
  Pace pace{};
  Abilities can = Abilities::none;
  AreaId claim = AreaId::none;
  std::uint32_t leg = 0;  ///< The waypoint that he has passed last.
  Seconds started = 0.0;
  Vec3 anchor{0.0F};  ///< Where he was when he last advanced, and when that was.
  Seconds advanced = 0.0;
  Token door_token = Token::none;
  DoorId door = DoorId::none;  ///< The door that he has asked to have opened.
  std::optional<Report> report{};
  Seconds told_unreachable = 0.0;  ///< Until then, the host is not told so again.
  Gait gait = Gait::stroll;        ///< Of the last move that the host got.

  bool is_under_way() const { return status == MoveState::moving && !is_waiting; }

  static void state(auto& self, auto& archive) {
    archive(self.path, self.status, self.is_waiting, self.token, self.goal, self.pace, self.can,
            self.claim, self.leg, self.started, self.anchor, self.advanced, self.door_token,
            self.door, self.report, self.told_unreachable, self.gait);
  }
};

/// What he wishes of his legs while he is on a link, which he cannot leave half way.
struct NextMove {
  Wishes::Legs legs = Wishes::Legs::stop;
  Vec3 goal{0.0F};
  Pace pace{};
  Abilities shuns = Abilities::none;

  static void state(auto& self, auto& archive) {
    archive(self.legs, self.goal, self.pace, self.shuns);
  }
};

/// Where he patrols.
struct Beat {
  std::pmr::vector<ZoneId> zones;
  RouteId route = RouteId::none;
  /// Counts stops from the first, and on a route without a loop, back again. `no_row` at first.
  std::uint32_t stop = no_row;
  bool heads_for_stop = false;

  static void state(auto& self, auto& archive) {
    archive(self.zones, self.route, self.stop, self.heads_for_stop);
  }
};

/// The commands in force for all but his legs.
struct Posture {
  Token look = Token::none;
  Vec3 gaze{0.0F};
  Token crouch = Token::none;
  Token aim = Token::none;
  ActorId aimed_at = ActorId::none;
  Token act = Token::none;
  ActorId acted_on = ActorId::none;
  std::pmr::string act_name;

  static void state(auto& self, auto& archive) {
    archive(self.look, self.gaze, self.crouch, self.aim, self.aimed_at, self.act, self.acted_on,
            self.act_name);
  }
};

enum class Life : std::uint8_t { conscious, unconscious, dead };
constexpr std::array<std::string_view, 3> names(Life /*tag*/) {
  return {"conscious", "unconscious", "dead"};
}

enum class TeamId : std::uint32_t { none = no_row };

/// An errand, and how far he has come with it.
struct Chore {
  enum class Stage : std::uint8_t { fresh, going, acting };

  Errand errand{};
  Stage stage = Stage::fresh;
  Seconds acts_until = 0.0;
  std::string_view act{};  ///< The errand's, in storage that outlasts any command.

  static void state(auto& self, auto& archive) {
    archive(self.errand, self.stage, self.acts_until);
  }
};

/// What every step reads comes first.
struct Actor {
  Actor(ActorId its_id, std::uint64_t seed, std::pmr::memory_resource* resource)
      : id(its_id),
        random(seed, number(its_id)),
        memory(resource),
        state_name(resource),
        journey{.path = {std::pmr::vector<Waypoint>(resource)}},
        posture{.act_name = std::pmr::string(resource)},
        beat{std::pmr::vector<ZoneId>(resource)} {}

  ActorId id;
  std::optional<Pose> pose;
  FactionId faction{};
  Life life = Life::conscious;
  Detail detail = Detail::full;
  bool thing = false;
  bool is_suspended = false;
  bool is_roused = false;  ///< He thinks in the next step, whatever his detail.
  float height = 0.0F;
  const Faculties* faculties = nullptr;  ///< His brain's.
  const ConeSet* cones = nullptr;        ///< His brain's, for his state.
  std::shared_ptr<Stalker> stalker;      ///< For a creature.
  float speed = 0.0F;                    ///< From the last two samples of his pose.
  Vec3 sampled_feet{0.0F};
  Seconds sampled_at = 0.0;
  std::uint32_t steps_idle = 0;  ///< Since he last sensed.
  RayBudget budget;
  Random random;
  Memory memory;
  SharedBrain brain;  ///< Before the mind, so that it outlives it.
  std::shared_ptr<Mind> mind;
  std::pmr::string state_name;
  News news;
  Needs needs;
  TeamId team = TeamId::none;
  Journey journey;
  std::optional<NextMove> next_move;
  Posture posture;
  Reason reason;
  Briefing briefing;
  Seconds briefed_until = 0.0;  ///< His search spot stands until then.
  Seconds seeks_refuge_at = 0.0;
  Beat beat;
  std::optional<Chore> chore;
  Seconds wakes_at = 0.0;
  std::optional<Vec3> objective;
  Seconds beeped_at = -1e9;
  NoiseId last_heard = NoiseId::none;
  std::uint32_t serial = 0;  ///< No other actor has had it. It is the upper half of his tokens.
  std::uint32_t commands = 0;
  bool takes_brains_faction = false;
  bool traced = false;

  bool senses() const { return faculties != nullptr && pose && life == Life::conscious; }
  Vec3 eye() const { return pose->eye(height); }
  Nature nature() const {
    if (thing) {
      return Nature::thing;
    }
    return life == Life::conscious ? Nature::person : Nature::body;
  }

  /// The link that he is part of the way along, if any.
  LinkId link() const {
    constexpr float a_step = 0.4F;
    const Waypoint* from = journey.is_under_way() ? &journey.path.waypoints[journey.leg] : nullptr;
    return from != nullptr && from->link != LinkId::none &&
                   glm::distance(from->at, pose->feet) > a_step
               ? from->link
               : LinkId::none;
  }

  Token new_token() { return Token{std::uint64_t{serial} << 32U | ++commands}; }

  /// Gives him a mind that has not thought yet.
  void take_brain(const SharedBrain& its_brain, Random& draws) {
    mind = its_brain->create_mind(draws, state_name.get_allocator().resource());
    mind->trace(traced);
    brain = its_brain;
    faculties = &brain->faculties();
    choose_cones();
    // Room for all but the rarest cases, so that steps do not allocate.
    journey.path.waypoints.reserve(40);
    state_name.reserve(31);
  }

  void choose_cones() {
    const auto found = faculties->cones_by_state.find(std::string_view(state_name));
    cones = found != faculties->cones_by_state.end() ? &found->second : &faculties->cones;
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

  /// All but his id, his mind and his stalker.
  static void state(auto& self, auto& archive) {
    archive(self.serial, self.commands, self.faction, self.takes_brains_faction, self.height,
            self.thing, self.life, self.wakes_at, self.detail, self.is_suspended, self.chore,
            self.is_roused, self.steps_idle, self.pose, self.speed, self.sampled_feet,
            self.sampled_at, self.budget, self.last_heard, self.random, self.beat, self.state_name,
            self.reason, self.memory, self.journey, self.next_move, self.posture, self.news,
            self.needs, self.team, self.briefing, self.briefed_until, self.seeks_refuge_at,
            self.objective, self.beeped_at);
  }
};

inline Error unknown_actor(ActorId id) {
  return fail("actor ", number(id), " is unknown; add him first");
}

/// Whether something that he does once in `period` steps has come due in the last `steps`. Actors
/// take turns.
inline bool is_turn_of(ActorId id, const Clock& clock, std::uint64_t period,
                       std::uint64_t steps = 1) {
  return (scramble(number(id)) + clock.steps()) % period < steps;
}

inline std::uint64_t steps_in(Seconds seconds, const Clock& clock) {
  return static_cast<std::uint64_t>(std::max(1.0, seconds / clock.step()));
}

}  // namespace hackles::sim
