#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include <DetourNavMeshQuery.h>
#include <DetourNode.h>
#include <benchmark/benchmark.h>

#include <hackles/bake/bake.hpp>
#include <hackles/core/random.hpp>
#include <hackles/mesh/mesh_world.hpp>
#include <hackles/navmesh/bake_surface.hpp>
#include <hackles/navmesh/import_surface.hpp>
#include <hackles/perception/hearing.hpp>

#include "cases.hpp"

namespace hackles::bench {
namespace {

/// One gunshot and 16 footsteps, and 100 listeners.
struct Din {
  std::vector<Sound> sounds;
  std::vector<Listener> listeners;
};

/// Everyone stands anywhere on the largest island. There are too many dins for the processor to
/// learn them.
std::vector<Din> dins_on(const Level& level) {
  Random random(3);
  const auto anywhere = [&] {
    while (true) {
      const Cell& cell = level.cells[CellId{random.below(level.cells.size())}];
      if (level.islands[cell.place.polygon] == IslandId::largest && random.chance(cell.size)) {
        return cell.place.at;
      }
    }
  };
  std::vector<Din> dins(128);
  for (Din& din : dins) {
    for (std::uint64_t i = 0; i < 17; ++i) {
      din.sounds.push_back(i == 0 ? Sound{ActorId{i}, anywhere() + up * 1.4F, 50.0F}
                                  : Sound{ActorId{i}, anywhere(), 8.0F});
    }
    for (std::uint64_t i = 0; i < 100; ++i) {
      const Vec3 feet = anywhere();
      din.listeners.push_back({ActorId{100 + i}, feet + up * 1.6F, feet});
    }
  }
  return dins;
}

/// One flood for each sound that has a listener within its range as the crow flies. A listener is
/// located once, and only if that is needed.
class DetourHearing {
 public:
  DetourHearing(const dtNavMesh& navmesh, std::size_t polygons) {
    query_.init(&navmesh, static_cast<int>(std::min<std::size_t>(polygons + 64, 65535)));
  }

  std::span<const Heard> listen(const Din& din) {
    heard_.clear();
    spots_.assign(din.listeners.size(), std::nullopt);
    for (std::uint32_t s = 0; s < din.sounds.size(); ++s) {
      const Sound& sound = din.sounds[s];
      bool flooded = false;
      for (std::uint32_t l = 0; l < din.listeners.size(); ++l) {
        const Vec3 apart = din.listeners[l].feet - sound.at;
        if (glm::dot(apart, apart) >= sound.range * sound.range) {
          continue;
        }
        if (!flooded) {
          flood(sound);
          flooded = true;
        }
        spots_[l] = spots_[l] ? spots_[l] : locate(din.listeners[l].feet, 0.75F);
        if (const float distance = distance_to(*spots_[l]); distance < sound.range) {
          heard_.push_back({s, l, 1.0F - distance / sound.range, distance});
        }
      }
    }
    return heard_;
  }

 private:
  struct Spot {
    Vec3 at{0.0F};
    dtPolyRef ref = 0;
  };

  Spot locate(Vec3 point, float height) const {
    const Vec3 reach{0.5F, height, 0.5F};
    Spot spot;
    query_.findNearestPoly(&point.x, &reach.x, &filter_, &spot.ref, &spot.at.x);
    return spot;
  }

  void flood(const Sound& sound) {
    const Spot start = locate(sound.at, 2.0F);
    int count = 0;
    query_.findPolysAroundCircle(start.ref, &start.at.x, sound.range, &filter_, nullptr, nullptr,
                                 nullptr, &count, 0);
  }

  float distance_to(const Spot& spot) const {
    const dtNode* node = query_.getNodePool()->findNode(spot.ref, 0);
    return node == nullptr
               ? infinity
               : node->total + glm::distance({node->pos[0], node->pos[1], node->pos[2]}, spot.at);
  }

  dtNavMeshQuery query_;
  dtQueryFilter filter_;
  std::vector<std::optional<Spot>> spots_;
  std::vector<Heard> heard_;
};

/// A level without doors, since Detour knows none, with both contenders ready on it.
struct HearingScene {
  explicit HearingScene(const stage::LevelSource& source)
      : navmesh(testing::must(bake_navmesh(source.mesh, source.bake))),
        world(testing::must(MeshWorld::create(source.mesh))),
        level(testing::must(bake_level(testing::must(import_surface(*navmesh)), world))),
        dins(dins_on(level)),
        hearing(testing::must(Hearing::create(level))),
        detour(*navmesh, level.surface.polygons.size()) {
    hearing.survey(world);
  }

  /// Baked at the first call for a case, and kept until another case is asked for.
  static HearingScene& of(const LevelCase& source) {
    static std::string name;
    static std::unique_ptr<HearingScene> scene;
    if (name != source.name) {
      name = source.name;
      scene = std::make_unique<HearingScene>(source.read());
    }
    return *scene;
  }

  NavMesh navmesh;
  MeshWorld world;
  Level level;
  std::vector<Din> dins;
  Hearing hearing;
  DetourHearing detour;
};

/// The models differ: Detour's sound keeps to the floor and zigzags between the middles of edges.
/// So this counts pairs, in a din, instead of demanding the same answers.
void count_agreement(benchmark::State& state, HearingScene& scene) {
  double both = 0.0;
  double ours = 0.0;
  double theirs = 0.0;
  double pairs = 0.0;
  for (const Din& din : scene.dins) {
    const auto we = scene.hearing.listen(din.sounds, din.listeners, scene.world);
    const auto they = scene.detour.listen(din);
    for (const Heard& one : we) {
      both += static_cast<double>(std::ranges::count_if(they, [&one](const Heard& other) {
        return one.sound == other.sound && one.listener == other.listener;
      }));
    }
    ours += static_cast<double>(we.size());
    theirs += static_cast<double>(they.size());
    pairs += static_cast<double>(din.sounds.size() * din.listeners.size());
  }
  const auto dins = static_cast<double>(scene.dins.size());
  state.counters["both"] = both / dins;
  state.counters["only_ours"] = (ours - both) / dins;
  state.counters["only_detour"] = (theirs - both) / dins;
  state.counters["agree_%"] = 100.0 * (1.0 - (ours + theirs - 2.0 * both) / pairs);
}

void time_dins(benchmark::State& state, const HearingScene& scene, auto listen) {
  while (state.KeepRunningBatch(static_cast<benchmark::IterationCount>(scene.dins.size()))) {
    for (const Din& din : scene.dins) {
      benchmark::DoNotOptimize(listen(din).size());
    }
  }
}

void our_hearing(benchmark::State& state, HearingScene& scene) {
  count_agreement(state, scene);
  time_dins(state, scene, [&scene](const Din& din) {
    return scene.hearing.listen(din.sounds, din.listeners, scene.world);
  });
}

void detour_hearing(benchmark::State& state, HearingScene& scene) {
  time_dins(state, scene, [&scene](const Din& din) { return scene.detour.listen(din); });
}

void hearing_survey(benchmark::State& state, HearingScene& scene) {
  while (state.KeepRunning()) {
    scene.hearing.survey(scene.world);
  }
}

void register_hearing() {
  for (const LevelCase& source : level_cases()) {
    const auto add = [&source](const char* workload, const char* contender,
                               void (*run)(benchmark::State&, HearingScene&)) {
      benchmark::RegisterBenchmark(
          concat(workload, '/', source.name, '/', contender).c_str(),
          [source, run](benchmark::State& state) { run(state, HearingScene::of(source)); })
          ->Unit(benchmark::kMicrosecond);
    };
    add("hearing", "hackles", our_hearing);
    add("hearing", "detour", detour_hearing);
    add("hearing_survey", "hackles", hearing_survey);
  }
}

const Workload hearing_workloads{register_hearing};

}  // namespace
}  // namespace hackles::bench
