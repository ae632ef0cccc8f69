// A figure that a person steers. All of its state is the figure's own, so saves hold it.

#include <array>

#include <hackles/sim/brain.hpp>
#include <hackles/world/probing.hpp>

#include "stage/set.hpp"

namespace hackles::stage {
namespace {

constexpr float arms_reach = 1.5F;

Waypoint waypoint_at(Vec3 at, LinkId link = LinkId::none) {
  Waypoint waypoint;
  waypoint.at = at;
  waypoint.link = link;
  return waypoint;
}

/// From when he enters a link until the frame after he has left it.
bool has_taken_a_link(const Figure& figure) {
  return figure.course.waypoints.size() == 2 && figure.course.waypoints[0].link != LinkId::none;
}

void step_out(Figure& figure) {
  figure.course = {};
  figure.pose.hidden = false;
}

bool is_free_to_act(const Figure& figure) {
  return !figure.is_down() && figure.held_by == ActorId::none && !has_taken_a_link(figure);
}

bool is_open_to_takedown(const Set& set, const Figure& player, const Figure& victim) {
  if (!victim.options.brain || !victim.options.brain->faculties().is_mortal || victim.is_down() ||
      glm::dot(flat(victim.pose.facing), player.pose.feet - victim.pose.feet) >= 0.0F) {
    return false;
  }
  const std::optional<Belief> belief = set.simulation.belief(set.id_of(victim), set.id_of(player));
  return !belief || belief->awareness != Awareness::certain;
}

Use use_of_door(const Set& set, DoorId id) {
  const DoorState status = set.doors[number(id)].status;
  if (status != DoorState::open) {
    return status == DoorState::closed ? Use::open_door : Use::locked_door;
  }
  const bool is_blocked = std::ranges::any_of(set.figures, [&](const Figure& figure) {
    return figure.polygon != PolygonId::none &&
           set.level->surface.polygons[figure.polygon].door == id;
  });
  return is_blocked ? Use::nothing : Use::close_door;
}

/// Keeps the nearest of what it is offered, after a handicap in metres.
struct Grasp {
  World& world;
  Vec3 feet;
  Opportunity best{};
  float least = infinity;

  bool holds(Vec3 at) const { return glm::distance(at, feet) <= arms_reach; }

  void offer(const Opportunity& offered, float handicap = 0.0F) {
    const float distance = glm::distance(offered.at, feet) + handicap;
    if (offered.use != Use::nothing && holds(offered.at) && distance < least &&
        is_clear(world, {feet + up, glm::mix(feet, offered.at, 0.9F) + up})) {
      best = offered;
      least = distance;
    }
  }
};

void offer_fixtures(const Level& level, Grasp& grasp) {
  for (const LinkId id : level.surface.links.ids()) {
    const Link& link = level.surface.links[id];
    const Use use = allows(link.needs, Abilities::vents) ? Use::enter_vent : Use::cross;
    grasp.offer({use, link.from, number(id)});
    if (link.two_way) {
      grasp.offer({use, link.to, number(id)});
    }
  }
  for (const Point& point : level.points) {
    if (point.kind == PointKind::hiding) {
      grasp.offer({Use::hide, point.place.at});
    }
  }
  for (const Cover& cover : level.cover) {
    if (cover.height == CoverHeight::low) {
      grasp.offer({Use::crawl_under, cover.place.at}, arms_reach);
    }
  }
}

void take_link(Set& set, Figure& figure, const Opportunity& opportunity) {
  constexpr float crawling_speed = 2.5F;
  const auto id = static_cast<LinkId>(opportunity.which);
  const Link& link = set.level->surface.links[id];
  figure.course = {.waypoints = {waypoint_at(opportunity.at, id),
                                 waypoint_at(opportunity.at == link.from ? link.to : link.from)},
                   .next = 1,
                   .speed = crawling_speed};
  figure.gaze.reset();
  if (opportunity.use == Use::enter_vent) {
    figure.pose.hidden = true;
    figure.pose.stance = Stance::crouching;
    set.simulation.report_deed(set.id_of(figure), "vent");
  }
}

void go_to_ground(Set& set, Figure& figure, const Opportunity& opportunity) {
  const bool is_under = opportunity.use == Use::crawl_under;
  teleport(set, figure, opportunity.at);
  figure.course = {};
  figure.pose.hidden = true;
  figure.pose.stance = is_under ? Stance::prone : Stance::standing;
  set.simulation.report_deed(set.id_of(figure), is_under ? "under" : "hiding");
}

}  // namespace

void follow_controls(Figure& figure, const Controls& controls) {
  constexpr std::array speeds{1.5F, 2.8F, 5.5F};
  constexpr float beyond_any_frame = 100.0F;
  if (figure.is_down() || (has_taken_a_link(figure) && figure.course.is_under_way())) {
    return;
  }
  const Vec3 heading = direction_or(flat(controls.heading), Vec3{0.0F});
  const bool moves = heading != Vec3{0.0F} && figure.polygon != PolygonId::none;
  if (moves || has_taken_a_link(figure) || !figure.pose.hidden) {
    step_out(figure);
    figure.pose.stance = controls.pace == Pace::sneak ? Stance::crouching : Stance::standing;
  }
  figure.pose.flashlight = controls.flashlight && !figure.pose.hidden;
  figure.gaze = controls.aim;
  if (figure.gaze) {
    figure.gaze->y = figure.pose.eye(figure.options.height).y;
  }
  if (moves) {
    const Vec3 feet = figure.pose.feet;
    figure.course = {
        .waypoints = {waypoint_at(feet), waypoint_at(feet + heading * beyond_any_frame)},
        .next = 1,
        .speed = speeds[number(controls.pace)]};
  }
}

void end_controls(const Set& set, Figure& figure) {
  if (has_taken_a_link(figure)) {
    teleport(set, figure, figure.course.waypoints.back().at);
    step_out(figure);
  }
  figure.course = {};
  figure.gaze.reset();
}

Opportunity opportunity_for(Set& set, const Figure& figure) {
  const Vec3 feet = figure.pose.feet;
  if (!is_free_to_act(figure)) {
    return {};
  }
  if (figure.pose.hidden) {
    return {Use::come_out, feet};
  }
  Grasp grasp{set.world, feet};
  for (const Figure& other : set.figures) {
    if (grasp.holds(other.pose.feet) && is_open_to_takedown(set, figure, other)) {
      grasp.offer({Use::take_down, other.pose.feet, number(set.id_of(other))}, -arms_reach);
    }
  }
  for (const DoorId id : set.level->doors.ids()) {
    const Door& door = set.level->doors[id];
    if (const Vec3 at = nearest_on_segment(door.from, door.to, feet); grasp.holds(at)) {
      grasp.offer({use_of_door(set, id), at, number(id)});
    }
  }
  offer_fixtures(*set.level, grasp);
  return grasp.best;
}

void seize(Set& set, Figure& figure, const Opportunity& opportunity) {
  constexpr Seconds out_cold = 90.0;
  constexpr float scuffle = 0.5F;
  const auto door = static_cast<DoorId>(opportunity.which);
  switch (opportunity.use) {
    case Use::take_down:
      set.simulation.knock_out(ActorId{opportunity.which}, out_cold);
      set.simulation.noise({opportunity.at, "walk", set.id_of(figure), scuffle});
      break;
    case Use::hide:
    case Use::crawl_under:
      go_to_ground(set, figure, opportunity);
      break;
    case Use::come_out:
      step_out(figure);
      break;
    case Use::enter_vent:
    case Use::cross:
      take_link(set, figure, opportunity);
      break;
    case Use::open_door:
      start_opening(set, door);
      break;
    case Use::close_door:
      set_door(set, door, DoorState::closed);
      break;
    default:
      break;
  }
}

Result<Vec3> lob_decoy(Set& set, const Figure& figure, Vec3 towards) {
  if (!is_free_to_act(figure) || figure.pose.hidden) {
    return fail(in_quotes(figure.role.name), " cannot throw just now");
  }
  constexpr float over_crates = 1.6F;
  const Vec3 feet = figure.pose.feet;
  const Vec3 ahead = direction_or(flat(towards - feet), Vec3{0.0F});
  const Vec3 hand = feet + up * over_crates;
  Ray flight{hand, hand + ahead * std::min(flat_distance(feet, towards), longest_throw)};
  cut_short(set.world, {&flight, 1});
  // It bounces back a little from whatever it hit, and falls to the floor below.
  const Vec3 top = flight.to - ahead * std::min(0.3F, glm::distance(hand, flight.to));
  Ray fall{top, top - up * longest_throw};
  cut_short(set.world, {&fall, 1});
  set.simulation.noise({fall.to + up * 0.2F, "impact"});
  set.simulation.report_deed(set.id_of(figure), "decoy");
  return fall.to;
}

}  // namespace hackles::stage
