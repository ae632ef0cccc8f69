#include <algorithm>
#include <cmath>
#include <utility>

#include <hackles/blackboard/condition.hpp>
#include <hackles/world/level_check.hpp>

#include "sim/parts.hpp"

namespace hackles {
namespace {

using sim::unknown_actor;

Result<ZoneId> find_zone(const Level& level, std::string_view name) {
  std::vector<std::string_view> known;
  for (const ZoneId id : level.zones.ids()) {
    if (level.zones[id].name == name) {
      return id;
    }
    known.emplace_back(level.zones[id].name);
  }
  return fail("unknown zone ", in_quotes(name),
              known.empty() ? "; the level has none" : suggest(name, known));
}

Status check_new(const sim::Actors& actors, ActorId id, const ActorOptions& options) {
  if (id == ActorId::none || actors.contains(id)) {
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
  if (!hearing) {
    return hearing.error();
  }
  return Simulation(
      std::make_unique<Parts>(std::move(level), *std::move(router), *std::move(hearing), options));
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
  if (const Status status = check_new(parts_->actors, id, options); !status) {
    return refuse(status.error());
  }
  sim::Actor actor(id, parts_->options.seed, parts_->options.memory);
  for (const std::string& name : options.zones) {
    const Result<ZoneId> zone = find_zone(*parts_->level, name);
    if (!zone) {
      return refuse(zone.error());
    }
    actor.zones.push_back(*zone);
  }
  const std::string usual = options.brain ? options.brain->faculties().faction : "intruder";
  const Result<FactionId> faction =
      parts_->factions.named(options.faction.empty() ? usual : options.faction);
  if (!faction) {
    return refuse(faction.error());
  }
  actor.faction = *faction;
  actor.takes_brains_faction = options.faction.empty();
  actor.height = options.height;
  actor.thing = options.thing;
  actor.brain = options.brain;
  if (actor.brain) {
    actor.choose_cones();
    actor.mind = actor.brain->create_mind(actor.random, parts_->options.memory);
    // Room for all but the rarest cases, so that steps do not allocate.
    actor.journey.path.waypoints.reserve(48);
    actor.state_name.reserve(31);
    actor.wishes.events.reserve(2);
  }
  parts_->actors.emplace(id, std::move(actor));
  return {};
}

Status Simulation::remove(ActorId id) {
  if (parts_->find(id) == nullptr) {
    return unknown_actor(id);
  }
  if (parts_->ticking) {
    parts_->leaving.push_back(id);
  } else {
    parts_->remove(id);
  }
  return {};
}

Status Simulation::reload(const SharedBrain& old, const SharedBrain& fresh) {
  if (old == nullptr || fresh == nullptr) {
    return fail("a reload needs two brains, and one is null");
  }
  if (const Result<FactionId> faction = parts_->factions.named(fresh->faculties().faction);
      !faction) {
    return faction.error();
  }
  parts_->reloads.emplace_back(old, fresh);
  return {};
}

Status Simulation::set_relation(std::string_view one, std::string_view other, Relation relation) {
  Factions factions = parts_->factions;
  const Result<FactionId> first = factions.named(one);
  const Result<FactionId> second = first ? factions.named(other) : first;
  if (!second) {
    return second.error();
  }
  factions.set(*first, *second, relation);
  factions.set(*second, *first, relation);
  parts_->factions = std::move(factions);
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
  actor->pose = inside;
  return {};
}

Status Simulation::set_door(DoorId door, DoorState state) {
  Status status = parts_->movement.set_door(door, state);
  if (status) {
    parts_->ears.hearing.set_door(door, state);
  }
  return status;
}

void Simulation::report(Token token, Report report) {
  if (token != Token::none) {
    parts_->reports.push_back({token, report});
  }
}

Status Simulation::kill(ActorId id) {
  sim::Actor* actor = parts_->find(id);
  if (actor == nullptr) {
    return unknown_actor(id);
  }
  actor->news.killed = true;
  if (!actor->dead && !actor->thinks()) {
    actor->dead = true;
    actor->state_name = actor->mind ? "dead" : "";
    parts_->fallen.push_back(id);
  }
  return {};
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
  if (!std::isfinite(dt) || dt < 0.0) {
    return fail("dt is ", dt, "; it must be zero or more seconds");
  }
  parts.outbox.reserve(parts.actors.size());
  parts.clock.add_frame(dt);
  parts.ticking = true;
  for (bool fresh = true; parts.clock.next_step(); fresh = false) {
    parts.step(world, fresh);
  }
  parts.ticking = false;
  parts.outbox.seal();
  return {};
}

std::span<const Command> Simulation::commands() const { return parts_->outbox.commands(); }
std::span<const Event> Simulation::events() const { return parts_->outbox.events(); }
Seconds Simulation::now() const { return parts_->clock.now(); }
const Level& Simulation::level() const { return *parts_->level; }
const Staleness& Simulation::staleness() const { return parts_->staleness; }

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

std::uint64_t Simulation::hash() const {
  Writer writer;
  writer(*parts_);
  for (const auto& [id, actor] : parts_->actors) {
    writer(actor);
    if (actor.mind) {
      actor.mind->save(writer);
    }
  }
  return checksum(writer.bytes());
}

}  // namespace hackles
