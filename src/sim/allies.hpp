#pragma once

#include <memory_resource>
#include <vector>

#include <hackles/squad/following.hpp>

#include "sim/census.hpp"
#include "sim/maps.hpp"
#include "sim/outbox.hpp"
#include "sim/questions.hpp"

namespace hackles::sim {

/// What passes between friends: calls, frights, and who follows whom.
class Allies {
 public:
  Allies(Affairs& affairs, const Census& census, Maps& maps, std::pmr::memory_resource* memory);

  /// Call when the census is new.
  void begin_step() { is_indexed_ = false; }

  /// Counts a sighting or the finding of a body among the frights of the actor's side.
  void take_note(const Event& event, Outbox& outbox);

  void deliver(const Actor& caller, const Call& call);

  /// Briefs him on the ally to follow and the light to go to, as he needs.
  void find_refuge(Actor& actor, Questions& questions);

 private:
  struct Friend {
    Vec3 at{0.0F};
    Actor* actor = nullptr;
  };

  void for_each_friend(const Actor& actor, float range, auto visit);
  void find_leader(Actor& actor, bool may_search, Routes& routes);

  Affairs* affairs_;
  const Census* census_;
  Maps* maps_;
  PointGrid<Friend> grid_;
  bool is_indexed_ = false;
  std::pmr::vector<Friend> friends_;
  std::pmr::vector<Ally> candidates_;
};

}  // namespace hackles::sim
