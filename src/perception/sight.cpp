#include <vector>

#include <hackles/perception/sight.hpp>

namespace hackles {

struct Sight::Parts {
  explicit Parts(std::pmr::memory_resource* memory)
      : targets(memory), sightings(memory), rays(memory), clear(memory) {}

  std::pmr::vector<Target> targets;
  std::pmr::vector<Sighting> sightings;
  std::pmr::vector<Ray> rays;
  std::pmr::vector<float> clear;
};

Sight::Sight(std::pmr::memory_resource* memory) : parts_(std::make_unique<Parts>(memory)) {}
Sight::Sight(Sight&& other) noexcept = default;
Sight& Sight::operator=(Sight&& other) noexcept = default;
Sight::~Sight() = default;

void Sight::set_targets(std::span<const Target> targets) {
  parts_->targets.assign(targets.begin(), targets.end());
}

std::span<const Sighting> Sight::look(std::span<const Observer> observers, World& world) {
  auto& [targets, sightings, rays, clear] = *parts_;
  sightings.clear();
  rays.clear();
  for (std::uint32_t o = 0; o < observers.size(); ++o) {
    const Observer& observer = observers[o];
    const auto head = head_axes(observer.facing);
    for (std::uint32_t t = 0; head && observer.cones != nullptr && t < targets.size(); ++t) {
      const Target& target = targets[t];
      if ((observer.sees & target.kind) == 0 ||
          (observer.id == target.id && target.id != ActorId::none)) {
        continue;
      }
      unsigned mask = 0;
      unsigned bit = 1;
      for (const ConeShape& shape : observer.cones->shapes()) {
        mask |= shape.contains(*head, target.point - observer.eye) ? bit : 0;
        bit *= 2;
      }
      if (mask != 0) {
        sightings.push_back(
            {o, t, static_cast<ConeMask>(mask), glm::distance(observer.eye, target.point)});
        rays.push_back({observer.eye, target.point, observer.id, target.id});
      }
    }
  }
  clear.assign(rays.size(), 0.0F);
  world.trace(rays, clear);
  for (std::size_t i = 0; i < rays.size(); ++i) {
    sightings[i].clear = trusted_clearness(clear[i]);
  }
  std::erase_if(sightings, [](const Sighting& sighting) { return sighting.clear == 0.0F; });
  return sightings;
}

std::size_t Sight::rays_cast() const { return parts_->rays.size(); }

}  // namespace hackles
