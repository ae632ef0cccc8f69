// What recording adds to a step: stock guards at one to a room, with an intruder for each sixteen.
// The time is that of `capture` and `take`; the counters set it against the tick's own.

#include <chrono>
#include <cmath>

#include <benchmark/benchmark.h>

#include <hackles/stage/replay.hpp>

#include "cases.hpp"
#include "support/room_grid.hpp"

namespace hackles::bench {
namespace {

stage::Stage garrison_to_record(std::size_t count) {
  stage::Production production{testing::must(
      stage::bake({.mesh = testing::room_grid(static_cast<int>(std::ceil(std::sqrt(count)))),
                   .bake = {.cell_size = 0.25F}}))};
  for (std::size_t i = 0; i < count; ++i) {
    const bool roams = i % 16 == 15;
    production.scenario.actors.push_back(
        {.name = concat("actor", i), .brain = roams ? "" : "guard", .roams = roams});
  }
  return testing::must(stage::Stage::create(production));
}

void time_recording(benchmark::State& state, std::size_t count) {
  constexpr Seconds frame = 1.0 / 30.0;
  stage::Stage stage = garrison_to_record(count);
  Recorder recorder = testing::must(stage::recorder_for(stage));
  stage.run(20.0);
  recorder.capture(stage.simulation());
  recorder.take();
  double stepping = 0.0;
  double recording = 0.0;
  std::size_t bytes = 0;
  for ([[maybe_unused]] const auto iteration : state) {
    state.PauseTiming();
    stage.frame(frame);
    for (const Cost& cost : stage.simulation().counters().phases) {
      stepping += cost.seconds;
    }
    state.ResumeTiming();
    const auto start = std::chrono::steady_clock::now();
    recorder.capture(stage.simulation());
    bytes += recorder.take().size();
    recording += std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
  }
  state.counters["percent_of_step"] = 100.0 * recording / stepping;
  state.counters["bytes_per_actor_second"] = static_cast<double>(bytes) /
                                             static_cast<double>(count) /
                                             (static_cast<double>(state.iterations()) * frame);
}

const Workload record_workload{[] {
  for (const std::size_t count : {32U, 100U, 1000U}) {
    benchmark::RegisterBenchmark(concat("record/", count, "/hackles").c_str(), time_recording,
                                 count)
        ->Iterations(1800)
        ->Repetitions(1);
  }
}};

}  // namespace
}  // namespace hackles::bench
