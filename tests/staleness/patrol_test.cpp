#include <limits>
#include <map>
#include <set>

#include <gtest/gtest.h>

#include <hackles/core/archive.hpp>
#include <hackles/staleness/patrol.hpp>

namespace hackles {
namespace {

/// Areas 10 m apart along a corridor that is blocked at `wall`. One can drop, but not climb.
struct Corridor final : Routes {
  explicit Corridor(int areas) {
    for (int i = 0; i < areas; ++i) {
      level.areas.add({.centre = {{10 * i, 0, 0}}, .island = IslandId::largest});
    }
  }

  void find_path(Vec3 /*from*/, Vec3 /*to*/, Abilities /*can*/, Path& /*path*/) override {
    ADD_FAILURE();
  }
  void find_distances(Vec3 from, std::span<const Vec3> to, Abilities /*can*/,
                      std::span<float> distances) override {
    ++queries;
    std::ranges::transform(to, distances.begin(), [&](Vec3 each) {
      const bool climbs = from.y < each.y;
      return each.x > wall || climbs ? infinity : glm::distance(from, each);
    });
  }

  /// A hundred choices, each with other luck.
  std::vector<PatrolChoice> hundred(const Staleness& staleness, const Patroller& who = {}) {
    std::vector<PatrolChoice> all(100);
    Random random(1);
    PatrolPlanner planner;
    for (PatrolChoice& choice : all) {
      choice = planner.choose(staleness, who, *this, random, 100.0).value_or(PatrolChoice{});
    }
    return all;
  }

  /// How often each area is chosen in 1,000 tries.
  std::map<std::uint32_t, int> choices(const Staleness& staleness, const Patroller& who) {
    std::map<std::uint32_t, int> counts;
    Random random(1);
    PatrolPlanner planner;
    for (int i = 0; i < 1000; ++i) {
      ++counts[number(
          planner.choose(staleness, who, *this, random, 100.0).value_or(PatrolChoice{}).area)];
    }
    return counts;
  }

  Level level;
  float wall = infinity;
  int queries = 0;
};

TEST(Staleness, GrowsAtEachAreasRateUntilItIsSeen) {
  Corridor corridor(2);
  corridor.level.areas[AreaId{1}].rate = 2.0F;
  Staleness staleness(corridor.level);
  staleness.see(AreaId{0}, 5.0);
  staleness.see(AreaId{1}, 5.0);
  EXPECT_EQ(staleness.of(AreaId{0}, 15.0), 10.0F);
  EXPECT_EQ(staleness.of(AreaId{1}, 15.0), 20.0F);
}

TEST(Patrol, PrefersStaleAndNearAreasButNotAlways) {
  Corridor corridor(8);
  Staleness staleness(corridor.level);
  staleness.see(AreaId{1}, 99.0);
  std::map<float, int> first_stops;
  for (const PatrolChoice& choice : corridor.hundred(staleness)) {
    ++first_stops[choice.via.value_or(corridor.level.areas[choice.area].centre.at).x];
  }
  EXPECT_EQ(first_stops[0] + first_stops[10], 0);
  EXPECT_GT(first_stops[20] + first_stops[30], 2 * (first_stops[60] + first_stops[70]));
  EXPECT_GT(first_stops[60] + first_stops[70], 0);
}

TEST(Patrol, AvoidsAnothersGoalAndItsSurroundings) {
  Corridor corridor(7);
  Staleness staleness(corridor.level);
  staleness.claim(AreaId{1}, ActorId{9});
  auto counts = corridor.choices(staleness, {.at = {30, 0, 0}});
  EXPECT_EQ(counts[1], 0);
  EXPECT_GT(counts[4], counts[2] * 5 / 4);
}

TEST(Patrol, KeepsToItsZones) {
  Corridor corridor(8);
  const std::array zones{corridor.level.zones.add({"far", {AreaId{5}, AreaId{6}}})};
  auto counts = corridor.choices(Staleness(corridor.level), {.zones = zones});
  EXPECT_EQ(counts[5] + counts[6], 1000);
}

TEST(Patrol, FindsTheOneReachableAreaAmongManyStalerOnesInAFewQueries) {
  Corridor corridor(300);
  corridor.wall = 15.0F;
  Staleness staleness(corridor.level);
  staleness.see(AreaId{1}, 100.0);
  EXPECT_EQ(corridor.choices(staleness, {})[1], 1000);
  EXPECT_LE(corridor.queries, 4000);
  corridor.wall = 5.0F;
  EXPECT_EQ(corridor.choices(staleness, {})[no_row], 1000);
}

TEST(Staleness, FindsTheSameNearAreasAsLookingAtEach) {
  Random random(1);
  Level level;
  const auto somewhere = [&random] {
    return Vec3{random.between(-200, 200), 0, random.between(-200, 200)};
  };
  for (int i = 0; i < 500; ++i) {
    level.areas.add({.centre = {somewhere()}});
  }
  const Staleness staleness(level);
  for (const float radius : {5.0F, 40.0F, 150.0F, infinity}) {
    const Vec3 point = somewhere();
    std::multiset<AreaId> found;
    staleness.for_each_near(point, radius, [&found](AreaId area) { found.insert(area); });
    for (const AreaId area : level.areas.ids()) {
      EXPECT_EQ(found.count(area),
                glm::distance(level.areas[area].centre.at, point) < radius ? 1U : 0U);
    }
  }
}

TEST(Patrol, GoesFarIfNothingIsNear) {
  Corridor corridor(2);
  EXPECT_EQ(corridor.choices(Staleness(corridor.level), {.at = {-500, 0, 0}})[no_row], 0);
}

TEST(Patrol, AnAreaThatWasPutOffWaitsItsTurn) {
  Corridor corridor(3);
  Staleness staleness(corridor.level);
  staleness.put_off(AreaId{1}, 99.0);
  EXPECT_EQ(corridor.choices(staleness, {})[2], 1000);
  EXPECT_FALSE(staleness.was_ever_seen(AreaId{1}));
}

TEST(Patrol, VariesTheWayToOneGoalByStaleAreasBesideIt) {
  Corridor corridor(0);
  const AreaId goal = corridor.level.areas.add({.centre = {{60, 0, 0}}, .rate = 3.0F});
  const Vec3 left{30, 0, 12};
  const Vec3 right{30, 0, -12};
  for (const Vec3 centre : {left, right, Vec3{-40, 0, 0}}) {
    corridor.level.areas.add({.centre = {centre}});
  }
  std::map<float, int> sides;
  for (const PatrolChoice& choice : corridor.hundred(Staleness(corridor.level))) {
    if (choice.area == goal && choice.via) {
      ++sides[choice.via->z];
      EXPECT_FLOAT_EQ(choice.distance, 2.0F * glm::length(left));
    }
  }
  EXPECT_GT(sides[left.z], 25);
  EXPECT_GT(sides[right.z], 25);
  EXPECT_EQ(sides[0.0F], 0);
}

TEST(Patrol, MakesNoDetourForAFreshAreaOrDownADropWithNoWayBack) {
  Corridor corridor(0);
  const AreaId goal = corridor.level.areas.add({.centre = {{60, 0, 0}}, .rate = 50.0F});
  const AreaId fresh = corridor.level.areas.add({.centre = {{30, 0, 12}}});
  corridor.level.areas.add({.centre = {{30, -3, 0}}});
  Staleness staleness(corridor.level);
  staleness.see(fresh, 100.0);
  for (const PatrolChoice& choice : corridor.hundred(staleness)) {
    EXPECT_EQ(choice.area, goal);
    EXPECT_FALSE(choice.via);
  }
}

TEST(Patrol, AreasOutOfReachDoNotNarrowHisChoice) {
  Corridor corridor(5);
  corridor.wall = 45.0F;
  for (int i = 0; i < 15; ++i) {
    corridor.level.areas.add({.centre = {{50, 0, i}}, .rate = 1000.0F});
  }
  int with_via = 0;
  for (const PatrolChoice& choice : corridor.hundred(Staleness(corridor.level))) {
    EXPECT_LT(number(choice.area), 5U);
    with_via += choice.via ? 1 : 0;
  }
  EXPECT_GT(with_via, 50);
}

TEST(Patrol, ChoosesNothingFromNonsense) {
  Corridor corridor(4);
  const Staleness staleness(corridor.level);
  const std::array unknown{ZoneId{7}};
  const float nan = std::nanf("");
  for (const Patroller& who : {Patroller{.at = Vec3{nan}}, Patroller{.zones = unknown},
                               Patroller{.tuning = {.variety = nan}}}) {
    EXPECT_EQ(corridor.choices(staleness, who)[no_row], 1000);
  }
}

TEST(Staleness, RefusesStateOfAnotherLevelOrWithAnEndlessTime) {
  const Corridor corridor(3);
  const auto loads = [&corridor](const Staleness& saved) {
    Writer writer;
    writer(saved);
    Staleness loaded(corridor.level);
    Reader reader(writer.bytes());
    reader(loaded);
    return reader.ok() && loaded.check();
  };
  Staleness staleness(corridor.level);
  EXPECT_TRUE(loads(staleness));
  EXPECT_FALSE(loads(Staleness(Corridor(2).level)));
  staleness.put_off(AreaId{1}, std::numeric_limits<Seconds>::infinity());
  EXPECT_FALSE(loads(staleness));
}

}  // namespace
}  // namespace hackles
