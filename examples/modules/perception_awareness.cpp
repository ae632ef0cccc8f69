#include <array>
#include <iostream>
#include <vector>

#include <hackles/perception/account.hpp>
#include <hackles/perception/memory.hpp>
#include <hackles/perception/vision.hpp>

namespace {

/// A 2D game's world, with x and y of the screen as x and z. It has one wall, along x = 10.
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
  const ConeSet cones = *ConeSet::create(std::array{Cone{.range = 20}});

  const std::array guards{Observer{ActorId{1}, {0, 1.6F, 0}, {1, 0, 0}, &cones}};
  const std::array people{Subject{ActorId{2}, {.feet = {8, 0, 1}, .stance = Stance::crouching}}};
  const AwarenessTuning tuning;
  Lighting lighting;
  Vision vision;
  Memory memory;  // One for each guard.

  for (int step = 1; step <= 90; ++step) {
    std::vector<Clue> clues;
    for (const View& view : vision.look(guards, people, lighting, world)) {
      const Subject& seen = people[view.subject];
      const float rate = factors_of(view, seen, cones, tuning).rate();
      clues.push_back({seen.id, Source::seen, seen.pose.feet, rate, view.distance});
    }
    memory.update(clues, tuning, {step / 30.0, 1.0F / 30}, [](const Event& event) {
      std::cout << name_of(event.kind) << ": " << explain(event.reason) << '\n';
    });
  }
  std::cout << explain(account_for(guards[0], people[0], tuning, false, lighting, world)) << '\n';
  return memory.beliefs()[0].awareness == Awareness::certain ? 0 : 1;
}
