#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include <hackles/route/router.hpp>
#include <hackles/stage/audit.hpp>
#include <hackles/stage/stage.hpp>

namespace hackles::stage::auditing {

/// One for each area.
using Flags = std::vector<bool>;

inline void add_flags(Flags& flags, const Flags& more) {
  for (std::size_t i = 0; i < flags.size(); ++i) {
    flags[i] = flags[i] || more[i];
  }
}

/// Where the cast can get to, with the doors locked that the script never unlocks.
class Grounds {
 public:
  static Result<Grounds> create(const Production& production, const Stage& stage);

  const Level& level() const { return *level_; }
  bool reaches(AreaId area) const { return reached_[number(area)]; }
  bool reaches(Vec3 point, Abilities also = Abilities::none);

  /// Whether anyone is meant to go there: it is on an island that someone can get to.
  bool is_in_play(IslandId island) const { return std::ranges::contains(islands_, island); }
  const std::vector<IslandId>& islands() const { return islands_; }

  /// Why nobody gets to the point.
  std::string obstacle_to(Vec3 point);

  /// Such as `room 3 "lab"`.
  std::string name_of_room(RoomId room) const;

  /// The middle of the area nearest to `point` in the largest part.
  Vec3 nearest_start(Vec3 point) const;

 private:
  Grounds(const Level& level, const Router& router)
      : level_(&level), open_(router), shut_(router) {}

  Flags areas_from(Vec3 point);
  void find_largest_part();

  const Level* level_;
  Router open_;
  Router shut_;
  Abilities can_ = Abilities::doors;
  std::vector<Vec3>
      anchors_;  ///< One in the largest part, and then where the scenario puts people.
  Flags largest_;
  Flags reached_;
  std::vector<IslandId> islands_;
};

/// A move that failed on the way, or an actor who never got going.
struct Mishap {
  Vec3 at{0.0F};
  ActorId actor = ActorId::none;
  std::uint64_t seed = 0;
  Seconds time = 0.0;
  Reason reason{};
};

/// The areas that someone passed through in a spell of patrolling.
struct Round {
  ActorId actor = ActorId::none;
  bool is_late = false;  ///< In the second half of its run.
  std::vector<AreaId> areas{};
};

struct Stretch {
  ActorId player = ActorId::none;
  std::uint64_t seed = 0;
  Seconds from = 0.0;
  Seconds until = 0.0;
  Vec3 at{0.0F};  ///< Where it began.

  Seconds length() const { return until - from; }
};

/// What was noted in one run, or in several.
struct Notes {
  explicit Notes(const Level& level)
      : seen(level.areas.size()),
        staleness(level.areas.size()),
        traffic(level.cells.size()),
        pressure(level.cells.size()) {}

  void add(const Notes& more);

  Flags seen;
  std::vector<float> staleness;
  std::vector<float> traffic;
  std::vector<float> pressure;
  std::vector<Mishap> mishaps;
  std::vector<Round> rounds;
  std::vector<Stretch> stretches;  ///< Each player's longest.
};

// audit_run.cpp
Result<Notes> watch_run(Production production, std::uint64_t seed, const Grounds& grounds,
                        const AuditOptions& options);

}  // namespace hackles::stage::auditing
