#include "sim/movement.hpp"

#include <algorithm>
#include <span>
#include <utility>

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

/// Whether someone who came from `start` is through the door, and not just pressed against it.
bool is_past(const Door& door, Vec3 start, Vec3 feet) {
  constexpr float clearance = 0.2F;
  const float side = turn(door.from, door.to, feet);
  return side * turn(door.from, door.to, start) < 0.0F &&
         std::abs(side) > clearance * flat_distance(door.from, door.to);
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

Movement::Movement(Affairs& affairs, Questions& questions, Outbox& outbox,
                   const SimulationOptions& options)
    : affairs_(&affairs),
      level_(affairs.level),
      questions_(&questions),
      outbox_(&outbox),
      planner_(options.memory),
      spare_{std::pmr::vector<Waypoint>(options.memory)},
      releases_(options.memory),
      patience_(options.patience) {
  spare_.waypoints.reserve(48);
  releases_.reserve(64);
}

void Movement::follow(Actor& actor) {
  Journey& journey = actor.journey;
  if (!journey.is_under_way()) {
    return;
  }
  const Seconds now = affairs_->now();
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
    journey.advanced = now;
  }
  const auto stalled = static_cast<float>(now - journey.advanced);
  const auto taken = static_cast<float>(now - journey.started);
  // A host may take its time over a ladder or a vent.
  const Seconds patience = patience_ * (waypoints[journey.leg].link == LinkId::none ? 1.0 : 4.0);

  if (journey.report == Report::done || is_at(feet, waypoints.back().at)) {
    journey.token = Token::none;  // The host may take the last step.
    end(actor, journey.path.reach == Reach::complete ? MoveState::arrived : MoveState::failed);
    if (journey.status == MoveState::failed) {
      actor.reason = {Cause::unreachable, glm::distance(waypoints.back().at, journey.goal)};
    }
  } else if (journey.report == Report::failed) {
    give_up(actor, EventKind::stuck, {Cause::host_refused});
  } else if (stalled > patience) {
    give_up(actor, EventKind::stuck, {Cause::no_progress, distance_left(journey, feet), stalled});
  } else if (taken > 3.0 * (journey.path.length / journey.pace.speed + patience)) {
    give_up(actor, EventKind::stuck, {Cause::too_slow, distance_left(journey, feet), taken});
  } else if (!level_->doors.empty()) {
    mind_doors(actor);
  }
}

void Movement::mind_doors(Actor& actor) {
  const std::span<const DoorState> doors = affairs_->doors;
  Journey& journey = actor.journey;
  if (journey.door != DoorId::none && doors[number(journey.door)] == DoorState::open) {
    journey.door = DoorId::none;
    journey.door_token = Token::none;
  }
  const std::span<const Waypoint> rest = rest_of(journey);
  for (const Waypoint& waypoint : rest) {
    if (waypoint.door == DoorId::none || doors[number(waypoint.door)] == DoorState::open) {
      continue;
    }
    // The door of the leg that he is on may already be behind him.
    if (&waypoint == rest.data() &&
        is_past(level_->doors[waypoint.door], waypoint.at, actor.pose->feet)) {
      continue;
    }
    const bool is_near = glm::distance(actor.pose->feet, waypoint.at) < arms_reach;
    if (!can_pass(doors[number(waypoint.door)], actor.journey.can)) {
      // A host's own routes may not know of the lock, and would be asked on every step.
      if (!questions_->has_host_routes() && journey.started < affairs_->now() - 0.5) {
        plan(actor);
      }
      return;
    }
    if (is_near && journey.door == DoorId::none) {
      journey.door = waypoint.door;
      journey.door_token = outbox_->send(actor, OpenDoor{waypoint.door});
    }
  }
}

void Movement::grant(Actor& actor, const Wishes& wishes) {
  if (wishes.legs == Wishes::Legs::as_they_are) {
    return;
  }
  end(actor, MoveState::idle);
  Journey& journey = actor.journey;
  if (!std::isfinite(glm::length(wishes.goal)) || !(wishes.pace.speed > 0.0F)) {
    journey.status = MoveState::failed;
    return;
  }
  journey.goal = wishes.goal;
  journey.pace = wishes.pace;
  journey.can = without(actor.faculties->can, wishes.shuns);
  if (wishes.legs == Wishes::Legs::patrol && actor.beat.route != RouteId::none) {
    go_to_next_stop(actor);
  } else if (wishes.legs == Wishes::Legs::patrol) {
    journey.status = MoveState::moving;
    journey.is_waiting = true;
  } else if (wishes.legs == Wishes::Legs::go_straight) {
    go_straight(actor);
  } else if (wishes.legs == Wishes::Legs::go) {
    plan(actor);
  }
}

void Movement::go_straight(Actor& actor) {
  if (const std::optional<Place> place = questions_->locator().locate(actor.pose->feet)) {
    const Abilities can = actor.journey.can;
    actor.journey.goal =
        walk_straight(level_->surface, *place, actor.journey.goal, [&](PolygonId id) {
          const Polygon& polygon = level_->surface.polygons[id];
          return allows(can, polygon.needs) &&
                 (polygon.door == DoorId::none ||
                  can_pass(affairs_->doors[number(polygon.door)], can));
        }).end.at;
  }
  plan(actor);
}

void Movement::plan(Actor& actor) {
  if (find_path(actor)) {
    set_out(actor);
  }
}

/// False if he has given up.
bool Movement::find_path(Actor& actor) {
  Journey& journey = actor.journey;
  outbox_->cancel(actor, journey.token);
  questions_->find_path(actor.pose->feet, journey.goal, actor.journey.can, journey.path);
  journey.leg = 0;
  if (journey.path.reach == Reach::none) {
    give_up(actor, EventKind::stuck, {Cause::off_the_surface});
    return false;
  }
  if (journey.path.reach == Reach::partial) {
    const Reason reason{Cause::unreachable,
                        glm::distance(journey.path.waypoints.back().at, journey.goal)};
    if (journey.claim != AreaId::none) {
      give_up(actor, EventKind::unreachable, reason);
      return false;
    }
    // A chase asks again and again; once is enough for the host. So is coming within a step.
    if (journey.told_unreachable < affairs_->now() && reason.metres > 1.0F) {
      tell(EventKind::unreachable, actor, reason);
    }
    journey.told_unreachable = affairs_->now() + patience_;
  }
  return true;
}

void Movement::set_out(Actor& actor) {
  Journey& journey = actor.journey;
  journey.status = MoveState::moving;
  journey.report.reset();
  journey.started = affairs_->now();
  journey.advanced = affairs_->now();
  journey.anchor = actor.pose->feet;
  if (is_at(actor.pose->feet, journey.path.waypoints.back().at)) {
    journey.report = Report::done;
    return;
  }
  journey.token =
      outbox_->send(actor, Move{journey.path.waypoints, journey.pace.speed, journey.pace.gait});
  if (std::exchange(journey.gait, journey.pace.gait) != journey.pace.gait) {
    tell(EventKind::gait, actor, {}, name_of(journey.gait));
  }
}

void Movement::release(Actor& actor, bool put_off) {
  if (actor.journey.claim != AreaId::none) {
    releases_.push_back({std::exchange(actor.journey.claim, AreaId::none),
                         actor.journey.status == MoveState::arrived, put_off});
  }
}

void Movement::settle() {
  for (const auto& [area, was_reached, is_put_off] : releases_) {
    affairs_->staleness.claim(area, ActorId::none);
    if (was_reached) {
      affairs_->staleness.see(area, affairs_->now());
    } else if (is_put_off) {
      affairs_->staleness.put_off(area, affairs_->now());
    }
  }
  releases_.clear();
}

void Movement::end(Actor& actor, MoveState status) {
  Journey& journey = actor.journey;
  outbox_->cancel(actor, journey.token);
  outbox_->cancel(actor, journey.door_token);
  journey.door = DoorId::none;
  journey.status = status;
  journey.is_waiting = false;
  release(actor, status == MoveState::failed);
  // After an interruption he makes for the same stop again.
  if (std::exchange(actor.beat.heads_for_stop, false) && status != MoveState::idle) {
    ++actor.beat.stop;
  }
}

void Movement::give_up(Actor& actor, EventKind kind, const Reason& reason) {
  end(actor, MoveState::failed);
  actor.reason = reason;
  tell(kind, actor, reason);
}

void Movement::tell(EventKind kind, const Actor& actor, const Reason& reason,
                    std::string_view name) {
  outbox_->tell({.kind = kind,
                 .actor = actor.id,
                 .time = affairs_->now(),
                 .at = actor.journey.goal,
                 .name = name,
                 .reason = reason});
}

}  // namespace hackles::sim
