#include <cmath>
#include <set>
#include <vector>

#include <gmock/gmock.h>

#include <hackles/mesh/mesh_world.hpp>
#include <hackles/route/router.hpp>
#include <hackles/squad/squad.hpp>

#include "support/counting_memory.hpp"
#include "support/errors.hpp"
#include "support/levels.hpp"
#include "support/scenes.hpp"

namespace hackles {
namespace {

using testing::error_of;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using testing::must;
using ::testing::Not;
using testing::scenery_of;

const stage::Scenery& crate_yard() {
  static const stage::Scenery scenery =
      must(stage::open_level(testing::source_folder / "examples/scenarios/yard.level.json"));
  return scenery;
}

/// A squad with no simulation. Its soldiers run straight along their paths, and through each other.
struct Skirmish {
  static constexpr Seconds step = 1.0 / 30;

  Skirmish(const stage::Scenery& scenery, Vec3 its_threat, const std::vector<Vec3>& starts)
      : world(must(MeshWorld::create(scenery.collision))),
        router(must(Router::create(scenery.level->surface))),
        cover(*scenery.level),
        threat(its_threat) {
    for (const Vec3 start : starts) {
      soldiers.push_back({.id = ActorId{soldiers.size()}, .pose = {start}});
    }
  }

  Status update() {
    Status status = squad.update(soldiers, threat, {cover, router.locator(), world, router},
                                 scratch, random, now += step);
    squad.claim(cover);
    return status;
  }

  /// Says whether `is_done` came true in time.
  bool run_until(auto is_done, Seconds seconds = 60.0) {
    for (const Seconds end = now + seconds; now < end;) {
      EXPECT_TRUE(update());
      events.insert(events.end(), scratch.events.begin(), scratch.events.end());
      std::ranges::for_each(soldiers, std::bind_front(&Skirmish::obey, this));
      if (is_done()) {
        return true;
      }
    }
    return false;
  }

  void run(Seconds seconds) {
    run_until([] { return false; }, seconds);
  }

  void obey(Soldier& soldier) {
    const Orders& orders = *squad.orders_of(soldier.id);
    Pose& pose = soldier.pose;
    const Vec3 before = pose.feet;
    Path path;
    router.find_path(pose.feet, orders.duty == Duty::none ? pose.feet : orders.post, soldier.can,
                     path);
    float left = obeys ? 4.0F * static_cast<float>(step) : 0.0F;
    for (const Waypoint& waypoint : path.waypoints) {
      const float stride = std::min(left, glm::distance(pose.feet, waypoint.at));
      pose.feet += direction_or(waypoint.at - pose.feet, up) * stride;
      left -= stride;
    }
    pose.stance = orders.crouch ? Stance::crouching : Stance::standing;
    soldier.speed = glm::distance(before, pose.feet) / static_cast<float>(step);
    soldier.sees_enemy = is_clear(world, {pose.eye(soldier.height), threat + up * 1.4F});
  }

  const Orders& orders(std::size_t id) const { return *squad.orders_of(ActorId{id}); }
  float range(std::size_t id) const { return glm::distance(soldiers[id].pose.feet, threat); }

  std::ptrdiff_t doing(Duty duty) const {
    return std::ranges::count(squad.members(), duty, [](auto& each) { return each.orders.duty; });
  }

  std::vector<Event> told(EventKind kind) const {
    std::vector<Event> found = events;
    std::erase_if(found, [kind](const Event& each) { return each.kind != kind; });
    return found;
  }

  testing::CountingMemory memory;
  MeshWorld world;
  Router router;
  CoverMap cover;
  Vec3 threat;
  std::vector<Soldier> soldiers;
  Squad squad{&memory};
  SquadScratch scratch{&memory};
  Random random{1};
  Seconds now = 0.0;
  bool obeys = true;
  std::vector<Event> events;
};

const std::vector<Vec3> four_abreast{{4, 0, 4}, {4, 0, 7}, {4, 0, 11}, {4, 0, 14}};
constexpr Vec3 far_end{37, 0, 9};

/// Three crates, with one cover behind each.
stage::Scenery three_crates() {
  Markers markers{.no_cover = {{{0, -1, 0}, {30, 3, 20}}}};
  testing::Rows rows = testing::hall(24, 11);
  for (const std::size_t row : {2U, 6U, 10U}) {
    rows[row][6] = 'o';
    markers.cover.push_back({.at = {5.5F, 0, static_cast<float>(row) + 0.5F}, .facing = {1, 0, 0}});
  }
  return scenery_of({rows}, markers);
}

TEST(Cover, FourGuardsAndThreeCoversMakeThreeClaimsAndAFallbackAndTheDeadLetGo) {
  const stage::Scenery scenery = three_crates();
  Skirmish fight(scenery, {22, 0, 6.5F}, {{2, 0, 3}, {2, 0, 5}, {2, 0, 7}, {4, 0, 9}});
  fight.update();
  EXPECT_EQ(fight.doing(Duty::take_cover), 3);
  EXPECT_EQ(std::set({fight.orders(0).cover, fight.orders(1).cover, fight.orders(2).cover}).size(),
            3U);
  EXPECT_EQ(fight.orders(3).duty, Duty::stand);
  EXPECT_EQ(fight.orders(3).reason.cause, Cause::no_cover);

  const CoverId freed = fight.orders(0).cover;
  EXPECT_EQ(fight.cover.claimant(freed), ActorId{0});
  fight.soldiers.erase(fight.soldiers.begin());
  fight.update();
  EXPECT_EQ(fight.cover.claimant(freed), ActorId::none);
  EXPECT_TRUE(fight.run_until([&] { return fight.orders(3).cover == freed; }, 5.0));
}

TEST(Cover, OfTwoSquadsThatChooseOneCoverTheFirstKeepsIt) {
  const stage::Scenery scenery = three_crates();
  Skirmish fight(scenery, {22, 0, 6.5F}, {{4, 0, 6}});
  const std::array rivals{Soldier{.id = ActorId{7}, .pose = {{4, 0, 7}}}};
  Squad other;
  const auto update_other = [&] {
    other.update(rivals, fight.threat,
                 {fight.cover, fight.router.locator(), fight.world, fight.router}, fight.scratch,
                 fight.random, fight.now);
  };
  update_other();
  fight.update();
  ASSERT_EQ(other.orders_of(ActorId{7})->cover, fight.orders(0).cover);
  other.claim(fight.cover);
  update_other();
  EXPECT_THAT(other.orders_of(ActorId{7})->cover,
              Not(::testing::AnyOf(fight.orders(0).cover, CoverId::none)));
  EXPECT_EQ(fight.cover.claimant(fight.orders(0).cover), ActorId{0});
}

TEST(Cover, HePeeksASetNumberOfTimesBeforeHeAdvances) {
  for (const std::uint32_t peeks : {0U, 1U, 4U}) {
    Skirmish fight(crate_yard(), far_end, {{4, 0, 7}});
    fight.soldiers[0].tuning.peeks = peeks;
    std::uint32_t count = 0;
    Duty last = Duty::none;
    EXPECT_TRUE(fight.run_until([&] {
      const Duty duty = fight.orders(0).duty;
      count += std::exchange(last, duty) != duty && duty == Duty::peek ? 1U : 0U;
      return duty == Duty::bound;
    }));
    EXPECT_EQ(count, peeks);
  }
}

TEST(Cover, WhenFlankedHeChangesToCoverThatShieldsHim) {
  Skirmish fight(crate_yard(), far_end, {{16, 0, 11}});
  ASSERT_TRUE(fight.run_until([&] { return fight.doing(Duty::hide) == 1; }));
  const CoverId first = fight.orders(0).cover;
  fight.threat = {8, 0, 9};
  fight.run(1.2);
  EXPECT_EQ(fight.told(EventKind::flanked).size(), 1U);
  ASSERT_TRUE(fight.run_until([&] { return fight.doing(Duty::hide) == 1; }, 4.0));
  EXPECT_NE(fight.orders(0).cover, first);
  EXPECT_FALSE(
      is_clear(fight.world, {fight.threat + up * 1.65F, fight.orders(0).post + up * 0.6F}));
}

TEST(Cover, AnEnemyWhoKeepsGettingRoundItIsFoughtFromTheOpen) {
  Skirmish fight(crate_yard(), far_end, {{16, 0, 9}});
  const auto stands_or_is_flanked = [&] {
    if (fight.doing(Duty::hide) == 1) {
      const Cover& cover = fight.cover.level().cover[fight.orders(0).cover];
      fight.threat = cover.place.at - cover.facing * 4.5F;
    }
    return fight.orders(0).reason.cause == Cause::enemy_in_sight;
  };
  EXPECT_TRUE(fight.run_until(stands_or_is_flanked, 10.0));
  EXPECT_LE(fight.told(EventKind::taking_cover).size(), 2U);
}

TEST(Overwatch, HalfMoveWhileTheOthersSeeAllTheirWayAndAllFourCloseIn) {
  Skirmish fight(crate_yard(), far_end, four_abreast);
  std::ptrdiff_t most_moving = 0;
  EXPECT_TRUE(fight.run_until(
      [&] {
        most_moving = std::max(most_moving, fight.doing(Duty::bound));
        for (const Soldier& mover : fight.soldiers) {
          if (const Orders& orders = fight.orders(number(mover.id)); orders.duty == Duty::bound) {
            const Pose& watcher = fight.soldiers.at(number(orders.watcher)).pose;
            EXPECT_TRUE(fight.orders(number(orders.watcher)).suppress);
            EXPECT_TRUE(is_clear(fight.world, {watcher.eye(1.8F), mover.pose.feet + up * 1.44F}));
            EXPECT_TRUE(is_clear(fight.world, {watcher.eye(1.8F), orders.post + up * 1.44F}));
          }
        }
        return std::max({fight.range(0), fight.range(1), fight.range(2), fight.range(3)}) <= 8.0F;
      },
      45.0));
  EXPECT_EQ(most_moving, 2);
}

TEST(Overwatch, HoldsAndMovesCloserToAnAllyWhenNoneSeesThePath) {
  testing::Rows rows = testing::hall(36, 11);
  rows[6].replace(1, 24, 24, '#');
  rows[6].replace(1, 3, 3, '.');
  const stage::Scenery scenery = scenery_of({rows});
  Skirmish fight(scenery, {35, 0, 6.5F}, {{6, 0, 2}, {6, 0, 11}});
  fight.soldiers[1].tuning.bound_length = 0.0F;
  ASSERT_TRUE(fight.run_until([&] { return fight.doing(Duty::regroup) == 1; }, 20.0));
  EXPECT_THAT(fight.told(EventKind::moving), IsEmpty());
  EXPECT_THAT(explain(fight.orders(0).reason), HasSubstr("not advancing: no ally sees the path"));
  const Vec3 ally = fight.soldiers[1].pose.feet;
  EXPECT_LT(glm::distance(fight.orders(0).post, ally),
            glm::distance(fight.soldiers[0].pose.feet, ally) - 1.0F);
}

TEST(Overwatch, TheFirstBlindPointIsWhereThePathGoesBehindAWall) {
  const stage::Scenery scenery =
      scenery_of({{"############", "#..........#", "#..........#", "#....#######", "#..........#",
                   "#..........#", "############"}});
  MeshWorld world = must(MeshWorld::create(scenery.collision));
  const std::array<Waypoint, 3> path{{{{2, 0, 2}}, {{2, 0, 5}}, {{10, 0, 5}}}};
  EXPECT_FALSE(first_blind_point(std::span(path).first(2), {2, 1.6F, 1.5F}, 1.8F, world));
  const auto blind = first_blind_point(path, {2, 1.6F, 1.5F}, 1.8F, world);
  ASSERT_TRUE(blind);
  EXPECT_NEAR(blind->at.x, 6.45F, 0.3F);
  EXPECT_NEAR(blind->along, 3.0F + blind->at.x - 2.0F, 0.01F);
}

TEST(Overwatch, ALoneGuardAdvancesFromCoverToCoverUnwatched) {
  Skirmish fight(crate_yard(), far_end, {{4, 0, 7}});
  EXPECT_TRUE(fight.run_until([&] { return fight.range(0) < 10.0F; }));
  ASSERT_THAT(fight.told(EventKind::moving), Not(IsEmpty()));
  EXPECT_EQ(fight.told(EventKind::moving)[0].reason.cause, Cause::alone);
  EXPECT_NE(fight.orders(0).cover, CoverId::none);
}

TEST(Overwatch, InACorridorWithoutCoverTheyStillCloseInByTurns) {
  const stage::Scenery scenery = scenery_of({testing::hall(36, 4)});
  Skirmish fight(scenery, {35, 0, 3}, {{2, 0, 2}, {2, 0, 4}, {4, 0, 2}, {4, 0, 4}});
  fight.run(30);
  for (std::size_t id = 0; id < 4; ++id) {
    EXPECT_NEAR(fight.range(id), 6.5F, 1.51F);
  }
  for (const Event& bound : fight.told(EventKind::moving)) {
    EXPECT_EQ(bound.reason.cause, Cause::watched);
  }
}

TEST(Overwatch, WhenHisWatcherFallsAnotherTakesOverOrHeBreaksOff) {
  for (const std::size_t size : {2U, 3U}) {
    const stage::Scenery scenery = scenery_of({testing::hall(36, 8)});
    std::vector<Vec3> starts{{2, 0, 2}, {3, 0, 5}, {3, 0, 8}};
    starts.resize(size);
    Skirmish fight(scenery, {35, 0, 5}, starts);
    ASSERT_TRUE(fight.run_until([&] { return fight.doing(Duty::bound) == 1; }));
    const Event bound = fight.told(EventKind::moving).at(0);
    fight.run(0.5);
    std::erase_if(fight.soldiers, [&](const Soldier& each) { return each.id == bound.target; });
    fight.events.clear();
    fight.run(Skirmish::step);
    const Orders& orders = fight.orders(number(bound.actor));
    EXPECT_EQ(orders.duty, size == 3 ? Duty::bound : Duty::stand);
    EXPECT_NE(orders.watcher, bound.target);
    EXPECT_EQ(fight.events.at(0).reason.cause, size == 3 ? Cause::sees_path : Cause::watcher_lost);
  }
}

TEST(Squad, NobodyWaitsForEverForSoldiersWhoDoNotMove) {
  Skirmish fight(crate_yard(), far_end, four_abreast);
  fight.obeys = false;
  std::array<Seconds, 4> since{};
  std::array<Duty, 4> duties{};
  fight.run_until([&] {
    for (std::size_t id = 0; id < 4; ++id) {
      const Duty duty = fight.orders(id).duty;
      since[id] =
          std::exchange(duties[id], duty) != duty || !is_on_the_way(duty) ? fight.now : since[id];
      EXPECT_LT(fight.now - since[id], 19.0);
    }
    return ::testing::Test::HasFailure();
  });
}

TEST(Squad, AnAllyInTheLineOfFireIsReportedUnlessHeCrouches) {
  const stage::Scenery scenery = scenery_of({testing::hall(20, 4)});
  Skirmish fight(scenery, {19, 0, 3}, {{2, 0, 3}, {6, 0, 3}});
  fight.soldiers[0].sees_enemy = fight.soldiers[1].sees_enemy = true;
  fight.update();
  EXPECT_FLOAT_EQ(fight.orders(0).ally_in_line, 4.0F);
  EXPECT_EQ(fight.orders(1).ally_in_line, infinity);
  fight.soldiers[1].pose.stance = Stance::crouching;
  fight.update();
  EXPECT_EQ(fight.orders(0).ally_in_line, infinity);
}

TEST(Squad, AManBehindAnAllyStepsAsideToShoot) {
  const stage::Scenery scenery = scenery_of({testing::hall(12, 10)});
  Skirmish fight(scenery, {8, 0, 6}, {{4, 0, 6}, {5, 0, 6}});
  fight.soldiers[0].sees_enemy = fight.soldiers[1].sees_enemy = true;
  fight.update();
  ASSERT_LT(fight.orders(0).ally_in_line, infinity);
  EXPECT_TRUE(fight.run_until([&] {
    return fight.orders(0).duty == Duty::stand && fight.orders(0).ally_in_line == infinity;
  }));
  EXPECT_LT(fight.now, 8.0);
}

TEST(Squad, OneThatIsSavedInABoundGoesOnTheSameAndNeitherAllocates) {
  Skirmish fight(crate_yard(), far_end, four_abreast);
  ASSERT_TRUE(fight.run_until([&] { return fight.doing(Duty::bound) > 0; }));
  Writer saved;
  saved(fight.squad, fight.random, fight.now);
  Skirmish copy(crate_yard(), far_end, {});
  Reader reader(saved.bytes());
  reader(copy.squad, copy.random, copy.now);
  ASSERT_TRUE(copy.squad.check(copy.cover.level()));
  copy.squad.claim(copy.cover);
  copy.soldiers = fight.soldiers;
  const std::size_t allocations = fight.memory.allocations;
  fight.run(20);
  copy.run(20);
  EXPECT_EQ(state_hash(copy.squad), state_hash(fight.squad));
  EXPECT_EQ(fight.memory.allocations, allocations);
  EXPECT_FALSE(fight.squad.check(*three_crates().level));
}

TEST(Squad, BadInputIsRefusedAndChangesNothing) {
  Skirmish fight(crate_yard(), far_end, four_abreast);
  fight.run(1);
  const std::uint64_t before = state_hash(fight.squad);
  fight.threat.x = std::nanf("");
  EXPECT_THAT(error_of(fight.update()), HasSubstr("the threat is not finite"));
  fight.soldiers.push_back({.id = ActorId{9}, .tuning = {.cover_range = -1}});
  EXPECT_THAT(error_of(fight.update()), HasSubstr("soldier 9: cover_range"));
  fight.soldiers[2].pose.feet.y = infinity;
  EXPECT_THAT(error_of(fight.update()), HasSubstr("soldier 2: his position"));
  fight.soldiers[1].id = ActorId{0};
  EXPECT_THAT(error_of(fight.update()), HasSubstr("ids must rise"));
  EXPECT_EQ(state_hash(fight.squad), before);
}

TEST(PointGridProperty, FindsWhatAPlainScanFinds) {
  Random random(1);
  const auto anywhere = [&] {
    return Vec3{random.between(-40, 40), random.between(0, 6), random.between(-40, 40)};
  };
  for (const std::size_t count : {0U, 1U, 7U, 500U}) {
    std::vector<PathPoint> items(count);
    std::ranges::generate(items, [&] { return PathPoint{anywhere()}; });
    PointGrid<PathPoint> grid(4.0F);
    grid.assign(items);
    for (int i = 0; i < 200; ++i) {
      const Vec3 point = anywhere();
      const float radius = i == 0 ? infinity : random.between(0, 60) * random.unit();
      std::ptrdiff_t found = 0;
      grid.for_each_near(point, radius, [&found](const PathPoint& /*item*/) { ++found; });
      EXPECT_EQ(found, std::ranges::count_if(items, [&](const PathPoint& each) {
                  return glm::distance(each.at, point) <= radius;
                }));
    }
  }
}

}  // namespace
}  // namespace hackles
