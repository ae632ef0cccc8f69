// Each stock brain, and all that a game does outside its steps, through `Simulation`: on each
// level, and on one of 1,600 rooms.

#include <algorithm>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include <benchmark/benchmark.h>

#include <hackles/brains/brains.hpp>
#include <hackles/stage/stage.hpp>

#include "cases.hpp"
#include "support/room_grid.hpp"

namespace hackles::bench {
namespace {

using SceneryMaker = std::function<const stage::Scenery&()>;

constexpr std::size_t cast_size = 32;

/// So many of one brain, and an intruder who roams and never falls.
stage::Stage cast_of(const stage::Scenery& scenery, std::string_view brain, std::size_t count) {
  stage::Production production{scenery};
  for (std::size_t i = 0; i < count; ++i) {
    production.scenario.actors.push_back({.name = concat(brain, i), .brain = std::string(brain)});
  }
  production.scenario.actors.push_back({.name = "intruder", .health = 1e9F, .roams = true});
  return testing::must(stage::Stage::create(production));
}

double time_next_step(stage::Stage& stage) {
  stage.frame(1.0 / 30.0);
  double seconds = 0.0;
  for (const Cost& cost : stage.simulation().counters().phases) {
    seconds += cost.seconds;
  }
  return seconds;
}

/// Five minutes of play. A step's time is the least of two equal runs, so that the worst step is
/// ours, and not one in which the system took the processor away.
void time_play(benchmark::State& state, const SceneryMaker& scenery, std::string_view brain) {
  const std::size_t count = brain == "hunter" ? 1 : cast_size;
  stage::Stage one = cast_of(scenery(), brain, count);
  stage::Stage other = cast_of(scenery(), brain, count);
  const auto next = [&] { return std::min(time_next_step(one), time_next_step(other)); };
  state.counters["first_us"] = next() * 1e6;
  double worst = 0.0;
  for ([[maybe_unused]] const auto iteration : state) {
    const double seconds = next();
    worst = std::max(worst, seconds);
    state.SetIterationTime(seconds);
  }
  state.counters["worst_us"] = worst * 1e6;
}

void time_create(benchmark::State& state, const SceneryMaker& scenery) {
  const std::shared_ptr<const Level> level = scenery().level;
  for ([[maybe_unused]] const auto iteration : state) {
    benchmark::DoNotOptimize(testing::must(Simulation::create(level)));
  }
}

/// Adding one more, giving him a pose, and removing him.
void time_spawn(benchmark::State& state, const SceneryMaker& scenery, std::string_view name) {
  stage::Stage stage = cast_of(scenery(), "guard", cast_size);
  stage.run(10.0);
  Simulation& ai = stage.simulation();
  const SharedBrain brain = name == "hunter" ? brains::hunter() : brains::guard();
  const ActorId newcomer{1000};
  for ([[maybe_unused]] const auto iteration : state) {
    if (!ai.add(newcomer, {.brain = brain}) || !ai.set_pose(newcomer, stage.figures()[0].pose) ||
        !ai.remove(newcomer)) {
      state.SkipWithError("refused");
    }
  }
}

enum class Direction : std::uint8_t { saving, restoring };

void time_saves(benchmark::State& state, const SceneryMaker& scenery, Direction direction) {
  stage::Stage stage = cast_of(scenery(), "guard", cast_size);
  stage.run(60.0);
  Simulation& ai = stage.simulation();
  const std::vector<std::byte> bytes = testing::must(ai.save());
  for ([[maybe_unused]] const auto iteration : state) {
    if (direction == Direction::saving ? !ai.save() : !ai.load(bytes)) {
      state.SkipWithError("refused");
    }
  }
  state.counters["kilobytes"] = static_cast<double>(bytes.size()) / 1000.0;
}

void time_brain_file(benchmark::State& state, std::string_view name) {
  const brains::File file{std::string(name), std::string(testing::must(brains::stock_text(name)))};
  for ([[maybe_unused]] const auto iteration : state) {
    benchmark::DoNotOptimize(testing::must(brains::load(file)));
  }
}

void register_cast_case(const std::string& name, const std::function<stage::LevelSource()>& read) {
  const SceneryMaker scenery =
      [read, baked = std::make_shared<std::optional<stage::Scenery>>()] -> const stage::Scenery& {
    return *baked ? **baked : baked->emplace(testing::must(stage::bake(read())));
  };
  const auto add = [&](std::string_view workload, auto* run, auto... more) {
    return benchmark::RegisterBenchmark(concat(workload, "/", name, "/hackles").c_str(), run,
                                        scenery, more...)
        ->Repetitions(1);
  };
  for (const std::string_view brain : brains::stock_names()) {
    add(concat("play_", brain), time_play, brain)->Iterations(9000)->UseManualTime();
  }
  add("create", time_create);
  add("spawn_guard", time_spawn, "guard");
  add("spawn_hunter", time_spawn, "hunter");
  add("save", time_saves, Direction::saving);
  add("restore", time_saves, Direction::restoring);
}

const Workload cast_workload{[] {
  for (const LevelCase& level : level_cases()) {
    register_cast_case(level.name, [level] { return level.read(); });
  }
  register_cast_case("rooms_1600", [] {
    return stage::LevelSource{.mesh = testing::room_grid(40), .bake = {.cell_size = 0.25F}};
  });
  for (const std::string_view name : brains::stock_names()) {
    benchmark::RegisterBenchmark(concat("brain_file/", name, "/hackles").c_str(), time_brain_file,
                                 name);
  }
}};

}  // namespace
}  // namespace hackles::bench
