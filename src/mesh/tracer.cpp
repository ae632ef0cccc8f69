#include "mesh/tracer.hpp"

#include <algorithm>

namespace hackles::mesh {
namespace {

/// For fewer rays from one origin, trying the occluders costs more than it saves.
constexpr std::size_t shortest_run = 3;

/// How many new occluders a caster takes from one batch. More would push out the proven ones.
constexpr std::size_t lessons_per_turn = 4;

}  // namespace

Tracer::Tracer(std::size_t casters, std::pmr::memory_resource* memory)
    : occluders_(casters, memory), batch_(1, memory), turns_(memory) {
  turns_.reserve(Batch::most_rays);
}

void Tracer::trace(const Scene& scene, std::span<const Ray> rays, std::span<float> clear) {
  std::ranges::fill(clear, 0.0F);
  rays = rays.first(std::min(rays.size(), clear.size()));
  Batch& batch = batch_.front();
  for (std::size_t next = 0; next < rays.size();) {
    next = choose(scene, rays, next);
    for (std::size_t i = 0; i < count_; ++i) {
      batch.set(i, rays[chosen_[i]]);
    }
    walk(scene, batch, count_);
    for (std::size_t i = 0; i < count_; ++i) {
      clear[chosen_[i]] = static_cast<float>(batch.open[i] & 1U);
    }
    for (const Turn& turn : turns_) {
      learn(scene, turn);
    }
  }
}

std::size_t Tracer::choose(const Scene& scene, std::span<const Ray> rays, std::size_t next) {
  std::size_t count = 0;
  turns_.clear();
  while (count < chosen_.size() && next < rays.size()) {
    const ActorId caster = rays[next].caster;
    const std::size_t later = next + shortest_run - 1;
    const bool is_run =
        caster != ActorId::none && later < rays.size() && same_source(rays[next], rays[later]);
    Occluders* const occluders = is_run ? occluders_.of(caster, scene) : nullptr;
    if (occluders == nullptr) {
      chosen_[count++] = next++;
      continue;
    }
    const Sifted sifted = sift(*occluders, rays, next, std::span{chosen_}.subspan(count));
    if (sifted.kept > 0) {
      turns_.push_back({caster, count, count + sifted.kept});
    }
    next = sifted.next;
    count += sifted.kept;
  }
  count_ = count;
  return next;
}

void Tracer::learn(const Scene& scene, const Turn& turn) {
  Batch::PerRay<Seat>& seats = batch_.front().occluder;
  std::size_t end = turn.first;
  for (std::size_t i = turn.first; i < turn.end; ++i) {
    const Seat seat = seats[i];
    seats[end] = seat;
    end += seat != Seat::none ? 1 : 0;
  }
  Occluders* const occluders = occluders_.of(turn.caster, scene);
  const std::size_t stride = 1 + (end - turn.first) / lessons_per_turn;
  for (std::size_t i = turn.first; occluders != nullptr && i < end; i += stride) {
    occluders->remember(scene, seats[i]);
  }
}

}  // namespace hackles::mesh
