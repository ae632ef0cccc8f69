// One run of an audit, and what is noted in it.

#include <algorithm>
#include <cmath>
#include <functional>
#include <utility>

#include <hackles/director/director.hpp>
#include <hackles/sim/brain.hpp>
#include <hackles/world/probing.hpp>

#include "stage/audit_parts.hpp"

namespace hackles::stage::auditing {
namespace {

constexpr double audit_frame = 1.0 / 30.0;
constexpr int frames_to_a_look = 10;
constexpr auto look_seconds = static_cast<float>(audit_frame * frames_to_a_look);

class Watch {
 public:
  Watch(Stage& stage, std::uint64_t seed, Seconds seconds, const AuditOptions& options)
      : stage_(stage),
        level_(stage.simulation().level()),
        seed_(seed),
        seconds_(seconds),
        break_seconds_(options.break_seconds),
        notes_(level_),
        watched_(stage.figures().size()) {}

  Notes run() && {
    const std::int64_t frames = std::llround(seconds_ / audit_frame);
    for (std::int64_t frame = 1; frame <= frames; ++frame) {
      stage_.frame(audit_frame);
      for (const Event& event : stage_.simulation().events()) {
        take_note(event);
      }
      if (frame % frames_to_a_look == 0) {
        look();
      }
    }
    for (const AreaId area : level_.areas.ids()) {
      notes_.seen[number(area)] = stage_.simulation().staleness().was_ever_seen(area);
    }
    for (std::size_t i = 0; i < watched_.size(); ++i) {
      sum_up(ActorId{i});
    }
    return std::move(notes_);
  }

 private:
  struct Watched {
    bool patrols = false;
    bool has_nowhere_to_go = false;
    Round round{};
    std::optional<Stretch> stretch{};
    Stretch longest{};
    std::uint32_t deaths = 0;
  };

  const Figure& figure(ActorId id) const { return stage_.figures()[number(id)]; }
  bool is_player(ActorId id) const { return !figure(id).options.brain && !figure(id).role.thing; }
  Seconds now() const { return stage_.simulation().now(); }

  void end_round(Watched& watched) {
    if (!watched.round.areas.empty()) {
      notes_.rounds.push_back(std::exchange(watched.round, {}));
    }
  }

  void take_note(const Event& event) {
    Watched& watched = watched_[number(event.actor)];
    if (event.kind == EventKind::patrol) {
      watched.patrols = true;
    } else if (event.kind == EventKind::state) {
      watched.patrols = false;
      end_round(watched);
    } else if (event.kind == EventKind::stuck) {
      notes_.mishaps.push_back(
          {figure(event.actor).pose.feet, event.actor, seed_, event.time, event.reason});
    }
  }

  void look() {
    stage_.simulation().view_actors(views_);
    for (const ActorView& view : views_) {
      const Figure& body = figure(view.id);
      const bool is_pressed = is_player(view.id) && follow_stretch(view);
      watched_[number(view.id)].has_nowhere_to_go |= view.reason.cause == Cause::nowhere_to_patrol;
      if (body.polygon == PolygonId::none || body.is_down()) {
        continue;
      }
      const CellId cell = level_.cell_at(body.place());
      notes_.traffic[number(cell)] += view.brain != nullptr ? look_seconds : 0.0F;
      notes_.pressure[number(cell)] += is_pressed ? look_seconds : 0.0F;
      follow_round(view.id, level_.cells[cell].area);
    }
    for (const AreaId area : level_.areas.ids()) {
      const float unseen = std::min(stage_.simulation().staleness().unseen_for(area, now()),
                                    static_cast<float>(now()));
      notes_.staleness[number(area)] += unseen * look_seconds / static_cast<float>(seconds_);
    }
  }

  void follow_round(ActorId id, AreaId area) {
    Watched& watched = watched_[number(id)];
    const bool is_late = now() > seconds_ / 2.0;
    if (watched.round.is_late != is_late) {
      end_round(watched);
    }
    watched.round.actor = id;
    watched.round.is_late = is_late;
    if (watched.patrols && (watched.round.areas.empty() || watched.round.areas.back() != area)) {
      watched.round.areas.push_back(area);
    }
  }

  /// Whether an enemy suspects the player, is close with nothing between, or menaces him.
  bool presses(const ActorView& enemy, const ActorView& player) {
    constexpr float close = 8.0F;
    if (!enemy.thinks || enemy.faction == player.faction) {
      return false;
    }
    const auto is_of_him = [&player](const Belief& belief) {
      return belief.target == player.id && belief.awareness != Awareness::unaware;
    };
    const Director* director = enemy.director;
    return std::ranges::any_of(enemy.beliefs, is_of_him) ||
           (director != nullptr && director->gauge().level() >= director->tuning().pacing.uneasy) ||
           (glm::distance(enemy.pose.feet, player.pose.feet) < close &&
            is_clear(stage_.world(),
                     {enemy.pose.eye(enemy.height), player.pose.eye(player.height)}));
  }

  /// Says whether he is under pressure now.
  bool follow_stretch(const ActorView& player) {
    Watched& watched = watched_[number(player.id)];
    const bool is_pressed =
        !figure(player.id).is_down() &&
        std::ranges::any_of(views_, [&](const ActorView& other) { return presses(other, player); });
    const std::uint32_t deaths = figure(player.id).deaths;
    if (std::exchange(watched.deaths, deaths) != deaths ||
        (watched.stretch && !is_pressed && now() - watched.stretch->until >= break_seconds_)) {
      watched.stretch.reset();
    }
    if (is_pressed) {
      watched.stretch =
          watched.stretch.value_or(Stretch{player.id, seed_, now(), now(), player.pose.feet});
      watched.stretch->until = now();
      watched.longest =
          std::max(watched.longest, *watched.stretch,
                   [](const auto& a, const auto& b) { return a.length() < b.length(); });
    }
    return is_pressed;
  }

  void sum_up(ActorId id) {
    Watched& watched = watched_[number(id)];
    end_round(watched);
    if (is_player(id)) {
      notes_.stretches.push_back(watched.longest);
    } else if (watched.has_nowhere_to_go && figure(id).walked < 3.0F) {
      notes_.mishaps.push_back(
          {figure(id).pose.feet, id, seed_, now(), {Cause::nowhere_to_patrol}});
    }
  }

  Stage& stage_;
  const Level& level_;
  std::uint64_t seed_;
  Seconds seconds_;
  Seconds break_seconds_;
  Notes notes_;
  std::vector<Watched> watched_;
  std::vector<ActorView> views_;
};

/// The stage may start someone behind a locked door, who would then hide that nobody gets there.
/// Says whether anyone had to be moved.
bool start_within_reach(Scenario& scenario, const Stage& stage, const Grounds& grounds) {
  bool moved = false;
  for (std::size_t i = 0; i < scenario.actors.size(); ++i) {
    const Figure& figure = stage.figures()[i];
    if (!figure.role.at) {
      const bool is_shut_in = figure.polygon != PolygonId::none &&
                              !grounds.reaches(grounds.level().area_at(figure.place()));
      scenario.actors[i].at =
          is_shut_in ? grounds.nearest_start(figure.pose.feet) : figure.pose.feet;
      moved = moved || is_shut_in;
    }
  }
  return moved;
}

}  // namespace

void Notes::add(const Notes& more) {
  add_flags(seen, more.seen);
  for (const auto member : {&Notes::staleness, &Notes::traffic, &Notes::pressure}) {
    std::ranges::transform(this->*member, more.*member, (this->*member).begin(), std::plus{});
  }
  mishaps.insert(mishaps.end(), more.mishaps.begin(), more.mishaps.end());
  rounds.insert(rounds.end(), more.rounds.begin(), more.rounds.end());
  stretches.insert(stretches.end(), more.stretches.begin(), more.stretches.end());
}

Result<Notes> watch_run(Production production, std::uint64_t seed, const Grounds& grounds,
                        const AuditOptions& options) {
  production.scenario.seed = seed;
  Result<Stage> stage = Stage::create(production);
  if (stage && start_within_reach(production.scenario, *stage, grounds)) {
    stage = Stage::create(production);
  }
  if (!stage) {
    return stage.error();
  }
  return Watch(*stage, seed, production.scenario.seconds, options).run();
}

}  // namespace hackles::stage::auditing
