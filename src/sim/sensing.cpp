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

Status Simulation::define_noise(const NoiseKind& kind) { return parts_->ears.define(kind); }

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
  const Result<NoiseId> id =
      parts_->ears.add(inside, is_someone ? Factions::bit(source->faction) : sim::anything, now());
  return id ? Status{} : id.error();
}

Status Simulation::touch(ActorId one, ActorId other) {
  const sim::Actor* first = parts_->find(one);
  const sim::Actor* second = parts_->find(other);
  if (first == nullptr || second == nullptr) {
    return sim::unknown_actor(first == nullptr ? one : other);
  }
  for (const auto& [feeler, felt] : {std::pair(first, second), std::pair(second, first)}) {
    if (parts_->alarms(*felt, *feeler)) {
      parts_->senses.post(feeler->id, touch_of(*felt));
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
  ++actor->news.hits;
  actor->news.damage += damage;
  if (attacker != nullptr && parts_->alarms(*attacker, *actor)) {
    const bool is_blow = glm::distance(attacker->pose->feet, actor->pose->feet) < arms_length;
    parts_->senses.post(id, is_blow
                                ? touch_of(*attacker)
                                : Clue{by, Source::hurt, attacker->pose->feet, 1.0F, 0.0F, 0.4F});
  }
  return {};
}

Status Simulation::tell(ActorId observer, ActorId target, Vec3 at, Source source) {
  if (parts_->find(observer) == nullptr ||
      (parts_->find(target) == nullptr && target != ActorId::none)) {
    return sim::unknown_actor(parts_->find(observer) == nullptr ? observer : target);
  }
  if (!std::isfinite(glm::length(at)) || (source != Source::told && source != Source::hinted)) {
    return fail("actor ", number(observer), " can only be told or hinted a finite position");
  }
  const bool is_told = source == Source::told;
  parts_->senses.post(observer, {target, source, parts_->options.space.point_in(at),
                                 is_told ? 1.0F : 0.0F, 0.0F, is_told ? 0.8F : 0.3F});
  return {};
}

Status Simulation::set_light(LightId light, bool on) {
  return parts_->senses.lighting.set(light, on);
}

Result<SmokeId> Simulation::add_smoke(const Smoke& smoke) {
  if (const Status status = check_fields(smoke); !status) {
    return status.error().in("smoke");
  }
  const SmokeId id = parts_->senses.lighting.add(smoke);
  set_smoke(id, smoke);
  return id;
}

Status Simulation::set_smoke(SmokeId id, const Smoke& smoke) {
  const Status status = check_fields(smoke);
  return status
             ? parts_->senses.lighting.set(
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
  if (!watcher->thinks() || !watched->pose || parts_->ticking) {
    return fail("actor ", number(observer),
                " must be alive and have a brain, both need a pose, and no tick may be under way");
  }
  ConvertedWorld inside(world, parts_->options.space);
  Noticing noticing{.relation = parts_->factions.relation(watcher->faction, watched->faction),
                    .nature = watched->nature(),
                    .already_found = watcher->memory.has_found(target),
                    .sight = parts_->senses.account(*watcher, *watched, inside, now()),
                    .belief = belief(observer, target),
                    .now = now()};
  constexpr Seconds lately = 5.0;
  if (const auto* noise = parts_->ears.latest_of(target);
      noise != nullptr && now() - noise->time < lately) {
    noticing.noise = parts_->ears.name_of(*noise);
    noticing.noise_age = now() - noise->time;
    noticing.sound =
        in_host_space(parts_->ears.trace(*noise, *watcher, inside), parts_->options.space);
  }
  return noticing;
}

Result<SoundTrace> Simulation::why(ActorId listener, NoiseId noise, World& world) const {
  const sim::Actor* actor = parts_->find(listener);
  const sim::Ears::Made* made = parts_->ears.find(noise);
  if (actor == nullptr || !actor->brain || !actor->pose || parts_->ticking) {
    return fail("actor ", number(listener),
                " must have a brain and a pose, and no tick may be under way");
  }
  if (made == nullptr) {
    return fail("noise ", number(noise), " is not among the latest ", sim::Ears::most_remembered);
  }
  ConvertedWorld inside(world, parts_->options.space);
  return in_host_space(parts_->ears.trace(*made, *actor, inside), parts_->options.space);
}

}  // namespace hackles
