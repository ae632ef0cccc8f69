#include "sim/movement.hpp"

#include <algorithm>
#include <span>

#include <hackles/route/walk.hpp>

namespace hackles::sim {
namespace {

constexpr float arrival_radius = 0.3F;
constexpr float arrival_height = 1.0F;
constexpr float arms_reach = 1.5F;  // From this far he asks for a door to be opened.

bool is_at(Vec3 feet, Vec3 point) {
  return flat_distance(feet, point) < arrival_radius && std::abs(feet.y - point.y) < arrival_height;
}

float distance_to_leg(std::span<const Waypoint> waypoints, std::size_t leg, Vec3 feet) {
  return glm::distance(feet, nearest_on_segment(waypoints[leg].at, waypoints[leg + 1].at, feet));
}

/// The waypoint that he has passed last, and all after it.
std::span<const Waypoint> rest_of(const Journey& journey) {
  return std::span(journey.path.waypoints).subspan(journey.leg);
}

float distance_left(const Journey& journey, Vec3 feet) {
  float left = 0.0F;
  for (const Waypoint& waypoint : rest_of(journey).subspan(1)) {
    left += glm::distance(std::exchange(feet, waypoint.at), waypoint.at);
  }
  return left;
}

}  // namespace

Movement::Movement(Router router, Staleness& staleness, Outbox& outbox,
                   const SimulationOptions& options)
    : level_(&staleness.level()),
      router_(std::move(router)),
      host_routes_(*level_, options.space, options.memory),
      staleness_(&staleness),
      outbox_(&outbox),
      planner_(options.memory),
      doors_(level_->doors.size(), DoorState::open, options.memory),
      patience_(options.patience) {
  for (const DoorId door : level_->doors.ids()) {
    set_door(door, level_->doors[door].initial);
  }
}

void Movement::begin_step(Seconds now, Routes* host) {
  now_ = now;
  routes_ = host != nullptr ? &host_routes_.through(*host) : &router_;
}

Status Movement::set_door(DoorId door, DoorState state) {
  if (!level_->doors.contains(door)) {
    return fail("door ", number(door), " is unknown; the level has ", level_->doors.size());
  }
  if (number(state) >= names(state).size()) {
    return fail("door ", number(door), ": the state is not open, closed or locked");
  }
  doors_[number(door)] = state;
  router_.set_door(door, state);
  return {};
}

void Movement::follow(Actor& actor) {
  Journey& journey = actor.journey;
  if (journey.status != MoveState::moving) {
    return;
  }
  const Vec3 feet = actor.pose->feet;
  const std::span<const Waypoint> waypoints = journey.path.waypoints;
  while (journey.leg + 2 < waypoints.size() &&
         (is_at(feet, waypoints[journey.leg + 1].at) ||
          distance_to_leg(waypoints, journey.leg + 1, feet) <
              distance_to_leg(waypoints, journey.leg, feet))) {
    ++journey.leg;
  }
  const float stride = std::min(0.5F, journey.pace.speed * static_cast<float>(patience_) * 0.25F);
  if (glm::distance(feet, journey.anchor) > stride) {
    journey.anchor = feet;
    journey.advanced = now_;
  }
  const auto stalled = static_cast<float>(now_ - journey.advanced);
  const auto taken = static_cast<float>(now_ - journey.started);
  // A host may take its time over a ladder or a vent.
  const Seconds patience = patience_ * (waypoints[journey.leg].link == LinkId::none ? 1.0 : 4.0);

  if (journey.report == Report::done || is_at(feet, waypoints.back().at)) {
    journey.token = Token::none;  // The host may take the last step.
    if (journey.claim != AreaId::none) {
      staleness_->see(journey.claim, now_);
    }
    end(actor, journey.path.reach == Reach::complete ? MoveState::arrived : MoveState::failed);
  } else if (journey.report == Report::failed) {
    give_up(actor, EventKind::stuck, {Cause::host_refused});
  } else if (stalled > patience) {
    give_up(actor, EventKind::stuck, {Cause::no_progress, distance_left(journey, feet), stalled});
  } else if (taken > 3.0 * (journey.path.length / journey.pace.speed + patience)) {
    give_up(actor, EventKind::stuck, {Cause::too_slow, distance_left(journey, feet), taken});
  } else {
    mind_doors(actor);
  }
}

void Movement::mind_doors(Actor& actor) {
  Journey& journey = actor.journey;
  if (journey.door != DoorId::none && doors_[number(journey.door)] == DoorState::open) {
    journey.door = DoorId::none;
    journey.door_token = Token::none;
  }
  const std::span<const Waypoint> rest = rest_of(journey);
  for (const Waypoint& waypoint : rest) {
    if (waypoint.door == DoorId::none || doors_[number(waypoint.door)] == DoorState::open) {
      continue;
    }
    // The door of the leg that he is on may already be behind him.
    const Door& door = level_->doors[waypoint.door];
    if (&waypoint == rest.data() &&
        turn(door.from, door.to, actor.pose->feet) * turn(door.from, door.to, waypoint.at) < 0.0F) {
      continue;
    }
    const bool is_near = glm::distance(actor.pose->feet, waypoint.at) < arms_reach;
    if (!can_pass(doors_[number(waypoint.door)], actor.brain->faculties().can)) {
      // A host's own routes may not know of the lock, and would be asked on every step.
      if (routes_ == &router_ && journey.started < now_ - 0.5) {
        plan(actor);
      }
      return;
    }
    if (is_near && journey.door == DoorId::none) {
      journey.door = waypoint.door;
      journey.door_token = outbox_->send(actor.id, OpenDoor{waypoint.door});
    }
  }
}

void Movement::grant(Actor& actor) {
  const Wishes& wishes = actor.wishes;
  if (wishes.legs == Wishes::Legs::as_they_are) {
    return;
  }
  end(actor, MoveState::idle);
  actor.journey.goal = wishes.goal;
  actor.journey.pace = wishes.pace;
  if (!is_finite(wishes.goal) || !(wishes.pace.speed > 0.0F)) {
    actor.journey.status = MoveState::failed;
  } else if (wishes.legs == Wishes::Legs::patrol) {
    patrol(actor);
  } else if (wishes.legs == Wishes::Legs::go_straight) {
    go_straight(actor);
  } else if (wishes.legs == Wishes::Legs::go) {
    plan(actor);
  }
}

void Movement::patrol(Actor& actor) {
  const Faculties& faculties = actor.brain->faculties();
  Patroller who{actor.pose->feet, faculties.can, actor.zones, IslandId::none, faculties.patrol};
  if (routes_ == &router_) {
    const std::optional<Place> place = router_.locator().locate(who.at);
    if (!place) {
      give_up(actor, EventKind::stuck, {Cause::off_the_surface});
      return;
    }
    who.island = level_->surface.links.empty() ? level_->islands[place->polygon] : IslandId::none;
  }
  const std::optional<PatrolChoice> choice =
      planner_.choose(*staleness_, who, *routes_, actor.random, now_);
  if (!choice) {
    actor.journey.status = MoveState::failed;
    actor.reason = {Cause::nowhere_to_patrol};
    return;
  }
  actor.journey.claim = choice->area;
  actor.journey.goal = level_->areas[choice->area].centre.at;
  staleness_->claim(choice->area, actor.id);
  actor.reason = {Cause::stale_area, choice->distance, staleness_->unseen_for(choice->area, now_),
                  number(choice->area)};
  outbox_->tell({.kind = EventKind::patrol,
                 .actor = actor.id,
                 .time = now_,
                 .at = actor.journey.goal,
                 .reason = actor.reason});
  plan(actor);
}

void Movement::go_straight(Actor& actor) {
  if (const std::optional<Place> place = router_.locator().locate(actor.pose->feet)) {
    const Abilities can = actor.brain->faculties().can;
    actor.journey.goal =
        walk_straight(level_->surface, *place, actor.journey.goal, [&](PolygonId id) {
          const Polygon& polygon = level_->surface.polygons[id];
          return allows(can, polygon.needs) &&
                 (polygon.door == DoorId::none || can_pass(doors_[number(polygon.door)], can));
        }).end.at;
  }
  plan(actor);
}

void Movement::plan(Actor& actor) {
  Journey& journey = actor.journey;
  outbox_->cancel(actor.id, journey.token);
  routes_->find_path(actor.pose->feet, journey.goal, actor.brain->faculties().can, journey.path);
  journey.leg = 0;
  if (journey.path.reach == Reach::none) {
    give_up(actor, EventKind::stuck, {Cause::off_the_surface});
    return;
  }
  if (journey.path.reach == Reach::partial) {
    const Reason reason{Cause::unreachable,
                        glm::distance(journey.path.waypoints.back().at, journey.goal)};
    if (journey.claim != AreaId::none) {
      give_up(actor, EventKind::unreachable, reason);
      return;
    }
    // A chase asks again and again; once is enough for the host. So is coming within a step.
    if (journey.told_unreachable < now_ && reason.metres > 1.0F) {
      outbox_->tell({.kind = EventKind::unreachable,
                     .actor = actor.id,
                     .time = now_,
                     .at = journey.goal,
                     .reason = reason});
    }
    journey.told_unreachable = now_ + patience_;
  }
  set_out(actor);
}

void Movement::set_out(Actor& actor) {
  Journey& journey = actor.journey;
  journey.status = MoveState::moving;
  journey.report.reset();
  journey.started = now_;
  journey.advanced = now_;
  journey.anchor = actor.pose->feet;
  if (is_at(actor.pose->feet, journey.path.waypoints.back().at)) {
    journey.report = Report::done;
  } else {
    journey.token = outbox_->send(
        actor.id, Move{journey.path.waypoints, journey.pace.speed, journey.pace.gait});
  }
}

void Movement::release(Actor& actor) {
  if (actor.journey.claim != AreaId::none) {
    staleness_->claim(std::exchange(actor.journey.claim, AreaId::none), ActorId::none);
  }
}

void Movement::end(Actor& actor, MoveState status) {
  release(actor);
  outbox_->cancel(actor.id, actor.journey.token);
  outbox_->cancel(actor.id, actor.journey.door_token);
  actor.journey.door = DoorId::none;
  actor.journey.status = status;
}

void Movement::give_up(Actor& actor, EventKind kind, const Reason& reason) {
  if (actor.journey.claim != AreaId::none) {
    staleness_->put_off(actor.journey.claim, now_);
  }
  end(actor, MoveState::failed);
  actor.reason = reason;
  outbox_->tell(
      {.kind = kind, .actor = actor.id, .time = now_, .at = actor.journey.goal, .reason = reason});
}

}  // namespace hackles::sim
