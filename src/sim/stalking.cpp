// The calls of `Simulation` that concern creatures and their players.

#include <algorithm>
#include <utility>

#include "sim/parts.hpp"

namespace hackles {
namespace {

Result<sim::Actor*> find_creature(sim::Affairs& affairs, ActorId id) {
  sim::Actor* actor = affairs.actors.find(id);
  if (actor == nullptr || !actor->stalker) {
    return actor == nullptr
               ? sim::unknown_actor(id)
               : fail("actor ", number(id), " has no director; give it the hunter's brain");
  }
  return actor;
}

}  // namespace

Status Simulation::Parts::equip(sim::Actor& actor) {
  actor.stalker.reset();
  if (!actor.faculties->stalking) {
    return {};
  }
  if (!territory) {
    Result<Sectors> sectors = Sectors::create(*level);
    if (!sectors) {
      return sectors.error();
    }
    territory.emplace(sim::Territory{*std::move(sectors), &router.locator(), identify_level()});
  }
  Result<std::shared_ptr<sim::Stalker>> stalker =
      sim::Stalker::create(actor, *territory, options.memory);
  if (!stalker) {
    return stalker.error();
  }
  actor.stalker = *std::move(stalker);
  return {};
}

void Simulation::Parts::direct() {
  for (const sim::Census::Entry& creature : census.creatures()) {
    sim::Actor& actor = *creature.actor;
    players_.clear();
    for (const sim::Census::Entry& player : census.players()) {
      if ((player.kind & creature.enemies) != 0 && players_.size() < Prey::most) {
        players_.push_back(player.actor);
      }
    }
    const std::uint32_t serial = actor.stalker->stalk.hint.serial;
    actor.stalker->update(actor, players_, affairs.clock, lanes.front().questions, outbox);
    actor.is_roused = actor.is_roused || serial != actor.stalker->stalk.hint.serial;
  }
}

void Simulation::Parts::discard_credit(ActorId player) {
  for (const sim::Actor* actor : territory ? affairs.actors.all() : std::span<sim::Actor*>{}) {
    if (actor->stalker) {
      actor->stalker->learner.death(player);
    }
  }
}

Status Simulation::set_objective(ActorId player, std::optional<Vec3> at) {
  sim::Actor* actor = parts_->find(player);
  const std::optional<Vec3> inside = at ? std::optional(parts_->options.space.point_in(*at)) : at;
  if (actor == nullptr || !detail::is_in_range(inside.value_or(Vec3{0.0F}))) {
    return actor == nullptr
               ? sim::unknown_actor(player)
               : fail("actor ", number(player), ": the objective is not a finite position");
  }
  actor->objective = inside;
  return {};
}

Status Simulation::report_deed(ActorId player, std::string_view deed) {
  const sim::Actor* doer = parts_->find(player);
  if (doer == nullptr) {
    return sim::unknown_actor(player);
  }
  // It is enough that one creature knows the deed.
  std::optional<Status> outcome;
  for (const sim::Actor* actor : parts_->affairs.actors.all()) {
    if (actor->stalker && doer->life == sim::Life::conscious) {
      Status status = actor->stalker->take_deed(*doer, deed, now());
      outcome = outcome && *outcome ? outcome : std::move(status);
    }
  }
  return outcome.value_or(Status{});
}

Status Simulation::begin_phase(ActorId creature, PacingPhase phase) {
  const Result<sim::Actor*> actor = find_creature(parts_->affairs, creature);
  if (!actor || number(phase) >= names(phase).size()) {
    return actor ? fail("the phase is unknown") : actor.error();
  }
  (*actor)->stalker->director.begin(phase);
  return {};
}

Result<PointId> Simulation::add_search_point(ActorId creature, Vec3 at, PointKind kind,
                                             float radius) {
  const Result<sim::Actor*> actor = find_creature(parts_->affairs, creature);
  const std::optional<Place> place =
      parts_->router.locator().locate(parts_->options.space.point_in(at));
  if (!actor || !place) {
    return actor ? fail("the point ", at, " is off the walkable surface") : actor.error();
  }
  return (*actor)->stalker->stalk.sweep.add(*place, kind, radius);
}

Status Simulation::remove_search_point(ActorId creature, PointId point) {
  const Result<sim::Actor*> actor = find_creature(parts_->affairs, creature);
  if (!actor || !(*actor)->stalker->stalk.sweep.remove(point)) {
    return actor ? fail("point ", number(point), " is not one that was added") : actor.error();
  }
  return {};
}

Result<std::vector<std::byte>> Simulation::save_habits(ActorId creature) const {
  const Result<sim::Actor*> actor = find_creature(parts_->affairs, creature);
  return actor ? Result<std::vector<std::byte>>((*actor)->stalker->learner.save()) : actor.error();
}

Status Simulation::load_habits(ActorId creature, std::span<const std::byte> bytes) {
  const Result<sim::Actor*> actor = find_creature(parts_->affairs, creature);
  Status status = actor ? (*actor)->stalker->learner.load(bytes) : actor.error();
  if (status) {
    (*actor)->stalker->apply_habits(**actor);
  }
  return status;
}

const Director* Simulation::director_of(ActorId creature) const {
  const sim::Actor* actor = parts_->find(creature);
  return actor != nullptr && actor->stalker ? &actor->stalker->director : nullptr;
}

const HabitLearner* Simulation::habits_of(ActorId creature) const {
  const sim::Actor* actor = parts_->find(creature);
  return actor != nullptr && actor->stalker ? &actor->stalker->learner : nullptr;
}

Result<TrackerReading> Simulation::track(ActorId holder, World& world) {
  Parts& parts = *parts_;
  sim::Actor* actor = parts.find(holder);
  if (actor == nullptr || !actor->pose || parts.ticking) {
    return fail("actor ", number(holder), " is unknown or has no pose, or a tick is under way");
  }
  parts.tracked.clear();
  for (const sim::Actor* other : parts.affairs.actors.all()) {
    if (other->pose) {
      parts.tracked.push_back({other->id, other->pose->feet, other->pose->facing * other->speed});
    }
  }
  ConvertedWorld inside(world, parts.options.space);
  if (const Status status = parts.tracker.scan(holder, *actor->pose, parts.tracked, inside);
      !status) {
    return status.error();
  }
  const std::optional<float> interval = parts.tracker.beep_interval();
  const bool beeps = interval && now() >= actor->beeped_at + static_cast<Seconds>(*interval);
  if (beeps) {
    actor->beeped_at = now();
    noise({parts.options.space.point_out(actor->eye()), "tracker", holder});
  }
  return TrackerReading{parts.tracker.blips(), beeps};
}

}  // namespace hackles
