#pragma once

#include <cstdint>
#include <memory_resource>
#include <vector>

#include <hackles/perception/account.hpp>
#include <hackles/route/locator.hpp>

#include "sim/actor.hpp"
#include "sim/outbox.hpp"

namespace hackles::sim {

/// The kind of bodies, things, and noises that nobody is known to have made.
inline constexpr std::uint32_t anything = 1U << Factions::most_factions;

/// The only part of a step that reads where other actors really are.
class Senses {
 public:
  Senses(const Level& level, const Locator& locator, std::pmr::memory_resource* memory);

  /// Keeps a clue that is not from sight for the next `watch`, which blurs it by its confidence.
  void post(ActorId observer, const Clue& clue);

  /// Drops the waiting clues for and about an actor.
  void forget(ActorId id);

  /// Updates each actor's beliefs from what he sees and from his waiting clues.
  void watch(Actors& actors, const Factions& factions, World& world, Moment moment, Outbox& outbox);

  /// Refreshes the areas that are in someone's view.
  void inspect(const Actors& actors, World& world, const Clock& clock, Staleness& staleness);

  SightAccount account(const Actor& observer, const Actor& target, World& world, Seconds now);

  Lighting lighting;

  static void state(auto& self, auto& archive) { archive(self.lighting, self.letters_); }

 private:
  struct Letter {
    ActorId observer;
    std::uint32_t order;
    Clue clue;

    static void state(auto& self, auto& archive) { archive(self.observer, self.order, self.clue); }
  };

  std::uint32_t gather_observers(Actors& actors, const Factions& factions);
  void gather_subjects(Actors& actors, std::uint32_t wanted, Moment moment);
  void gather_beams(World& world);
  void add_seen(const Actor& observer, const View& view, const Factions& factions, Seconds now);
  Clue blurred(Clue clue, Actor& observer) const;
  Vec3 on_floor(Vec3 point, Vec3 offset) const;

  const Level* level_;
  const Locator* locator_;
  Vision vision_;
  Sight area_sight_;
  std::pmr::vector<Observer> observers_;
  std::pmr::vector<Actor*> watchers_;
  std::pmr::vector<Subject> subjects_;    ///< Actors, and then the spots that their beams light.
  std::pmr::vector<const Actor*> shown_;  ///< The actor of each subject but the spots.
  std::pmr::vector<Beam> beams_;
  std::pmr::vector<Ray> beam_rays_;
  std::pmr::vector<Letter> letters_;
  std::pmr::vector<Clue> clues_;
};

}  // namespace hackles::sim
