#include <algorithm>
#include <span>

#include <hackles/bake/bake.hpp>
#include <hackles/bake/grid.hpp>
#include <hackles/route/router.hpp>
#include <hackles/search/sweep.hpp>

namespace {

/// Stands in for the engine's ray casts.
struct NoWalls final : hackles::World {
  void trace(std::span<const hackles::Ray> /*rays*/, std::span<float> clear) override {
    std::ranges::fill(clear, 1.0F);
  }
};

}  // namespace

int main() {
  NoWalls world;
  const auto hall =
      hackles::surface_from_grid({.columns = 40, .rows = 20}, [](int, int) { return true; });
  const auto level = hackles::bake_level(*hall, world);
  auto router = hackles::Router::create(level->surface);
  hackles::Random random(1);
  hackles::Sweeper hunter{.feet = *router->locator().locate({2, 0, 2})};
  int looks = 0;

  const auto sectors = hackles::Sectors::create(*level);  // Once for each level.
  hackles::Sweep sweep(*sectors);
  sweep.choose_place(hunter, {}, *router, random);
  while (const auto stop = sweep.next(hunter, world, *router, random)) {
    hunter.feet = stop->point.place;  // A game would walk there.
    looks += stop->looks_round() ? 1 : 0;
    sweep.arrive();
  }
  return looks > 0 ? 0 : 1;
}
