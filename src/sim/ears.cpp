#include "sim/ears.hpp"

#include <algorithm>

namespace hackles::sim {
namespace {

Listener listener_of(const Actor& actor, std::uint32_t hears) {
  return {actor.id, actor.eye(), actor.pose->feet, actor.brain->faculties().acuity, hears};
}

}  // namespace

Ears::Ears(Hearing its_hearing, std::pmr::memory_resource* memory)
    : hearing(std::move(its_hearing)),
      waiting_(memory),
      past_(memory),
      sounds_(memory),
      listeners_(memory),
      hearers_(memory) {
  for (const NoiseKind& kind : stock_noises) {
    define(kind);
  }
  waiting_.reserve(most_remembered);
  sounds_.reserve(most_remembered);
  past_.reserve(2 * most_remembered);
}

Status Ears::define(const NoiseKind& kind) {
  if (const Status status = check_fields(kind); !status) {
    return status.error().in(concat("noise ", in_quotes(kind.name)));
  }
  const auto known = std::ranges::find(kinds_, kind.name, &Kind::name);
  Kind& entry = known != kinds_.end()
                    ? *known
                    : kinds_.emplace_back(Kind{std::string(kind.name), 0.0F, 0.0F});
  entry.range = kind.range;
  entry.alarm = kind.alarm;
  return {};
}

Result<NoiseId> Ears::add(const Noise& noise, std::uint32_t audience, Seconds now) {
  const auto kind = std::ranges::find(kinds_, noise.kind, &Kind::name);
  if (kind == kinds_.end()) {
    std::vector<std::string_view> known;
    known.reserve(kinds_.size());
    for (const Kind& each : kinds_) {
      known.emplace_back(each.name);
    }
    return fail("unknown noise ", in_quotes(noise.kind), suggest(noise.kind, known));
  }
  if (!is_finite(noise.at)) {
    return fail("noise ", in_quotes(noise.kind), ": the position is not finite");
  }
  if (const Status status = check_range(noise.loudness, {.low = 0, .high = 1000}); !status) {
    return status.error().in(concat("noise ", in_quotes(noise.kind), ": loudness"));
  }
  waiting_.push_back({NoiseId{++count_},
                      {noise.source, noise.at, kind->range * noise.loudness, audience},
                      static_cast<std::uint32_t>(kind - kinds_.begin()),
                      now});
  return waiting_.back().id;
}

void Ears::listen(Actors& actors, const Factions& factions, World& world, Seconds now,
                  Senses& senses, Outbox& outbox) {
  if (waiting_.empty()) {
    return;
  }
  sounds_.clear();
  for (const Made& noise : waiting_) {
    sounds_.push_back(noise.sound);
  }
  past_.erase(past_.begin(),
              past_.end() - static_cast<std::ptrdiff_t>(std::min(past_.size(), most_remembered)));
  const std::size_t first = past_.size();
  past_.insert(past_.end(), waiting_.begin(), waiting_.end());
  waiting_.clear();
  listeners_.clear();
  hearers_.clear();
  for (auto& [id, actor] : actors) {
    if (actor.thinks()) {
      listeners_.push_back(listener_of(actor, factions.enemies_of(actor.faction) | anything));
      hearers_.push_back(&actor);
    }
  }
  for (const Heard& heard : hearing.listen(sounds_, listeners_, world)) {
    Actor& actor = *hearers_[heard.listener];
    const Made& noise = past_[first + heard.sound];
    const Kind& kind = kinds_[noise.kind];
    actor.last_heard = noise.id;
    senses.post(actor.id, {.target = noise.sound.source,
                           .source = Source::heard,
                           .at = heard.from,
                           .amount = kind.alarm * heard.strength,
                           .confidence = heard.strength,
                           .heading = heard.onward});
    outbox.tell({.kind = EventKind::heard,
                 .actor = actor.id,
                 .target = noise.sound.source,
                 .time = now,
                 .at = heard.from,
                 .name = kind.name,
                 .amount = heard.strength,
                 .noise = noise.id,
                 .reason = {Cause::sound_came, heard.distance, 0.0F, number(heard.way)}});
  }
}

void Ears::forget(ActorId source) {
  for (std::pmr::vector<Made>* noises : {&waiting_, &past_}) {
    for (Made& noise : *noises) {
      noise.sound.source = noise.sound.source == source ? ActorId::none : noise.sound.source;
    }
  }
}

const Ears::Made* Ears::find(NoiseId id) const {
  const auto found = std::ranges::find(past_, id, &Made::id);
  return found == past_.end() ? nullptr : &*found;
}

const Ears::Made* Ears::latest_of(ActorId source) const {
  const Made* latest = nullptr;
  for (const Made& noise : past_) {
    latest = noise.sound.source == source ? &noise : latest;
  }
  return latest;
}

SoundTrace Ears::trace(const Made& noise, const Actor& listener, World& world) {
  SoundTrace way;
  hearing.trace(noise.sound, listener_of(listener, ~0U), world, way);
  return way;
}

}  // namespace hackles::sim
