#pragma once

#include <atomic>
#include <chrono>
#include <deque>
#include <memory>
#include <memory_resource>
#include <set>
#include <string>
#include <vector>

#include <hackles/director/tracker.hpp>
#include <hackles/sim/simulation.hpp>

#include "sim/allies.hpp"
#include "sim/ears.hpp"
#include "sim/lane.hpp"
#include "sim/stalker.hpp"

namespace hackles {

struct Simulation::Parts {
  Parts(std::shared_ptr<const Level> its_level, Router its_router, Hearing hearing,
        InfluenceMap influence, const SimulationOptions& its_options);

  // step.cpp

  /// `fresh` is false if the host has had no frame since the last step.
  void step(World& host, bool fresh);

  // thinking.cpp

  void think(sim::Lane& lane, const sim::Due& due) const;

  /// Ends all that he is doing, and has his mind start from the top.
  void halt(sim::Actor& actor);
  void announce_state(sim::Lane& lane, sim::Actor& actor) const;

  // changes.cpp

  void take_changes();
  void take_reloads();
  void wake(sim::Actor& actor);

  /// Removes the actor at once.
  void remove(ActorId id);

  // stalking.cpp

  /// Gives him a new stalker if his brain needs one.
  Status equip(sim::Actor& actor);
  void direct();

  /// Nothing is learned from what led to a player's death.
  void discard_credit(ActorId player);

  // saving.cpp

  std::uint64_t identify_level();
  void adopt(sim::Affairs loaded, std::span<const sim::Maps::Dangers> dangers);

  // simulation.cpp

  /// Tells all who keep doors what `affairs` says of this one.
  void pass_on(DoorId door);

  /// Keeps his brain for loads, and gives his faction its maps.
  void enrol(const sim::Actor& actor);

  /// A copy of `name` that lasts as long as the simulation.
  std::string_view keep(std::string_view name) { return *names.emplace(name).first; }

  sim::Actor* find(ActorId id) { return affairs.actors.find(id); }

  /// Whether `other` is a living enemy of someone who can sense him.
  bool alarms(const sim::Actor& other, const sim::Actor& actor) const {
    return actor.senses() && other.pose && other.nature() == Nature::person &&
           affairs.factions.relation(actor.faction, other.faction) == Relation::hostile;
  }

  std::shared_ptr<const Level> level;
  std::optional<std::uint64_t> level_checksum;  ///< From the first save or load.
  SimulationOptions options;
  std::optional<sim::Territory> territory;  ///< From the first creature.
  sim::Affairs affairs;
  Router router;  ///< With every door open. Each lane has a copy that knows better.
  CoverMap cover;
  sim::Maps maps;
  sim::Census census;
  sim::Ears ears;
  sim::Allies allies;
  std::atomic_flag host_is_busy;
  std::pmr::deque<sim::Lane> lanes;  ///< The first also does what is not shared out.
  sim::Outbox outbox;
  Counters counters;
  MotionTracker tracker;
  std::pmr::vector<TrackedActor> tracked;
  bool ticking = false;
  bool survey_is_due = true;
  std::vector<SharedBrain> known_brains;
  std::set<std::string, std::less<>> names;
  std::pmr::vector<SharedBrain> retired;  ///< Kept until the next tick: events name their states.

  // Leaves may ask for these from any thread.
  std::atomic_flag is_being_asked;
  std::pmr::vector<ActorId> leaving;
  std::pmr::vector<std::pair<SharedBrain, SharedBrain>> reloads;  ///< Old and fresh.

 private:
  // step.cpp
  void in_lanes(std::size_t count, auto work);
  void sense(bool fresh);
  void sense_in(sim::Lane& lane, std::span<sim::Actor* const> actors, bool fresh);
  void call_up(sim::Lane& lane, sim::Actor& actor) const;
  void decide_in(sim::Lane& lane) const;
  void map();
  void coordinate();
  void emit();
  void serve(const sim::Request& request);
  void gather();
  void end_phase(StepPhase phase);

  // thinking.cpp
  Agent agent_for(sim::Lane& lane, sim::Actor& actor, std::uint32_t steps) const;
  void grant(sim::Lane& lane, sim::Actor& actor, sim::Request request) const;

  // changes.cpp
  void take(sim::Actor& actor, sim::Change::Kind kind);
  void announce_fall(sim::Actor& witness, ActorId fallen);
  void fell(sim::Actor& actor, sim::Life life);
  void change_brain(sim::Actor& actor, const SharedBrain& fresh);
  void tell(EventKind kind, const sim::Actor& actor);

  std::pmr::vector<const sim::Actor*> players_;
  std::size_t lanes_in_use_ = 1;
  std::chrono::steady_clock::time_point phase_began_;
};

}  // namespace hackles
