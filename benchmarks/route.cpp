#include <algorithm>
#include <array>
#include <cstddef>
#include <memory_resource>
#include <numeric>
#include <string>
#include <vector>

#include <benchmark/benchmark.h>

#include "route_scene.hpp"
#include "support/plain_routes.hpp"

namespace hackles::bench {
namespace {

constexpr int anywhere = 1'000'000;
constexpr const char* reachability_differs = "the router and Detour disagree about reachability";

/// Times `travel` on one trip after another. There are too many for the processor to learn them.
void time_trips(benchmark::State& state, RouteScene& scene, float furthest, auto travel) {
  const std::vector<Trip>& trips =
      scene.trips(scene.surface.polygons.size() < 5000 ? 4096 : 512, furthest);
  if (trips.empty()) {
    state.SkipWithError(reachability_differs);
    return;
  }
  while (state.KeepRunningBatch(static_cast<benchmark::IterationCount>(trips.size()))) {
    for (const Trip& trip : trips) {
      benchmark::DoNotOptimize(travel(trip));
    }
  }
  state.counters["polygons"] = static_cast<double>(scene.surface.polygons.size());
}

template <int Furthest>
void our_paths(benchmark::State& state, RouteScene& scene) {
  Path path;
  time_trips(state, scene, Furthest, [&](const Trip& trip) {
    scene.router.find_path(trip.from.at, trip.to.at, Abilities::none, path);
    return path.length;
  });
}

template <int Furthest>
void detour_paths(benchmark::State& state, RouteScene& scene) {
  time_trips(state, scene, Furthest,
             [&](const Trip& trip) { return scene.detour.path(trip.from.at, trip.to.at).size(); });
}

/// 64 known points, made ready for both contenders.
struct KnownPoints {
  explicit KnownPoints(RouteScene& scene) {
    for (const Trip& trip : scene.trips(64)) {
      points.push_back(trip.to.at);
      spots.push_back(scene.detour.locate(trip.to.at));
    }
  }

  std::vector<Vec3> points;
  std::vector<testing::DetourPeer::Spot> spots;
};

template <bool Prepared>
void our_distances(benchmark::State& state, RouteScene& scene) {
  const KnownPoints known(scene);
  Destinations destinations(known.points, Abilities::none);
  std::vector<float> ours(known.points.size());
  std::vector<float> theirs(ours.size());
  const auto measure = [&](const Trip& trip) {
    if constexpr (Prepared) {
      scene.router.find_distances(trip.from.at, destinations, ours);
    } else {
      scene.router.find_distances(trip.from.at, known.points, Abilities::none, ours);
    }
    return ours.data();
  };
  const auto is_reached = [](float distance) { return distance < infinity; };
  for (const Trip& trip : scene.trips(32)) {
    measure(trip);
    scene.detour.distances(trip.from.at, known.spots, theirs);
    if (!std::ranges::equal(ours, theirs, {}, is_reached, is_reached)) {
      state.SkipWithError(reachability_differs);
      return;
    }
  }
  time_trips(state, scene, infinity, measure);
}

void detour_distances(benchmark::State& state, RouteScene& scene) {
  const KnownPoints known(scene);
  std::vector<float> distances(known.spots.size());
  time_trips(state, scene, infinity, [&](const Trip& trip) {
    scene.detour.distances(trip.from.at, known.spots, distances);
    return distances.data();
  });
}

/// Counts by how many percent paths are longer than the shortest, seen from above. The shortest is
/// the least of a search over points 0.2 m apart, and of the two contenders' own paths.
void path_lengths(benchmark::State& state, RouteScene& scene) {
  const std::vector<Trip>& trips = scene.trips(scene.surface.polygons.size() < 5000 ? 500 : 100);
  if (trips.empty()) {
    state.SkipWithError(reachability_differs);
    return;
  }
  const testing::PlainRoutes dense(scene.surface, 0.2F);
  std::array<std::vector<double>, 2> excesses;
  Path ours;
  Path theirs;
  for (const Trip& trip : trips) {
    scene.router.find_path(trip.from.at, trip.to.at, Abilities::none, ours);
    theirs.waypoints.clear();
    for (const Vec3 point : scene.detour.path(trip.from.at, trip.to.at)) {
      theirs.waypoints.push_back({point});
    }
    const std::array lengths{testing::flat_length(ours), testing::flat_length(theirs)};
    const double shortest = std::min({dense.cost(trip.from, trip.to), lengths[0], lengths[1]});
    for (std::size_t side = 0; side < 2; ++side) {
      excesses[side].push_back(100.0 * (lengths[side] / shortest - 1.0));
    }
  }
  our_paths<anywhere>(state, scene);
  for (std::size_t side = 0; side < 2; ++side) {
    std::vector<double>& excess = excesses[side];
    std::ranges::sort(excess);
    const std::string who = side == 0 ? "" : "detour_";
    state.counters[who + "mean_%"] =
        std::reduce(excess.begin(), excess.end()) / static_cast<double>(excess.size());
    state.counters[who + "p99_%"] = excess[excess.size() * 99 / 100 - 1];
    state.counters[who + "worst_%"] = excess.back();
  }
}

class HeldBytes final : public std::pmr::memory_resource {
 public:
  std::size_t count = 0;

 private:
  void* do_allocate(std::size_t bytes, std::size_t alignment) override {
    count += bytes;
    return std::pmr::new_delete_resource()->allocate(bytes, alignment);
  }
  void do_deallocate(void* block, std::size_t bytes, std::size_t alignment) override {
    count -= bytes;
    std::pmr::new_delete_resource()->deallocate(block, bytes, alignment);
  }
  bool do_is_equal(const memory_resource& other) const noexcept override { return this == &other; }
};

/// From a surface to the first answer, which weighs the hierarchy for one profile.
void router_build(benchmark::State& state, RouteScene& scene) {
  const auto polygons = static_cast<double>(scene.surface.polygons.size());
  const Vec3 point = scene.surface.centre_of(PolygonId{0});
  HeldBytes held;
  while (state.KeepRunning()) {
    Router router = testing::must(Router::create(scene.surface, &held));
    benchmark::DoNotOptimize(router.reachable(point, point, Abilities::none));
    state.counters["bytes_per_polygon"] = static_cast<double>(held.count) / polygons;
  }
  state.counters["per_polygon"] = {
      polygons, benchmark::Counter::kIsIterationInvariantRate | benchmark::Counter::kInvert};
}

/// A door is locked or opened again, and a path is found, which brings the weights up to date. The
/// doors are polygons on the trips' ways, so that each of them matters.
void door_toggle(benchmark::State& state, RouteScene& scene) {
  Surface surface = scene.surface;
  std::vector<DoorId> doors;
  Path path;
  for (const Trip& trip : scene.trips(64)) {
    scene.router.find_path(trip.from.at, trip.to.at, Abilities::none, path);
    const Place middle = scene.router.locator()
                             .locate(path.waypoints[path.waypoints.size() / 2].at)
                             .value_or(trip.to);
    surface.polygons[middle.polygon].door = doors.emplace_back(DoorId{number(middle.polygon)});
  }
  Router router = testing::must(Router::create(surface));
  std::size_t toggles = 0;
  time_trips(state, scene, infinity, [&](const Trip& trip) {
    router.set_door(doors[toggles / 2 % doors.size()],
                    toggles % 2 == 0 ? DoorState::locked : DoorState::open);
    ++toggles;
    return router.reachable(trip.from.at, trip.to.at, Abilities::none);
  });
}

void register_routes() {
  for (const RouteCase& source : route_cases()) {
    const auto add = [&source](const char* workload, const char* contender,
                               void (*run)(benchmark::State&, RouteScene&)) {
      return benchmark::RegisterBenchmark(
                 concat(workload, '/', source.name, '/', contender).c_str(),
                 [source, run](benchmark::State& state) { run(state, RouteScene::of(source)); })
          ->Unit(benchmark::kMicrosecond);
    };
    add("path", "hackles", our_paths<anywhere>);
    add("path", "detour", detour_paths<anywhere>);
    add("path_near", "hackles", our_paths<30>);
    add("path_near", "detour", detour_paths<30>);
    add("distances", "hackles", our_distances<true>);
    add("distances", "unprepared", our_distances<false>);
    add("distances", "detour", detour_distances);
    add("path_length", "hackles", path_lengths)->Iterations(1);
    add("router_build", "hackles", router_build);
    add("door_toggle", "hackles", door_toggle);
    add("door_toggle", "detour_path", detour_paths<anywhere>);
  }
}

const Workload route_workloads{register_routes};

}  // namespace
}  // namespace hackles::bench
