#pragma once

#include <memory_resource>
#include <vector>

#include <hackles/route/locator.hpp>
#include <hackles/route/router.hpp>
#include <hackles/sim/simulation.hpp>

#include "sim/actor.hpp"
#include "sim/host_routes.hpp"
#include "sim/outbox.hpp"

namespace hackles::sim {

/// Turns wishes into paths and commands, and watches over each move until it ends.
class Movement {
 public:
  Movement(Router router, Staleness& staleness, Outbox& outbox, const SimulationOptions& options);

  /// Call before anything else in a step. `host` is null if the host answers no routes.
  void begin_step(Seconds now, Routes* host);

  /// Notices that he has arrived, is stuck, or has come to a door.
  void follow(Actor& actor);

  /// Carries out what his brain wishes of his legs.
  void grant(Actor& actor);

  /// Frees his claim, and sends nothing.
  void release(Actor& actor);

  Status set_door(DoorId door, DoorState state);

  const Locator& locator() const { return router_.locator(); }

  static void state(auto& self, auto& archive) { archive(self.doors_); }

 private:
  void patrol(Actor& actor);
  void go_straight(Actor& actor);
  void plan(Actor& actor);
  void set_out(Actor& actor);
  void end(Actor& actor, MoveState status);
  void give_up(Actor& actor, EventKind kind, const Reason& reason);
  void mind_doors(Actor& actor);

  const Level* level_;
  Router router_;
  HostRoutes host_routes_;
  Routes* routes_ = nullptr;
  Staleness* staleness_;
  Outbox* outbox_;
  PatrolPlanner planner_;
  std::pmr::vector<DoorState> doors_;
  Seconds patience_;
  Seconds now_ = 0.0;
};

}  // namespace hackles::sim
