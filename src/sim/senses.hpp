#pragma once

#include <cstdint>
#include <memory_resource>
#include <span>
#include <vector>

#include <hackles/route/locator.hpp>

#include "sim/census.hpp"
#include "sim/outbox.hpp"

namespace hackles::sim {

/// An actor who senses and thinks in this step, and how many steps it is since he last did.
struct Due {
  Actor* actor = nullptr;
  std::uint32_t steps = 1;
};

/// One thread's working space for seeing, and for taking in the other clues.
class Senses {
 public:
  Senses(const Affairs& affairs, const Census& census, const Locator& locator,
         std::pmr::memory_resource* memory);

  /// Call it when the census is complete.
  void begin_step();

  /// Updates each one's beliefs from what he sees and from his mail, which must be sorted.
  void watch(std::span<const Due> actors, bool fresh, World& world, Outbox& outbox);

  /// Adds the areas that are in their view to `areas_seen`.
  void inspect(std::span<const Due> actors, World& world);

  std::span<const AreaId> areas_seen() const { return areas_seen_; }

 private:
  void add_seen(const Actor& observer, const View& view);
  Clue blurred(Clue clue, Actor& observer) const;
  Vec3 on_floor(Vec3 point, Vec3 offset) const;

  const Affairs* affairs_;
  const Census* census_;
  const Locator* locator_;
  Vision vision_;
  Sight area_sight_;
  std::pmr::vector<Observer> observers_;
  std::pmr::vector<Clue> clues_;
  std::pmr::vector<AreaId> areas_seen_;
};

}  // namespace hackles::sim
