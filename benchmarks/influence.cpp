// One step of decay and wall-aware spread over a whole layer, and the local work of a stamp.
#include <algorithm>
#include <map>
#include <memory>
#include <vector>

#include <benchmark/benchmark.h>
#include <opencv2/imgproc.hpp>

#include <hackles/core/random.hpp>
#include <hackles/influence/influence_map.hpp>
#include <hackles/stage/baking.hpp>

#include "cases.hpp"

namespace hackles::bench {
namespace {

constexpr float spread_rate = 0.8F;
/// So near to 1 that no run is long enough for OpenCV to meet denormals, which it is not asked to
/// flush as we do.
constexpr float spread_keep = 0.99999F;

/// Rooms 16 cells wide with doorways, and one cell in twenty blocked besides.
std::vector<std::uint8_t> walls_of(std::uint32_t side) {
  Random random(1);
  std::vector<std::uint8_t> walls(std::size_t{side} * side);
  for (std::uint32_t cell = 0; cell < walls.size(); ++cell) {
    const std::uint32_t x = cell % side % 16;
    const std::uint32_t z = cell / side % 16;
    const bool is_wall = (x == 0 && z / 2 != 4) || (z == 0 && x / 2 != 4);
    walls[cell] = is_wall || random.chance(0.05F) ? 1 : 0;
  }
  return walls;
}

/// A map with one layer of random values.
struct Heat {
  explicit Heat(const auto& ground)
      : map(testing::must(InfluenceMap::create(ground))),
        layer(testing::must(map.add_layer("heat"))) {
    Random random(2);
    std::vector<float> start(map.cell_count());
    std::ranges::generate(start, [&random] { return random.unit(); });
    map.write(layer, start);
  }

  /// As one row.
  cv::Mat values() const {
    cv::Mat row(1, static_cast<int>(map.cell_count()), CV_32F);
    map.read(layer, {row.ptr<float>(), map.cell_count()});
    return row;
  }

  InfluenceMap map;
  LayerId layer;
};

/// The same step in three calls, with all that depends on the walls worked out beforehand. Walls
/// hold zero, so a filter sums a cell's open neighbours.
class OpenCvSpread {
 public:
  OpenCvSpread(const std::vector<std::uint8_t>& walls, const cv::Mat& start, int side)
      : values_(start.reshape(1, side).clone()) {
    cv::setNumThreads(0);
    const cv::Mat is_open = cv::Mat(walls).reshape(1, side) == 0;
    is_open.convertTo(open_, CV_32F, 1.0 / 255.0);
    cv::filter2D(open_, gain_, -1, cross_, {-1, -1}, 0.0, cv::BORDER_CONSTANT);
    kept_ = spread_keep - gain_;
  }

  void step() {
    cv::filter2D(values_, gain_, -1, cross_, {-1, -1}, 0.0, cv::BORDER_CONSTANT);
    cv::multiply(values_, kept_, values_);
    cv::accumulateProduct(gain_, open_, values_);
  }

  cv::Mat values() const { return values_.reshape(1, 1); }

 private:
  cv::Matx33f cross_ = cv::Matx33f(0, 1, 0, 1, 0, 1, 0, 1, 0) * (0.2F * spread_rate * spread_keep);
  cv::Mat values_;
  cv::Mat open_;
  cv::Mat kept_;
  cv::Mat gain_;
};

void time_spread(benchmark::State& state, Heat& heat) {
  while (state.KeepRunning()) {
    heat.map.spread(heat.layer, spread_rate, spread_keep);
  }
}

void time_grid(benchmark::State& state, std::uint32_t side, bool ours) {
  const std::vector<std::uint8_t> walls = walls_of(side);
  Heat heat(InfluenceGrid{side, side, walls});
  OpenCvSpread peer(walls, heat.values(), static_cast<int>(side));
  for (int step = 0; step < 10; ++step) {
    heat.map.spread(heat.layer, spread_rate, spread_keep);
    peer.step();
  }
  if (cv::norm(heat.values(), peer.values(), cv::NORM_INF) > 1e-5) {
    state.SkipWithError("the answers differ");
  } else if (ours) {
    time_spread(state, heat);
  } else {
    while (state.KeepRunning()) {
      peer.step();
    }
  }
}

/// At random places, so that on a large map the cache is cold.
void time_stamps(benchmark::State& state, Heat& heat) {
  Random random(3);
  std::vector<CellId> cells;
  while (cells.size() < 10'000) {
    const CellId cell{random.below(heat.map.cell_count())};
    if (heat.map.set(heat.layer, cell, 0.0F)) {
      cells.push_back(cell);
    }
  }
  for (std::size_t next = 0; state.KeepRunning(); ++next) {
    heat.map.stamp(heat.layer, cells[next % cells.size()], 1.0F, 5.0F);
  }
}

void time_level(benchmark::State& state, const LevelCase& source,
                void (*time)(benchmark::State&, Heat&)) {
  static std::map<std::string, std::shared_ptr<const Level>> baked;
  std::shared_ptr<const Level>& level = baked[source.name];
  if (!level) {
    level = testing::must(stage::bake(source.read())).level;
  }
  Heat heat(*level);
  for (const DoorId door : level->doors.ids()) {
    heat.map.set_door(door, DoorState::open);
  }
  time(state, heat);
  state.counters["cells"] = static_cast<double>(level->cells.size());
}

void time_grid_stamps(benchmark::State& state, std::uint32_t side) {
  Heat heat(InfluenceGrid{side, side, walls_of(side)});
  time_stamps(state, heat);
}

void register_influence() {
  const auto add = [](const std::string& name, const auto&... run) {
    benchmark::RegisterBenchmark(name.c_str(), run...);
  };
  for (const std::uint32_t side : {256U, 1024U}) {
    add(concat("influence/", side, "/hackles"), &time_grid, side, true);
    add(concat("influence/", side, "/opencv"), &time_grid, side, false);
    add(concat("stamp/", side, "/hackles"), &time_grid_stamps, side);
  }
  for (const LevelCase& level : level_cases()) {
    add(concat("influence/", level.name, "/hackles"), &time_level, level, &time_spread);
    add(concat("stamp/", level.name, "/hackles"), &time_level, level, &time_stamps);
  }
}

const Workload influence_workload{register_influence};

}  // namespace
}  // namespace hackles::bench
