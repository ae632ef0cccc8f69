#include <array>
#include <string_view>

#include <hackles/world/probing.hpp>

#include "stage/set.hpp"

namespace hackles::stage {
namespace {

/// Stands in for a game's animation.
struct Clip {
  std::string_view name;
  Seconds length;
  Seconds window_every;
};

constexpr std::array<Clip, 10> clips{{{"lurk", 1e9, 1e9},
                                      {"kill", 2.0, 9.0},
                                      {"check_locker", 2.0, 1.2},
                                      {"look_under", 2.0, 1.2},
                                      {"check_vent", 2.0, 1.2},
                                      {"tend", 3.0, 9.0},
                                      {"attack", 1.1, 0.6},
                                      {"lunge", 0.9, 0.55},
                                      {"grab", 4.0, 0.9},
                                      {"stagger", 0.7, 9.0}}};
constexpr Clip other_clip{"", 1.0, 0.6};
constexpr Seconds struggle_time = 1.5;

/// Ends the hiding of whoever is in or under what the creature looks into.
void uncover(Set& set, const Figure& creature, std::string_view act) {
  constexpr float reach = 1.6F;
  for (Figure& other : set.figures) {
    if (other.pose.hidden && other.role.brain.empty() &&
        glm::distance(other.pose.feet, creature.pose.feet) < reach &&
        (other.pose.stance == Stance::prone) == (act == "look_under")) {
      other.pose.hidden = false;
      set.simulation.touch(set.id_of(creature), set.id_of(other));
    }
  }
}

}  // namespace

void hurt(Set& set, Figure& figure, float damage, ActorId by) {
  const ActorId id = set.id_of(figure);
  set.simulation.hit(id, damage, by);
  // A brain that keeps its own health says itself when it dies.
  if (!set.simulation.get<float>(id, "health")) {
    figure.health -= damage;
  }
  if (figure.health <= 0.0F) {
    kill(set, figure);
  }
}

/// An aimed shot hits less often from afar, and at someone who runs.
void shoot(Set& set, Figure& shooter, Vec3 at, ActorId target) {
  constexpr float damage = 8.0F;
  const Vec3 muzzle = shooter.pose.eye(shooter.options.height);
  ++shooter.shots;
  set.simulation.noise({muzzle, "gunshot", set.id_of(shooter)});
  if (target == ActorId::none) {
    return;
  }
  Figure& victim = set.figure(target);
  const Vec3 head = victim.pose.eye(victim.options.height);
  const bool is_mortal = victim.role.health || victim.role.roams || !victim.role.brain.empty();
  const float chance =
      (victim.course.is_under_way() ? 3.0F : 6.0F) / (6.0F + glm::distance(muzzle, at));
  if (is_mortal && !victim.dead && flat_distance(head, at) < 1.0F && set.random.chance(chance) &&
      is_clear(set.world, {muzzle, head})) {
    hurt(set, victim, damage, set.id_of(shooter));
  }
}

void kill(Set& set, Figure& figure) {
  if (figure.dead) {
    return;
  }
  const ActorId id = set.id_of(figure);
  set.simulation.kill(id);
  if (!figure.role.brain.empty()) {
    return;
  }
  set.log.push_back({{.kind = EventKind::died,
                      .actor = id,
                      .time = set.simulation.now(),
                      .at = figure.pose.feet}});
  figure.dead = !figure.role.roams;
  ++figure.deaths;
  if (figure.role.roams) {
    // He comes back as a player would, as someone new, so that the run goes on.
    set.simulation.remove(id);
    set.simulation.add(id, figure.options);
    figure.health = figure.role.health.value_or(Figure::full_health);
    figure.unconscious = false;
    figure.held_by = ActorId::none;
    figure.course = {};
    figure.intrigue = {};
    figure.pose.hidden = false;
    teleport(set, figure, quiet_spot(set));
  }
}

void take_part_in_fight(Set& set, const Event& event) {
  if (event.kind == EventKind::died) {
    set.figure(event.actor).dead = true;
  } else if (event.kind == EventKind::knocked_out || event.kind == EventKind::woke) {
    set.figure(event.actor).unconscious = event.kind == EventKind::knocked_out;
  }
  if (event.target == ActorId::none) {
    return;
  }
  Figure& target = set.figure(event.target);
  if (event.kind == EventKind::struck) {
    hurt(set, target, event.amount, event.actor);
  } else if (event.kind == EventKind::grabbed && target.held_by == ActorId::none) {
    target.held_by = event.actor;
  } else if (event.kind == EventKind::released && target.held_by == event.actor) {
    target.held_by = ActorId::none;
  }
}

void animate(Set& set, Figure& figure) {
  Animation& animation = figure.animation;
  if (animation.token == Token::none) {
    return;
  }
  const auto* found = std::ranges::find(clips, animation.name, &Clip::name);
  const Clip& clip = found == clips.end() ? other_clip : *found;
  const Seconds elapsed = set.now - animation.started;
  if (elapsed >= clip.window_every * (animation.windows + 1)) {
    ++animation.windows;
    set.simulation.report(animation.token, Report::hit_window);
    if (clip.name.starts_with("check_") || clip.name == "look_under") {
      uncover(set, figure, clip.name);
    }
  }
  const bool breaks_free = clip.name == "grab" && animation.target != ActorId::none &&
                           set.figure(animation.target).role.roams && elapsed >= struggle_time;
  if (breaks_free || elapsed >= clip.length) {
    set.simulation.report(std::exchange(animation.token, Token::none),
                          breaks_free ? Report::failed : Report::done);
  }
}

}  // namespace hackles::stage
