#include <algorithm>
#include <cstdlib>
#include <iostream>
#include <vector>

#include <hackles/hackles.hpp>

using namespace hackles;

namespace {

constexpr Space space{.up = UpAxis::z, .handedness = Handedness::left, .scale = 0.01F};

auto or_exit(auto result) {
  if (!result) {
    std::cerr << result.error().message << '\n';
    std::exit(1);
  }
  return *std::move(result);
}

struct Engine {
  std::vector<Box> solids{{{0, 0, -20}, {2000, 1000, 0}},       // The floor,
                          {{990, 0, 0}, {1010, 420, 300}},      // and a wall across it
                          {{990, 580, 0}, {1010, 1000, 300}}};  // with a doorway.
  Box door{{995, 420, 0}, {1005, 580, 300}};
  bool door_shut = false;

  bool raycast(Vec3 from, Vec3 to) const {
    const auto hits = [&](const Box& box) {
      const Vec3 low = (box.low - from) / (to - from);
      const Vec3 high = (box.high - from) / (to - from);
      const Vec3 in = glm::min(low, high);
      const Vec3 out = glm::max(low, high);
      return std::max({0.0F, in.x, in.y, in.z}) <= std::min({1.0F, out.x, out.y, out.z});
    };
    return std::ranges::any_of(solids, hits) || (door_shut && hits(door));
  }
};

struct EngineWorld final : World {
  Engine engine;

  void trace(std::span<const Ray> rays, std::span<float> clear) override {
    for (std::size_t i = 0; i < rays.size(); ++i) {
      clear[i] = engine.raycast(rays[i].from, rays[i].to) ? 0.0F : 1.0F;
    }
  }
};

Level make_level(EngineWorld& world) {
  TriangleMesh mesh;  // Fill mesh.vertices and mesh.triangles from your collision geometry.
  for (const Box& solid : world.engine.solids) {
    mesh.add_box(solid);
  }
  const Surface surface = or_exit(bake_surface(converted(mesh, space)));

  BakeOptions options{.space = space};
  options.markers.doors.push_back({.name = "lab", .from = {1000, 420, 0}, .to = {1000, 580, 0}});
  return or_exit(bake_level(surface, world, options));
}

struct Character {
  Pose pose{};
  Duties duties{};
};

void obey(const Command& command, Character& body, Engine& engine, Simulation& ai) {
  body.duties.take(command);
  if (const auto* open = command.as<OpenDoor>()) {
    engine.door_shut = false;
    or_exit(ai.set_door(open->door, DoorState::open));
  }
}

void walk(Character& body, float dt) {
  if (const auto leg = body.duties.leg()) {
    const Vec3 ahead = leg->to - body.pose.feet;
    if (glm::length(ahead) > leg->speed * dt) {
      body.pose.facing = glm::normalize(ahead);
      body.pose.feet += body.pose.facing * (leg->speed * dt);
    } else {
      body.pose.feet = leg->to;
      body.duties.finish_leg();
    }
  }
  if (const auto point = body.duties.look_at()) {
    const Vec3 eyes = body.pose.feet + Vec3{0, 0, 165};
    body.pose.facing = direction_or(*point - eyes, body.pose.facing);
  }
}

void log_events(const Simulation& ai) {
  for (const Event& event : ai.events()) {
    std::cout << concat(Fixed{event.time}, " s ", name_of(event.kind), ' ', event.name, ": ",
                        explain(event.reason), '\n');
  }
}

}  // namespace

int main() {
  EngineWorld world;
  Simulation ai = or_exit(Simulation::create(make_level(world), {.space = space, .seed = 1}));
  world.engine.door_shut = true;

  const ActorId guard{1};
  const ActorId player{2};
  or_exit(ai.add(guard, {.brain = brains::guard()}));
  or_exit(ai.add(player, {.faction = "intruder"}));
  Character body{.pose = {.feet = {200, 500, 0}}};
  or_exit(ai.set_pose(guard, body.pose));
  or_exit(ai.set_pose(player, {.feet = {1800, 800, 0}}));

  for (const AdapterFinding& finding : check_adapter(ai, world)) {
    std::cout << "Adapter: " << finding.message << '\n';
  }

  const auto play = [&](Seconds until) {
    constexpr float dt = 1.0F / 60;
    while (ai.now() < until && !std::ranges::contains(ai.events(), EventKind::saw, &Event::kind)) {
      walk(body, dt);
      or_exit(ai.set_pose(guard, body.pose));  // And likewise for everyone else who moves.
      or_exit(ai.tick(dt, world));
      for (const Command& command : ai.commands()) {
        obey(command, body, world.engine, ai);
      }
      log_events(ai);
    }
  };

  play(2);
  std::cout << explain(or_exit(ai.why(guard, player, world)));

  const std::vector<std::byte> saved_ai = or_exit(ai.save());
  const Engine saved_engine = world.engine;
  const Pose saved_pose = body.pose;
  play(120);

  std::cout << "Quickload\n";
  world.engine = saved_engine;
  body = {.pose = saved_pose};
  or_exit(ai.load(saved_ai));
  for (const Command& command : ai.commands()) {
    obey(command, body, world.engine, ai);
  }
  play(120);
}
