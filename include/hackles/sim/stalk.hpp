#pragma once

#include <memory_resource>
#include <vector>

#include <hackles/director/habit_book.hpp>
#include <hackles/director/hint.hpp>
#include <hackles/director/tuning.hpp>
#include <hackles/perception/cone.hpp>
#include <hackles/search/sweep.hpp>

namespace hackles {

/// What a creature has beyond other brains. Its players are its enemies that have no brain.
struct StalkingFaculties {
  DirectorTuning director{};
  bool is_directed = true;  ///< If not, the gauge is still read, but the creature gets no hints.
  HabitBook habits;
  Cone rear_zone{};  ///< Added to its cones in every state, with the range that `Stalk` gives.
};

/// What passes between a creature's brain and its director. It names areas, and never where a
/// player is.
struct Stalk {
  Sweep sweep;
  Path path;  ///< Scratch space.

  // For the brain to read.
  Hint hint{};
  PacingPhase phase = PacingPhase::build_up;
  std::pmr::vector<SectorShares> haunts{};
  AreaId thrower = AreaId::none;  ///< Where the last decoy was thrown from, if it `traces`.

  // For the brain to write.
  float speed = 4.0F;  ///< In a chase.
  float rear_range = 0.0F;
  bool is_busy = false;  ///< This is no natural break.
  bool ambushes = false;
  bool traces = false;
  bool wants_hint = false;
  bool wants_break = false;

  /// All but the haunts, which follow from the habits.
  static void state(auto& self, auto& archive) {
    archive(self.sweep, self.hint, self.phase, self.speed, self.rear_range, self.is_busy,
            self.thrower, self.ambushes, self.traces, self.wants_hint, self.wants_break);
  }
};

}  // namespace hackles
