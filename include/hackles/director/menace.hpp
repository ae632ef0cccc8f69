#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <memory_resource>
#include <span>
#include <string>
#include <tuple>
#include <vector>

#include <hackles/director/cast.hpp>
#include <hackles/director/tracker.hpp>
#include <hackles/world/routes.hpp>

namespace hackles {

struct MenaceTuning {
  float sight_weight = 0.5F;
  float reach_weight = 0.45F;
  float tracker_weight = 0.35F;
  float view_range = 30.0F;
  float view_angle = 100.0F;
  float reach_seconds = 8.0F;
  TrackerTuning tracker{};
  float fill_seconds = 6.0F;
  float drain_seconds = 10.0F;
  float refresh_seconds = 0.25F;

  static void fields(auto& self, auto& field) {
    field(self.sight_weight, {"sight_weight", "What seeing the creature counts.", "", 0, 10});
    field(self.reach_weight, {"reach_weight", "What its being soon here counts.", "", 0, 10});
    field(self.tracker_weight, {"tracker_weight", "What its blip counts.", "", 0, 10});
    field(self.view_range, {"view_range", "Further off, seeing it is no menace.", "m", 0.1, 1000});
    field(self.view_angle, {"view_angle", "The player's field of view.", "degrees", 1, 360});
    field(self.reach_seconds, {"reach_seconds", "A longer run is no menace.", "s", 0.1, 600});
    field(self.tracker, {"tracker", "Only its range and its share through walls count here."});
    field(self.fill_seconds,
          {"fill_seconds", "Full pressure would fill it in this time, undrained.", "s", 0.1, 600});
    field(self.drain_seconds,
          {"drain_seconds", "Without pressure it falls to 37% in this time.", "s", 0.1, 600});
    field(self.refresh_seconds,
          {"refresh_seconds", "Between readings of the three factors.", "s", 0.01, 10});
  }
};

/// One player's gauge and what feeds it. The level and the three factors run from 0 to 1.
struct Menace {
  ActorId id = ActorId::none;
  float level = 0.0F;
  float sight = 0.0F;       ///< He can see the creature.
  float reach = 0.0F;       ///< It could reach him soon.
  float tracker = 0.0F;     ///< It is close on the motion tracker.
  float travel = infinity;  ///< Its way to him, in metres.

  static void state(auto& self, auto& archive) {
    archive(self.id, self.level, self.sight, self.reach, self.tracker, self.travel);
  }
};

HACKLES_COLD inline std::string explain(const Menace& menace) {
  return concat("menace ", Fixed{menace.level, 2}, ", fed by sight ", Fixed{menace.sight, 2},
                ", reach ", Fixed{menace.reach, 2}, " and tracker ", Fixed{menace.tracker, 2});
}

/// How much pressure each player has lately been under: a bucket that the three factors fill, and
/// that leaks.
class MenaceGauge {
 public:
  static Result<MenaceGauge> create(
      const MenaceTuning& tuning = {},
      std::pmr::memory_resource* memory = std::pmr::get_default_resource()) {
    MenaceGauge gauge(memory);
    if (const Status valid = gauge.retune(tuning); !valid) {
      return valid.error();
    }
    return gauge;
  }

  Status retune(const MenaceTuning& tuning) {
    if (const Status valid = check_fields(tuning); !valid) {
      return valid.error().in("menace");
    }
    tuning_ = tuning;
    return {};
  }

  /// A player who is left out is forgotten. A `dt` of zero changes nothing. Each refresh costs one
  /// `find_distances`, and two rays for each player nearby.
  Status update(const Creature& creature, std::span<const Prey> players, World& world,
                Routes& routes, float dt) {
    if (Status valid = detail::check_cast(creature, players, dt); !valid || dt == 0.0F) {
      return valid;
    }
    const bool someone_is_new = detail::match_rows(players_, players);
    if (someone_is_new || age_ >= tuning_.refresh_seconds) {
      age_ = std::fmod(age_, tuning_.refresh_seconds);
      read_travel(creature, players, routes);
      for (std::size_t i = 0; i < players.size(); ++i) {
        read_lines(creature, players[i], world, players_[i]);
      }
    }
    detail::run_timer(age_, dt);
    // The exact solution for a steady pressure, so the step's length does not matter.
    const float kept = std::exp(-dt / tuning_.drain_seconds);
    for (Menace& menace : players_) {
      const float balance = pressure(menace) * tuning_.drain_seconds / tuning_.fill_seconds;
      menace.level = std::clamp(glm::mix(balance, menace.level, kept), 0.0F, 1.0F);
    }
    return {};
  }

  /// In the order of the latest update.
  std::span<const Menace> players() const { return players_; }

  /// The most menaced player's, or an empty one.
  Menace highest() const {
    const auto found = std::ranges::min_element(
        players_, {}, [](const Menace& each) { return std::tuple(-each.level, each.id); });
    return found == players_.end() ? Menace{} : *found;
  }

  /// Drops his gauge at once, so that a new player with his id inherits nothing.
  void forget(ActorId player) {
    std::erase_if(players_, [player](const Menace& each) { return each.id == player; });
  }

  float level() const { return highest().level; }

  static void state(auto& self, auto& archive) { archive(self.players_, self.age_); }

  /// For state that was read from untrusted bytes.
  Status check() const {
    for (const Menace& menace : players_) {
      for (const float share : {menace.level, menace.sight, menace.reach, menace.tracker}) {
        if (!detail::is_between(share, 0.0F, 1.0F) || menace.travel < 0.0F) {
          return fail("the menace of player ", number(menace.id), " is out of range");
        }
      }
    }
    return detail::is_timer(age_) ? detail::check_ids(players_)
                                  : fail("the menace gauge's timer is out of range");
  }

 private:
  explicit MenaceGauge(std::pmr::memory_resource* memory) : players_(memory) {}

  float pressure(const Menace& menace) const {
    return (std::min)(1.0F, tuning_.sight_weight * menace.sight +
                                tuning_.reach_weight * menace.reach +
                                tuning_.tracker_weight * menace.tracker);
  }

  void read_travel(const Creature& creature, std::span<const Prey> players, Routes& routes) {
    std::array<Vec3, Prey::most> feet{};
    std::array<float, Prey::most> travel{};
    travel.fill(infinity);
    std::ranges::transform(players, feet.begin(), [](const Prey& each) { return each.pose.feet; });
    routes.find_distances(creature.pose.feet, std::span(feet).first(players.size()), creature.can,
                          std::span(travel).first(players.size()));
    for (std::size_t i = 0; i < players.size(); ++i) {
      players_[i].travel = travel[i] >= 0.0F ? travel[i] : infinity;
      players_[i].reach =
          (std::max)(0.0F, 1.0F - players_[i].travel / (creature.speed * tuning_.reach_seconds));
    }
  }

  void read_lines(const Creature& creature, const Prey& player, World& world,
                  Menace& menace) const {
    const Vec3 eye = player.pose.eye(player.height);
    const float distance = glm::distance(player.pose.feet, creature.pose.feet);
    const std::array rays{
        Ray{eye, creature.pose.eye(creature.height), player.id, creature.id},
        Ray{eye, creature.pose.body_point(creature.height, 0.5F), player.id, creature.id}};
    std::array<float, 2> answers{};
    if (!creature.pose.hidden && distance < (std::max)(tuning_.view_range, tuning_.tracker.range)) {
      world.trace(rays, answers);
    }
    const Vec3 facing = direction_or(player.pose.facing, {1.0F, 0.0F, 0.0F});
    const float least_cosine = std::cos(radians(tuning_.view_angle) / 2.0F) - 1e-6F;
    float clear = 0.0F;
    float seen = 0.0F;
    for (std::size_t i = 0; i < rays.size(); ++i) {
      const float answer = trusted_clearness(answers[i]);
      clear = (std::max)(clear, answer);
      if (glm::dot(facing, direction_or(rays[i].to - eye, facing)) >= least_cosine) {
        seen = (std::max)(seen, answer);
      }
    }
    const float share = distance / tuning_.view_range;
    menace.sight = seen * (std::max)(0.0F, 1.0F - share * share);
    menace.tracker = (std::min)(1.0F, tuning_.tracker.strength(distance, clear));
  }

  MenaceTuning tuning_{};
  std::pmr::vector<Menace> players_;
  float age_ = 0.0F;  ///< Of the factors.
};

}  // namespace hackles
