#include <algorithm>
#include <cstddef>
#include <span>
#include <vector>

#include <hackles/bake/bake.hpp>
#include <hackles/bake/grid.hpp>
#include <hackles/recording/recorder.hpp>
#include <hackles/recording/why.hpp>

namespace {

struct OpenWorld final : hackles::World {
  void trace(std::span<const hackles::Ray> /*rays*/, std::span<float> clear) override {
    std::ranges::fill(clear, 1.0F);
  }
};

hackles::Result<hackles::Simulation> start_game(OpenWorld& world) {
  const auto surface = hackles::surface_from_grid({.columns = 8, .rows = 8},
                                                  [](int /*column*/, int /*row*/) { return true; });
  const auto level = surface ? hackles::bake_level(*surface, world, {}) : surface.error();
  return level ? hackles::Simulation::create(*level) : level.error();
}

}  // namespace

int main() {
  OpenWorld world;
  auto ai = start_game(world);
  const hackles::ActorId player{7};
  if (!ai || !ai->add(player) || !ai->set_pose(player, {.feet = {2, 0, 3}})) {
    return 1;
  }
  std::vector<std::byte> file;  // A game would append to a real one.
  const auto append = [&file](std::span<const std::byte> bytes) {
    file.insert(file.end(), bytes.begin(), bytes.end());
  };

  auto recorder = hackles::Recorder::create(*ai);
  if (!recorder) {
    return 1;
  }
  recorder->name(player, "ripley");
  for (int frame = 0; frame < 120; ++frame) {
    ai->tick(1.0 / 60.0, world);
    recorder->capture(*ai);
    append(recorder->take());
  }
  append(recorder->finish());

  const auto recording = hackles::Recording::read(file);
  if (!recording) {
    return 1;  // recording.error().message names the cause.
  }
  const hackles::Scene scene = recording->scene_at(1.5);
  const auto words = hackles::why(*recording, "ripley", 1.5);
  return words && scene.find(player)->pose.feet.z == 3.0F ? 0 : 1;
}
