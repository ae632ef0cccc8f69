#include <algorithm>
#include <span>

#include <hackles/bake/bake.hpp>
#include <hackles/bake/grid.hpp>
#include <hackles/route/router.hpp>
#include <hackles/search/pursuit.hpp>

namespace {

/// Stands in for the engine's ray casts.
struct OpenAir final : hackles::World {
  void trace(std::span<const hackles::Ray> /*rays*/, std::span<float> clear) override {
    std::ranges::fill(clear, 1.0F);
  }
};

}  // namespace

int main() {
  OpenAir world;
  const auto corridor =
      hackles::surface_from_grid({.columns = 60, .rows = 3}, [](int, int) { return true; });
  const auto level = hackles::bake_level(*corridor, world);
  auto router = hackles::Router::create(level->surface);
  const hackles::Place last_seen = *router->locator().locate({30, 0, 1});
  const hackles::Vec3 velocity{4, 0, 0};
  const hackles::Vec3 feet{28, 0, 1};
  const hackles::ActorId guard{1};

  hackles::Pursuit pursuit(*level);
  pursuit.start(last_seen, velocity, 0.0);

  // A few times a second:
  pursuit.advance(5.0);
  pursuit.look({.eye = feet + hackles::up * 1.6F, .facing = {1, 0, 0}}, world);
  if (!pursuit.worth_going(guard)) {
    const auto lead = pursuit.choose(guard, feet, hackles::Abilities::doors, *router);
    return lead && lead->place.at.x > last_seen.at.x ? 0 : 1;
  }
  return 1;
}
