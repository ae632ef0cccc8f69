#include <algorithm>
#include <cmath>
#include <utility>

#include <hackles/blackboard/condition.hpp>
#include <hackles/world/level_check.hpp>
#include <hackles/world/lookup.hpp>

#include "sim/parts.hpp"

namespace hackles {
namespace {

using sim::unknown_actor;

Status find_beat(const Level& level, const ActorOptions& options, sim::Beat& beat) {
  for (const std::string& name : options.zones) {
    const Result<ZoneId> zone = detail::find_named(level.zones, "zone", name, &Zone::name);
    if (!zone || level.zones[*zone].areas.empty()) {
      return zone ? fail("zone ", in_quotes(name), " has no floor to patrol") : zone.error();
    }
    beat.zones.push_back(*zone);
  }
  if (options.route.empty()) {
    return {};
  }
  const Result<RouteId> route =
      detail::find_named(level.routes, "route", options.route, &PatrolRoute::name);
  if (!route || level.routes[*route].stops.empty()) {
    return route ? fail("route ", in_quotes(options.route), " has no stops") : route.error();
  }
  beat.route = *route;
  return options.zones.empty() ? Status{} : fail("he can have zones or a route, not both");
}

Status check_new(sim::Roster& actors, ActorId id, const ActorOptions& options) {
  if (id == ActorId::none || actors.find(id) != nullptr) {
    return fail("that id is taken");
  }
  if (actors.size() == Simulation::most_actors) {
    return fail("there may be only ", Simulation::most_actors, " actors");
  }
  if (options.thing && options.brain) {
    return fail("a thing cannot have a brain");
  }
  const Status height = check_range(options.height, {"height", "", "m", 0.01, 50});
  return height ? height : height.error().in("height");
}

}  // namespace

Result<Simulation> Simulation::create(std::shared_ptr<const Level> level,
                                      const SimulationOptions& options) {
  if (level == nullptr || options.memory == nullptr) {
    return fail("a simulation needs a level and a memory resource, and one is null");
  }
  Status status = check_fields(options);
  status = status ? check(*level) : status;
  Result<Router> router = status ? Router::create(level->surface, options.memory) : status.error();
  Result<Hearing> hearing =
      router ? Hearing::create(*level, options.hearing, options.memory) : router.error();
  Result<InfluenceMap> influence =
      hearing ? InfluenceMap::create(*level, options.memory) : hearing.error();
  if (!influence) {
    return influence.error();
  }
  return Simulation(std::make_unique<Parts>(std::move(level), *std::move(router),
                                            *std::move(hearing), *std::move(influence), options));
}

Simulation::Parts::Parts(std::shared_ptr<const Level> its_level, Router its_router, Hearing hearing,
                         InfluenceMap influence, const SimulationOptions& its_options)
    : level(std::move(its_level)),
      options(its_options),
      affairs(*level, options),
      router(std::move(its_router)),
      cover(*level, options.memory),
      maps(std::move(influence), router.locator(), options.memory),
      census(options.memory),
      ears(std::move(hearing), options.memory),
      allies(affairs, census, maps, options.memory),
      lanes(options.memory),
      outbox(options.memory),
      tracker(*MotionTracker::create(options.tracker, options.memory)),
      tracked(options.memory),
      retired(options.memory),
      leaving(options.memory),
      reloads(options.memory),
      players_(options.memory) {
  constexpr std::size_t most_lanes = 64;
  const std::size_t wanted = options.workers != nullptr ? options.workers->count() : 1;
  while (lanes.size() < std::clamp<std::size_t>(wanted, 1, most_lanes)) {
    lanes.emplace_back(
        sim::Lane::Shared{affairs, census, cover, maps, router, host_is_busy, options},
        options.memory);
  }
  for (const DoorId door : level->doors.ids()) {
    pass_on(door);
  }
}

void Simulation::Parts::pass_on(DoorId door) {
  const DoorState state = affairs.doors[number(door)];
  for (sim::Lane& lane : lanes) {
    lane.questions.router.set_door(door, state);
  }
  ears.hearing.set_door(door, state);
  maps.map.set_door(door, state);
}

void Simulation::Parts::enrol(const sim::Actor& actor) {
  if (std::ranges::none_of(known_brains, [&actor](const SharedBrain& known) {
        return known->identity() == actor.brain->identity();
      })) {
    known_brains.push_back(actor.brain);
    for (sim::Lane& lane : lanes) {
      lane.questions.router.prepare(actor.faculties->can);
    }
  }
  if (actor.faculties->has_allies) {
    maps.enlist(actor.faction, affairs.factions);
  }
}

Simulation::Simulation(std::unique_ptr<Parts> parts) : parts_(std::move(parts)) {}
Simulation::Simulation(Simulation&& other) noexcept = default;
Simulation& Simulation::operator=(Simulation&& other) noexcept = default;
Simulation::~Simulation() = default;

Status Simulation::add(ActorId id, const ActorOptions& options) {
  const auto refuse = [id](const Error& error) { return error.in(concat("actor ", number(id))); };
  if (parts_->ticking) {
    return refuse(fail("cannot be added during a tick"));
  }
  sim::Affairs& affairs = parts_->affairs;
  sim::Actor actor(id, affairs.seed, parts_->options.memory);
  Status status = check_new(affairs.actors, id, options);
  status = status ? find_beat(*parts_->level, options, actor.beat) : status;
  if (status && options.brain) {
    actor.take_brain(options.brain, actor.random);
    status = parts_->equip(actor);
  }
  const std::string usual = options.brain ? options.brain->faculties().faction : "intruder";
  const Result<FactionId> faction =
      status ? affairs.factions.named(options.faction.empty() ? usual : options.faction)
             : status.error();
  if (!faction) {
    return refuse(faction.error());
  }
  actor.serial = ++affairs.serials;
  actor.faction = *faction;
  actor.takes_brains_faction = options.faction.empty();
  actor.height = options.height;
  actor.thing = options.thing;
  if (options.brain) {
    parts_->enrol(actor);
  }
  affairs.actors.add(std::move(actor));
  return {};
}

Status Simulation::check_beat(ActorId id) const {
  const sim::Actor* actor = parts_->find(id);
  if (actor == nullptr || !actor->pose || !actor->brain) {
    return actor == nullptr ? unknown_actor(id) : Status{};
  }
  const auto can_reach = [&](Vec3 goal) {
    return parts_->router.reachable(actor->pose->feet, goal, actor->faculties->can);
  };
  const auto out_of_reach = [&](std::string_view sort, std::string_view name) {
    return fail(sort, ' ', in_quotes(name), " cannot be reached from ",
                parts_->options.space.point_out(actor->pose->feet));
  };
  for (const ZoneId zone : actor->beat.zones) {
    if (std::ranges::none_of(level().zones[zone].areas, [&](AreaId area) {
          return can_reach(level().areas[area].centre.at);
        })) {
      return out_of_reach("zone", level().zones[zone].name);
    }
  }
  if (const RouteId route = actor->beat.route;
      route != RouteId::none &&
      !std::ranges::all_of(level().routes[route].stops, can_reach, &PatrolStop::at)) {
    return out_of_reach("a stop of route", level().routes[route].name);
  }
  return {};
}

Status Simulation::set_detail(ActorId id, Detail detail) {
  sim::Actor* actor = parts_->find(id);
  if (actor == nullptr || number(detail) >= names(detail).size()) {
    return actor == nullptr ? unknown_actor(id)
                            : fail("the detail is not full, reduced or distant");
  }
  actor->detail = detail;
  return {};
}

Status Simulation::set_relation(std::string_view one, std::string_view other, Relation relation) {
  if (number(relation) >= names(relation).size()) {
    return fail("the relation is not hostile, neutral or friendly");
  }
  Factions factions = parts_->affairs.factions;
  const Result<FactionId> first = factions.named(one);
  const Result<FactionId> second = first ? factions.named(other) : first;
  if (!second) {
    return second.error();
  }
  factions.set(*first, *second, relation);
  factions.set(*second, *first, relation);
  parts_->affairs.factions = std::move(factions);
  return {};
}

Status Simulation::set_pose(ActorId id, const Pose& pose) {
  sim::Actor* actor = parts_->find(id);
  if (actor == nullptr) {
    return unknown_actor(id);
  }
  const Space& space = parts_->options.space;
  Pose inside = pose;
  inside.feet = space.point_in(pose.feet);
  inside.facing = direction_or(space.direction_in(pose.facing), Vec3{0.0F});
  if (!std::isfinite(glm::length(inside.feet))) {
    return fail("actor ", number(id), ": the position is not finite; the last pose stands");
  }
  if (!is_finite(inside.facing) || inside.facing == Vec3{0.0F}) {
    return fail("actor ", number(id), ": the facing is zero or not finite; the last pose stands");
  }
  if (number(pose.stance) >= names(pose.stance).size() ||
      number(pose.held) >= names(pose.held).size()) {
    return fail("actor ", number(id),
                ": the stance or what he holds is unknown; the last pose stands");
  }
  actor->pose = inside;
  return {};
}

Status Simulation::set_door(DoorId door, DoorState state) {
  if (!level().doors.contains(door)) {
    return fail("door ", number(door), " is unknown; the level has ", level().doors.size());
  }
  if (number(state) >= names(state).size()) {
    return fail("door ", number(door), ": the state is not open, closed or locked");
  }
  parts_->affairs.doors[number(door)] = state;
  parts_->pass_on(door);
  return {};
}

void Simulation::report(Token token, Report report) {
  sim::Actor* actor = parts_->affairs.actors.find(token);
  if (actor == nullptr || number(report) >= names(report).size()) {
    return;
  }
  sim::Journey& journey = actor->journey;
  if (token == journey.token && report != Report::hit_window) {
    journey.report = report;
    journey.token = Token::none;
  } else if (token == journey.door_token && report == Report::failed) {
    journey.report = report;
    journey.door_token = Token::none;
  } else if (token == actor->posture.act && report == Report::hit_window) {
    actor->news.hit_window = true;
  } else if (token == actor->posture.act) {
    actor->news.act_ended = actor->news.act_ended.value_or(report);
  } else {
    return;
  }
  actor->is_roused = true;
}

Result<Word*> Simulation::find_slot(ActorId id, std::string_view slot, SlotType type) const {
  const sim::Actor* actor = parts_->find(id);
  if (actor == nullptr || !actor->mind) {
    return actor == nullptr ? unknown_actor(id) : fail("actor ", number(id), " has no brain");
  }
  const Schema::Entry* entry = actor->brain->schema().entry(slot);
  if (entry == nullptr || entry->type != type) {
    const Value name = to_value(slot);
    return detail::read_slot(Cursor(name), actor->brain->schema(), type)
        .error()
        .in(concat("actor ", number(id)));
  }
  return &actor->mind->board().words()[entry->index];
}

Status Simulation::tick(Seconds dt, World& world) {
  Parts& parts = *parts_;
  if (parts.ticking) {
    return fail("tick was called during a tick");
  }
  parts.outbox.clear();
  parts.retired.clear();
  parts.counters = {};
  if (!std::isfinite(dt) || dt < 0.0) {
    return fail("dt is ", dt, "; it must be zero or more seconds");
  }
  const std::size_t actors = parts.affairs.actors.size();
  parts.outbox.reserve(actors);
  for (sim::Lane& lane : parts.lanes) {
    lane.outbox.reserve(actors / parts.lanes.size() + 1);
    if (lane.requests.capacity() < actors) {
      lane.requests.reserve(2 * actors);
    }
  }
  parts.affairs.clock.add_frame(dt);
  parts.ticking = true;
  for (bool fresh = true; parts.affairs.clock.next_step(); fresh = false) {
    parts.step(world, fresh);
  }
  parts.ticking = false;
  parts.outbox.seal(parts.options.space);
  return {};
}

std::span<const Command> Simulation::commands() const { return parts_->outbox.commands(); }
std::span<const Event> Simulation::events() const { return parts_->outbox.events(); }
const SimulationOptions& Simulation::options() const { return parts_->options; }
const Counters& Simulation::counters() const { return parts_->counters; }
Seconds Simulation::now() const { return parts_->affairs.now(); }
const Level& Simulation::level() const { return *parts_->level; }
const Staleness& Simulation::staleness() const { return parts_->affairs.staleness; }
const CoverMap& Simulation::cover() const { return parts_->cover; }

const InfluenceMap& Simulation::influence(World& world) const {
  if (!parts_->ticking) {
    ConvertedWorld inside(world, parts_->options.space);
    parts_->maps.refresh(parts_->affairs, inside);
  }
  return parts_->maps.map;
}

std::optional<Orders> Simulation::orders_of(ActorId id) const {
  const sim::Actor* actor = parts_->find(id);
  if (actor == nullptr || actor->briefing.orders.duty == Duty::none) {
    return std::nullopt;
  }
  Orders orders = actor->briefing.orders;
  orders.post = parts_->options.space.point_out(orders.post);
  orders.threat = parts_->options.space.point_out(orders.threat);
  return orders;
}

std::string_view Simulation::state_of(ActorId id) const {
  const sim::Actor* actor = parts_->find(id);
  return actor != nullptr ? std::string_view(actor->state_name) : "";
}

Reason Simulation::reason_of(ActorId id) const {
  const sim::Actor* actor = parts_->find(id);
  return actor != nullptr ? actor->reason : Reason{};
}

std::string Simulation::print(ActorId id) const {
  const sim::Actor* actor = parts_->find(id);
  return actor != nullptr && actor->mind ? actor->mind->print() : "";
}

Status Simulation::trace(ActorId id, bool on) {
  sim::Actor* actor = parts_->find(id);
  if (actor == nullptr || !actor->mind || parts_->ticking) {
    return fail("actor ", number(id), " is unknown, has no brain, or is thinking now");
  }
  actor->traced = on;
  actor->mind->trace(on);
  return {};
}

}  // namespace hackles
