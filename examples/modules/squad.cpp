#include <algorithm>
#include <array>
#include <span>

#include <hackles/bake/bake.hpp>
#include <hackles/bake/grid.hpp>
#include <hackles/route/router.hpp>
#include <hackles/squad/squad.hpp>

namespace {

/// Stands in for the engine's ray casts.
struct NoWalls final : hackles::World {
  void trace(std::span<const hackles::Ray> rays, std::span<float> clear) override {
    std::fill_n(clear.begin(), rays.size(), 1.0F);
  }
};

}  // namespace

int main() {
  NoWalls world;
  const auto field =
      hackles::surface_from_grid({.columns = 40, .rows = 12}, [](int, int) { return true; });
  const auto level = hackles::bake_level(*field, world);
  auto router = hackles::Router::create(level->surface);
  const hackles::Vec3 threat{35, 0, 6};
  std::array soldiers{hackles::Soldier{.id = hackles::ActorId{1}, .pose = {{3, 0, 3}}},
                      hackles::Soldier{.id = hackles::ActorId{2}, .pose = {{3, 0, 9}}}};
  hackles::Random random(1);

  hackles::CoverMap cover(*level);  // One for each level.
  hackles::SquadScratch scratch;    // One for each thread.
  hackles::Squad squad;
  for (int step = 0; step < 300; ++step) {
    const hackles::Seconds now = step * 0.1;
    squad.update(soldiers, threat, {cover, router->locator(), world, *router}, scratch, random,
                 now);
    squad.claim(cover);
    for (hackles::Soldier& soldier : soldiers) {
      soldier.pose.feet = squad.orders_of(soldier.id)->post;  // A game would run there.
    }
  }
  return glm::distance(soldiers[0].pose.feet, threat) < 8.0F ? 0 : 1;
}
