#include <algorithm>
#include <iostream>

#include <hackles/director/director.hpp>
#include <hackles/route/router.hpp>

namespace {

struct OpenAir final : hackles::World {
  void trace(std::span<const hackles::Ray> /*rays*/, std::span<float> clear) override {
    std::ranges::fill(clear, 1.0F);
  }
};

/// A level is usually baked. This one is a corridor 100 m long, with an area every 10 m.
hackles::Level corridor() {
  hackles::Level level;
  level.surface.corners = {{{0, 0, 0}}, {{0, 0, 4}}, {{100, 0, 4}}, {{100, 0, 0}}};
  const hackles::PolygonId floor = level.surface.polygons.add({.corners = {0, 4}});
  level.polygon_rooms.add(level.rooms.add({}));
  level.cell_size = 10.0F;
  level.cell_index.polygons.add({.run = {0, 1}});
  level.cell_index.rows = {{.run = {0, 10}}};
  for (int i = 0; i < 10; ++i) {
    const hackles::Place centre{{10 * i + 5, 0, 2}, floor};
    level.cell_index.cells.push_back(level.cells.add({centre, level.areas.add({centre})}));
  }
  return level;
}

}  // namespace

int main() {
  const hackles::Level level = corridor();
  auto router = hackles::Router::create(level.surface);
  OpenAir world;
  constexpr float dt = 0.1F;
  hackles::Creature creature{.id = hackles::ActorId{1}, .pose = {.feet = {95, 0, 2}}};
  const hackles::Prey player{.id = hackles::ActorId{2}, .pose = {.feet = {12, 0, 2}}};
  hackles::Vec3 goal = creature.pose.feet;
  std::uint32_t serial = 0;

  const auto tuning = hackles::DirectorTuning::preset(hackles::DirectorPreset::intense);
  auto director = hackles::Director::create(level, router->locator(), tuning);

  for (int step = 0; step < 3000 && director->phase() != hackles::PacingPhase::relax; ++step) {
    director->update(creature, {&player, 1}, world, *router, dt);
    const hackles::Hint& hint = director->hint();
    if (hint.serial != serial && hint.kind != hackles::HintKind::none) {
      serial = hint.serial;
      goal = hackles::place_of(level, hint.area, hint.vent).at;
      std::cout << explain(hint) << '\n';
    }
    creature.pose.feet.x += std::clamp(goal.x - creature.pose.feet.x, -2.5F * dt, 2.5F * dt);
  }
  return director->phase() == hackles::PacingPhase::relax ? 0 : 1;
}
