#pragma once

#include <memory_resource>
#include <vector>

#include "sim/maps.hpp"
#include "sim/outbox.hpp"
#include "sim/questions.hpp"

namespace hackles::sim {

/// One thread's working space for briefing teams. It changes only the team and its members.
class Tactics {
 public:
  Tactics(const Affairs& affairs, const CoverMap& cover, const Maps& maps, Questions& questions,
          Outbox& outbox, std::pmr::memory_resource* memory);

  void brief(Team& team);

  /// Hands the members their orders.
  static void pass_orders(Team& team);

 private:
  void fight(Team& team);
  void hunt(Team& team);
  void start_hunt(Team& team, const Trail& trail);
  void direct(Team& team, Actor& hunter);
  void tell(EventKind kind, const Team& team, const Actor& actor, Vec3 at, const Reason& reason);

  const Affairs* affairs_;
  const CoverMap* cover_;
  const Maps* maps_;
  Questions* questions_;
  Outbox* outbox_;
  SquadScratch scratch_;
  std::pmr::vector<Soldier> soldiers_;
  std::pmr::vector<Actor*> hunters_;
};

/// Has him leave his team, and join the one for what he now needs, if any.
void change_team(Affairs& affairs, CoverMap& cover, Actor& actor);

}  // namespace hackles::sim
