#pragma once

#include <algorithm>
#include <cstddef>
#include <vector>

#include <hackles/director/director.hpp>
#include <hackles/mesh/mesh_world.hpp>
#include <hackles/route/router.hpp>
#include <hackles/stage/baking.hpp>

#include "support/levels.hpp"
#include "support/plans.hpp"

namespace hackles::testing {

/// A level with its router and its world. Every door stands open.
struct Venue {
  explicit Venue(const stage::Scenery& scenery)
      : level(scenery.level),
        router(must(Router::create(level->surface))),
        world(must(MeshWorld::create(scenery.collision))) {
    for (const AreaId area : level->areas.ids()) {
      if (level->areas[area].island == IslandId::largest) {
        centres.push_back(level->areas[area].centre.at);
      }
    }
  }

  Director director(const DirectorTuning& tuning = {}, std::uint64_t seed = 1) const {
    return must(Director::create(*level, router.locator(), tuning, Random(seed)));
  }
  Vec3 anywhere(Random& random) const { return centres[random.below(centres.size())]; }

  std::shared_ptr<const Level> level;
  Router router;
  MeshWorld world;
  std::vector<Vec3> centres;  ///< Of the largest island's areas.
};

inline Venue venue_of(const std::filesystem::path& file) {
  return Venue(must(stage::bake(must(stage::read_level_source(file)))));
}

inline Venue& station() {
  static Venue venue = venue_of(station_file);
  return venue;
}

/// Follows paths.
struct ToyLegs {
  void go(Venue& venue, Vec3 from, Vec3 to, Abilities can) {
    venue.router.find_path(from, to, can, path);
    next = 1;
  }
  bool idle() const { return next >= path.waypoints.size(); }
  void walk(Pose& pose, float metres) {
    for (; !idle(); ++next) {
      const Vec3 leg = path.waypoints[next].at - pose.feet;
      pose.facing = direction_or(flat(leg), pose.facing);
      if (glm::length(leg) > metres) {
        pose.feet += glm::normalize(leg) * metres;
        return;
      }
      pose.feet += leg;
      metres -= glm::length(leg);
    }
  }

  Path path;
  std::size_t next = 0;
};

enum class ToyStyle : std::uint8_t {
  hider,     ///< Sits in the far corner, and never looks round.
  explorer,  ///< Walks at 1.5 m/s to one random objective after another, and pauses at each.
  runner,    ///< The same at 4 m/s, without a pause.
  bolter,    ///< A runner whose objectives the director is not told.
};

/// Counts the times that something starts, and those that come with no break since the one before:
/// 30 s on end with the gauge under a half.
struct Frights {
  void take(bool now, bool had_a_break) {
    rested = rested || had_a_break;
    if (now && !going_on) {
      ++count;
      without_break += rested ? 0 : 1;
      rested = false;
    }
    going_on = now;
  }

  int count = 0;
  int without_break = 0;
  bool going_on = false;
  bool rested = true;
};

struct HuntScore {
  Frights peaks{};            ///< The director's peak phases.
  Frights spikes{};           ///< The gauge passing 0.8 from under a half, whoever caused it.
  float longest_lull = 0.0F;  ///< Under a quarter.
  int long_lulls = 0;         ///< Of three minutes or more.
  float mean = 0.0F;
};

/// A creature without senses or vents that walks at 2.5 m/s to each hint and strolls about there.
/// Without a director it does so with random areas.
struct ToyHunt {
  static constexpr float step = 0.1F;

  ToyHunt(Venue& where, ToyStyle player_style, bool has_director, std::uint64_t seed,
          const DirectorTuning& tuning = {})
      : venue(&where),
        style(player_style),
        directed(has_director),
        director(where.director(tuning, seed)),
        random(seed, 1),
        player_random(seed, 2) {
    creature.can = Abilities::doors | Abilities::drops;
    creature.pose.feet = goal = where.anywhere(random);
    player.pose.feet = *std::ranges::max_element(
        where.centres, {}, [this](Vec3 each) { return glm::distance(each, goal); });
    if (style == ToyStyle::hider) {
      player.pose.hidden = true;
      player.pose.facing = direction_or(flat(player.pose.feet - goal), player.pose.facing);
      player_legs.go(where, player.pose.feet, player.pose.feet + player.pose.facing * 3.0F, {});
    }
  }

  void advance() {
    move_player();
    director.update(creature, {&player, 1}, venue->world, venue->router, step);
    move_creature();
  }

  /// Adds to `score`.
  HuntScore play(float seconds, HuntScore score = {}) {
    score.peaks = {score.peaks.count, score.peaks.without_break};
    score.spikes = {score.spikes.count, score.spikes.without_break};
    const int steps = static_cast<int>(seconds / step);
    float lull = 0.0F;
    float rest = 0.0F;
    for (int i = 0; i < steps; ++i) {
      advance();
      const float level = director.gauge().level();
      score.long_lulls += level < 0.25F && lull < 180.0F && lull + step >= 180.0F ? 1 : 0;
      lull = level < 0.25F ? lull + step : 0.0F;
      rest = level < 0.5F ? rest + step : 0.0F;
      score.peaks.take(directed && director.phase() == PacingPhase::peak, rest >= 30.0F);
      score.spikes.take(level >= (score.spikes.going_on ? 0.5F : 0.8F), rest >= 30.0F);
      score.longest_lull = std::max(score.longest_lull, lull);
      score.mean += level / static_cast<float>(steps);
    }
    return score;
  }

  void move_player() {
    const bool is_resting = style != ToyStyle::hider && player_legs.idle();
    pause -= is_resting ? step : 0.0F;
    if (is_resting && pause <= 0.0F) {
      const Vec3 objective = venue->anywhere(player_random);
      player.objective = style == ToyStyle::bolter ? std::nullopt : std::optional(objective);
      player_legs.go(*venue, player.pose.feet, objective, Abilities::doors);
      pause = style == ToyStyle::explorer ? player_random.between(5.0F, 20.0F) : 0.0F;
    }
    player_legs.walk(player.pose, (style >= ToyStyle::runner ? 4.0F : 1.5F) * step);
  }

  void move_creature() {
    const Hint& hint = director.hint();
    if (directed && hint.serial != serial && hint.kind != HintKind::none) {
      serial = hint.serial;
      goal = place_of(*venue->level, hint.area, hint.vent).at;
      legs.go(*venue, creature.pose.feet, goal, creature.can);
    } else if (legs.idle() && !directed && ++strolls % 4 == 0) {
      goal = venue->anywhere(random);
      legs.go(*venue, creature.pose.feet, goal, creature.can);
    } else if (legs.idle() && (!directed || hint.kind == HintKind::sweep)) {
      const Vec3 spot = goal + rotate_about_up({3, 0, 0}, random.between(0.0F, 6.3F));
      legs.go(*venue, creature.pose.feet, spot, creature.can);
      legs.next = legs.path.length > 12.0F ? legs.path.waypoints.size() : 1;
    }
    legs.walk(creature.pose, 2.5F * step);
  }

  Venue* venue;
  ToyStyle style;
  bool directed;
  Director director;
  Random random;
  Random player_random;
  Creature creature{.id = ActorId{0}};
  Prey player{.id = ActorId{1}};
  ToyLegs legs;
  ToyLegs player_legs;
  Vec3 goal{0.0F};
  std::uint32_t serial = 0;
  int strolls = 0;
  float pause = 0.0F;
};

}  // namespace hackles::testing
