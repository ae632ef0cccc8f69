#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <memory_resource>
#include <optional>
#include <span>
#include <tuple>
#include <utility>

#include <hackles/director/scout.hpp>

namespace hackles {

/// Paces one creature. It alone knows where both the creature and the players are, and tells the
/// creature no more than a `Hint`.
class Director {
 public:
  /// `level`, which must pass `check`, and the `locator` for its surface must outlive the director.
  static Result<Director> create(
      const Level& level, const Locator& locator, const DirectorTuning& tuning = {},
      Random random = Random(),
      std::pmr::memory_resource* memory = std::pmr::get_default_resource()) {
    Director director(level, locator, random, memory);
    if (const Status valid = director.retune(tuning); !valid) {
      return valid.error();
    }
    return director;
  }
  static Result<Director> create(const Level&& temporary, auto&&...) = delete;

  /// Takes effect from the next update, as when the player changes the difficulty.
  Status retune(const DirectorTuning& tuning) {
    for (const Status& valid : {check_fields(tuning), tuning.check()}) {
      if (!valid) {
        return valid.error().in("director");
      }
    }
    tuning_ = tuning;
    return gauge_.retune(tuning.menace);
  }

  /// Call it every step, with the living players. A `dt` of zero changes nothing, and the pacing
  /// stands still while there is no player.
  Status update(const Creature& creature, std::span<const Prey> players, World& world,
                Routes& routes, float dt) {
    if (Status valid = gauge_.update(creature, players, world, routes, dt); !valid || dt == 0.0F) {
      return valid;
    }
    if (players.empty()) {
      give_none(HintCause::no_player);
      return {};
    }
    const std::size_t focus = choose_focus();
    stalked_.follow(players[focus], dt);
    const PacingPhase before = pacing_.phase();
    if (pacing_.update(tuning_.pacing, gauge_.level(), creature.busy, dt, random_) &&
        pacing_.phase() != PacingPhase::peak) {
      errand_.due = before == PacingPhase::relax && pacing_.is_backing_off() ? Due::disturbed
                                                                             : Due::new_phase;
    }
    follow_errand(creature, players, dt);
    if (errand_.due != Due::no) {
      renew({creature, players, players[focus], stalked_.velocity, gauge_.players()[focus].travel,
             pacing_.urgency(tuning_.pacing), recent_, tuning_.hints, routes, random_});
    }
    return {};
  }

  /// The creature has finished with the hint, or cannot follow it. Another comes within a few
  /// seconds.
  void ask_again() { errand_.lingered = detail::longest_timer; }

  /// For a player who has left, if his id may be back before the next update.
  void forget(ActorId player) {
    gauge_.forget(player);
    stalked_.id = stalked_.id == player ? std::nullopt : stalked_.id;
  }

  /// Starts a phase now, as for a scripted scene.
  void begin(PacingPhase phase) {
    pacing_.begin(phase, tuning_.pacing, random_);
    errand_.due = Due::new_phase;
  }

  const Hint& hint() const { return hint_; }
  PacingPhase phase() const { return pacing_.phase(); }
  const Pacing& pacing() const { return pacing_; }
  const MenaceGauge& gauge() const { return gauge_; }
  const Level& level() const { return *level_; }
  const DirectorTuning& tuning() const { return tuning_; }

  /// For tools, never for a brain: where the stalked player is, and the radius round him.
  Vec3 stalked_feet() const { return stalked_.feet; }
  float exclusion() const { return tuning_.hints.exclusion(pacing_.urgency(tuning_.pacing)); }

  static void state(auto& self, auto& archive) {
    archive(self.gauge_, self.pacing_, self.random_, self.hint_, self.errand_, self.stalked_,
            self.recent_);
  }

  /// For state that was read from untrusted bytes. Use the director only if it passes.
  Status check() const {
    const bool names_area = hint_.kind == HintKind::none ? hint_.area == AreaId::none
                                                         : level_->areas.contains(hint_.area);
    const bool names_vent = hint_.vent == LinkId::none ? hint_.kind != HintKind::ambush
                                                       : level_->surface.links.contains(hint_.vent);
    if (!names_area || !names_vent) {
      return fail("the director's hint names an area or a vent that the level lacks");
    }
    if (!detail::is_between(hint_.urgency, 0.0F, 1.0F) || !errand_.is_sound() ||
        !detail::is_in_range(stalked_.feet) || !detail::is_in_range(stalked_.velocity)) {
      return fail("a timer or a position of the director is out of range");
    }
    const Status gauge = gauge_.check();
    return gauge ? pacing_.check() : gauge;
  }

 private:
  /// Whether the hint must be replaced, and why.
  enum class Due : std::uint8_t { no, new_phase, spent, disturbed };

  /// How the creature is getting on with the hint.
  struct Errand {
    Due due = Due::new_phase;
    float age = 0.0F;
    float allowed = 0.0F;  ///< For getting there.
    float lingered = 0.0F;
    float gap = 0.0F;  ///< From its place to a player: at first or, for a sweep, at the least.

    bool is_sound() const {
      return due <= Due::disturbed && detail::is_timer(age) && detail::is_timer(lingered) &&
             allowed >= 0.0F && gap >= 0.0F;
    }
    static void state(auto& self, auto& archive) {
      archive(self.due, self.age, self.allowed, self.lingered, self.gap);
    }
  };

  /// The player whom hints lead to, and his velocity over the last few seconds.
  struct Stalked {
    std::optional<ActorId> id{};
    Vec3 feet{0.0F};
    Vec3 velocity{0.0F};

    void follow(const Prey& player, float dt) {
      constexpr float memory_seconds = 1.5F;
      constexpr float teleport_speed = 50.0F;
      const Vec3 stride = player.pose.feet - feet;
      velocity = id == player.id && glm::length(stride) < teleport_speed * dt
                     ? glm::mix(stride / dt, velocity, std::exp(-dt / memory_seconds))
                     : Vec3{0.0F};
      id = player.id;
      feet = player.pose.feet;
    }
    static void state(auto& self, auto& archive) { archive(self.id, self.feet, self.velocity); }
  };

  Director(const Level& level, const Locator& locator, Random random,
           std::pmr::memory_resource* memory)
      : level_(&level),
        locator_(&locator),
        scout_(level, locator, memory),
        gauge_(*MenaceGauge::create({}, memory)),
        random_(random) {}

  /// The most menaced of the players whom it can reach.
  std::size_t choose_focus() const {
    const auto all = gauge_.players();
    const auto first = std::ranges::min_element(all, {}, [](const Menace& each) {
      return std::tuple(each.travel == infinity, -each.level, each.travel, each.id);
    });
    return static_cast<std::size_t>(first - all.begin());
  }

  void follow_errand(const Creature& creature, std::span<const Prey> players, float dt) {
    constexpr float shortest_hint = 2.0F;
    constexpr float arrival_distance = 2.5F;
    const HintTuning& tuning = tuning_.hints;
    detail::run_timer(errand_.age, dt);
    Due due = Due::spent;
    if (hint_.kind != HintKind::none) {
      const Vec3 goal = place_of(*level_, hint_.area, hint_.vent).at;
      if (errand_.lingered > 0.0F || glm::distance(creature.pose.feet, goal) < arrival_distance) {
        detail::run_timer(errand_.lingered, dt);
      }
      const float gap = detail::gap_to(players, goal);
      // It waits out a break, unless it asks for somewhere else.
      const float stay =
          phase() == PacingPhase::relax ? detail::longest_timer : tuning.linger_seconds;
      bool spent =
          errand_.lingered > 0.0F ? errand_.lingered >= stay : errand_.age > errand_.allowed;
      if (!pacing_.is_backing_off()) {
        errand_.gap = (std::min)(errand_.gap, gap);
        spent = spent || gap > errand_.gap + tuning.drift;
      }
      due = spent ? Due::spent : Due::no;
      if (pacing_.is_backing_off() && gap < (std::min)(tuning.personal_space, 0.8F * errand_.gap)) {
        due = Due::disturbed;
      }
    }
    if (errand_.due == Due::no && errand_.age >= shortest_hint) {
      errand_.due = due;
    }
  }

  void renew(const detail::Outlook& outlook) {
    if (errand_.due != Due::new_phase && !locator_->locate(outlook.creature.pose.feet)) {
      errand_.due = Due::no;  // In the middle of a vent or a drop, no way can be measured.
      return;
    }
    if (!pacing_.is_backing_off()) {
      const auto found = scout_.close_in(outlook);
      const bool from_vent = found && found->site.vent != LinkId::none;
      give(from_vent ? HintKind::ambush : HintKind::sweep, found, outlook);
    } else if (errand_.due == Due::new_phase && phase() == PacingPhase::relax) {
      begin_break(outlook);
    } else {
      give(HintKind::withdraw,
           because(scout_.back_off(outlook), errand_.due == Due::disturbed
                                                 ? HintCause::player_came_near
                                                 : HintCause::peak_is_over),
           outlook);
    }
  }

  void begin_break(const detail::Outlook& outlook) {
    const auto by_objective =
        random_.chance(tuning_.hints.objective_chance) ? scout_.lie_in_wait(outlook) : std::nullopt;
    if (by_objective) {
      give(HintKind::wait, because(by_objective, HintCause::near_objective), outlook);
    } else if (hint_.kind == HintKind::withdraw) {
      announce(HintKind::wait, hint_.area, hint_.vent, HintCause::break_began);
    } else {
      give(HintKind::wait, because(scout_.back_off(outlook), HintCause::break_began), outlook);
    }
  }

  static std::optional<detail::ScoutedSite> because(std::optional<detail::ScoutedSite> found,
                                                    HintCause cause) {
    if (found) {
      found->cause = cause;
    }
    return found;
  }

  void give(HintKind kind, const std::optional<detail::ScoutedSite>& found,
            const detail::Outlook& outlook) {
    constexpr float slowest_speed = 1.0F;
    constexpr float grace_seconds = 10.0F;
    if (!found) {
      give_none(HintCause::nowhere_to_go);
      return;
    }
    errand_ = {.allowed = found->travel / slowest_speed + grace_seconds,
               .gap = detail::gap_to(outlook.players, found->site.place.at)};
    std::ranges::rotate(recent_, recent_.begin() + 1);
    recent_.back() = found->site.area;
    announce(kind, found->site.area, found->site.vent, found->cause);
  }

  void give_none(HintCause cause) {
    if (hint_.kind != HintKind::none || hint_.reason.cause != cause) {
      announce(HintKind::none, AreaId::none, LinkId::none, cause);
    }
    errand_ = {.due = cause == HintCause::no_player ? Due::new_phase : Due::no};
  }

  void announce(HintKind kind, AreaId area, LinkId vent, HintCause cause) {
    hint_ = {hint_.serial + 1,
             kind,
             area,
             vent,
             pacing_.urgency(tuning_.pacing),
             {cause, gauge_.level(), pacing_.elapsed()}};
    errand_.due = Due::no;
  }

  const Level* level_;
  const Locator* locator_;
  DirectorTuning tuning_{};
  detail::Scout scout_;
  MenaceGauge gauge_;
  Pacing pacing_{};
  Random random_;
  Hint hint_{};
  Errand errand_{};
  Stalked stalked_{};
  /// The latest hints' areas, which are only ever compared.
  std::array<AreaId, 3> recent_{AreaId::none, AreaId::none, AreaId::none};
};

}  // namespace hackles
