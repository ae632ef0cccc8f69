#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <optional>
#include <span>
#include <utility>

#include <hackles/actor/pose.hpp>
#include <hackles/world/surface.hpp>

namespace hackles {

/// The creature as it really is, in Hackles' own space.
struct Creature {
  ActorId id = ActorId::none;
  Pose pose{};  ///< `hidden` while it is inside a vent.
  float height = 2.0F;
  float speed = 4.0F;  ///< In a chase, in metres a second.
  Abilities can = Abilities::doors | Abilities::vents | Abilities::drops;
  bool busy = false;      ///< It is chasing, or following up a stimulus: no natural break.
  bool ambushes = false;  ///< It knows how to ambush from a vent.
};

/// A player as he really is, in Hackles' own space.
struct Prey {
  static constexpr std::size_t most = 64;

  ActorId id = ActorId::none;
  Pose pose{};
  float height = 1.8F;
  std::optional<Vec3> objective{};  ///< Where the game wants him to go.
};

namespace detail {

/// False for a NaN.
constexpr bool is_between(float value, float low, float high) {
  return value >= low && value <= high;
}

/// What timers stop at, so that they stay finite.
inline constexpr float longest_timer = 1e6F;

inline void run_timer(float& timer, float dt) { timer = (std::min)(timer + dt, longest_timer); }
constexpr bool is_timer(float timer) { return is_between(timer, 0.0F, longest_timer); }

inline Status check_step(float dt) {
  return is_timer(dt) ? Status{} : fail("the step is ", dt, " s; use 0 to ", longest_timer);
}

inline bool is_sound(const Pose& pose, float height) {
  return is_in_range(pose.feet) && is_finite(pose.facing) && is_between(height, 0.01F, 100.0F);
}

/// Refuses too many players, and two with one id.
Status check_ids(const auto& players) {
  if (players.size() > Prey::most) {
    return fail("there are ", players.size(), " players; the limit is ", Prey::most);
  }
  for (std::size_t i = 0; i < players.size(); ++i) {
    for (std::size_t j = 0; j < i; ++j) {
      if (players[i].id == players[j].id) {
        return fail("two players have the id ", number(players[i].id));
      }
    }
  }
  return {};
}

inline Status check_cast(const Creature& creature, std::span<const Prey> players, float dt) {
  if (!is_sound(creature.pose, creature.height) || !is_between(creature.speed, 0.01F, 1000.0F)) {
    return fail("the creature needs a finite pose within ", Surface::most_metres,
                " m of the origin, a height of 0.01 to 100 m and a speed of 0.01 to 1000 m/s");
  }
  for (const Prey& player : players) {
    if (!is_sound(player.pose, player.height) ||
        !is_in_range(player.objective.value_or(Vec3{0.0F}))) {
      return fail("player ", number(player.id), " needs a finite pose and objective within ",
                  Surface::most_metres, " m of the origin, and a height of 0.01 to 100 m");
    }
  }
  const Status step = check_step(dt);
  return step ? check_ids(players) : step;
}

/// Makes `rows` follow `players`: one row for each, in their order, kept by id or else new.
/// Returns whether any is new.
bool match_rows(auto& rows, const auto& players) {
  bool added = false;
  for (std::size_t i = 0; i < players.size(); ++i) {
    std::size_t found = i;
    while (found < rows.size() && rows[found].id != players[i].id) {
      ++found;
    }
    if (found == rows.size()) {
      rows.push_back({.id = players[i].id});
      added = true;
    }
    std::swap(rows[i], rows[found]);
  }
  rows.resize(players.size());
  return added;
}

}  // namespace detail

}  // namespace hackles
