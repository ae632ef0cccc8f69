#include "sim/noises.hpp"

#include <algorithm>

namespace hackles::sim {

Noises::Noises(std::pmr::memory_resource* memory) : waiting_(memory), past_(memory) {
  for (const NoiseKind& kind : stock_noises) {
    define(kind);
  }
  waiting_.reserve(most_remembered);
  past_.reserve(2 * most_remembered);
}

Status Noises::define(const NoiseKind& kind) {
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

void Noises::define_as(const Noises& other) {
  for (const Kind& kind : other.kinds_) {
    define({kind.name, kind.range, kind.alarm});
  }
}

Status Noises::add(const Noise& noise, std::uint32_t audience, Seconds now) {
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
  return {};
}

std::span<const Noises::Made> Noises::release() {
  if (waiting_.empty()) {
    return {};
  }
  past_.erase(past_.begin(),
              past_.end() - static_cast<std::ptrdiff_t>(std::min(past_.size(), most_remembered)));
  const std::size_t first = past_.size();
  past_.insert(past_.end(), waiting_.begin(), waiting_.end());
  waiting_.clear();
  return std::span(past_).subspan(first);
}

void Noises::forget(ActorId source) {
  for (std::pmr::vector<Made>* noises : {&waiting_, &past_}) {
    for (Made& noise : *noises) {
      noise.sound.source = noise.sound.source == source ? ActorId::none : noise.sound.source;
    }
  }
}

const Noises::Made* Noises::find(NoiseId id) const {
  const auto found = std::ranges::find(past_, id, &Made::id);
  return found == past_.end() ? nullptr : &*found;
}

const Noises::Made* Noises::latest_of(ActorId source) const {
  const Made* latest = nullptr;
  for (const Made& noise : past_) {
    latest = noise.sound.source == source ? &noise : latest;
  }
  return latest;
}

bool Noises::is_sound() const {
  const auto has_a_kind = [this](const Made& noise) { return noise.kind < kinds_.size(); };
  return std::ranges::all_of(waiting_, has_a_kind) && std::ranges::all_of(past_, has_a_kind);
}

}  // namespace hackles::sim
