#pragma once

#include <memory>
#include <memory_resource>
#include <span>
#include <vector>

#include <hackles/director/director.hpp>
#include <hackles/director/habit_learner.hpp>
#include <hackles/sim/stalk.hpp>

#include "sim/outbox.hpp"
#include "sim/questions.hpp"

namespace hackles::sim {

/// What all creatures on one level share.
struct Territory {
  Sectors sectors;
  const Locator* locator;
  std::uint64_t level_checksum;
};

/// One creature's director, habits and sweep.
class Stalker {
 public:
  static Result<std::shared_ptr<Stalker>> create(Actor& creature, const Territory& territory,
                                                 std::pmr::memory_resource* memory);

  Stalker(const Territory& territory, Director its_director, HabitLearner its_learner,
          std::pmr::memory_resource* memory);

  /// Shows the director and the learner the players, and tells the host what they make of it.
  void update(Actor& creature, std::span<const Actor* const> players, const Clock& clock,
              Questions& questions, Outbox& outbox);

  Status take_deed(const Actor& player, std::string_view deed, Seconds now);

  /// Adds the rear zone to the cones of its state.
  void fit_cones(Actor& creature);

  /// Hands what was learned to the brain.
  void apply_habits(Actor& creature);

  void save(Writer& writer) const;

  /// If the habits have been patched since, it keeps what was learned for good. False if the bytes
  /// are damaged.
  bool load(Actor& creature, Reader& reader);

  Stalk stalk;
  Director director;
  HabitLearner learner;

 private:
  void direct(const Actor& creature, std::span<const Actor* const> players, const Clock& clock,
              Questions& questions, Outbox& outbox);
  void learn(Actor& creature, std::span<const Actor* const> players, const Clock& clock,
             World& world, Outbox& outbox);
  std::uint64_t habits_checksum() const;

  const Territory* territory_;
  AreaId thrown_from_ = AreaId::none;  ///< Of the last decoy, until the creature hears it land.
  Seconds thrown_at_ = 0.0;
  ConeSet cones_;
  const ConeSet* base_ = nullptr;  ///< With `rear_range_`, what `cones_` was made from.
  float rear_range_ = 0.0F;
  std::pmr::vector<Prey> prey_;
  std::pmr::vector<Conduct> conduct_;
};

}  // namespace hackles::sim
