#include <array>
#include <cstddef>
#include <span>

#include <hackles/perception/sight.hpp>

namespace {

/// A host's world, with one endless wall at x = 10.
struct Yard final : hackles::World {
  void trace(std::span<const hackles::Ray> rays, std::span<float> clear) override {
    for (std::size_t i = 0; i < rays.size(); ++i) {
      clear[i] = (rays[i].from.x < 10) == (rays[i].to.x < 10) ? 1.0F : 0.0F;
    }
  }
};

}  // namespace

int main() {
  using namespace hackles;
  Yard world;

  const Result<ConeSet> cones = ConeSet::create(
      std::array{Cone{.range = 50, .horizontal_angle = 55, .vertical_angle = 55},
                 Cone{.range = 1.5F, .horizontal_angle = 180, .vertical_angle = 180, .yaw = 180}});
  if (!cones) {
    return 1;
  }
  const std::array guards{
      Observer{.id = ActorId{1}, .eye = {0, 1.6F, 0}, .facing = {1, 0, 0}, .cones = &*cones}};

  Sight sight;
  sight.set_targets(std::array{Target{ActorId{2}, {12, 1.3F, 0}},    // Beyond a wall.
                               Target{ActorId{3}, {-1, 1.3F, 0}}});  // Right behind the guard.
  const std::span<const Sighting> seen = sight.look(guards, world);  // Target 1, by cone 1.

  return seen.size() == 1 && seen[0].target == 1 && seen[0].cones == 0b10 ? 0 : 1;
}
