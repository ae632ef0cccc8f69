// The calls of `Simulation` that feed or question the senses.

#include <hackles/sim/noticing.hpp>
#include <hackles/world/converted_world.hpp>
#include <hackles/world/markers.hpp>

#include "sim/parts.hpp"

namespace hackles {
namespace {

Clue touch_of(const sim::Actor& other) {
  return {.target = other.id,
          .source = Source::touched,
          .at = other.pose->feet,
          .held = other.pose->held};
}

SoundTrace in_host_space(SoundTrace trace, Space space) {
  for (Vec3& point : trace.points) {
    point = space.point_out(point);
  }
  return trace;
}

}  // namespace

void Simulation::survey_again() { parts_->survey_is_due = true; }

Status Simulation::define_noise(const NoiseKind& kind) {
  return parts_->affairs.noises.define(kind);
}

Status Simulation::noise(const Noise& noise) {
  const sim::Actor* source = parts_->find(noise.source);
  if (source == nullptr && noise.source != ActorId::none) {
    return sim::unknown_actor(noise.source);
  }
  // A thing or a body is nobody's friend, and cannot be hunted.
  const bool is_someone = source != nullptr && source->nature() == Nature::person;
  Noise inside = noise;
  inside.at = parts_->options.space.point_in(noise.at);
  inside.source = is_someone ? noise.source : ActorId::none;
  return parts_->affairs.noises.add(
      inside, is_someone ? Factions::bit(source->faction) : sim::anything, now());
}

Status Simulation::touch(ActorId one, ActorId other) {
  sim::Actor* first = parts_->find(one);
  sim::Actor* second = parts_->find(other);
  if (first == nullptr || second == nullptr) {
    return sim::unknown_actor(first == nullptr ? one : other);
  }
  for (const auto& [feeler, felt] : {std::pair(first, second), std::pair(second, first)}) {
    if (parts_->alarms(*felt, *feeler)) {
      parts_->affairs.mail.post(*feeler, touch_of(*felt));
    }
  }
  return {};
}

Status Simulation::hit(ActorId id, float damage, ActorId by) {
  constexpr float arms_length = 1.5F;
  sim::Actor* actor = parts_->find(id);
  const sim::Actor* attacker = parts_->find(by);
  if (actor == nullptr || (attacker == nullptr && by != ActorId::none)) {
    return sim::unknown_actor(actor == nullptr ? id : by);
  }
  if (const Status status = check_range(damage, {.low = 0, .high = 1e9}); !status) {
    return status.error().in(concat("actor ", number(id), ": damage"));
  }
  actor->is_roused = true;
  ++actor->news.hits;
  actor->news.damage += damage;
  if (attacker != nullptr && parts_->alarms(*attacker, *actor)) {
    const bool is_blow = glm::distance(attacker->pose->feet, actor->pose->feet) < arms_length;
    parts_->affairs.mail.post(
        *actor, is_blow ? touch_of(*attacker)
                        : Clue{by, Source::hurt, attacker->pose->feet, 1.0F, 0.0F, 0.4F});
  }
  return {};
}

Status Simulation::tell(ActorId observer, ActorId target, Vec3 at, Source source) {
  sim::Actor* actor = parts_->find(observer);
  if (actor == nullptr || (parts_->find(target) == nullptr && target != ActorId::none)) {
    return sim::unknown_actor(actor == nullptr ? observer : target);
  }
  if (!std::isfinite(glm::length(at)) || source < Source::told || source > Source::called) {
    return fail("actor ", number(observer),
                " can only be told, hinted or called a finite position");
  }
  const bool is_sure = source != Source::hinted;
  parts_->affairs.mail.post(*actor, {target, source, parts_->options.space.point_in(at),
                                     is_sure ? 1.0F : 0.0F, 0.0F, is_sure ? 0.8F : 0.3F});
  return {};
}

Status Simulation::set_light(LightId light, bool on) {
  return parts_->affairs.lighting.set(light, on);
}

Result<SmokeId> Simulation::add_smoke(const Smoke& smoke) {
  if (const Status status = check_fields(smoke); !status) {
    return status.error().in("smoke");
  }
  const SmokeId id = parts_->affairs.lighting.add(smoke);
  set_smoke(id, smoke);
  return id;
}

Status Simulation::set_smoke(SmokeId id, const Smoke& smoke) {
  const Status status = check_fields(smoke);
  return status
             ? parts_->affairs.lighting.set(
                   id, {{}, parts_->options.space.point_in(smoke.at), smoke.radius, smoke.density})
             : status.error().in("smoke");
}

std::optional<Belief> Simulation::belief(ActorId observer, ActorId target) const {
  const sim::Actor* actor = parts_->find(observer);
  const Belief* found = actor != nullptr ? actor->memory.find(target) : nullptr;
  if (found == nullptr) {
    return std::nullopt;
  }
  Belief outside = *found;
  outside.at = parts_->options.space.point_out(found->at);
  outside.velocity = parts_->options.space.point_out(found->velocity);
  return outside;
}

Result<Noticing> Simulation::why(ActorId observer, ActorId target, World& world) const {
  const sim::Actor* watcher = parts_->find(observer);
  const sim::Actor* watched = parts_->find(target);
  if (watcher == nullptr || watched == nullptr) {
    return sim::unknown_actor(watcher == nullptr ? observer : target);
  }
  if (!watcher->senses() || !watched->pose || parts_->ticking) {
    return fail("actor ", number(observer),
                " must be alive and have a brain, both need a pose, and no tick may be under way");
  }
  ConvertedWorld inside(world, parts_->options.space);
  const AwarenessTuning& tuning = watcher->faculties->awareness;
  Noticing noticing{
      .relation = parts_->affairs.factions.relation(watcher->faction, watched->faction),
      .nature = watched->nature(),
      .already_found = watcher->memory.has_found(target),
      .sight =
          account_for({observer, watcher->eye(), watcher->pose->facing, watcher->cones},
                      sim::subject_of(*watched), tuning, watcher->memory.is_primed(tuning, now()),
                      parts_->affairs.lighting, inside),
      .belief = belief(observer, target),
      .now = now()};
  constexpr Seconds lately = 5.0;
  if (const auto* noise = parts_->affairs.noises.latest_of(target);
      noise != nullptr && now() - noise->time < lately) {
    noticing.noise = parts_->affairs.noises.kind_of(*noise).name;
    noticing.noise_age = now() - noise->time;
    noticing.sound =
        in_host_space(parts_->ears.trace(*noise, *watcher, inside), parts_->options.space);
  }
  return noticing;
}

Result<SoundTrace> Simulation::why(ActorId listener, NoiseId noise, World& world) const {
  const sim::Actor* actor = parts_->find(listener);
  const sim::Noises::Made* made = parts_->affairs.noises.find(noise);
  if (actor == nullptr || !actor->brain || !actor->pose || parts_->ticking) {
    return fail("actor ", number(listener),
                " must have a brain and a pose, and no tick may be under way");
  }
  if (made == nullptr) {
    return fail("noise ", number(noise), " is not among the latest ", sim::Noises::most_remembered);
  }
  ConvertedWorld inside(world, parts_->options.space);
  return in_host_space(parts_->ears.trace(*made, *actor, inside), parts_->options.space);
}

}  // namespace hackles
