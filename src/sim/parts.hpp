#pragma once

#include <memory>
#include <memory_resource>
#include <vector>

#include <hackles/sim/simulation.hpp>

#include "sim/actor.hpp"
#include "sim/movement.hpp"
#include "sim/outbox.hpp"
#include "sim/senses.hpp"

namespace hackles {

struct Simulation::Parts {
  Parts(std::shared_ptr<const Level> its_level, Router router, const SimulationOptions& its_options)
      : level(std::move(its_level)),
        options(its_options),
        clock(1.0 / options.steps_per_second, options.longest_frame),
        actors(options.memory),
        staleness(*level, options.memory),
        outbox(options.space, options.memory),
        senses(*level, options.memory),
        movement(std::move(router), staleness, outbox, options),
        leaving(options.memory),
        reports(options.memory),
        reloads(options.memory),
        retired(options.memory) {}

  /// Ingest, sense, map, decide, emit.
  void step(World& host);

  /// Removes the actor at once.
  void remove(ActorId id);

  sim::Actor* find(ActorId id) {
    const auto found = actors.find(id);
    return found == actors.end() ? nullptr : &found->second;
  }

  static void state(auto& self, auto& archive) {
    archive(self.clock, self.factions, self.staleness, self.outbox, self.movement, self.reports);
  }

  struct Answer {
    Token token;
    Report report;

    static void state(auto& self, auto& archive) { archive(self.token, self.report); }
  };

  std::shared_ptr<const Level> level;
  SimulationOptions options;
  Clock clock;
  Factions factions;
  sim::Actors actors;
  Staleness staleness;
  sim::Outbox outbox;
  sim::Senses senses;
  sim::Movement movement;
  bool ticking = false;
  std::pmr::vector<ActorId> leaving;
  std::pmr::vector<Answer> reports;
  std::pmr::vector<std::pair<SharedBrain, SharedBrain>> reloads;  ///< Old and fresh.
  std::pmr::vector<SharedBrain> retired;  ///< Kept until the next tick: events name their states.

 private:
  void take_reports();
  void take_reloads();
  void change_brain(sim::Actor& actor, const SharedBrain& fresh);
  Agent agent_for(sim::Actor& actor) const;
  void decide(sim::Actor& actor) const;
  void emit(sim::Actor& actor);
  void turn_eyes(sim::Actor& actor);
};

}  // namespace hackles
