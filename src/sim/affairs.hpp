#pragma once

#include <array>
#include <deque>
#include <memory_resource>
#include <string_view>
#include <vector>

#include <hackles/perception/lighting.hpp>
#include <hackles/staleness/staleness.hpp>

#include "sim/mail.hpp"
#include "sim/noises.hpp"
#include "sim/roster.hpp"
#include "sim/team.hpp"

namespace hackles::sim {

/// What the host has asked to have happen to an actor in the next step.
struct Change {
  enum class Kind : std::uint8_t { knock_out, wake, kill, suspend, resume };

  ActorId actor = ActorId::none;
  Kind kind = Kind::wake;

  static void state(auto& self, auto& archive) { archive(self.actor, self.kind); }
};

/// All that changes in play and is saved, but for the danger maps.
struct Affairs {
  Affairs(const Level& its_level, const SimulationOptions& options)
      : level(&its_level),
        seed(options.seed),
        clock(1.0 / options.steps_per_second, options.longest_frame),
        actors(options.memory),
        doors(options.memory),
        lighting(its_level, options.memory),
        staleness(its_level, options.memory),
        noises(options.memory),
        mail(options.memory),
        changes(options.memory),
        fallen(options.memory),
        patrollers(options.memory),
        morale(options.memory),
        teams(options.memory) {
    for (const Door& door : its_level.doors) {
      doors.push_back(door.initial);
    }
    morale.reserve(Factions::most_factions);
    while (morale.size() < Factions::most_factions) {
      morale.emplace_back(options.memory);
    }
    changes.reserve(16);
    fallen.reserve(64);
  }

  Seconds now() const { return clock.now(); }
  Team& team_of(const Actor& actor) { return teams[number(actor.team)]; }

  const Level* level;
  std::uint64_t seed;
  Clock clock;
  std::uint32_t serials = 0;
  Factions factions;
  Roster actors;
  std::pmr::vector<DoorState> doors;
  Lighting lighting;
  Staleness staleness;
  Noises noises;
  Mail mail;
  std::pmr::vector<Change> changes;
  std::pmr::vector<ActorId> fallen;      ///< Those who have dropped since the last step began.
  std::pmr::vector<ActorId> patrollers;  ///< Those who wait to choose an area, the first first.
  std::pmr::vector<Morale> morale;       ///< By faction.
  std::pmr::deque<Team> teams;

  /// All but the clock, the actors and the teams.
  static void state(auto& self, auto& archive) {
    archive(self.seed, self.serials, self.factions, self.doors, self.lighting, self.staleness,
            self.noises, self.mail, self.changes, self.fallen, self.patrollers);
    for (std::size_t i = 0; i < std::min(self.factions.count(), self.morale.size()); ++i) {
      archive(self.morale[i]);
    }
  }
};

}  // namespace hackles::sim
