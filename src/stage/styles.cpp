// Intruders who make for one objective after another, each with one trick against a creature. They
// know where it is as a player would: when it is in view, or near enough for a motion tracker.

#include <algorithm>
#include <utility>

#include <hackles/world/probing.hpp>

#include "stage/set.hpp"

namespace hackles::stage {
namespace {

using Tactic = Intrigue::Tactic;

constexpr float creeping_speed = 1.5F;
constexpr float scurrying_speed = 2.8F;
constexpr float tailing_speed = 3.8F;
constexpr float jogging_speed = 3.2F;
constexpr float bolting_speed = 4.0F;
constexpr float sprinting_speed = 5.8F;

struct Peril {
  const Figure* creature = nullptr;
  float distance = infinity;
  bool faces_him = false;
};

Peril peril_to(Set& set, const Figure& figure) {
  constexpr float tracker_range = 18.0F;
  constexpr float view_range = 30.0F;
  Peril peril;
  for (const Figure& other : set.figures) {
    const Vec3 offset = figure.pose.feet - other.pose.feet;
    const float distance = glm::length(offset);
    if (distance < std::min(peril.distance, view_range) && !other.pose.hidden &&
        set.simulation.director_of(set.id_of(other)) != nullptr &&
        ((distance < tracker_range && std::abs(offset.y) < 2.5F) ||
         is_clear(set.world, {figure.pose.feet + up, other.pose.feet + up * 1.5F}))) {
      peril = {&other, distance, glm::dot(other.pose.facing, offset) > 0.3F * distance};
    }
  }
  return peril;
}

void set_off(Set& set, Figure& figure, Tactic tactic, Vec3 goal, float speed, Seconds seconds) {
  walk_to(set, figure, goal, speed);
  figure.pose.hidden = false;
  figure.pose.stance =
      speed <= scurrying_speed || tactic == Tactic::tailing ? Stance::crouching : Stance::standing;
  figure.intrigue.tactic = tactic;
  figure.intrigue.until = set.now + seconds;
}

void make_for_objective(Set& set, Figure& figure) {
  constexpr float usual_distance = 35.0F;
  std::optional<Vec3>& objective = figure.intrigue.objective;
  const Vec3 feet = figure.pose.feet;
  if (objective && glm::distance(*objective, feet) < 1.0F) {
    ++figure.objectives;
    objective.reset();
  }
  if (!objective || !set.router.reachable(feet, *objective, Abilities::doors)) {
    objective = set.best_spot(
        4, [feet](Vec3 spot) { return -std::abs(glm::distance(spot, feet) - usual_distance); });
    set.simulation.set_objective(set.id_of(figure), objective);
  }
  set_off(set, figure, Tactic::going, *objective,
          figure.role.style == PlayStyle::runner ? jogging_speed : creeping_speed, 0.0);
}

/// The nearest hiding place, or else thing to crawl under, that he gets to well before the
/// creature.
bool make_for_cover(Set& set, Figure& figure, Vec3 threat) {
  constexpr float range = 14.0F;
  std::optional<Vec3> best;
  float least = range;
  const auto consider = [&](Vec3 at, float handicap, bool is_under) {
    float walk = infinity;
    if (glm::distance(at, figure.pose.feet) + handicap < least) {
      set.router.find_distances(figure.pose.feet, {&at, 1}, Abilities::doors, {&walk, 1});
    }
    if (walk + handicap < least && glm::distance(at, threat) > 1.5F * walk + 3.0F) {
      best = at;
      least = walk + handicap;
      figure.intrigue.hides_under = is_under;
    }
  };
  for (const Point& point : set.level->points) {
    if (point.kind == PointKind::hiding) {
      consider(point.place.at, 0.0F, false);
    }
  }
  for (const Cover& cover : set.level->cover) {
    consider(cover.place.at, cover.height == CoverHeight::low ? 2.0F : infinity, true);
  }
  if (best) {
    set_off(set, figure, Tactic::making_for_cover, *best, scurrying_speed, 8.0);
  }
  return best.has_value();
}

void throw_decoy(Set& set, Figure& figure, Vec3 creature) {
  const Vec3 feet = figure.pose.feet;
  const Vec3 objective = figure.intrigue.objective.value_or(feet);
  const Vec3 at = set.best_spot(64, [&](Vec3 spot) {
    const float off_his_way = glm::distance(spot, nearest_on_segment(feet, objective, spot));
    return off_his_way - 3.0F * std::max(0.0F, glm::distance(spot, feet) - 25.0F) -
           3.0F * std::max(0.0F, glm::distance(spot, creature) - 12.0F);
  });
  set.simulation.noise({at + up * 0.2F, "impact"});
  set.simulation.report_deed(set.id_of(figure), "decoy");
}

void tail(Set& set, Figure& figure, const Figure& creature, Seconds seconds) {
  const Vec3 behind = direction_or(flat(figure.pose.feet - creature.pose.feet), Vec3{0.0F});
  set_off(set, figure, Tactic::tailing, creature.pose.feet + behind * 2.6F, tailing_speed, seconds);
}

/// Whether the next stretch of his way leads close by `point`.
bool leads_past(const Figure& figure, Vec3 point) {
  float left = 15.0F;
  Vec3 from = figure.pose.feet;
  for (const Waypoint& to : std::span(figure.course.waypoints).subspan(figure.course.next)) {
    if (left > 0.0F && glm::distance(nearest_on_segment(from, to.at, point), point) < 5.0F) {
      return true;
    }
    left -= glm::distance(std::exchange(from, to.at), to.at);
  }
  return false;
}

/// Says whether he has something better to do than to go on.
bool try_trick(Set& set, Figure& figure, const Peril& peril) {
  Intrigue& plan = figure.intrigue;
  const Figure& creature = *peril.creature;
  if (set.now < plan.next_trick) {
    return false;
  }
  if (figure.role.style == PlayStyle::hider && peril.distance < 18.0F) {
    return make_for_cover(set, figure, creature.pose.feet);
  }
  if (figure.role.style == PlayStyle::decoy && peril.distance < 15.0F) {
    plan.next_trick = set.now + 12.0;
    throw_decoy(set, figure, creature.pose.feet);
  }
  if (figure.role.style == PlayStyle::tailer && peril.distance < 18.0F && !peril.faces_him) {
    tail(set, figure, creature, 15.0);
    return true;
  }
  return false;
}

void keep_tailing(Set& set, Figure& figure, const Peril& peril) {
  constexpr Seconds long_enough = 1.8;
  Intrigue& plan = figure.intrigue;
  if (peril.creature == nullptr) {
    make_for_objective(set, figure);
  } else if (set.now >= plan.until || peril.faces_him) {
    plan.next_trick = set.now + (peril.faces_him ? 3.0 : 20.0);
    set_off(set, figure, Tactic::evading,
            refuge_from(set, figure, peril.creature->pose.feet, 15.0F), scurrying_speed, 4.0);
  } else {
    const Seconds left = plan.until - set.now;
    tail(set, figure, *peril.creature, peril.distance < 3.8F ? std::min(left, long_enough) : left);
  }
}

void keep_hiding(Set& set, Figure& figure, const Peril& peril) {
  Intrigue& plan = figure.intrigue;
  if (plan.tactic == Tactic::making_for_cover) {
    figure.pose.hidden = true;
    figure.pose.stance = plan.hides_under ? Stance::prone : Stance::standing;
    plan.tactic = Tactic::hiding;
    plan.next_trick = set.now + 40.0;
    set.simulation.report_deed(set.id_of(figure), plan.hides_under ? "under" : "hiding");
  }
  // After a long wait, he settles for less of a distance.
  if (peril.distance < (set.now < plan.next_trick ? 18.0F : 10.0F)) {
    plan.until = set.now + 2.0;
  }
  if (!figure.pose.hidden || set.now >= plan.until) {
    plan.next_trick = set.now + 3.0;
    make_for_objective(set, figure);
  }
}

void run_from(Set& set, Figure& figure, const Figure& chaser) {
  const bool is_runner = figure.role.style == PlayStyle::runner;
  set_off(set, figure, Tactic::fleeing,
          refuge_from(set, figure, chaser.pose.feet, is_runner ? 60.0F : 35.0F),
          is_runner ? sprinting_speed : bolting_speed, is_runner ? 7.0 : 3.0);
}

/// He keeps away from a creature that is near, and otherwise goes on.
void press_on(Set& set, Figure& figure, const Peril& peril) {
  const bool is_runner = figure.role.style == PlayStyle::runner;
  if (peril.distance < 14.0F &&
      (leads_past(figure, peril.creature->pose.feet) || (peril.faces_him && !is_runner))) {
    set_off(set, figure, Tactic::evading,
            refuge_from(set, figure, peril.creature->pose.feet, 20.0F),
            is_runner ? jogging_speed : scurrying_speed, 3.0);
  } else if (figure.intrigue.tactic != Tactic::going || !figure.course.is_under_way()) {
    make_for_objective(set, figure);
  }
}

}  // namespace

void intrigue(Set& set, Figure& figure) {
  if (set.now < figure.next_decision || figure.is_down()) {
    return;
  }
  figure.next_decision = set.now + 0.25;
  const Intrigue& plan = figure.intrigue;
  const bool is_busy = figure.course.is_under_way() && set.now < plan.until;
  const Peril peril = peril_to(set, figure);
  if (const Figure* chaser = chaser_of(set, figure)) {
    if (plan.tactic != Tactic::fleeing || !is_busy) {
      run_from(set, figure, *chaser);
    }
  } else if (plan.tactic == Tactic::tailing) {
    keep_tailing(set, figure, peril);
  } else if (plan.tactic == Tactic::hiding ||
             (plan.tactic == Tactic::making_for_cover && !figure.course.is_under_way())) {
    keep_hiding(set, figure, peril);
  } else if (!is_busy || plan.tactic == Tactic::evading) {
    const bool tricks = peril.creature != nullptr && try_trick(set, figure, peril);
    if (!tricks && !is_busy) {
      press_on(set, figure, peril);
    }
  }
}

}  // namespace hackles::stage
