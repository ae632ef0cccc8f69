#include <map>
#include <set>

#include <gtest/gtest.h>

#include <hackles/staleness/patrol.hpp>

namespace hackles {
namespace {

/// Areas 10 m apart along a corridor that is blocked at `wall`.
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
      return each.x > wall ? infinity : glm::distance(from, each);
    });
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
  auto counts = corridor.choices(staleness, {});
  EXPECT_EQ(counts[0] + counts[1], 0);
  EXPECT_GT(counts[2], 2 * counts[7]);
  EXPECT_GT(counts[7], 20);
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

}  // namespace
}  // namespace hackles
