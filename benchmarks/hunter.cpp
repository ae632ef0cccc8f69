// Half an hour of the hunter against each style of intruder, with and without its director.

#include <algorithm>
#include <map>
#include <memory>

#include <benchmark/benchmark.h>

#include "cases.hpp"
#include "support/stalking.hpp"

namespace hackles::bench {
namespace {

constexpr int seeds = 30;

/// The runs of one contender on one level, made once for all the rows that read them.
const std::vector<testing::Ordeal>& ordeals(const LevelCase& level, bool is_directed) {
  static std::map<std::pair<std::string, bool>, std::vector<testing::Ordeal>> done;
  std::vector<testing::Ordeal>& runs = done[{level.name, is_directed}];
  if (runs.empty()) {
    const stage::Scenery scenery = testing::must(stage::bake(level.read()));
    for (int seed = 1; seed <= seeds; ++seed) {
      runs.push_back(testing::run_ordeal(scenery, static_cast<stage::PlayStyle>(1 + seed % 4),
                                         static_cast<std::uint64_t>(seed),
                                         {.is_directed = is_directed}));
    }
  }
  return runs;
}

void add_row(const std::string& name, const LevelCase& level, auto score) {
  for (const bool is_directed : {true, false}) {
    const auto run = [=](benchmark::State& state) {
      for ([[maybe_unused]] const auto iteration : state) {
        state.counters["score"] = score(ordeals(level, is_directed));
      }
    };
    benchmark::RegisterBenchmark(concat(name, is_directed ? "/hackles" : "/undirected").c_str(),
                                 run)
        ->Iterations(1)
        ->Repetitions(1);
  }
}

double sum_of(const std::vector<testing::Ordeal>& runs, auto part) {
  double sum = 0.0;
  for (const testing::Ordeal& run : runs) {
    sum += static_cast<double>(std::invoke(part, run));
  }
  return sum;
}

const Workload hunter{[] {
  using testing::Ordeal;
  for (const LevelCase& level : level_cases()) {
    add_row(concat("director_lulls/", level.name), level,
            [](const auto& runs) { return sum_of(runs, &Ordeal::long_lulls); });
    add_row(concat("director_breaks/", level.name), level, [](const auto& runs) {
      return sum_of(runs, &Ordeal::spikes_without_a_break) / sum_of(runs, &Ordeal::spikes);
    });
    for (const stage::PlayStyle style : {stage::PlayStyle::hider, stage::PlayStyle::runner,
                                         stage::PlayStyle::tailer, stage::PlayStyle::decoy}) {
      add_row(concat("director_wins/", level.name, '_', name_of(style)), level, [style](auto runs) {
        std::erase_if(runs, [style](const Ordeal& run) { return run.style != style; });
        const double wins = sum_of(runs, &Ordeal::objectives);
        return wins / (wins + sum_of(runs, &Ordeal::deaths));
      });
    }
  }
}};

}  // namespace
}  // namespace hackles::bench
