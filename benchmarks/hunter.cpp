// Half an hour of the hunter against each style of intruder, with and without its director,
// and without its habits.

#include <algorithm>
#include <map>
#include <thread>

#include <benchmark/benchmark.h>

#include <hackles/stage/thread_pool.hpp>

#include "cases.hpp"
#include "support/stalking.hpp"

namespace hackles::bench {
namespace {

constexpr std::size_t seeds = 32;  // Eight for each style.

struct Contender {
  std::string_view name;
  testing::OrdealRules rules;
};
constexpr Contender directed{"hackles", {}};
constexpr Contender undirected{"undirected", {.is_directed = false}};
constexpr Contender unlearning{"unlearning", {.learns = false}};

/// The runs of one contender on one level, made once for all the rows that read them.
const std::vector<testing::Ordeal>& ordeals(const LevelCase& level, const Contender& contender) {
  static std::map<std::string, std::vector<testing::Ordeal>> done;
  std::vector<testing::Ordeal>& runs = done[concat(level.name, '/', contender.name)];
  if (runs.empty()) {
    const stage::Scenery scenery = testing::must(stage::bake(level.read()));
    stage::ThreadPool pool(std::thread::hardware_concurrency());
    runs.resize(seeds);
    parallel_for(&pool, seeds, [&](std::size_t i) {
      const auto style = static_cast<stage::PlayStyle>(1 + i / (seeds / 4));
      runs[i] = testing::run_ordeal(scenery, style, 100 + i, contender.rules);
    });
  }
  return runs;
}

void add_row(const std::string& name, const LevelCase& level,
             std::initializer_list<Contender> contenders, auto score) {
  for (const Contender& contender : contenders) {
    const auto run = [=](benchmark::State& state) {
      for ([[maybe_unused]] const auto iteration : state) {
        state.counters["score"] = score(ordeals(level, contender));
      }
    };
    benchmark::RegisterBenchmark(concat(name, '/', contender.name).c_str(), run)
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
    add_row(concat("director_lulls/", level.name), level, {directed, undirected},
            [](const auto& runs) { return sum_of(runs, &Ordeal::long_lulls); });
    add_row(concat("director_peaks/", level.name), level, {directed},
            [](const auto& runs) { return sum_of(runs, &Ordeal::peaks_without_a_break); });
    add_row(concat("director_spikes/", level.name), level, {directed, undirected},
            [](const auto& runs) {
              return sum_of(runs, &Ordeal::spikes_without_a_break) / sum_of(runs, &Ordeal::spikes);
            });
    for (const stage::PlayStyle style : {stage::PlayStyle::hider, stage::PlayStyle::runner,
                                         stage::PlayStyle::tailer, stage::PlayStyle::decoy}) {
      add_row(concat("director_wins/", level.name, '_', name_of(style)), level,
              {directed, undirected, unlearning}, [style](auto runs) {
                std::erase_if(runs, [style](const Ordeal& run) { return run.style != style; });
                const double wins = sum_of(runs, &Ordeal::objectives);
                return wins / (wins + sum_of(runs, &Ordeal::deaths));
              });
    }
  }
}};

}  // namespace
}  // namespace hackles::bench
