#include <algorithm>
#include <array>
#include <cmath>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include <benchmark/benchmark.h>

#include <hackles/mesh/mesh_world.hpp>
#include <hackles/route/router.hpp>
#include <hackles/search/pursuit.hpp>
#include <hackles/stage/baking.hpp>
#include <hackles/world/probing.hpp>

#include "cases.hpp"

namespace hackles::bench {
namespace {

constexpr float hunt_step = 0.25F;
constexpr float hunt_seconds = 45.0F;
constexpr int hunts_per_level = 200;
constexpr float sight_range = 12.0F;
constexpr float sight_angle = 100.0F;
constexpr float eye_height = 1.6F;
constexpr float crouch_height = 0.8F;

/// Follows paths at a steady speed.
struct Runner {
  Vec3 at{0.0F};
  Vec3 facing{1.0F, 0.0F, 0.0F};
  Path path{};
  std::size_t next = 0;

  bool go(Router& router, Vec3 to) {
    router.find_path(at, to, Abilities::doors, path);
    next = path.reach == Reach::complete ? 1 : path.waypoints.size();
    return path.reach == Reach::complete;
  }

  bool idle() const { return next >= path.waypoints.size(); }

  void run(float metres) {
    for (; !idle(); ++next) {
      const Vec3 leg = path.waypoints[next].at - at;
      facing = direction_or(flat(leg), facing);
      if (glm::length(leg) > metres) {
        at += glm::normalize(leg) * metres;
        return;
      }
      metres -= glm::length(leg);
      at += leg;
    }
  }
};

/// The moment at which three guards lose sight of someone who is running for a hideout.
struct Getaway {
  Runner target{};
  float speed = 0.0F;
  std::array<Runner, 3> guards{};
};

/// A level with its doors open, and the same getaways for every contender.
struct HuntScene {
  explicit HuntScene(const stage::LevelSource& source)
      : scenery(testing::must(stage::bake(source))),
        world(testing::must(MeshWorld::create(scenery.collision))),
        router(testing::must(Router::create(scenery.level->surface))) {
    Random random(5);
    while (getaways.size() < hunts_per_level) {
      if (std::optional<Getaway> getaway = try_getaway(random)) {
        getaways.push_back(*std::move(getaway));
      }
    }
  }

  /// Baked at the first call for a case, and kept until another case is asked for.
  static HuntScene& of(const LevelCase& source) {
    static std::pair<std::string, std::unique_ptr<HuntScene>> kept;
    if (kept.first != source.name) {
      kept = {source.name, std::make_unique<HuntScene>(source.read())};
    }
    return *kept.second;
  }

  Vec3 anywhere(Random& random) const {
    const Level& level = *scenery.level;
    while (true) {
      const Cell& cell = level.cells[CellId{random.below(level.cells.size())}];
      if (level.areas[cell.area].island == IslandId::largest && random.chance(cell.size)) {
        return cell.place.at;
      }
    }
  }

  bool in_line(Vec3 feet, Vec3 target) {
    return is_clear(world, {feet + up * eye_height, target + up * crouch_height});
  }

  /// The one rule by which every contender finds the target.
  bool sees(const Runner& guard, Vec3 target) {
    const Vec3 offset = target - guard.at;
    const float ahead = glm::dot(direction_or(flat(offset), guard.facing), guard.facing);
    return glm::length(offset) < sight_range && ahead > std::cos(radians(0.5F * sight_angle)) &&
           in_line(guard.at, target);
  }

  /// He runs 10 to 40 m, at 3 to 5 m/s, to floor that cannot be seen from where he was lost: one
  /// time in four to a hiding place, if the level has any. The guards are 8 to 20 m from there, and
  /// not in the direction that he takes.
  std::optional<Getaway> try_getaway(Random& random) {
    const Level& level = *scenery.level;
    Getaway getaway{.target = {.at = anywhere(random)}, .speed = random.between(3.0F, 5.0F)};
    Runner& target = getaway.target;
    const bool hides = !level.points.empty() && random.chance(0.25F);
    const auto flee = [&] {
      const Vec3 goal = hides ? level.points[PointId{random.below(level.points.size())}].place.at
                              : anywhere(random);
      return glm::distance(goal, target.at) < 40.0F && !in_line(target.at, goal) &&
             target.go(router, goal) && target.path.length > 10.0F && target.path.length < 40.0F;
    };
    Runner guard;
    const auto chase = [&] {
      guard = {.at = anywhere(random)};
      if (glm::distance(guard.at, target.at) > 20.0F || !guard.go(router, target.at)) {
        return false;
      }
      const auto& way = guard.path.waypoints;
      return guard.path.length > 8.0F && guard.path.length < 20.0F &&
             glm::dot(target.at - way[way.size() - 2].at, target.facing) > 0.0F;
    };
    const auto soon = [](auto&& attempt) {
      for (int i = 0; i < 200; ++i) {
        if (attempt()) {
          return true;
        }
      }
      return false;
    };
    if (!soon(flee)) {
      return std::nullopt;
    }
    target.run(0.0F);
    if (!soon(chase)) {
      return std::nullopt;
    }
    getaway.guards.fill(guard);
    return getaway;
  }

  /// Guards first run to where he was lost; from then on `steer` moves them. They have a second to
  /// react, as he has just gone out of sight.
  bool finds(Getaway getaway, auto&& steer) {
    for (int step = 1; static_cast<float>(step) * hunt_step <= hunt_seconds; ++step) {
      const float now = static_cast<float>(step) * hunt_step;
      getaway.target.run(getaway.speed * hunt_step);
      for (std::size_t i = 0; i < getaway.guards.size(); ++i) {
        Runner& guard = getaway.guards[i];
        guard.run(2.0F * hunt_step);
        if (now > 1.0F && sees(guard, getaway.target.at)) {
          return true;
        }
        steer(ActorId{i}, guard, now);
      }
    }
    return false;
  }

  stage::Scenery scenery;
  MeshWorld world;
  Router router;
  std::vector<Getaway> getaways;
};

double missed_by_pursuit(HuntScene& scene, const PursuitTuning& tuning = {}) {
  Pursuit pursuit(*scene.scenery.level);
  const std::vector<DoorState> doors(scene.scenery.level->doors.size(), DoorState::open);
  int missed = 0;
  for (const Getaway& getaway : scene.getaways) {
    const Place lost = scene.router.locator().locate(getaway.target.at).value_or(Place{});
    pursuit.start(lost, getaway.target.facing * getaway.speed, 0.0, tuning);
    const auto steer = [&](ActorId id, Runner& guard, float now) {
      pursuit.advance(now, doors);
      if (now > 1.0F) {
        pursuit.look({guard.at + up * eye_height, guard.facing, sight_range, sight_angle, id},
                     scene.world);
      }
      const bool hunting = std::ranges::contains(pursuit.claims(), id, &Pursuit::Claim::searcher);
      if (guard.idle() || (hunting && !pursuit.worth_going(id))) {
        const auto lead = pursuit.choose(id, guard.at, Abilities::doors, scene.router);
        if (lead && !guard.go(scene.router, lead->place.at)) {
          pursuit.give_up(id);
        }
      }
    };
    missed += scene.finds(getaway, steer) ? 0 : 1;
  }
  return static_cast<double>(missed) / hunts_per_level;
}

/// Each guard walks to one reachable point after another within `radius` of where he was lost.
double missed_at_random(HuntScene& scene, float radius) {
  Random random(7);
  int missed = 0;
  for (const Getaway& getaway : scene.getaways) {
    const auto steer = [&](ActorId /*id*/, Runner& guard, float /*now*/) {
      while (guard.idle()) {
        const Vec3 goal = scene.anywhere(random);
        if (glm::distance(goal, getaway.target.at) < radius) {
          guard.go(scene.router, goal);
        }
      }
    };
    missed += scene.finds(getaway, steer) ? 0 : 1;
  }
  return static_cast<double>(missed) / hunts_per_level;
}

/// The baseline gets, on each level, whichever radius turns out best there.
double missed_at_best_radius(HuntScene& scene) {
  double least = 1.0;
  for (const float radius : {10.0F, 15.0F, 20.0F, 25.0F, 30.0F, 35.0F, 40.0F, 50.0F, 70.0F}) {
    least = std::min(least, missed_at_random(scene, radius));
  }
  return least;
}

void register_search() {
  for (const LevelCase& source : level_cases()) {
    const auto add = [&source](const char* contender, double (*missed)(HuntScene&)) {
      benchmark::RegisterBenchmark(concat("search/", source.name, '/', contender).c_str(),
                                   [source, missed](benchmark::State& state) {
                                     HuntScene& scene = HuntScene::of(source);
                                     while (state.KeepRunning()) {
                                       state.counters["score"] = missed(scene);
                                     }
                                   })
          ->Iterations(1)
          ->Repetitions(1)
          ->Unit(benchmark::kMillisecond);
    };
    add("hackles", [](HuntScene& scene) { return missed_by_pursuit(scene); });
    add("random", missed_at_best_radius);
  }
}

const Workload search_workloads{register_search};

}  // namespace
}  // namespace hackles::bench
