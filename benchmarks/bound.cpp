// Four guards close in on an enemy who stands in view about 30 m away: by bounding overwatch, or
// all rushing him. The score is the metres of an assault that are run with no ally watching.

#include <algorithm>
#include <map>
#include <string>
#include <vector>

#include <benchmark/benchmark.h>

#include <hackles/brains/brains.hpp>
#include <hackles/route/router.hpp>

#include "cases.hpp"
#include "support/advance.hpp"

namespace hackles::bench {
namespace {

using testing::must;

constexpr std::size_t assaults_per_level = 30;
constexpr Seconds assault_target = 45.0;
constexpr Seconds longest_assault = 90.0;

constexpr const char* rusher_text = R"({"extends": "guard", "tree": {"state": "rush", "do": "chase",
  "with": {"speed": "@speeds.fighting", "gait": "run", "keep": 6}}})";

/// A level, and the same assaults for both contenders. One without a long view has none.
struct Battleground {
  stage::Scenery scenery;
  std::vector<stage::Scenario> assaults{};

  static const Battleground& of(const LevelCase& source) {
    static std::map<std::string, Battleground> known;
    if (!known.contains(source.name)) {
      known.emplace(source.name, must(stage::open_level(source.file))).first->second.survey();
    }
    return known.at(source.name);
  }

  void survey() {
    const Level& level = *scenery.level;
    stage::Stage empty = must(stage::Stage::create({scenery}));
    Router router = must(Router::create(level.surface));
    std::vector<Vec3> spots;
    for (const Cell& cell : level.cells) {
      if (level.islands[cell.place.polygon] == IslandId::largest) {
        spots.push_back(cell.place.at);
      }
    }
    Random random(1);
    Path path;
    const auto is_within = [&](Vec3 from, Vec3 to, float least, float most) {
      if (glm::distance(from, to) < least || glm::distance(from, to) > most ||
          !is_clear(empty.world(), {from + up * 1.6F, to + up * 1.2F})) {
        return false;
      }
      router.find_path(from, to, Abilities::doors, path);
      return path.reach == Reach::complete && path.length < 1.3F * most;
    };
    const auto any_spot = [&] { return spots[random.below(spots.size())]; };
    for (int i = 0; i < 2'000'000 && assaults.size() < assaults_per_level; ++i) {
      const Vec3 enemy = any_spot();
      std::vector<Vec3> starts{any_spot()};
      const bool is_apt = is_within(starts[0], enemy, 29.0F, 32.0F);
      for (int j = 0; is_apt && j < 20'000 && starts.size() < 4; ++j) {
        if (const Vec3 spot = any_spot(); glm::distance(spot, enemy) > 28.0F &&
                                          !std::ranges::contains(starts, spot) &&
                                          is_within(starts[0], spot, 1.0F, 5.0F)) {
          starts.push_back(spot);
        }
      }
      if (starts.size() == 4) {
        assaults.push_back(testing::assault_on(enemy, starts, "attacker"));
        assaults.back().seed = assaults.size();
      }
    }
  }
};

void run_assaults(benchmark::State& state, const Battleground& ground, const SharedBrain& brain) {
  const auto share = 1.0 / static_cast<double>(ground.assaults.size());
  std::vector<Seconds> firsts;
  std::vector<Seconds> lasts;
  for (const stage::Scenario& scenario : ground.assaults) {
    auto stage = must(stage::Stage::create({ground.scenery, scenario, {{"attacker", brain}}}));
    const auto advance = testing::Advance::of(stage, longest_assault);
    state.counters["score"].value += share * advance.unwatched;
    state.counters["metres_bounded"].value += share * advance.bounded;
    state.counters["any_metres_unwatched"].value += share * advance.all_unwatched;
    lasts.push_back(advance.all_closed.value_or(longest_assault));
    firsts.push_back(advance.first_closed.value_or(longest_assault));
    state.counters["share_closed_in_45_s"].value += lasts.back() <= assault_target ? share : 0.0;
  }
  for (auto [name, times] :
       {std::pair("median_s_first", &firsts), std::pair("median_s_all_four", &lasts)}) {
    std::ranges::sort(*times);
    state.counters[name] = (*times)[times->size() / 2];
  }
}

void register_bound() {
  std::vector<LevelCase> cases = level_cases();
  cases.push_back({"yard", HACKLES_SOURCE_DIR "/examples/scenarios/yard.level.json"});
  for (const LevelCase& source : cases) {
    const auto add = [&source](const char* contender, SharedBrain (*brain)()) {
      benchmark::RegisterBenchmark(concat("bound/", source.name, '/', contender).c_str(),
                                   [source, brain](benchmark::State& state) {
                                     const Battleground& ground = Battleground::of(source);
                                     while (state.KeepRunning()) {
                                       state.counters["assaults"] =
                                           static_cast<double>(ground.assaults.size());
                                       if (!ground.assaults.empty()) {
                                         run_assaults(state, ground, brain());
                                       }
                                     }
                                   })
          ->Iterations(1)
          ->Repetitions(1)
          ->Unit(benchmark::kMillisecond);
    };
    add("hackles", brains::guard);
    add("rush", [] { return must(brains::load({"rusher.json", rusher_text})); });
  }
}

const Workload bound_workloads{register_bound};

}  // namespace
}  // namespace hackles::bench
