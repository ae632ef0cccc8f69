#include "adapter.hpp"

#include <hackles/bake/bake.hpp>
#include <hackles/navmesh/bake_surface.hpp>

namespace game {

void BulletWorld::trace(std::span<const hackles::Ray> rays, std::span<float> clear) {
  for (std::size_t i = 0; i < rays.size(); ++i) {
    const btVector3 from = to_bullet(rays[i].from);
    const btVector3 to = to_bullet(rays[i].to);
    btCollisionWorld::ClosestRayResultCallback hit(from, to);
    hit.m_collisionFilterMask = Physics::scenery;  // Sight passes through characters.
    bullet_->rayTest(from, to, hit);
    clear[i] = hit.hasHit() ? 0.0F : 1.0F;
  }
}

namespace {

/// Positions are in the game's space, and sizes in metres.
hackles::Markers markers() {
  hackles::Markers all;
  const float sill = shut_door.centre().x;
  all.doors.push_back({.name = "store",
                       .from = {sill, shut_door.low.y, 0},
                       .to = {sill, shut_door.high.y, 0},
                       .initial = hackles::DoorState::locked});
  all.vents.push_back({.name = "duct", .from = vent_mouths[0], .to = vent_mouths[1]});
  all.routes.push_back(
      {.name = "post", .stops = {{.at = sentry_post, .wait = 3600, .facing = {-1, 0, 0}}}});
  for (const Lamp& lamp : lamps()) {
    all.lights.push_back({.at = lamp.at, .range = space.length_in(lamp.range), .brightness = 1.5F});
  }
  return all;
}

}  // namespace

hackles::Simulation make_simulation(hackles::World& world) {
  hackles::TriangleMesh mesh;
  for (const Block& block : blocks()) {
    mesh.add_box(block.box);
  }
  const hackles::Surface surface = must(hackles::bake_surface(converted(mesh, space)));
  hackles::Level level = must(bake_level(surface, world, {.space = space, .markers = markers()}));
  return must(hackles::Simulation::create(std::move(level), {.space = space, .seed = 1}));
}

}  // namespace game
