// The part of `Movement` that patrols: by a fixed route, or by staleness.

#include <algorithm>
#include <cmath>

#include <hackles/route/loosen.hpp>

#include "sim/movement.hpp"

namespace hackles::sim {

void Movement::go_to_next_stop(Actor& actor) {
  const PatrolRoute& route = level_->routes[actor.beat.route];
  const auto count = static_cast<std::uint32_t>(route.stops.size());
  Beat& beat = actor.beat;
  if (beat.stop == no_row) {
    const auto nearest = std::ranges::min_element(
        route.stops, {},
        [&actor](const PatrolStop& each) { return glm::distance(each.at, actor.pose->feet); });
    beat.stop = static_cast<std::uint32_t>(nearest - route.stops.begin());
  }
  const std::uint32_t round = route.loop || count < 2 ? count : 2 * count - 2;
  beat.stop %= round;
  const std::uint32_t index = beat.stop < count ? beat.stop : round - beat.stop;
  beat.heads_for_stop = true;
  actor.briefing.stop = route.stops[index];
  // A route of one stop is a post to stand at.
  actor.briefing.stop->wait = std::max(route.stops[index].wait, count == 1 ? 10.0F : 0.0F);
  actor.journey.goal = route.stops[index].at;
  actor.reason = {Cause::route_stop, 0.0F, 0.0F, index + 1};
  tell(EventKind::patrol, actor, actor.reason, route.name);
  stroll(actor, std::nullopt);
}

void Movement::choose_area(Actor& actor) {
  actor.journey.is_waiting = false;
  Patroller who{actor.pose->feet, actor.journey.can, actor.beat.zones, IslandId::none,
                actor.faculties->patrol};
  if (!questions_->has_host_routes()) {
    const std::optional<Place> place = questions_->locator().locate(who.at);
    if (!place) {
      give_up(actor, EventKind::stuck, {Cause::off_the_surface});
      return;
    }
    who.island = level_->surface.links.empty() ? level_->islands[place->polygon] : IslandId::none;
  }
  Staleness& staleness = affairs_->staleness;
  const std::optional<PatrolChoice> choice = pick_area(actor, who);
  if (!choice) {
    actor.reason = {Cause::nowhere_to_patrol};
    name_unreachable_zones(actor);
    if (!wander(actor)) {
      actor.journey.status = MoveState::failed;
    }
    return;
  }
  actor.journey.claim = choice->area;
  actor.journey.goal = level_->areas[choice->area].centre.at;
  staleness.claim(choice->area, actor.id);
  actor.reason = {Cause::stale_area, choice->distance,
                  staleness.unseen_for(choice->area, affairs_->now()), number(choice->area)};
  tell(EventKind::patrol, actor, actor.reason);
  stroll(actor, choice->via);
}

/// He takes an area that has only just been seen if there is no other, or he would pace between
/// two.
std::optional<PatrolChoice> Movement::pick_area(Actor& actor, const Patroller& who) {
  constexpr float just_seen = 10.0F;
  Staleness& staleness = affairs_->staleness;
  const Seconds now = affairs_->now();
  const auto first = planner_.choose(staleness, who, *questions_, actor.random, now);
  if (!first || staleness.unseen_for(first->area, now) >= just_seen ||
      !staleness.was_ever_seen(first->area)) {
    return first;
  }
  staleness.claim(first->area, actor.id);
  const auto second = planner_.choose(staleness, who, *questions_, actor.random, now);
  staleness.claim(first->area, ActorId::none);
  return second ? second : first;
}

/// With no other area to go to, he walks about the one that he is in, if that is his to patrol.
bool Movement::wander(Actor& actor) {
  constexpr int tries = 8;
  const Locator& locator = questions_->locator();
  const std::optional<Place> place = locator.locate(actor.pose->feet);
  const AreaId area = place ? level_->area_at(*place) : AreaId::none;
  const auto holds_it = [&](ZoneId id) {
    return std::ranges::contains(level_->zones[id].areas, area);
  };
  if (area == AreaId::none ||
      (!actor.beat.zones.empty() && std::ranges::none_of(actor.beat.zones, holds_it))) {
    return false;
  }
  const float reach = std::sqrt(level_->areas[area].size);
  for (int i = 0; i < tries; ++i) {
    const Vec3 offset{actor.random.between(-reach, reach), 0.0F,
                      actor.random.between(-reach, reach)};
    const std::optional<Place> spot = locator.locate(level_->areas[area].centre.at + offset);
    if (spot && level_->area_at(*spot) == area && glm::distance(spot->at, place->at) > 2.0F &&
        level_->surface.polygons[spot->polygon].door == DoorId::none) {
      actor.journey.goal = spot->at;
      tell(EventKind::patrol, actor, actor.reason);
      stroll(actor, std::nullopt);
      return true;
    }
  }
  return false;
}

/// Like `plan`, but by way of `via`, and with room between him and the walls.
void Movement::stroll(Actor& actor, std::optional<Vec3> via) {
  Path& path = actor.journey.path;
  const Abilities can = actor.journey.can;
  const auto find_leg = [&](Vec3 from, Vec3 to, Path& leg) {
    questions_->find_path(from, to, can, leg);
    return leg.reach == Reach::complete;
  };
  const auto ease = [&](Path& leg) {
    // The host's own navmesh may have obstacles that the level knows nothing of.
    if (!questions_->has_host_routes()) {
      loosen(level_->surface, questions_->locator(), leg, 1.0F, actor.random);
    }
  };
  if (via && find_leg(actor.pose->feet, *via, path) && find_leg(*via, actor.journey.goal, spare_)) {
    ease(path);
    ease(spare_);
    path.waypoints.pop_back();
    path.waypoints.insert(path.waypoints.end(), spare_.waypoints.begin(), spare_.waypoints.end());
    path.length += spare_.length;
    actor.journey.leg = 0;
    set_out(actor);
  } else if (find_path(actor)) {
    ease(path);
    set_out(actor);
  }
}

void Movement::name_unreachable_zones(Actor& actor) {
  constexpr Seconds reminder = 60.0;
  Journey& journey = actor.journey;
  if (actor.beat.zones.empty() || journey.told_unreachable > affairs_->now()) {
    return;
  }
  journey.told_unreachable = affairs_->now() + reminder;
  for (const ZoneId id : actor.beat.zones) {
    const Zone& zone = level_->zones[id];
    journey.goal = level_->areas[zone.areas.front()].centre.at;
    questions_->find_path(actor.pose->feet, journey.goal, actor.journey.can, spare_);
    if (spare_.reach == Reach::partial) {
      tell(EventKind::unreachable, actor,
           {Cause::unreachable, glm::distance(spare_.waypoints.back().at, journey.goal)},
           zone.name);
    }
  }
}

}  // namespace hackles::sim
