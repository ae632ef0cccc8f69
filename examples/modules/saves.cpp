#include <algorithm>
#include <iostream>

#include <hackles/bake/bake.hpp>
#include <hackles/bake/grid.hpp>
#include <hackles/brains/brains.hpp>
#include <hackles/sim/simulation.hpp>

using namespace hackles;

namespace {

struct OpenAir final : World {
  void trace(std::span<const Ray> /*rays*/, std::span<float> clear) override {
    std::ranges::fill(clear, 1.0F);
  }
};

struct Jobs final : Workers {
  std::size_t count() const override { return 4; }
  void run(std::size_t pieces, Task& task) override {
    for (std::size_t piece = 0; piece < pieces; ++piece) {  // Your engine's parallel-for goes here.
      task.run(piece);
    }
  }
};

}  // namespace

int main() {
  OpenAir world;
  const auto surface =
      surface_from_grid({.columns = 30, .rows = 20}, [](int, int) { return true; });
  const auto level = surface ? bake_level(*surface, world) : surface.error();
  Jobs jobs;
  auto ai = level ? Simulation::create(*level, {.workers = &jobs}) : level.error();
  if (!ai) {
    return 1;
  }
  const ActorId ann{1};
  const SharedBrain guard = brains::guard();
  ai->add(ann, {.brain = guard});
  ai->set_pose(ann, {.feet = {3, 0, 10}});
  ai->tick(0.1, world);
  ai->set_detail(ann, Detail::distant);

  const Result<std::vector<std::byte>> bytes = ai->save();  // Put these in your own save file.
  ai->remove(ann);
  if (const Status status = ai->load(*bytes, std::array{guard}); !status) {
    std::cerr << status.error().message << '\n';
    return 1;
  }
  for (const Command& command : ai->commands()) {  // Those that were in force at the save.
    std::cout << "actor " << number(command.actor) << " goes on\n";
  }
  return ai->commands().empty() ? 1 : 0;
}
