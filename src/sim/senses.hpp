#pragma once

#include <memory_resource>
#include <vector>

#include <hackles/perception/sight.hpp>

#include "sim/actor.hpp"
#include "sim/outbox.hpp"

namespace hackles::sim {

/// The only part of a step that reads where other actors really are.
class Senses {
 public:
  Senses(const Level& level, std::pmr::memory_resource* memory);

  /// Updates each actor's beliefs from what he sees.
  void watch(Actors& actors, const Factions& factions, World& world, const Clock& clock,
             Outbox& outbox);

  /// Refreshes the areas that are in someone's view.
  void inspect(const Actors& actors, World& world, const Clock& clock, Staleness& staleness);

 private:
  void gather_glimpses(const Actor& observer, std::span<const Sighting> sightings);

  Sight actor_sight_;
  Sight area_sight_;
  std::pmr::vector<Observer> observers_;
  std::pmr::vector<Actor*> watchers_;
  std::pmr::vector<Target> targets_;
  std::pmr::vector<Pose> poses_;  ///< Of each actor among the targets.
  std::pmr::vector<Sighting> sorted_;
  std::pmr::vector<Glimpse> glimpses_;
};

}  // namespace hackles::sim
