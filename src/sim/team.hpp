#pragma once

#include <memory_resource>
#include <vector>

#include <hackles/search/pursuit.hpp>
#include <hackles/squad/squad.hpp>

#include "sim/actor.hpp"

namespace hackles::sim {

/// All of one faction who fight or hunt the same target. Without members it waits to be used again.
struct Team {
  Team(const Level& level, std::pmr::memory_resource* memory)
      : members(memory), squad(memory), pursuit(level, memory) {
    members.reserve(8);
  }

  std::pmr::vector<Actor*> members;  ///< In order of id. Each one's `team` says so too.
  FactionId faction{};
  ActorId target = ActorId::none;
  Random random;
  Squad squad;
  bool in_contact = false;
  Seconds relayed_at = 0.0;  ///< When all members last got a call.
  bool is_hunting = false;
  Trail trail;  ///< What the hunt started from.
  Pursuit pursuit;

  static void state(auto& self, auto& archive) {
    archive(self.faction, self.target, self.random, self.squad, self.in_contact, self.relayed_at,
            self.trail, self.is_hunting);
    if (self.is_hunting) {
      archive(self.pursuit);
    }
  }
};

}  // namespace hackles::sim
