#include <algorithm>
#include <cmath>
#include <numeric>
#include <vector>

#include <gmock/gmock.h>

#include <hackles/core/archive.hpp>
#include <hackles/influence/draw.hpp>
#include <hackles/influence/influence_map.hpp>
#include <hackles/route/router.hpp>

#include "support/allocations.hpp"
#include "support/errors.hpp"
#include "support/scenes.hpp"
#include "support/simd.hpp"

namespace hackles::testing {
namespace {

using ::testing::Each;
using ::testing::ElementsAre;
using ::testing::FloatNear;
using ::testing::HasSubstr;
using ::testing::Pointwise;

constexpr LayerId heat{0};
constexpr LayerId cold{1};

InfluenceMap map_of(const auto& ground) {
  InfluenceMap map = must(InfluenceMap::create(ground));
  must(map.add_layer("heat"));
  must(map.add_layer("cold"));
  return map;
}

std::vector<float> values_of(const InfluenceMap& map, LayerId layer = heat) {
  std::vector<float> values(map.cell_count());
  EXPECT_TRUE(map.read(layer, values));
  return values;
}

std::vector<float> fill_at_random(InfluenceMap& map, LayerId layer, Random& random) {
  std::vector<float> values(map.cell_count());
  std::ranges::generate(values, [&random] { return random.between(-1.0F, 1.0F); });
  EXPECT_TRUE(map.write(layer, values));
  return values_of(map, layer);
}

/// Two rooms with a closed door between them, and stairs from the western one to a loft over both.
struct House {
  static const Level& baked() {
    static const stage::Scenery scenery =
        scenery_of({{"###################", "#..>>>>>###.......#", "#..>>>>>###.......#",
                     "#.........#.......#", "#.........D.......#", "#.........D.......#",
                     "#.........#.......#", "###################"},
                    {"###################", "#..     ..........#", "#..     ..........#",
                     "#.................#", "#.................#", "#.................#",
                     "#.................#", "###################"}});
    return *scenery.level;
  }

  Place place(Vec3 point) const { return router.locator().locate(point).value_or(Place{}); }
  CellId cell(Vec3 point) const { return map.cell_at(place(point)); }

  const Level& level = baked();
  Router router = must(Router::create(level.surface));
  InfluenceMap map = map_of(level);
  DoorId door{0};
  CellId west = cell({8.5F, 0, 4.5F});
  CellId east = cell({12.5F, 0, 4.5F});
  CellId loft = cell({8.5F, 3, 4.5F});
};

TEST(Influence, AStampFallsOffAsAsked) {
  const auto stamped = [](Falloff falloff) {
    InfluenceMap map = map_of(InfluenceGrid{.columns = 6, .rows = 1, .cell_size = 2.0F});
    EXPECT_TRUE(map.stamp(heat, CellId{0}, 32.0F, 8.0F, falloff));
    return values_of(map);
  };
  const auto about = [](const std::vector<float>& values) {
    return Pointwise(FloatNear(1e-4F), values);
  };
  EXPECT_THAT(stamped(Falloff::constant), about({32, 32, 32, 32, 32, 0}));
  EXPECT_THAT(stamped(Falloff::linear), about({32, 24, 16, 8, 0, 0}));
  EXPECT_THAT(stamped(Falloff::quadratic), about({32, 18, 8, 2, 0, 0}));
  EXPECT_THAT(stamped(Falloff::smooth), about({32, 27, 16, 5, 0, 0}));
}

TEST(Influence, AStampPassesNeitherAShutDoorNorAFloor) {
  House house;
  house.map.stamp(heat, house.west, 1.0F, 6.0F);
  EXPECT_EQ(house.map.get(heat, house.west), 1.0F);
  EXPECT_EQ(house.map.get(heat, house.east), 0.0F);
  EXPECT_EQ(house.map.get(heat, house.loft), 0.0F);
  house.map.set_door(house.door, DoorState::open);
  house.map.stamp(heat, house.west, 1.0F, 6.0F);
  EXPECT_NEAR(house.map.get(heat, house.east), 1.0F / 3.0F, 0.1F);
}

TEST(Influence, AStampOnAShutDoorsThresholdLeaksToNeitherSide) {
  House house;
  const CellId threshold = house.cell(house.level.doors[house.door].middle());
  ASSERT_EQ(house.level.door_of(threshold), house.door);
  house.map.stamp(heat, threshold, 1.0F, 6.0F);
  EXPECT_EQ(house.map.get(heat, house.west) + house.map.get(heat, house.east), 0.0F);
}

TEST(Influence, DistancesAreAboutThoseOfPathsAlsoUpStairs) {
  House house;
  Path path;
  int reached = 0;
  for (const CellId cell : house.level.cells.ids()) {
    house.router.find_path(house.map.position_of(house.east), house.map.position_of(cell),
                           Abilities::doors, path);
    house.map.set(heat, cell, 1.0F);
    const auto found =
        house.map.nearest(heat, {.from = house.east, .range = infinity, .at_least = 1.0F});
    house.map.set(heat, cell, 0.0F);
    ASSERT_EQ(found.has_value(), path.reach == Reach::complete);
    if (found) {
      ++reached;
      EXPECT_THAT(found->distance, FloatNear(path.length * 1.1F, path.length * 0.12F + 1.0F));
    }
  }
  EXPECT_GT(reached, 150);
}

TEST(Influence, TheMoversAbilitiesDecideDoorsAndVents) {
  House house;
  house.map.set(heat, house.east, 1.0F);
  const auto finds = [&house](InfluenceMap& map, Abilities can) {
    return map.nearest(heat, {.from = house.west, .can = can, .at_least = 0.5F}).has_value();
  };
  EXPECT_TRUE(finds(house.map, Abilities::doors));
  EXPECT_FALSE(finds(house.map, Abilities::none));
  house.map.set_door(house.door, DoorState::locked);
  EXPECT_FALSE(finds(house.map, Abilities::all));

  Level vented = house.level;
  for (Polygon& polygon : vented.surface.polygons) {
    if (std::exchange(polygon.door, DoorId::none) != DoorId::none) {
      polygon.needs = Abilities::vents;
    }
  }
  InfluenceMap map = map_of(vented);
  map.set(heat, house.east, 1.0F);
  EXPECT_TRUE(finds(map, Abilities::vents));
  EXPECT_FALSE(finds(map, Abilities::doors));
}

/// A grid with walls at random, and plain answers about it.
struct Maze {
  explicit Maze(Random& random)
      : grid{.columns = 1 + random.below(40), .rows = 1 + random.below(12)},
        walls(std::size_t{grid.columns} * grid.rows) {
    std::ranges::generate(walls, [&random] { return random.chance(0.25F) ? 1 : 0; });
    walls[0] = 0;
    grid.blocked = walls;
  }

  /// The cell that lies x columns and z rows from `cell`, if it is open.
  std::optional<std::uint32_t> open(std::uint32_t cell, int x, int z) const {
    const CellId next = grid.cell(cell % grid.columns + static_cast<std::uint32_t>(x),
                                  cell / grid.columns + static_cast<std::uint32_t>(z));
    return next != CellId::none && walls[number(next)] == 0 ? std::optional(number(next))
                                                            : std::nullopt;
  }

  /// From the first cell, in 70ths of a side.
  std::vector<float> distances() const {
    std::vector<float> all(walls.size(), infinity);
    all[0] = 0.0F;
    for (std::vector<float> before; before != all;) {
      before = all;
      for (std::uint32_t cell = 0; cell < all.size(); ++cell) {
        for (int way = 0; way < 9; ++way) {
          const int x = way % 3 - 1;
          const int z = way / 3 - 1;
          if (const auto next = open(cell, x, z); next && open(cell, x, 0) && open(cell, 0, z)) {
            all[*next] = std::min(all[*next], all[cell] + (x * z == 0 ? 70.0F : 99.0F));
          }
        }
      }
    }
    return all;
  }

  InfluenceGrid grid;
  std::vector<std::uint8_t> walls;
};

TEST(Influence, SearchesAgreeWithLookingAtEveryCell) {
  Random random(1);
  for (int round = 0; round < 100; ++round) {
    const Maze maze(random);
    InfluenceMap map = map_of(maze.grid);
    const std::vector<float> values = fill_at_random(map, heat, random);
    const std::vector<float> distances = maze.distances();
    const CellQuery query{.from = CellId{0}, .range = 9.0F, .at_least = 0.5F, .at_most = 0.9F};
    std::vector<std::uint32_t> matches;
    for (std::uint32_t cell = 0; cell < values.size(); ++cell) {
      if (distances[cell] <= 9.0F * 70.0F && values[cell] >= 0.5F && values[cell] <= 0.9F) {
        matches.push_back(cell);
      }
    }
    const auto least_by = [&matches](const std::vector<float>& keys, float sign) {
      const auto key = [&](std::uint32_t cell) { return sign * keys[cell]; };
      return matches.empty() ? CellId::none : CellId{std::ranges::min(matches, {}, key)};
    };
    EXPECT_EQ(map.best(heat, query).value_or(FoundCell{}).cell, least_by(values, -1.0F));
    EXPECT_EQ(map.lowest(heat, query).value_or(FoundCell{}).cell, least_by(values, 1.0F));
    EXPECT_EQ(map.nearest(heat, query).value_or(FoundCell{}).cell, least_by(distances, 1.0F));
  }
}

TEST(Influence, SpreadOnAGridAgreesWithAPlainLoop) {
  on_every_simd_target([] {
    Random random(1);
    for (int round = 0; round < 30; ++round) {
      const Maze maze(random);
      InfluenceMap map = map_of(maze.grid);
      const std::vector<float> before = fill_at_random(map, heat, random);
      std::vector<float> expected = before;
      for (std::uint32_t cell = 0; cell < before.size(); ++cell) {
        for (const auto& [x, z] : {std::pair{1, 0}, {-1, 0}, {0, 1}, {0, -1}}) {
          if (const auto next = maze.open(cell, x, z); next && maze.open(cell, 0, 0)) {
            expected[cell] += 0.1F * (before[*next] - before[cell]);
          }
        }
        expected[cell] *= 0.9F;
      }
      map.spread(heat, 0.5F, 0.9F);
      EXPECT_THAT(values_of(map), Pointwise(FloatNear(1e-6F), expected));
      EXPECT_TRUE(map.check());
    }
  });
}

std::vector<float> plain_spread(const Level& level, const std::vector<float>& before, bool open) {
  std::vector<float> after = before;
  for (const CellId cell : level.cells.ids()) {
    for (const CellId next : level.neighbours_of(cell)) {
      const std::size_t crowd = std::max(
          {level.neighbours_of(cell).size(), level.neighbours_of(next).size(), std::size_t{5}});
      if (open || (level.door_of(cell) == DoorId::none && level.door_of(next) == DoorId::none)) {
        after[number(cell)] +=
            (before[number(next)] - before[number(cell)]) / static_cast<float>(crowd);
      }
    }
  }
  return after;
}

TEST(Influence, SpreadOnALevelAgreesWithAPlainLoop) {
  on_every_simd_target([] {
    House house;
    Random random(1);
    for (const bool open : {false, true}) {
      house.map.set_door(house.door, open ? DoorState::open : DoorState::closed);
      const std::vector<float> before = fill_at_random(house.map, heat, random);
      house.map.spread(heat, 1.0F);
      EXPECT_THAT(values_of(house.map),
                  Pointwise(FloatNear(1e-6F), plain_spread(house.level, before, open)));
    }
  });
}

TEST(Influence, SpreadClimbsStairsStopsAtAShutDoorAndKeepsTheSum) {
  House house;
  house.map.set(heat, house.west, 100.0F);
  for (int step = 1; step <= 300; ++step) {
    house.map.spread(heat, 1.0F);
    EXPECT_TRUE(step > 8 || house.map.get(heat, house.loft) == 0.0F);
  }
  EXPECT_GT(house.map.get(heat, house.loft), 0.01F);
  EXPECT_EQ(house.map.get(heat, house.east), 0.0F);
  const std::vector<float> values = values_of(house.map);
  EXPECT_NEAR(std::reduce(values.begin(), values.end()), 100.0F, 0.01F);
}

TEST(Influence, LayersAddMultiplyDecayAndNormalise) {
  on_every_simd_target([] {
    InfluenceMap map = map_of(InfluenceGrid{3, 1});
    map.write(heat, std::array{1.0F, 2.0F, 3.0F});
    map.write(cold, std::array{1.0F, 0.0F, -2.0F});
    map.add(heat, cold, 0.5F);
    EXPECT_THAT(values_of(map), ElementsAre(1.5F, 2.0F, 2.0F));
    map.multiply(heat, cold);
    map.decay(heat, 0.5F);
    EXPECT_THAT(values_of(map), ElementsAre(0.75F, 0.0F, -2.0F));
    map.normalise(heat);
    EXPECT_THAT(values_of(map), ElementsAre(0.375F, 0.0F, -1.0F));
    map.clear(heat);
    map.normalise(heat);
    EXPECT_THAT(values_of(map), Each(0.0F));
  });
}

TEST(Influence, ValuesNeverBecomeDenormalOrInfinite) {
  on_every_simd_target([] {
    InfluenceMap map = map_of(InfluenceGrid{9, 2});
    map.stamp(heat, CellId{0}, 5.0F, 20.0F, Falloff::constant);
    for (int i = 0; i < 10; ++i) {
      map.multiply(heat, heat);
    }
    EXPECT_THAT(values_of(map), Each(InfluenceMap::most));
    map.add(cold, heat);
    for (int i = 0; i < 70; ++i) {
      map.decay(heat, 0.5F);
      map.spread(cold, 1.0F, 0.5F);
    }
    EXPECT_THAT(values_of(map, heat), Each(0.0F));
    EXPECT_THAT(values_of(map, cold), Each(0.0F));
  });
}

TEST(Influence, ASampleBlendsNeighboursButNotThroughAWall) {
  const std::array<std::uint8_t, 4> walls{0, 0, 1, 0};
  const InfluenceGrid grid{.columns = 4, .rows = 1, .blocked = walls, .origin = {10, 0, 0}};
  InfluenceMap map = map_of(grid);
  map.write(heat, std::array{0.0F, 4.0F, 50.0F, 100.0F});
  const auto sample = [&](float x) {
    return map.sample(heat, grid.cell_at({x, 0, 0.5F}), {x, 0, 0.5F});
  };
  EXPECT_FLOAT_EQ(sample(10.75F), 1.0F);
  EXPECT_FLOAT_EQ(sample(11.9F), 4.0F);
  EXPECT_EQ(sample(12.5F), 0.0F);
  EXPECT_EQ(sample(9.5F), 0.0F);
}

TEST(Influence, BadInputIsNamedAndChangesNothing) {
  House house;
  InfluenceMap& map = house.map;
  map.stamp(heat, house.west, 1.0F, 5.0F);
  const std::uint64_t before = state_hash(map);
  const float nan = std::nanf("");
  std::vector<float> values(map.cell_count(), 2.0F);
  values[7] = infinity;
  EXPECT_THAT(error_of(map.write(heat, values)), HasSubstr("values[7]"));
  EXPECT_THAT(error_of(map.read(heat, std::span(values).first(3))), HasSubstr("are 3 values"));
  EXPECT_THAT(error_of(map.stamp(heat, house.west, nan, 1.0F)), HasSubstr("amount"));
  EXPECT_THAT(error_of(map.stamp(heat, house.west, 1.0F, -1.0F)), HasSubstr("radius"));
  EXPECT_THAT(error_of(map.set(heat, Place{}, 1.0F)), HasSubstr("not a walkable cell"));
  EXPECT_THAT(error_of(map.decay(heat, 1.5F)), HasSubstr("keep"));
  EXPECT_THAT(error_of(map.spread(heat, nan)), HasSubstr("rate"));
  EXPECT_THAT(error_of(map.add(heat, LayerId{2})), HasSubstr("no layer 2"));
  EXPECT_THAT(error_of(map.set_door(DoorId{9}, DoorState::open)), HasSubstr("no door 9"));
  EXPECT_THAT(error_of(map.add_layer("heat")), HasSubstr("already"));
  EXPECT_THAT(error_of(map.find_layer("damp")), HasSubstr("\"damp\""));
  EXPECT_FALSE(map.best(heat, {.from = house.west, .range = nan}));
  EXPECT_FALSE(map.best(heat, {}));
  EXPECT_EQ(state_hash(map), before);

  const std::array<std::uint8_t, 3> walls{};
  EXPECT_THAT(error_of(InfluenceMap::create(InfluenceGrid{65'536, 65'536})), HasSubstr("65536 by"));
  EXPECT_THAT(error_of(InfluenceMap::create(InfluenceGrid{2, 2, walls})), HasSubstr("blocked"));
  EXPECT_THAT(error_of(InfluenceMap::create(InfluenceGrid{2, 2, {}, 0.0F})),
              HasSubstr("cell_size"));
}

TEST(Influence, StateRoundTripsAndForeignStateIsRefused) {
  House house;
  house.map.set_door(house.door, DoorState::open);
  house.map.stamp(heat, house.west, 1.0F, 3.0F);
  const auto load = [](InfluenceMap& map, const auto&... saved) {
    Writer writer;
    writer(saved...);
    Reader reader(writer.bytes());
    reader(map);
    return reader.ok() && map.check();
  };
  InfluenceMap copy = map_of(house.level);
  ASSERT_TRUE(load(copy, house.map));
  copy.spread(heat, 1.0F);
  house.map.spread(heat, 1.0F);
  EXPECT_EQ(state_hash(copy), state_hash(house.map));

  InfluenceMap small = map_of(InfluenceGrid{2, 1});
  InfluenceMap wider = map_of(InfluenceGrid{3, 1});
  EXPECT_FALSE(load(small, house.map));
  EXPECT_FALSE(load(small, must(InfluenceMap::create(InfluenceGrid{2, 1}))));
  EXPECT_FALSE(load(small, map_of(InfluenceGrid{2, 2})));
  wider.set(heat, CellId{2}, 1.0F);
  EXPECT_FALSE(load(small, wider));
  std::vector layers(2, std::vector<influence::Block>(3));
  EXPECT_TRUE(load(small, std::vector<DoorState>{}, layers));
  layers[1][1].values[0] = infinity;
  EXPECT_FALSE(load(small, std::vector<DoorState>{}, layers));
}

TEST(Influence, WarmWorkAllocatesNothing) {
  House house;
  const auto work = [&house] {
    house.map.stamp(heat, house.west, 1.0F, 12.0F);
    house.map.spread(heat, 0.5F);
    house.map.decay(heat, 0.5F);
    house.map.best(heat, {.from = house.east});
  };
  work();
  EXPECT_EQ(allocations_in(work), 0U);
}

TEST(Influence, DrawsCellsThatHoldSomethingByTheirStrength) {
  struct Alphas final : DrawSink {
    void line(std::span<const Vec3> /*points*/, Style /*style*/) override {}
    void fill(std::span<const Vec3> /*corners*/, Style style) override {
      seen.push_back(style.layer == Layer::influence ? style.colour.alpha : -1);
    }
    void dot(Vec3 /*at*/, Style /*style*/) override {}
    void label(Vec3 /*at*/, std::string_view /*text*/, Style /*style*/) override {}
    std::vector<int> seen;
  } sink;
  InfluenceMap map = map_of(InfluenceGrid{3, 1});
  map.write(heat, std::array{-0.5F, 0.0F, 7.0F});
  draw(map, heat, sink, {255, 0, 0, 200});
  EXPECT_THAT(sink.seen, ElementsAre(100, 200));
}

}  // namespace
}  // namespace hackles::testing
