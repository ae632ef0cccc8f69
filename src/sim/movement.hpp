#pragma once

#include <memory_resource>
#include <optional>
#include <vector>

#include "sim/affairs.hpp"
#include "sim/outbox.hpp"
#include "sim/questions.hpp"

namespace hackles::sim {

/// Turns wishes into paths and commands, and watches over each move until it ends. Each thread has
/// its own; only `choose_area` and `settle` change anything but the actor.
class Movement {
 public:
  Movement(Affairs& affairs, Questions& questions, Outbox& outbox,
           const SimulationOptions& options);

  /// Notices that he has arrived, is stuck, or has come to a door.
  void follow(Actor& actor);

  /// Carries out what his brain wishes of his legs. For a stale area he is left waiting.
  void grant(Actor& actor, const Wishes& wishes);

  /// Claims an area for someone who is waiting, and sends him there.
  void choose_area(Actor& actor);

  /// Frees his claim, and sends nothing.
  void release(Actor& actor, bool put_off = false);

  /// Tells the staleness map of the claims that have ended.
  void settle();

 private:
  struct Release {
    AreaId area;
    bool was_reached;
    bool is_put_off;
  };

  // movement.cpp
  void go_straight(Actor& actor);
  void plan(Actor& actor);
  bool find_path(Actor& actor);
  void set_out(Actor& actor);
  void end(Actor& actor, MoveState status);
  void give_up(Actor& actor, EventKind kind, const Reason& reason);
  void mind_doors(Actor& actor);
  void tell(EventKind kind, const Actor& actor, const Reason& reason, std::string_view name = {});

  // patrolling.cpp
  void go_to_next_stop(Actor& actor);
  std::optional<PatrolChoice> pick_area(Actor& actor, const Patroller& who);
  bool wander(Actor& actor);
  void stroll(Actor& actor, std::optional<Vec3> via);
  void name_unreachable_zones(Actor& actor);

  Affairs* affairs_;
  const Level* level_;
  Questions* questions_;
  Outbox* outbox_;
  PatrolPlanner planner_;
  Path spare_;
  std::pmr::vector<Release> releases_;
  Seconds patience_;
};

}  // namespace hackles::sim
