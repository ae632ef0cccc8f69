#include <cstddef>
#include <functional>
#include <string>
#include <vector>

#include <benchmark/benchmark.h>

#include <hackles/bake/bake.hpp>
#include <hackles/mesh/mesh_world.hpp>
#include <hackles/navmesh/bake_surface.hpp>
#include <hackles/world/level_file.hpp>

#include "cases.hpp"

namespace hackles::bench {
namespace {

using SourceMaker = std::function<stage::LevelSource()>;

/// A grid of rooms 10 m square. Each has a door, a doorway, and a low and a tall crate.
stage::LevelSource furnished_rooms(std::size_t across, std::size_t down) {
  const testing::Rows room{"####DD####",  //
                           "#.........",  //
                           "#.........",  //
                           "#..ooo....",  //
                           "..........",  //
                           "..........",  //
                           "#.....OO..",  //
                           "#.....OO..",  //
                           "#.........",  //
                           "#........."};
  testing::Rows rows(down * room.size() + 1);
  for (std::size_t z = 0; z < rows.size(); ++z) {
    const bool is_outer_wall = z == 0 || z + 1 == rows.size();
    for (std::size_t x = 0; x < across; ++x) {
      rows[z] += is_outer_wall ? std::string(room[0].size(), '#') : room[z % room.size()];
    }
    rows[z].front() = '#';
    rows[z] += '#';
  }
  stage::Building building = testing::building_of({rows});
  return {.mesh = std::move(building.mesh), .markers = {.doors = std::move(building.doors)}};
}

Level bake_everything(const stage::LevelSource& source) {
  const Surface surface = testing::must(bake_surface(source.mesh, source.bake));
  MeshWorld world = testing::must(MeshWorld::create(source.mesh));
  return testing::must(bake_level(surface, world, {.markers = source.markers}));
}

/// Recast, the import of its navmesh, the ray tree, and all that is derived.
void time_whole_bake(benchmark::State& state, const SourceMaker& make) {
  const stage::LevelSource source = make();
  for ([[maybe_unused]] auto iteration : state) {
    benchmark::DoNotOptimize(bake_everything(source));
  }
}

/// The same navmesh that the whole bake starts with.
void time_navmesh_bake(benchmark::State& state, const SourceMaker& make) {
  const stage::LevelSource source = make();
  for ([[maybe_unused]] auto iteration : state) {
    benchmark::DoNotOptimize(testing::must(bake_navmesh(source.mesh, source.bake)));
  }
}

/// Checksum, decoding and every check, for a file that holds the collision mesh too.
void time_load(benchmark::State& state, const SourceMaker& make) {
  const stage::LevelSource source = make();
  const std::vector<std::byte> bytes = write_level(bake_everything(source), &source.mesh);
  for ([[maybe_unused]] auto iteration : state) {
    benchmark::DoNotOptimize(testing::must(read_level(bytes)));
  }
  state.counters["kilobytes"] = static_cast<double>(bytes.size()) / 1000.0;
}

void register_bake_case(const std::string& name, const SourceMaker& make) {
  const auto add = [&make](const std::string& full_name, auto* run) {
    benchmark::RegisterBenchmark(full_name.c_str(), run, make)->Unit(benchmark::kMillisecond);
  };
  add("bake/" + name + "/hackles", time_whole_bake);
  add("bake/" + name + "/recast", time_navmesh_bake);
  add("load/" + name + "/hackles", time_load);
}

void register_bake() {
  for (const LevelCase& level : level_cases()) {
    register_bake_case(level.name, [level] { return level.read(); });
  }
  register_bake_case("rooms_100", [] { return furnished_rooms(10, 10); });
  register_bake_case("rooms_1000", [] { return furnished_rooms(40, 25); });
}

const Workload bake_workload{register_bake};

}  // namespace
}  // namespace hackles::bench
