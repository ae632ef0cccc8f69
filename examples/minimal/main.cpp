#include <deque>
#include <iostream>

#include <hackles/hackles.hpp>

using namespace hackles;

// The game's level is 30 by 20 m, split at x = 15 by a wall with a gap at each end.
struct MyWorld final : World {
  void trace(std::span<const Ray> rays, std::span<float> clear) override {
    for (std::size_t i = 0; i < rays.size(); ++i) {  // Your engine's ray cast goes here.
      const float share = (15.5F - rays[i].from.x) / (rays[i].to.x - rays[i].from.x);
      const float z = glm::mix(rays[i].from.z, rays[i].to.z, share);
      clear[i] = share > 0 && share < 1 && z > 3 && z < 17 ? 0.0F : 1.0F;
    }
  }
};

int main() {
  const auto is_floor = [](int x, int z) { return x != 15 || z < 3 || z > 16; };
  MyWorld world;
  const auto surface = surface_from_grid({.columns = 30, .rows = 20}, is_floor);
  const auto level = surface ? bake_level(*surface, world) : surface.error();
  auto ai = level ? Simulation::create(*level, {.seed = 1}) : level.error();
  if (!ai) {
    std::cerr << ai.error().message << '\n';
    return 1;
  }
  const ActorId guard{1};
  const ActorId player{2};
  ai->add(guard, {.brain = brains::guard()});
  ai->add(player, {.faction = "intruder"});

  Pose pose{.feet = {3, 0, 10}};
  std::deque<Waypoint> way;
  float speed = 0;
  for (int frame = 0; frame < 60 * 60; ++frame) {
    ai->set_pose(guard, pose);
    ai->set_pose(player, {.feet = {18, 0, 10}});
    ai->tick(1.0 / 60, world);
    for (const Command& command : ai->commands()) {
      if (const auto* move = command.as<Move>()) {
        way.assign(move->waypoints.begin(), move->waypoints.end());
        speed = move->speed;
      }
    }
    for (const Event& event : ai->events()) {
      std::cout << name_of(event.kind) << ' ' << event.name << ": " << explain(event.reason)
                << '\n';
    }
    if (!way.empty() && glm::distance(pose.feet, way[0].at) < 0.1F) {  // Your character controller.
      way.pop_front();
    } else if (!way.empty()) {
      pose.facing = glm::normalize(way[0].at - pose.feet);
      pose.feet += pose.facing * (speed / 60);
    }
  }
}
