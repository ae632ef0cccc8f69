#include <algorithm>

#include <hackles/sim/brain.hpp>
#include <hackles/world/probing.hpp>

#include "stage/set.hpp"

namespace hackles::stage {
namespace {

constexpr float sneaking_speed = 1.5F;
constexpr float fleeing_speed = 5.0F;
constexpr float shooting_range = 6.0F;
constexpr float shot_damage = 7.0F;
constexpr Seconds hiding_time = 25.0;
constexpr Seconds reload_time = 1.0;

/// The nearest living actor whose brain keeps a health, and so can be shot dead.
Figure* nearest_prey(Set& set, const Figure& hunter) {
  Figure* nearest = nullptr;
  float least = infinity;
  for (Figure& other : set.figures) {
    const float distance = glm::distance(other.pose.feet, hunter.pose.feet);
    if (distance < least && !other.dead && other.options.brain &&
        other.options.brain->schema().find<float>("health")) {
      nearest = &other;
      least = distance;
    }
  }
  return nearest;
}

bool has_a_shot(Set& set, const Figure& shooter, const Figure& prey) {
  const Ray ray{shooter.pose.eye(shooter.options.height), prey.pose.eye(prey.options.height)};
  return glm::distance(ray.from, ray.to) < shooting_range && is_clear(set.world, ray);
}

void fight(Set& set, Figure& figure, Figure& prey) {
  if (!has_a_shot(set, figure, prey)) {
    figure.gaze.reset();
    if (set.now >= figure.next_decision) {
      walk_to(set, figure, prey.pose.feet, 2.0F * sneaking_speed);
      figure.next_decision = set.now + 1.0;
    }
    return;
  }
  figure.course = {};
  figure.gaze = prey.pose.eye(prey.options.height);
  if (set.now >= figure.next_shot && figure.held_by == ActorId::none) {
    figure.next_shot = set.now + reload_time;
    set.simulation.noise({figure.pose.feet + up, "gunshot", set.id_of(figure)});
    hurt(set, prey, shot_damage, set.id_of(figure));
  }
}

void flee(Set& set, Figure& figure, Vec3 threat) {
  walk_to(set, figure, refuge_from(set, figure, threat, 35.0F), fleeing_speed);
  figure.fleeing_until = set.now + 5.0;
  figure.pose.hidden = false;
  figure.next_decision = 0.0;
}

}  // namespace

const Figure* chaser_of(const Set& set, const Figure& figure) {
  for (const Figure& other : set.figures) {
    const std::optional<Belief> belief = set.simulation.belief(set.id_of(other), set.id_of(figure));
    if (belief && !other.is_down() && belief->awareness == Awareness::certain &&
        set.simulation.now() - belief->seen_at < 0.1) {
      return &other;
    }
  }
  return nullptr;
}

Vec3 refuge_from(Set& set, const Figure& figure, Vec3 threat, float distance) {
  const Vec3 away = direction_or(flat(figure.pose.feet - threat), Vec3{0.0F});
  Path path;
  return set.best_spot(16, [&](Vec3 spot) {
    set.router.find_path(figure.pose.feet, spot, Abilities::doors, path);
    float nearest = 10.0F;
    for (std::size_t i = 2; i < path.waypoints.size(); ++i) {
      nearest = std::min(nearest,
                         glm::distance(threat, nearest_on_segment(path.waypoints[i - 1].at,
                                                                  path.waypoints[i].at, threat)));
    }
    const Vec3 first = path.waypoints.size() < 2
                           ? -away
                           : direction_or(path.waypoints[1].at - figure.pose.feet, away);
    return 15.0F * glm::dot(first, away) + 3.0F * nearest - std::abs(path.length - distance) * 0.5F;
  });
}

Vec3 quiet_spot(Set& set) {
  constexpr std::size_t most_minded = 64;
  const auto others = std::span(set.figures).last(std::min(set.figures.size(), most_minded));
  return set.best_spot(6, [others](Vec3 spot) {
    float least = infinity;
    for (const Figure& other : others) {
      least = std::min(least, glm::distance(other.pose.feet, spot));
    }
    return least;
  });
}

void roam(Set& set, Figure& figure) {
  if (figure.role.style != PlayStyle::none) {
    intrigue(set, figure);
    return;
  }
  if (Figure* prey = figure.pose.held == Held::ranged ? nearest_prey(set, figure) : nullptr) {
    fight(set, figure, *prey);
    return;
  }
  figure.gaze.reset();
  const Figure* chaser = chaser_of(set, figure);
  if (chaser != nullptr && (set.now >= figure.fleeing_until || !figure.course.is_under_way())) {
    flee(set, figure, chaser->pose.feet);
  }
  // At the end of a flight he goes to ground, once nobody can see where.
  const bool has_fled = figure.course.speed == fleeing_speed;
  if (figure.course.is_under_way()) {
    figure.next_decision = set.now + (has_fled ? hiding_time : 2.0);
  } else if (set.now >= figure.next_decision) {
    figure.pose.hidden = false;
    walk_to(set, figure, set.random_spot(), sneaking_speed);
  } else if (has_fled && chaser == nullptr) {
    figure.pose.hidden = true;
  }
}

}  // namespace hackles::stage
