// A whole tick of stock guards, with their poses, rays and paths, at one actor to a room. One actor
// in sixteen is an intruder who walks to and fro, with footsteps, and never dies: so many guards
// fight or hunt.

#include <algorithm>
#include <chrono>
#include <cmath>
#include <deque>
#include <vector>

#include <benchmark/benchmark.h>

#include <hackles/brains/brains.hpp>
#include <hackles/mesh/mesh_world.hpp>
#include <hackles/sim/simulation.hpp>
#include <hackles/stage/baking.hpp>
#include <hackles/stage/thread_pool.hpp>

#include "cases.hpp"
#include "support/room_grid.hpp"

namespace hackles::bench {
namespace {

constexpr float step_seconds = 1.0F / 30.0F;

class Garrison {
 public:
  Garrison(std::size_t count, std::uint8_t threads)
      : pool_(threads),
        scenery_(testing::must(
            stage::bake({.mesh = testing::room_grid(static_cast<int>(std::ceil(std::sqrt(count)))),
                         .bake = {.cell_size = 0.25F}}))),
        world_(testing::must(MeshWorld::create(scenery_.collision, {},
                                               std::pmr::get_default_resource(),
                                               static_cast<std::uint16_t>(count), threads))),
        ai_(testing::must(Simulation::create(scenery_.level, {.workers = &pool_}))) {
    const SharedBrain guard = brains::guard();
    Random random(1);
    const Level& level = *scenery_.level;
    while (walkers_.size() < count) {
      const Area& area = level.areas[static_cast<AreaId>(random.below(level.areas.size()))];
      if (area.island == IslandId::largest) {
        ai_.add(ActorId{walkers_.size()},
                {.brain = is_intruder(walkers_.size()) ? nullptr : guard});
        walkers_.push_back({{area.centre.at}});
      }
    }
  }

  void think() {
    ++steps_;
    for (std::size_t i = 0; i < walkers_.size(); ++i) {
      ai_.set_pose(ActorId{i}, walkers_[i].pose);
      if (is_intruder(i) && (steps_ + i / 16) % 15 == 0) {
        ai_.noise({walkers_[i].pose.feet, "walk", ActorId{i}});
      }
    }
    ai_.tick(step_seconds, world_);
  }

  /// The host's share, which is not timed.
  void act() {
    for (const Command& command : ai_.commands()) {
      Walker& walker = walkers_[number(command.actor)];
      if (const auto* move = command.as<Move>()) {
        walker.way.assign(move->waypoints.begin(), move->waypoints.end());
        walker.speed = move->speed;
        walker.move = command.token;
      } else if (const auto* look = command.as<Look>()) {
        walker.gaze = look->at;
        walker.look = command.token;
      } else if (command.token == walker.look) {
        walker.look = Token::none;
      } else if (command.token == walker.move) {
        walker.way.clear();
      }
    }
    for (std::size_t i = 0; i < walkers_.size(); ++i) {
      Walker& walker = walkers_[i];
      if (is_intruder(i)) {
        walker.pose.feet.x += steps_ / 15 % 2 == 0 ? step_seconds : -step_seconds;
      } else if (!walker.way.empty() && glm::distance(walker.pose.feet, walker.way[0].at) < 0.15F) {
        walker.pose.feet = walker.way[0].at;
        walker.way.pop_front();
      } else if (!walker.way.empty()) {
        const Vec3 ahead = glm::normalize(walker.way[0].at - walker.pose.feet);
        walker.pose.facing = ahead;
        walker.pose.feet += ahead * (walker.speed * step_seconds);
      }
      if (walker.look != Token::none) {
        walker.pose.facing = direction_or(walker.gaze - walker.pose.eye(1.8F), walker.pose.facing);
      }
    }
  }

  const Simulation& ai() const { return ai_; }

  double share_in(std::string_view state) const {
    double count = 0.0;
    for (std::size_t i = 0; i < walkers_.size(); ++i) {
      count += ai_.state_of(ActorId{i}) == state ? 1.0 : 0.0;
    }
    return count / static_cast<double>(walkers_.size());
  }

 private:
  struct Walker {
    Pose pose{};
    std::deque<Waypoint> way{};
    float speed = 0.0F;
    Token move = Token::none;
    Vec3 gaze{0.0F};
    Token look = Token::none;
  };

  static bool is_intruder(std::size_t index) { return index % 16 == 15; }

  stage::ThreadPool pool_;
  stage::Scenery scenery_;
  MeshWorld world_;
  Simulation ai_;
  std::vector<Walker> walkers_;
  std::size_t steps_ = 0;
};

void time_steps(benchmark::State& state, std::size_t count, std::uint8_t threads) {
  Garrison garrison(count, threads);
  for (int step = 0; step < 600; ++step) {
    garrison.think();
    garrison.act();
  }
  std::vector<double> seconds;
  for ([[maybe_unused]] const auto iteration : state) {
    const auto start = std::chrono::steady_clock::now();
    garrison.think();
    seconds.push_back(
        std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count());
    state.PauseTiming();
    garrison.act();
    state.ResumeTiming();
  }
  std::ranges::sort(seconds);
  state.counters["p99_over_median"] =
      seconds[seconds.size() * 99 / 100] / seconds[seconds.size() / 2];
  state.counters["fighting"] = garrison.share_in("fighting");
  state.counters["hunting"] = garrison.share_in("hunting");
}

const Workload step{[] {
  const auto add = [](const std::string& name, std::size_t count, std::uint8_t threads) {
    benchmark::RegisterBenchmark(name.c_str(), time_steps, count, threads)
        ->Iterations(600)
        ->Repetitions(1)
        ->UseRealTime();
  };
  for (const std::size_t count : {32U, 100U, 1000U, 10'000U}) {
    add(concat("step/", count, "/hackles"), count, 1);
  }
  add("step_two_threads/1000/hackles", 1000, 2);
  add("step_two_threads/1000/one_thread", 1000, 1);
}};

}  // namespace
}  // namespace hackles::bench
