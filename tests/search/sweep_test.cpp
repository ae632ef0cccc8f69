#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <set>
#include <vector>

#include <gmock/gmock.h>

#include <hackles/search/draw.hpp>

#include "search/site.hpp"
#include "support/counting_memory.hpp"
#include "support/errors.hpp"

namespace hackles {
namespace {

using ::testing::ElementsAre;
using ::testing::UnorderedElementsAre;

/// A creature on a floor plan. By default each room is a sector, and it never doubles back.
struct Prowl {
  explicit Prowl(std::vector<testing::Rows> storeys, std::vector<PointMarker> points = {},
                 const SectorTuning& tuning = {.smallest = 0})
      : site(std::move(storeys), std::move(points)),
        sectors(testing::must(Sectors::create(site.level, tuning))),
        sweep(sectors, &memory),
        who{.feet = site.place({2.5F, 0, 2.5F}), .tuning = {.double_check = 0}} {}

  SectorId sector(Vec3 at) const { return sectors.at(site.place(at)); }
  std::optional<SweepStop> next() { return sweep.next(who, site, site.router, random); }

  std::optional<PlaceChoice> choose(const SweepOdds& odds = {}) {
    return sweep.choose_place(who, odds, site.router, random);
  }

  /// The share of 4,000 choices that each sector gets.
  std::map<SectorId, float> shares(const SweepOdds& odds) {
    std::map<SectorId, float> result;
    for (int i = 0; i < 4000; ++i) {
      result[choose(odds).value().sector] += 1.0F / 4000.0F;
    }
    return result;
  }

  std::vector<SweepStop> finish() {
    std::vector<SweepStop> stops;
    for (auto stop = next(); stop && stops.size() < 100; stop = next()) {
      stops.push_back(*stop);
      who.feet = stop->point.place;
      sweep.arrive();
    }
    return stops;
  }

  /// The ids of the points that a sweep of its own sector visits.
  std::vector<std::uint32_t> sweep_here() {
    sweep.begin(sectors.at(who.feet));
    std::vector<std::uint32_t> ids;
    std::ranges::transform(finish(), std::back_inserter(ids),
                           [](const SweepStop& stop) { return number(stop.point.id); });
    return ids;
  }

  testing::Site site;
  Sectors sectors;
  testing::CountingMemory memory;
  Sweep sweep;
  Sweeper who;
  Random random{1};
};

const testing::Rows six_rooms{
    "###########################################", "#......#......#......#......#......#......#",
    "#......#......#......#......#......#......#", "#......D......D......D......D......D......#",
    "#......#......#......#......#......#......#", "#......#......#......#......#......#......#",
    "###########################################"};

constexpr Vec3 in_room(int room) { return {7 * room + 4, 0, 3}; }

/// Point 0 is near but behind a tall crate, 1 is half hidden by a low one, and 2 is far but in
/// view.
Prowl store_room(std::vector<PointMarker> more = {}) {
  more.insert(more.begin(), {{.at = {2.5F, 0, 6.5F}},
                             {.at = {7.5F, 0, 7.5F}, .kind = PointKind::spot},
                             {.at = {13.5F, 0, 2.5F}}});
  return Prowl({{"###############",  //
                 "#.............#",  //
                 "#.............#",  //
                 "#.............#",  //
                 "#.O...........#",  //
                 "#.............#",  //
                 "#.....o.......#",  //
                 "#.............#",  //
                 "#.............#",  //
                 "###############"}},
               std::move(more), {.area_points = false});
}

TEST(Sectors, CutAHallUpJoinSmallRoomsAndKeepStoreysApart) {
  const Prowl hall({testing::empty_room(60, 40)}, {}, {});
  EXPECT_GE(hall.sectors.size(), 4U);
  for (const SectorId id : hall.sectors.ids()) {
    EXPECT_THAT(hall.sectors[id].points.size(),
                ::testing::AllOf(::testing::Ge(2U), ::testing::Le(13U)));
    EXPECT_FALSE(hall.sectors[id].neighbours.empty());
  }
  EXPECT_LE(Prowl({six_rooms}, {}, {}).sectors.size(), 2U);
  const Prowl stacked(testing::stacked_rooms());
  EXPECT_NE(stacked.sector({3, 0, 3}), stacked.sector({3, 3, 3}));
  EXPECT_THAT(testing::error_of(Sectors::create(hall.site.level, {.span = -1})),
              ::testing::HasSubstr("span"));
}

TEST(Sweep, PlaysOnALevelWithoutMarkersAndLooksRoundOnceInARoom) {
  Prowl prowl({testing::empty_room(16, 12)});
  ASSERT_TRUE(prowl.choose());
  const std::vector<SweepStop> stops = prowl.finish();
  EXPECT_GE(stops.size(), 2U);
  EXPECT_EQ(std::ranges::count_if(stops, &SweepStop::looks_round), 1);
}

TEST(Sweep, TakesTheMostVisiblePointFirstEvenIfItIsFurthest) {
  Prowl prowl = store_room();
  prowl.sweep.begin(prowl.sectors.at(prowl.who.feet));
  const std::array<std::pair<std::uint32_t, StopReason>, 3> order{{{2, StopReason::most_visible},
                                                                   {1, StopReason::most_visible},
                                                                   {0, StopReason::out_of_sight}}};
  for (const auto& [id, reason] : order) {
    const SweepStop stop = prowl.next().value();
    EXPECT_EQ(std::pair(number(stop.point.id), stop.reason), std::pair(id, reason));
    EXPECT_EQ(stop.looks_round(), id == 1);
    prowl.sweep.give_up();
  }
  EXPECT_FALSE(prowl.next());
  EXPECT_EQ(prowl.site.batches.size(), 3U);
}

TEST(Sweep, VisitsEveryPointHoweverManyInAnOrderThatVaries) {
  std::vector<PointMarker> points(40);
  for (std::size_t i = 0; i < points.size(); ++i) {
    points[i].at = {2 + i % 8, 0, 2 + i / 8};
  }
  Prowl prowl({testing::empty_room(10, 8)}, points, {.area_points = false});
  const std::vector<std::uint32_t> first = prowl.sweep_here();
  EXPECT_EQ(first.size(), 40U);
  EXPECT_EQ(std::set(first.begin(), first.end()).size(), 40U);
  EXPECT_NE(prowl.sweep_here(), first);
}

TEST(Sweep, DoublesBackAtTheTunedChanceToAPointThatItHasLeft) {
  Prowl prowl = store_room();
  prowl.who.tuning.double_check = 0.3F;
  int double_checks = 0;
  for (int i = 0; i < 1000; ++i) {
    prowl.sweep.begin(prowl.sectors.at(prowl.who.feet));
    const std::vector<SweepStop> stops = prowl.finish();
    // Of three points, only the first can be gone back to, and only after the second.
    const bool again = stops[2].reason == StopReason::double_check;
    ASSERT_EQ(stops.size(), again ? 4U : 3U);
    ASSERT_EQ(stops[2].point.id == stops[0].point.id, again);
    double_checks += again ? 1 : 0;
  }
  EXPECT_NEAR(double_checks, 300, 50);
}

TEST(Sweep, NeverSearchesANoSearchPlace) {
  Prowl prowl = store_room({{.at = {12.5F, 0, 2.5F}, .kind = PointKind::no_search, .radius = 2}});
  ASSERT_TRUE(prowl.sweep.add(prowl.site.place({12.5F, 0, 3.5F}), PointKind::spot));
  EXPECT_THAT(prowl.sweep_here(), UnorderedElementsAre(0, 1));

  const PointId ban =
      testing::must(prowl.sweep.add(prowl.site.place({2.5F, 0, 7.5F}), PointKind::no_search, 2));
  EXPECT_THAT(prowl.sweep_here(), ElementsAre(1));
  EXPECT_TRUE(prowl.sweep.remove(ban));
  EXPECT_THAT(prowl.sweep_here(), UnorderedElementsAre(0, 1));

  ASSERT_TRUE(prowl.sweep.begin_round(prowl.site.place({12.5F, 0, 2.5F}), 3.0F));
  EXPECT_FALSE(prowl.next());
}

TEST(Sweep, ANoSearchCircleKeepsToItsStorey) {
  Prowl prowl(testing::stacked_rooms(),
              {{.at = {3, 0, 3}, .kind = PointKind::no_search, .radius = 40}});
  for (int i = 0; i < 20; ++i) {
    ASSERT_TRUE(prowl.choose());
    for (const SweepStop& stop : prowl.finish()) {
      EXPECT_GT(stop.point.place.at.y, 2.0F);
    }
  }
}

TEST(Sweep, LeavesOutHidingPlacesAndACircleWhenAsked) {
  Prowl prowl = store_room({{.at = {12.5F, 0, 7.5F}, .kind = PointKind::hiding}});
  EXPECT_THAT(prowl.sweep_here(), UnorderedElementsAre(0, 1, 2, 3));
  prowl.who.hiding_places = false;
  prowl.who.keep_out = {{7, 0, 7}, 2};
  EXPECT_THAT(prowl.sweep_here(), UnorderedElementsAre(0, 2));
  prowl.who.keep_out.radius = 50;
  EXPECT_FALSE(prowl.choose());
}

TEST(Sweep, TakesInPointsAddedAndRemovedInMidSweep) {
  Prowl prowl = store_room();
  ASSERT_TRUE(prowl.choose());
  const PointId kept = testing::must(prowl.sweep.add(prowl.site.place({9, 0, 4}), PointKind::spot));
  const PointId gone = testing::must(prowl.sweep.add(prowl.site.place({5, 0, 2}), PointKind::spot));
  EXPECT_TRUE(prowl.sweep.remove(gone));
  EXPECT_FALSE(prowl.sweep.remove(gone));
  EXPECT_FALSE(prowl.sweep.remove(PointId{0}));
  EXPECT_EQ(prowl.finish().size(), 4U);
  EXPECT_THAT(prowl.sweep_here(), UnorderedElementsAre(0, 1, 2, number(kept)));
}

TEST(Sweep, ResumesAfterAnInterruptionWithThePointThatItHadNotReached) {
  Prowl prowl = store_room();
  ASSERT_TRUE(prowl.choose());
  ASSERT_TRUE(prowl.next());
  prowl.sweep.arrive();
  ASSERT_EQ(prowl.next().value().point.id, PointId{1});
  prowl.who.feet = prowl.site.place({12.5F, 0, 7.5F});
  EXPECT_EQ(prowl.finish().size(), 2U);
}

TEST(Sweep, RoundASpotTakesThatSpotAndThePointsNearItInAnySector) {
  Prowl prowl({six_rooms});
  const Place spot = prowl.site.place({13.5F, 0, 3.5F});
  ASSERT_TRUE(prowl.sweep.begin_round(spot, 7.0F));
  std::multiset<SectorId> visited;
  for (const SweepStop& stop : prowl.finish()) {
    visited.insert(prowl.sectors.at(stop.point.place));
  }
  const SectorId own = prowl.sector(in_room(1));
  EXPECT_THAT(visited, UnorderedElementsAre(own, own, prowl.sector(in_room(2))));
}

TEST(Sweep, OneExtraShareAmongSixPlacesMakesASixthIntoTwoSevenths) {
  Prowl prowl({six_rooms});
  ASSERT_EQ(prowl.sectors.size(), 6U);
  const SectorId haunt = prowl.sector(in_room(4));
  EXPECT_NEAR(prowl.shares({})[haunt], 1.0F / 6.0F, 0.02F);
  const std::array extra{SectorShares{haunt, 1.0F}};
  EXPECT_NEAR(prowl.shares({.extra = extra})[haunt], 2.0F / 7.0F, 0.02F);
  EXPECT_EQ(prowl.shares({.extra = extra, .avoid = haunt})[haunt], 0.0F);

  prowl.who.tuning.places = 2;
  EXPECT_NEAR(prowl.shares({.extra = extra})[haunt], 2.0F / 4.0F, 0.03F);
}

TEST(Sweep, AHintPicksItsPlaceOrOneBesideIt) {
  Prowl prowl({six_rooms});
  const SweepOdds odds{.hint = prowl.site.level.area_at(prowl.site.place(in_room(3)))};
  auto shares = prowl.shares(odds);
  EXPECT_EQ(shares.size(), 3U);
  EXPECT_NEAR(shares[prowl.sector(in_room(3))], 0.7F, 0.03F);
  EXPECT_NEAR(shares[prowl.sector(in_room(4))], 0.15F, 0.03F);

  prowl.who.keep_out = {in_room(3), 4};
  EXPECT_EQ(prowl.choose(odds).value().reason, PlaceReason::beside_hint);
}

TEST(Sweep, KeepsToWhatItCanReach) {
  Prowl prowl({six_rooms});
  prowl.site.router.set_door(DoorId{1}, DoorState::locked);
  EXPECT_EQ(prowl.shares({}).size(), 2U);
  const AreaId beyond = prowl.site.level.area_at(prowl.site.place(in_room(5)));
  EXPECT_EQ(prowl.choose({.hint = beyond}).value().sector, prowl.sector(in_room(1)));

  prowl.sweep.begin(prowl.sector(in_room(5)));
  EXPECT_FALSE(prowl.next());
  prowl.site.router.set_door(DoorId{1}, DoorState::open);
  EXPECT_TRUE(prowl.next());
}

TEST(Sweep, RefusesOrIgnoresBadInput) {
  Prowl prowl = store_room();
  EXPECT_FALSE(prowl.sweep.add({}, PointKind::spot));
  EXPECT_FALSE(prowl.sweep.add(prowl.who.feet, PointKind::no_search, NAN));
  EXPECT_FALSE(prowl.sweep.begin_round({}, 5.0F));
  const std::array extra{SectorShares{SectorId{99}, 1}, SectorShares{SectorId{0}, NAN}};
  EXPECT_TRUE(prowl.choose({.extra = extra, .hint = AreaId{9999}}));
  for (std::size_t i = 0; i < Sweep::most_added; ++i) {
    ASSERT_TRUE(prowl.sweep.add(prowl.who.feet, PointKind::spot));
  }
  EXPECT_THAT(testing::error_of(prowl.sweep.add(prowl.who.feet, PointKind::spot)),
              ::testing::HasSubstr("1024"));
  prowl.who.feet = {};
  EXPECT_FALSE(prowl.next());
  EXPECT_FALSE(prowl.choose());
}

TEST(Sweep, GoesOnTheSameAfterBeingSavedAndAllocatesNothing) {
  Prowl prowl = store_room({{.at = {9, 0, 4}}, {.at = {5, 0, 2}}});
  prowl.who.tuning.double_check = 0.5F;
  ASSERT_TRUE(prowl.sweep.add(prowl.who.feet, PointKind::spot));
  const std::size_t allocations = prowl.memory.allocations;
  const auto step = [&](Sweep& sweep, Random random) {
    sweep.arrive();
    if (!sweep.next(prowl.who, prowl.site, prowl.site.router, random)) {
      sweep.choose_place(prowl.who, {}, prowl.site.router, random);
    }
    return state_hash(sweep);
  };
  for (std::uint64_t i = 0; i < 50; ++i) {
    Sweep loaded(prowl.sectors);
    ASSERT_TRUE(testing::restore(loaded, testing::bytes_of(prowl.sweep)));
    ASSERT_EQ(step(loaded, Random(i)), step(prowl.sweep, Random(i)));
  }
  EXPECT_EQ(prowl.memory.allocations, allocations);
}

TEST(Sweep, RefusesStateFromALargerLevel) {
  Prowl large({six_rooms});
  const Prowl small({testing::empty_room(4, 4)});
  Sweep loaded(small.sectors);
  large.sweep.begin(SectorId{5});
  EXPECT_FALSE(testing::restore(loaded, testing::bytes_of(large.sweep)));
  large.sweep.stop();
  ASSERT_TRUE(large.sweep.add(large.site.place(in_room(5)), PointKind::spot));
  EXPECT_FALSE(testing::restore(loaded, testing::bytes_of(large.sweep)));
}

TEST(Sweep, DrawsItsPointsAndNamesTheNext) {
  Prowl prowl = store_room();
  ASSERT_TRUE(prowl.choose() && prowl.next());
  testing::ShapeCount sink;
  draw(prowl.sweep, sink);
  EXPECT_EQ(sink.dots, 3);
  EXPECT_EQ(sink.labels, 1);
}

}  // namespace
}  // namespace hackles
