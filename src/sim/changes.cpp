// What happens to an actor from outside: falling, waking, scripts, reloads and removal.

#include <algorithm>
#include <utility>

#include "sim/parts.hpp"

namespace hackles {

using sim::Life;
using Kind = sim::Change::Kind;

namespace {

Status ask_for(sim::Affairs& affairs, ActorId id, Kind kind) {
  const sim::Actor* actor = affairs.actors.find(id);
  if (actor == nullptr) {
    return sim::unknown_actor(id);
  }
  if (actor->thing || (kind >= Kind::suspend && !actor->mind)) {
    return fail("actor ", number(id), actor->thing ? " is a thing" : " has no brain");
  }
  affairs.changes.push_back({id, kind});
  return {};
}

}  // namespace

Status Simulation::kill(ActorId id) {
  sim::Actor* actor = parts_->find(id);
  if (actor == nullptr) {
    return sim::unknown_actor(id);
  }
  if (actor->brain && !actor->faculties->is_mortal) {
    return fail("actor ", number(id), " cannot be killed; remove it instead");
  }
  parts_->affairs.changes.push_back({id, Kind::kill});
  parts_->discard_credit(id);
  return {};
}

Status Simulation::knock_out(ActorId id, Seconds seconds) {
  Status status = check_range(seconds, {.unit = "s", .low = 0, .high = 1e9});
  status = status ? ask_for(parts_->affairs, id, Kind::knock_out)
                  : status.error().in(concat("actor ", number(id), ": seconds"));
  if (status) {
    parts_->find(id)->wakes_at = now() + seconds;
  }
  return status;
}

Status Simulation::wake(ActorId id) { return ask_for(parts_->affairs, id, Kind::wake); }

Status Simulation::suspend(ActorId id) {
  Status status = ask_for(parts_->affairs, id, Kind::suspend);
  if (status) {
    parts_->find(id)->chore.reset();
  }
  return status;
}

Status Simulation::order(ActorId id, const Errand& errand) {
  Status status = number(errand.pace.gait) < names(errand.pace.gait).size()
                      ? check_fields(errand)
                      : fail("the gait is not stroll, cautious or run");
  status = status ? suspend(id) : status.error().in(concat("actor ", number(id), ": errand"));
  if (status) {
    sim::Chore& chore = parts_->find(id)->chore.emplace(sim::Chore{errand});
    for (std::optional<Vec3>* point : {&chore.errand.go_to, &chore.errand.look_at}) {
      *point = *point ? std::optional(parts_->options.space.point_in(**point)) : std::nullopt;
    }
    chore.act = parts_->keep(errand.act);
  }
  return status;
}

Status Simulation::resume(ActorId id) {
  Status status = ask_for(parts_->affairs, id, Kind::resume);
  if (status) {
    parts_->find(id)->chore.reset();
  }
  return status;
}

Status Simulation::remove(ActorId id) {
  if (parts_->find(id) == nullptr) {
    return sim::unknown_actor(id);
  }
  if (parts_->ticking) {
    const sim::Turnstile turn(parts_->is_being_asked);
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
  const sim::Turnstile turn(parts_->is_being_asked);
  Factions factions = parts_->affairs.factions;
  if (const Result<FactionId> faction = factions.named(fresh->faculties().faction); !faction) {
    return faction.error();
  }
  // Leaves ask from any thread, so the order in which they ask must not count.
  auto& reloads = parts_->reloads;
  const auto rank = [](const auto& each) {
    return std::pair(each.first->identity().checksum, each.second->identity().checksum);
  };
  const std::pair asked(old, fresh);
  reloads.insert(
      parts_->ticking ? std::ranges::upper_bound(reloads, rank(asked), {}, rank) : reloads.end(),
      asked);
  return {};
}

void Simulation::Parts::take_changes() {
  // A halted leaf may ask for yet another.
  std::size_t kept = 0;
  for (std::size_t next = 0; next < affairs.changes.size();) {
    const sim::Change change = affairs.changes[next++];
    sim::Actor* actor = find(change.actor);
    if (actor == nullptr || actor->life == Life::dead) {
      continue;
    }
    // Someone who fell inside a vent could never get out of the wall.
    if (change.kind <= Kind::wake && actor->link() != LinkId::none) {
      affairs.changes[kept++] = change;
    } else {
      take(*actor, change.kind);
    }
  }
  affairs.changes.resize(kept);
  // An enemy who had him in sight when he fell knows that he need not hunt him. Nobody else does.
  for (const ActorId fallen : affairs.fallen) {
    for (sim::Actor* actor : affairs.actors.all()) {
      const Belief* belief = actor->memory.find(fallen);
      if (belief != nullptr && belief->in_sight && belief->nature == Nature::person) {
        announce_fall(*actor, fallen);
      }
    }
  }
  affairs.fallen.clear();
}

/// His squad hears it from him.
void Simulation::Parts::announce_fall(sim::Actor& witness, ActorId fallen) {
  witness.forget(fallen);
  if (witness.team != sim::TeamId::none && affairs.team_of(witness).target == fallen) {
    affairs.mail.forget(fallen);
    for (sim::Actor* member : affairs.team_of(witness).members) {
      member->forget(fallen);
    }
  }
}

void Simulation::Parts::take(sim::Actor& actor, Kind kind) {
  actor.is_roused = true;
  if (kind == Kind::kill && actor.senses()) {
    actor.news.killed = true;  // His brain may have a last word.
  } else if (kind == Kind::kill) {
    fell(actor, Life::dead);
  } else if (kind == Kind::knock_out && actor.life == Life::conscious && !actor.news.killed) {
    fell(actor, Life::unconscious);
  } else if (kind == Kind::wake && actor.life == Life::unconscious) {
    wake(actor);
  } else if (kind == Kind::suspend || (kind == Kind::resume && actor.is_suspended)) {
    actor.is_suspended = kind == Kind::suspend;
    halt(actor);
  }
}

void Simulation::Parts::fell(sim::Actor& actor, Life life) {
  actor.life = life;
  actor.memory.clear();
  if (actor.chore) {
    actor.chore->stage = sim::Chore::Stage::fresh;
  }
  affairs.fallen.push_back(actor.id);
  if (actor.mind) {
    halt(actor);
    announce_state(lanes.front(), actor);
  }
  if (actor.mind || life == Life::unconscious) {
    tell(life == Life::dead ? EventKind::died : EventKind::knocked_out, actor);
  }
}

/// Those who took him for a body forget that, and so can find him again.
void Simulation::Parts::wake(sim::Actor& actor) {
  actor.life = Life::conscious;
  actor.news.woke = true;
  for (Morale& morale : affairs.morale) {
    morale.woke(actor.id);
  }
  for (sim::Actor* other : affairs.actors.all()) {
    if (affairs.factions.relation(other->faction, actor.faction) != Relation::hostile) {
      other->forget(actor.id);
    }
  }
  tell(EventKind::woke, actor);
}

void Simulation::Parts::tell(EventKind kind, const sim::Actor& actor) {
  lanes.front().outbox.tell({.kind = kind,
                             .actor = actor.id,
                             .time = affairs.now(),
                             .at = actor.pose.value_or(Pose{}).feet});
}

void Simulation::Parts::take_reloads() {
  // A halted leaf may ask for yet another reload.
  for (const auto& [old, fresh] : std::exchange(reloads, decltype(reloads)(options.memory))) {
    retired.push_back(old);
    // Earlier saves now find the patch, also if nobody has that brain at present.
    for (SharedBrain& known : known_brains) {
      if (known->identity() == old->identity() && old->identity().name == fresh->identity().name) {
        known = fresh;
      }
    }
    for (sim::Actor* actor : affairs.actors.all()) {
      if (actor->brain == old) {
        change_brain(*actor, fresh);
      }
    }
  }
}

void Simulation::Parts::change_brain(sim::Actor& actor, const SharedBrain& fresh) {
  const Result<FactionId> faction = actor.takes_brains_faction
                                        ? affairs.factions.named(fresh->faculties().faction)
                                        : Result<FactionId>(actor.faction);
  const bool defects = faction && *faction != actor.faction;
  if (actor.senses() && !actor.is_suspended &&
      (defects || actor.brain->fingerprint() != fresh->fingerprint())) {
    halt(actor);
  }
  Writer saved;
  actor.mind->save(saved);
  const bool stalked = actor.stalker != nullptr;
  if (stalked) {
    actor.stalker->save(saved);
  }
  Reader reader(saved.bytes());
  Random unused = actor.random;  // A reload must not change what he draws next.
  actor.take_brain(fresh, unused);
  actor.mind->load(reader);
  if (equip(actor) && stalked && actor.stalker) {
    actor.stalker->load(actor, reader);
  }
  actor.faction = defects ? *faction : actor.faction;
  enrol(actor);
}

void Simulation::Parts::remove(ActorId id) {
  sim::Actor* actor = find(id);
  if (actor == nullptr) {
    return;
  }
  lanes.front().movement.release(*actor);
  lanes.front().movement.settle();
  actor->needs = {};
  change_team(affairs, cover, *actor);
  retired.push_back(actor->brain);
  affairs.actors.erase(*actor);
  discard_credit(id);
  affairs.mail.forget(id);
  affairs.noises.forget(id);
  std::erase(affairs.fallen, id);
  std::erase(affairs.patrollers, id);
  std::erase_if(affairs.changes, [id](const sim::Change& each) { return each.actor == id; });
  for (Morale& morale : affairs.morale) {
    morale.forget(id);
  }
  for (sim::Actor* other : affairs.actors.all()) {
    other->forget(id);
    if (other->stalker) {
      other->stalker->director.forget(id);
    }
    other->briefing.leader = other->briefing.leader == id ? ActorId::none : other->briefing.leader;
    if (other->team != sim::TeamId::none && other->needs.trail.target == id) {
      other->needs = {};
      change_team(affairs, cover, *other);
    }
  }
}

}  // namespace hackles
