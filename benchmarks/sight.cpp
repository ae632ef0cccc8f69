// One step of cones and lines of sight, for a crowd whose moves were worked out beforehand.
#include <algorithm>
#include <array>
#include <iterator>
#include <tuple>
#include <vector>

#include <benchmark/benchmark.h>

#include <hackles/mesh/mesh_world.hpp>
#include <hackles/perception/sight.hpp>

#include "cases.hpp"
#include "crowd.hpp"
#include "embree_sight.hpp"

namespace hackles::bench {
namespace {

struct SightWorkload {
  const char* name = "";
  std::size_t observers = 1000;
  std::size_t targets = 1000;
  std::size_t steps = 90;  ///< After which the crowd jumps back to its start.
  bool teleport = false;
  bool host_rays = false;  ///< Embree answers our rays too.
};

constexpr std::array<SightWorkload, 4> sight_workloads{{
    {.name = "sight"},
    {.name = "sight_cold", .teleport = true},
    {.name = "sight_host", .host_rays = true},
    {.name = "sight_few", .observers = 30, .targets = 1, .steps = 3000, .host_rays = true},
}};

/// A normal cone, a focused one and a broad short one.
constexpr std::array<Cone, 3> three_cones{{{50, 55, 55}, {20, 20, 20}, {8, 120, 120}}};

struct CrowdStep {
  std::vector<Observer> observers;
  std::vector<Target> targets;
};

std::vector<CrowdStep> crowd_steps(const Venue& venue, const SightWorkload& workload,
                                   const ConeSet& cones) {
  constexpr Vec3 chest_height{0.0F, 1.3F, 0.0F};
  Random random{1};
  std::vector<CrowdStep> steps(workload.steps);
  for (std::size_t actor = 0; actor < workload.observers + workload.targets; ++actor) {
    Roamer roamer{venue, random};
    for (CrowdStep& step : steps) {
      if (workload.teleport) {
        roamer = {venue, random};
      } else {
        roamer.step(venue, random);
      }
      const Vec3 feet = roamer.place.at;
      if (actor < workload.observers) {
        step.observers.push_back({ActorId{actor}, feet + eye_height, roamer.facing, &cones});
      } else {
        step.targets.push_back({ActorId{actor}, feet + chest_height});
      }
    }
  }
  return steps;
}

std::span<const Sighting> take_step(auto& sight, auto& world, const CrowdStep& step) {
  sight.set_targets(step.targets);
  return sight.look(step.observers, world);
}

std::size_t count_differences(std::span<const Sighting> ours, std::span<const Sighting> theirs) {
  std::vector<std::tuple<std::uint32_t, std::uint32_t, ConeMask, float>> all;
  for (const auto side : {ours, theirs}) {
    for (const Sighting& seen : side) {
      all.emplace_back(seen.observer, seen.target, seen.cones, seen.distance);
    }
  }
  std::ranges::sort(all);
  const std::size_t shared = std::ranges::unique(all).size();
  return all.size() - 2 * shared;
}

void time_sight(benchmark::State& state, const SightWorkload* workload, const VenueCase* level,
                bool ours) {
  const Venue& venue = level->get();
  const ConeSet cones = testing::must(ConeSet::create(three_cones));
  const std::vector<CrowdStep> steps = crowd_steps(venue, *workload, cones);
  MeshWorld mesh = testing::must(MeshWorld::create(venue.mesh));
  EmbreeWorld embree{venue.mesh};
  World& world = workload->host_rays ? static_cast<World&>(embree) : mesh;
  Sight sight;
  EmbreeSight peer;

  // Checking that the two agree also warms both up.
  const std::size_t checked = workload->targets == 1 ? steps.size() : 4;
  std::size_t differing = 0;
  std::size_t rays = 0;
  std::size_t seen = 0;
  for (const CrowdStep& step : std::span{steps}.first(checked)) {
    const std::span<const Sighting> sightings = take_step(sight, world, step);
    differing += count_differences(sightings, take_step(peer, embree, step));
    rays += sight.rays_cast();
    seen += sightings.size();
  }
  if (!only_grazes_differ(differing, rays)) {
    state.SkipWithError(concat(differing, " sightings differ").c_str());
  }

  for (std::size_t next = checked; state.KeepRunning(); ++next) {
    const CrowdStep& step = steps[next % steps.size()];
    benchmark::DoNotOptimize(ours ? take_step(sight, world, step) : take_step(peer, embree, step));
  }
  state.counters["rays"] = static_cast<double>(rays) / static_cast<double>(checked);
  state.counters["seen"] = static_cast<double>(seen) / static_cast<double>(checked);
  state.counters["differing"] = static_cast<double>(differing);
}

void register_sight() {
  for (const SightWorkload& workload : sight_workloads) {
    for (const VenueCase& level : venue_cases()) {
      for (const bool ours : {true, false}) {
        const std::string name =
            concat(workload.name, '/', level.name, ours ? "/hackles" : "/embree");
        benchmark::RegisterBenchmark(name.c_str(), time_sight, &workload, &level, ours);
      }
    }
  }
}

const Workload sight_workload{register_sight};

}  // namespace
}  // namespace hackles::bench
