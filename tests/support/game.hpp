#pragma once

#include <atomic>
#include <functional>
#include <map>
#include <set>
#include <string>
#include <vector>

#include <hackles/mesh/mesh_world.hpp>
#include <hackles/route/router.hpp>
#include <hackles/sim/brain.hpp>

#include "support/stored.hpp"

namespace hackles::testing {

inline constexpr Seconds frame_time = 1.0 / 30;

inline SharedBrain stock(std::string_view name) {
  return *std::ranges::find(stock_brains(), name,
                            [](const SharedBrain& brain) { return brain->identity().name; });
}

/// A stock brain under its own name, with `members` changed.
inline SharedBrain patched(const std::string& name, std::string_view members) {
  return must(
      brains::load({name + ".json", concat(R"({"extends": ")", name, "\", ", members, '}')}));
}

inline ActorId target_of(const Command& command) {
  return std::visit(
      [](const auto& order) {
        if constexpr (requires { order.target; }) {
          return order.target;
        }
        return ActorId::none;
      },
      command.order);
}

/// The end of a move, or the point that another order names.
inline Vec3 point_of(const Command& command) {
  return std::visit(
      [](const auto& order) {
        if constexpr (requires { order.at; }) {
          return order.at;
        } else if constexpr (requires { order.waypoints; }) {
          return order.waypoints.back().at;
        }
        return Vec3{0.0F};
      },
      command.order);
}

/// Equal for equal commands and events of the last tick. Those of `ignored` are left out.
inline std::uint64_t digest_of(const Simulation& ai, ActorId ignored = ActorId::none) {
  Writer writer;
  for (const Command& command : ai.commands()) {
    if (command.actor != ignored) {
      writer(command.actor, command.token, command.order.index(), target_of(command),
             point_of(command));
    }
    if (const auto* move = command.as<Move>(); move != nullptr && command.actor != ignored) {
      writer(move->speed, std::vector(move->waypoints.begin(), move->waypoints.end()));
    }
  }
  for (const Event& event : ai.events()) {
    if (event.actor != ignored) {
      writer(event.kind, event.actor, event.target, event.time, event.at, std::string(event.name),
             event.amount, event.reason);
    }
  }
  return checksum(writer.bytes());
}

/// What a `Game` keeps of an actor, in metres with Y up.
struct Body {
  Pose pose{};
  std::vector<Vec3> way{};  ///< The next point last.
  float speed = 0.0F;
  Token move = Token::none;
  Token look = Token::none;
  Vec3 gaze{0.0F};
  Token act = Token::none;
  int act_frames = 0;
  std::set<Token> lasting{};  ///< Each look, crouch, aim and act in force.
};

/// A host in any space, whose actors come and go. Nobody dies unless a test or his brain says so.
class Game final : public World, public Routes {
 public:
  explicit Game(const stage::Scenery& scenery, const SimulationOptions& options = {})
      : ai(must(Simulation::create(scenery.level, options))),
        space_(options.space),
        walls_(must(MeshWorld::create(
            scenery.collision,
            std::vector(scenery.level->doors.begin(), scenery.level->doors.end()),
            std::pmr::get_default_resource(), 128, options.workers != nullptr ? 4 : 1))),
        router_(must(Router::create(scenery.level->surface))) {}

  Status add(ActorId id, const SharedBrain& brain, Vec3 at, const std::string& faction = {}) {
    Status status = ai.add(id, {.brain = brain, .faction = faction});
    if (status) {
      bodies[id] = {.pose = {.feet = at}};
    }
    return status;
  }

  Status remove(ActorId id) {
    bodies.erase(id);
    return ai.remove(id);
  }

  Vec3 random_spot(Random& random) const {
    return ai.level().cells[CellId{random.below(ai.level().cells.size())}].place.at;
  }

  /// Mostly guards, and some of each other kind. Each twelfth is without a brain.
  void add_crowd(std::uint64_t count) {
    Random random(5);
    constexpr std::array<std::string_view, 6> kinds{"guard",  "guard", "fearful",
                                                    "zombie", "guard", "fearful"};
    for (std::uint64_t i = 0; i < count; ++i) {
      const SharedBrain brain = stock(i % 40 == 1 ? "hunter" : kinds[i % kinds.size()]);
      add(ActorId{i}, i % 12 == 4 ? nullptr : brain, random_spot(random));
    }
  }

  /// Takes the bodies and their commands from the simulation, as a game without a save of its own.
  Status load(std::span<const std::byte> bytes, std::span<const SharedBrain> brains = {}) {
    Status status = ai.load(bytes, brains);
    if (status) {
      std::vector<ActorView> actors;
      ai.view_actors(actors);
      bodies.clear();
      for (const ActorView& actor : actors) {
        bodies[actor.id] = {actor.pose};
      }
      std::ranges::for_each(ai.commands(), std::bind_front(&Game::obey, this));
    }
    return status;
  }

  /// Becomes what `other` is, by way of a save.
  Status take_over(const Game& other, std::span<const SharedBrain> brains = stock_brains()) {
    Status status = load(must(other.ai.save()), brains);
    bodies = other.bodies;
    walls_open_ = other.walls_open_;
    for (const DoorId door : ai.level().doors.ids()) {
      walls_.set_door(
          door, walls_open_.contains(door) ? DoorState::open : ai.level().doors[door].initial);
    }
    return status;
  }

  void show_poses() {
    for (const auto& [id, body] : bodies) {
      Pose pose = body.pose;
      pose.feet = space_.point_out(pose.feet);
      pose.facing = space_.direction_out(pose.facing);
      ai.set_pose(id, pose);
    }
  }

  void follow_up() {
    std::ranges::for_each(ai.commands(), std::bind_front(&Game::obey, this));
    for (const Event& event : ai.events()) {
      if (event.kind == EventKind::struck) {
        ai.hit(event.target, 0.01F, event.actor);
      }
    }
    for (auto& [id, body] : bodies) {
      move_on(body);
    }
  }

  void frame() {
    show_poses();
    ai.tick(frame_time, *this);
    follow_up();
  }

  void run(int frames) {
    for (; frames > 0; --frames) {
      frame();
    }
  }

  void trace(std::span<const Ray> rays, std::span<float> clear) override {
    rays_asked += rays.size();
    if (space_ == Space{}) {
      walls_.trace(rays, clear);
      return;
    }
    for (std::size_t i = 0; i < rays.size(); ++i) {
      const Ray inside{space_.point_in(rays[i].from), space_.point_in(rays[i].to)};
      walls_.trace({&inside, 1}, clear.subspan(i, 1));
    }
  }

  Routes* routes() override { return has_own_routes ? this : nullptr; }

  void find_path(Vec3 from, Vec3 to, Abilities can, Path& path) override {
    ++routes_asked;
    router_.find_path(from, to, can, path);
  }

  void find_distances(Vec3 from, std::span<const Vec3> to, Abilities can,
                      std::span<float> distances) override {
    ++routes_asked;
    router_.find_distances(from, to, can, distances);
  }

  Simulation ai;
  std::map<ActorId, Body> bodies;
  bool has_own_routes = false;  ///< Only in Hackles' own space. They are not safe for threads.
  std::size_t routes_asked = 0;
  std::atomic<std::size_t> rays_asked = 0;

 private:
  void obey(const Command& command) {
    if (!bodies.contains(command.actor)) {
      return;
    }
    Body& body = bodies[command.actor];
    if (const auto* move = command.as<Move>()) {
      body.way.clear();
      for (const Waypoint& waypoint : move->waypoints.subspan(1)) {
        body.way.insert(body.way.begin(), space_.point_in(waypoint.at));
      }
      body.speed = space_.length_in(move->speed);
      body.move = command.token;
    } else if (const auto* open = command.as<OpenDoor>()) {
      walls_open_.insert(open->door);
      walls_.set_door(open->door, DoorState::open);
      ai.set_door(open->door, DoorState::open);
    } else if (command.as<Fire>() != nullptr || command.as<Suppress>() != nullptr) {
      ai.noise({space_.point_out(body.pose.feet + up), "gunshot", command.actor});
    } else if (command.as<Cancel>() != nullptr) {
      body.lasting.erase(command.token);
      body.way.resize(command.token == body.move ? 0 : body.way.size());
    } else {
      body.lasting.insert(command.token);
      if (const auto* look = command.as<Look>()) {
        body.look = command.token;
        body.gaze = space_.point_in(look->at);
      } else if (command.as<Act>() != nullptr) {
        body.act = command.token;
        body.act_frames = 0;
      }
    }
  }

  void move_on(Body& body) {
    Pose& pose = body.pose;
    if (!body.way.empty()) {
      const float left = glm::distance(pose.feet, body.way.back());
      const float stride = std::min(left, body.speed * static_cast<float>(frame_time));
      pose.facing = direction_or(body.way.back() - pose.feet, pose.facing);
      pose.feet += pose.facing * stride;
      body.way.resize(body.way.size() - (stride == left ? 1 : 0));
    }
    if (body.lasting.contains(body.look)) {
      pose.facing = direction_or(body.gaze - pose.eye(1.8F), pose.facing);
    }
    if (body.lasting.contains(body.act) && ++body.act_frames % 16 == 0) {
      const bool is_over = body.act_frames == 32;
      ai.report(body.act, is_over ? Report::done : Report::hit_window);
      body.lasting.erase(is_over ? body.act : Token::none);
    }
  }

  Space space_;
  MeshWorld walls_;
  std::set<DoorId> walls_open_;
  Router router_;
};

inline const stage::Scenery& station() {
  static const stage::Scenery scenery = must(stage::open_level(station_file));
  return scenery;
}

}  // namespace hackles::testing
