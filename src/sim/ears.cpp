#include "sim/ears.hpp"

#include <utility>

namespace hackles::sim {

Ears::Ears(Hearing its_hearing, std::pmr::memory_resource* memory)
    : hearing(std::move(its_hearing)), sounds_(memory), listeners_(memory), hearers_(memory) {
  sounds_.reserve(Noises::most_remembered);
}

void Ears::listen(Affairs& affairs, const Census& census, World& world, Outbox& outbox) {
  const std::span<const Noises::Made> noises = affairs.noises.release();
  std::uint32_t kinds = 0;
  sounds_.clear();
  for (const Noises::Made& noise : noises) {
    sounds_.push_back(noise.sound);
    kinds |= noise.sound.kind;
  }
  listeners_.clear();
  hearers_.clear();
  for (const Census::Entry& entry : kinds != 0 ? census.entries() : std::span<Census::Entry>{}) {
    if (const std::uint32_t hears = entry.enemies | anything;
        entry.senses && (hears & kinds) != 0) {
      const Vec3 ear{entry.at.x, entry.eye_height, entry.at.z};
      listeners_.push_back({entry.id, ear, entry.at, entry.acuity, hears});
      hearers_.push_back(entry.actor);
    }
  }
  for (const Heard& heard : hearing.listen(sounds_, listeners_, world)) {
    Actor& actor = *hearers_[heard.listener];
    const Noises::Made& noise = noises[heard.sound];
    const Noises::Kind& kind = affairs.noises.kind_of(noise);
    actor.last_heard = noise.id;
    affairs.mail.post(actor, {.target = noise.sound.source,
                              .source = Source::heard,
                              .at = heard.from,
                              .amount = kind.alarm * heard.strength,
                              .confidence = heard.strength,
                              .heading = heard.onward});
    outbox.tell({.kind = EventKind::heard,
                 .actor = actor.id,
                 .target = noise.sound.source,
                 .time = affairs.now(),
                 .at = heard.from,
                 .name = kind.name,
                 .amount = heard.strength,
                 .noise = noise.id,
                 .reason = {Cause::sound_came, heard.distance, 0.0F, number(heard.way)}});
  }
}

SoundTrace Ears::trace(const Noises::Made& noise, const Actor& listener, World& world) {
  SoundTrace way;
  hearing.trace(noise.sound,
                {listener.id, listener.eye(), listener.pose->feet, listener.faculties->acuity, ~0U},
                world, way);
  return way;
}

}  // namespace hackles::sim
