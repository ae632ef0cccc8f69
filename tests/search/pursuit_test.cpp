#include <cmath>
#include <vector>

#include <gmock/gmock.h>

#include <hackles/search/draw.hpp>

#include "search/site.hpp"
#include "support/counting_memory.hpp"
#include "support/errors.hpp"

namespace hackles {
namespace {

using testing::empty_room;
using testing::Site;

constexpr ActorId ann{1};
constexpr ActorId bob{2};

const testing::Rows two_rooms{"###################",  //
                              "#........#........#",  //
                              "#........#........#",  //
                              "#........#........#",  //
                              "#........#........#",  //
                              "#........D........#",  //
                              "###################"};

Pursuit spread_from(Site& site, Vec3 at, Seconds seconds, Vec3 velocity = {},
                    std::span<const DoorState> doors = {}) {
  Pursuit pursuit(site.level);
  EXPECT_TRUE(pursuit.start(site.place(at), velocity, 100.0));
  for (int step = 1; step <= static_cast<int>(seconds * 4); ++step) {
    pursuit.advance(100.0 + step * 0.25, doors);
  }
  return pursuit;
}

float chance_where(const Pursuit& pursuit, auto&& holds) {
  float sum = 0.0F;
  pursuit.for_each_cell([&](CellId cell, float chance) {
    sum += holds(pursuit.level().cells[cell].place.at) ? chance : 0.0F;
  });
  return sum;
}

void stare(Pursuit& pursuit, Site& site, Vec3 feet, Vec3 facing, float range = 30.0F) {
  for (int i = 0; i < 20; ++i) {
    pursuit.look({feet + up * 1.6F, facing, range, 90.0F}, site);
  }
}

TEST(Pursuit, SpreadsAtTheTunedSpeedAndLeavesSomeBehind) {
  Site site({empty_room(80, 3)});
  const Pursuit pursuit = spread_from(site, {2.5F, 0, 2.5F}, 5.0);
  EXPECT_GT(chance_where(pursuit, [](Vec3 at) { return at.x > 20.0F; }), 0.5F);
  EXPECT_EQ(chance_where(pursuit, [](Vec3 at) { return at.x > 24.0F; }), 0.0F);
  EXPECT_GT(pursuit.at(site.cell({6.5F, 0, 2.5F})), 0.0F);
  EXPECT_NEAR(pursuit.remaining(), 1.0F, 1e-3F);

  const Pursuit later = spread_from(site, {2.5F, 0, 2.5F}, 60.0);
  EXPECT_EQ(chance_where(later, [](Vec3 at) { return at.x > 48.0F; }), 0.0F);
  EXPECT_NEAR(later.remaining(), 1.0F, 1e-3F);
}

TEST(Pursuit, FavoursTheWayThatHeWasGoing) {
  Site site({empty_room(60, 3)});
  const auto east = [&](Vec3 velocity) {
    return chance_where(spread_from(site, {31, 0, 2.5F}, 20.0, velocity),
                        [](Vec3 at) { return at.x > 31.0F; });
  };
  EXPECT_GT(east({4, 0, 0}), 0.7F);
  EXPECT_LT(east({-4, 0, 0}), 0.3F);
  EXPECT_NEAR(east({}), 0.5F, 0.1F);
}

TEST(Pursuit, GoesRoundAWallAndThroughAnyDoorThatIsNotLocked) {
  Site site({two_rooms});
  const auto beyond = [&](Seconds seconds, DoorState door) {
    return chance_where(spread_from(site, {8.5F, 0, 1.5F}, seconds, {}, {&door, 1}),
                        [](Vec3 at) { return at.x > 10.0F; });
  };
  EXPECT_EQ(beyond(0.75, DoorState::open), 0.0F);
  EXPECT_GT(beyond(10.0, DoorState::open), 0.4F);
  EXPECT_GT(beyond(10.0, DoorState::closed), 0.4F);
  EXPECT_EQ(beyond(10.0, DoorState::locked), 0.0F);
}

TEST(Pursuit, ReachesTheStoreyAboveOnlyByTheStairsAndIsNotSeenThereFromBelow) {
  Site site(testing::stacked_rooms());
  const auto upstairs = [](Vec3 at) { return at.y > 2.5F && at.x < 12.0F; };
  EXPECT_EQ(chance_where(spread_from(site, {2.5F, 0, 2.5F}, 4.0), upstairs), 0.0F);

  Pursuit pursuit = spread_from(site, {2.5F, 0, 2.5F}, 20.0);
  const float above = chance_where(pursuit, upstairs);
  EXPECT_GT(above, 0.1F);
  stare(pursuit, site, {1.5F, 0, 2.5F}, {1, 0, 0});
  EXPECT_EQ(chance_where(pursuit, upstairs), above);
  EXPECT_EQ(pursuit.at(site.cell({8.5F, 0, 2.5F})), 0.0F);
}

TEST(Pursuit, LeavesMoreInHidingPlacesInTheDarkAndRoundCorners) {
  Site site({two_rooms}, {{.at = {4.5F, 0, 2.5F}, .kind = PointKind::hiding}});
  std::vector<float> light(site.level.cells.size(), 1.0F);
  light[number(site.cell({5.5F, 0, 4.5F}))] = 0.0F;
  Pursuit pursuit(site.level);
  ASSERT_TRUE(pursuit.start(site.place({7.5F, 0, 2.5F}), {}, 0.0));
  pursuit.advance(60.0, {}, light);
  const float plain = pursuit.at(site.cell({4.5F, 0, 3.5F}));
  EXPECT_GT(pursuit.at(site.cell({4.5F, 0, 2.5F})), 10.0F * plain);
  EXPECT_GT(pursuit.at(site.cell({5.5F, 0, 4.5F})), 2.0F * plain);
  EXPECT_GT(pursuit.at(site.cell({11.5F, 0, 2.5F})), 2.0F * plain);
}

TEST(Pursuit, ALookClearsOnlyWhatIsInTheConeInRangeAndInLineOfSight) {
  Site site({two_rooms});
  Pursuit pursuit = spread_from(site, {4.5F, 0, 2.5F}, 20.0);
  stare(pursuit, site, {4.5F, 0, 2.5F}, {1, 0, 0}, 2.5F);
  EXPECT_EQ(pursuit.at(site.cell({6.5F, 0, 2.5F})), 0.0F);
  EXPECT_GT(pursuit.at(site.cell({8.5F, 0, 2.5F})), 0.0F);
  stare(pursuit, site, {4.5F, 0, 2.5F}, {1, 0, 0});
  EXPECT_EQ(pursuit.at(site.cell({8.5F, 0, 2.5F})), 0.0F);
  EXPECT_GT(pursuit.at(site.cell({10.5F, 0, 2.5F})), 0.0F);
  EXPECT_GT(pursuit.at(site.cell({1.5F, 0, 2.5F})), 0.0F);
  EXPECT_LE(site.batches.size(), 40U);
  EXPECT_THAT(site.batches, ::testing::Each(::testing::Le(PursuitTuning{}.rays)));
}

TEST(Pursuit, AHidingPlaceIsClearedOnlyFromCloseBy) {
  Site site({empty_room(20, 4)}, {{.at = {15.5F, 0, 2.5F}, .kind = PointKind::hiding}});
  Pursuit pursuit = spread_from(site, {2.5F, 0, 2.5F}, 20.0);
  stare(pursuit, site, {2.5F, 0, 2.5F}, {1, 0, 0});
  EXPECT_GT(pursuit.at(site.cell({15.5F, 0, 2.5F})), 0.1F);
  const auto lead = pursuit.choose(ann, {2.5F, 0, 2.5F}, Abilities::doors, site.router);
  ASSERT_TRUE(lead);
  EXPECT_EQ(site.level.cell_at(lead->place), site.cell({15.5F, 0, 2.5F}));
  stare(pursuit, site, {13.5F, 0, 2.5F}, {1, 0, 0});
  EXPECT_EQ(pursuit.at(site.cell({15.5F, 0, 2.5F})), 0.0F);
}

TEST(Pursuit, WatchingOneWayOutMakesTheOtherLikelier) {
  Site site({empty_room(60, 3)});
  Pursuit pursuit = spread_from(site, {31, 0, 2.5F}, 1.0);
  stare(pursuit, site, {31, 0, 2.5F}, {1, 0, 0});
  pursuit.advance(200.0);
  EXPECT_LT(chance_where(pursuit, [](Vec3 at) { return at.x > 31.0F; }), 0.15F);
  EXPECT_GT(pursuit.remaining(), 0.8F);
}

TEST(Pursuit, SearchersSplitUpAndAReleasedSpotIsFreeAgain) {
  Site site({empty_room(40, 3)});
  const Vec3 middle{21, 0, 2.5F};
  Pursuit pursuit = spread_from(site, middle, 3.0);
  const auto choose = [&](ActorId who) {
    return pursuit.choose(who, middle, Abilities::doors, site.router).value().place.at;
  };
  const Vec3 first = choose(ann);
  EXPECT_LT((first.x - middle.x) * (choose(bob).x - middle.x), 0.0F);
  pursuit.release(ann);
  EXPECT_EQ(choose(bob), first);
  EXPECT_EQ(pursuit.claims().size(), 1U);
}

TEST(Pursuit, ASpotIsNoLongerWorthGoingToOnceAnotherHasSeenIt) {
  Site site({empty_room(30, 3)});
  Pursuit pursuit = spread_from(site, {2.5F, 0, 2.5F}, 20.0);
  EXPECT_FALSE(pursuit.worth_going(ann));
  ASSERT_TRUE(pursuit.choose(ann, {2.5F, 0, 2.5F}, Abilities::doors, site.router));
  EXPECT_TRUE(pursuit.worth_going(ann));
  stare(pursuit, site, {30.5F, 0, 2.5F}, {-1, 0, 0});
  EXPECT_FALSE(pursuit.worth_going(ann));
}

TEST(Pursuit, NeverOffersWhatCannotBeReachedOrWasGivenUp) {
  Site site({two_rooms});
  Pursuit pursuit = spread_from(site, {14.5F, 0, 2.5F}, 20.0);
  site.router.set_door(DoorId{0}, DoorState::locked);
  int offers = 0;
  while (const auto lead = pursuit.choose(ann, {2.5F, 0, 2.5F}, Abilities::doors, site.router)) {
    EXPECT_LT(lead->place.at.x, 9.5F);
    ASSERT_LT(++offers, 5);
    pursuit.give_up(ann);
  }
  EXPECT_GT(offers, 0);
  EXPECT_TRUE(pursuit.choose(bob, {14.5F, 0, 2.5F}, Abilities::doors, site.router));
}

TEST(Pursuit, EndsEvenForASearcherWhoSeesNothingAndWhatRemainsNeverRises) {
  Site site({two_rooms});
  Pursuit pursuit = spread_from(site, {4.5F, 0, 2.5F}, 0.0);
  Vec3 feet{2.5F, 0, 2.5F};
  float before = 1.0F;
  int steps = 0;
  while (const auto lead = pursuit.choose(ann, feet, Abilities::doors, site.router)) {
    ASSERT_LT(++steps, 200);
    feet = lead->place.at;
    pursuit.advance(100.0 + 0.25 * steps);
    EXPECT_LE(pursuit.remaining(), before + 1e-5F);
    before = pursuit.remaining();
  }
  EXPECT_EQ(pursuit.remaining(), 0.0F);
}

TEST(Pursuit, ANewClueForgetsTheOldMapAndItsClaims) {
  Site site({two_rooms});
  Pursuit pursuit = spread_from(site, {4.5F, 0, 2.5F}, 20.0);
  ASSERT_TRUE(pursuit.choose(ann, {2.5F, 0, 2.5F}, Abilities::doors, site.router));
  ASSERT_TRUE(pursuit.start(site.place({15.5F, 0, 2.5F}), {}, 130.0));
  EXPECT_EQ(pursuit.at(site.cell({15.5F, 0, 2.5F})), 1.0F);
  EXPECT_EQ(pursuit.at(site.cell({4.5F, 0, 2.5F})), 0.0F);
  EXPECT_TRUE(pursuit.claims().empty());
}

TEST(Pursuit, KeepsToItsCellsSpreadsItsWorkAndAllocatesOnlyAtTheFirstStart) {
  Site site({empty_room(50, 50)});
  testing::CountingMemory memory;
  Pursuit pursuit(site.level, &memory);
  const auto cells = [&] {
    int count = 0;
    pursuit.for_each_cell([&](CellId /*cell*/, float /*chance*/) { ++count; });
    return count;
  };
  ASSERT_TRUE(pursuit.start(site.place({25, 0, 25}), {}, 0.0, {.cells = 1000}));
  const std::size_t allocations = memory.allocations;
  pursuit.advance(60.0);
  EXPECT_LT(cells(), 400);
  for (std::uint64_t i = 0; i < 10; ++i) {
    pursuit.advance(60.0);
    stare(pursuit, site, {25, 0, 25}, {1, 0, 0});
    EXPECT_TRUE(pursuit.choose(ActorId{i}, {25, 0, 25}, Abilities::doors, site.router));
  }
  EXPECT_EQ(cells(), 1000);
  ASSERT_TRUE(pursuit.start(site.place({5, 0, 5}), {}, 60.0, {.cells = 1000}));
  EXPECT_EQ(memory.allocations, allocations);
}

TEST(Pursuit, RefusesBadInputAndChangesNothing) {
  Site site({two_rooms});
  const Place place = site.place({4.5F, 0, 2.5F});
  Pursuit idle(site.level);
  idle.advance(5.0);
  stare(idle, site, place.at, {1, 0, 0});
  EXPECT_FALSE(idle.choose(ann, place.at, Abilities::doors, site.router));
  EXPECT_EQ(idle.at(CellId{0}), 0.0F);
  EXPECT_TRUE(idle.check());

  Pursuit pursuit = spread_from(site, place.at, 1.0);
  const std::uint64_t hash = state_hash(pursuit);
  using ::testing::HasSubstr;
  EXPECT_THAT(testing::error_of(pursuit.start({}, {}, 0.0)), HasSubstr("surface"));
  EXPECT_THAT(testing::error_of(pursuit.start(place, Vec3{NAN}, 0.0)), HasSubstr("velocity"));
  EXPECT_THAT(testing::error_of(pursuit.start(place, {}, 0.0, {.rays = 999})), HasSubstr("rays"));
  pursuit.advance(NAN);
  pursuit.look({Vec3{NAN}, {1, 0, 0}}, site);
  EXPECT_FALSE(pursuit.choose(ann, Vec3{NAN}, Abilities::doors, site.router));
  EXPECT_EQ(state_hash(pursuit), hash);
}

void hunt_a_little(Pursuit& pursuit, Site& site, int step) {
  pursuit.advance(100.0 + 0.25 * step);
  pursuit.look({{2.5F, 1.6F, 2.5F}, rotate_about_up({1, 0, 0}, static_cast<float>(step))}, site);
  if (!pursuit.worth_going(ann)) {
    pursuit.choose(ann, {2.5F, 0, 2.5F}, Abilities::doors, site.router);
  }
}

TEST(Pursuit, GoesOnTheSameAfterBeingSavedAtAnyStep) {
  Site site({two_rooms});
  Pursuit pursuit = spread_from(site, {4.5F, 0, 2.5F}, 0.0, {3, 0, 1});
  for (int step = 0; step < 30; ++step) {
    Pursuit loaded(site.level);
    ASSERT_TRUE(testing::restore(loaded, testing::bytes_of(pursuit)));
    hunt_a_little(pursuit, site, step);
    hunt_a_little(loaded, site, step);
    ASSERT_EQ(state_hash(loaded), state_hash(pursuit));
  }
}

TEST(Pursuit, DamagedStateIsRefusedOrHarmless) {
  Site site({two_rooms});
  Pursuit pursuit(site.level);
  ASSERT_TRUE(pursuit.start(site.place({4.5F, 0, 2.5F}), {}, 100.0, {.cells = 64}));
  hunt_a_little(pursuit, site, 3);
  Random random(1);
  int refused = 0;
  for (int i = 0; i < 3000; ++i) {
    std::vector<std::byte> bytes = testing::bytes_of(pursuit);
    bytes[random.below(bytes.size())] = static_cast<std::byte>(random.bits());
    Pursuit loaded(site.level);
    if (!testing::restore(loaded, bytes)) {
      ++refused;
      continue;
    }
    hunt_a_little(loaded, site, 4);
    hunt_a_little(loaded, site, 40);
    testing::ShapeCount sink;
    draw(loaded, sink);
    ASSERT_THAT(loaded.remaining(), ::testing::AllOf(::testing::Ge(0.0F), ::testing::Le(1.0F)));
  }
  EXPECT_GT(refused, 1000);
}

TEST(Pursuit, DrawsItsCellsAndClaims) {
  Site site({two_rooms});
  Pursuit pursuit = spread_from(site, {4.5F, 0, 2.5F}, 20.0);
  ASSERT_TRUE(pursuit.choose(ann, {2.5F, 0, 2.5F}, Abilities::doors, site.router));
  testing::ShapeCount sink;
  draw(pursuit, sink);
  EXPECT_GE(sink.fills, 80);
  EXPECT_EQ(sink.dots, 1);
}

}  // namespace
}  // namespace hackles
