#pragma once

#include <memory>
#include <memory_resource>
#include <vector>

#include <hackles/sim/simulation.hpp>

#include "sim/actor.hpp"
#include "sim/ears.hpp"
#include "sim/movement.hpp"
#include "sim/outbox.hpp"
#include "sim/senses.hpp"

namespace hackles {

struct Simulation::Parts {
  Parts(std::shared_ptr<const Level> its_level, Router router, Hearing hearing,
        const SimulationOptions& its_options)
      : level(std::move(its_level)),
        options(its_options),
        clock(1.0 / options.steps_per_second, options.longest_frame),
        actors(options.memory),
        staleness(*level, options.memory),
        outbox(options.space, options.memory),
        movement(std::move(router), staleness, outbox, options),
        senses(*level, movement.locator(), options.memory),
        ears(std::move(hearing), options.memory),
        leaving(options.memory),
        fallen(options.memory),
        reports(options.memory),
        reloads(options.memory),
        retired(options.memory) {
    fallen.reserve(64);
  }

  /// Ingest, sense, map, decide, emit. `fresh` is false if the host has had no frame since the
  /// last.
  void step(World& host, bool fresh);

  /// Removes the actor at once.
  void remove(ActorId id);

  sim::Actor* find(ActorId id) {
    const auto found = actors.find(id);
    return found == actors.end() ? nullptr : &found->second;
  }

  /// Whether `other` is a living enemy of someone who can sense him.
  bool alarms(const sim::Actor& other, const sim::Actor& actor) const {
    return actor.thinks() && other.pose && other.nature() == Nature::person &&
           factions.relation(actor.faction, other.faction) == Relation::hostile;
  }

  static void state(auto& self, auto& archive) {
    archive(self.clock, self.factions, self.staleness, self.outbox, self.movement, self.senses,
            self.ears, self.survey_is_due, self.fallen, self.reports);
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
  sim::Movement movement;
  sim::Senses senses;
  sim::Ears ears;
  bool ticking = false;
  bool survey_is_due = true;
  std::pmr::vector<ActorId> leaving;
  std::pmr::vector<ActorId> fallen;  ///< Those who have died since the last step began.
  std::pmr::vector<Answer> reports;
  std::pmr::vector<std::pair<SharedBrain, SharedBrain>> reloads;  ///< Old and fresh.
  std::pmr::vector<SharedBrain> retired;  ///< Kept until the next tick: events name their states.

 private:
  void take_reports();
  void take_deaths();
  void take_reloads();
  void change_brain(sim::Actor& actor, const SharedBrain& fresh);
  Agent agent_for(sim::Actor& actor) const;
  void decide(sim::Actor& actor) const;
  void emit(sim::Actor& actor);
  void turn_eyes(sim::Actor& actor);
};

}  // namespace hackles
