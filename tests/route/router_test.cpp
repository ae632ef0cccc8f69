#include <algorithm>
#include <array>
#include <cstddef>
#include <memory_resource>
#include <string>
#include <vector>

#include <gmock/gmock.h>

#include <hackles/core/archive.hpp>
#include <hackles/route/router.hpp>

#include "support/legs.hpp"
#include "support/plain_routes.hpp"
#include "support/plans.hpp"
#include "support/squares.hpp"

namespace hackles::testing {
namespace {

Path path_of(Router& router, Vec3 from, Vec3 to, Abilities can = Abilities::none) {
  Path path;
  router.find_path(from, to, can, path);
  return path;
}

std::vector<Vec3> points_of(const Path& path) {
  std::vector<Vec3> points;
  for (const Waypoint& waypoint : path.waypoints) {
    points.push_back(waypoint.at);
  }
  return points;
}

Link link_between(const Surface& surface, Vec3 from, Vec3 to) {
  const Locator locator(surface);
  return {from, to, locator.locate(from)->polygon, locator.locate(to)->polygon};
}

TEST(Router, BendsOnlyAtCorners) {
  const Surface surface = squares({"...", "##.", "..."});
  Router router = must(Router::create(surface));
  const Path path = path_of(router, square(0, 0), square(0, 2));
  EXPECT_EQ(path.reach, Reach::complete);
  EXPECT_EQ(points_of(path), (std::vector{square(0, 0), {2, 0, 1}, {2, 0, 2}, square(0, 2)}));
  EXPECT_NEAR(path.length, 1.0F + 2.0F * std::hypot(1.5F, 0.5F), 1e-4F);
  EXPECT_EQ(path_of(router, square(0, 0), square(0, 0)).waypoints.size(), 2U);
}

TEST(Router, GetsAsNearAsItCanToAGoalOutOfReach) {
  const Surface surface = squares({"..#."});
  Router router = must(Router::create(surface));
  for (const Vec3 goal : {square(3, 0), square(90, 0)}) {
    const Path path = path_of(router, square(0, 0), goal);
    EXPECT_EQ(path.reach, Reach::partial);
    EXPECT_EQ(path.waypoints.back().at, Vec3(2.0F, 0.0F, 0.5F));
  }
  EXPECT_EQ(path_of(router, square(0, 0), Vec3{infinity}).length, 0.0F);
  EXPECT_EQ(path_of(router, square(90, 0), square(0, 0)).reach, Reach::none);
}

TEST(Router, DoesNotMistakeTheFloorBelowForTheGoal) {
  Surface surface = squares({"...."});
  add_squares(surface, {"...."}, up * 3.0F);
  Router router = must(Router::create(surface));
  EXPECT_EQ(path_of(router, square(0, 0), square(3, 0, 3.0F)).reach, Reach::partial);
}

TEST(Router, ADoorStopsThoseWhoCannotPassItAndIsMarkedForTheRest) {
  const Surface surface = squares({"..33.."});
  Router router = must(Router::create(surface));
  EXPECT_TRUE(router.reachable(square(0, 0), square(5, 0), Abilities::none));
  router.set_door(DoorId{3}, DoorState::closed);
  router.set_door(DoorId{99}, DoorState::locked);
  EXPECT_FALSE(router.reachable(square(0, 0), square(5, 0), Abilities::none));
  const Path path = path_of(router, square(0, 0), square(5, 0), Abilities::doors);
  ASSERT_EQ(points_of(path), (std::vector{square(0, 0), {2, 0, 0.5F}, square(5, 0)}));
  EXPECT_EQ(path.waypoints[0].door, DoorId::none);
  EXPECT_EQ(path.waypoints[1].door, DoorId{3});
  router.set_door(DoorId{3}, DoorState::locked);
  EXPECT_FALSE(router.reachable(square(0, 0), square(5, 0), Abilities::all));
}

TEST(Router, AMoverLeavesAShutThresholdByTheNearerSide) {
  const Surface surface = squares({"..00000.."});
  Router router = must(Router::create(surface));
  router.set_door(DoorId{0}, DoorState::locked);
  const Path out = path_of(router, square(3, 0), square(0, 0));
  EXPECT_EQ(out.reach, Reach::complete);
  EXPECT_EQ(out.waypoints[0].door, DoorId::none);
  EXPECT_FALSE(router.reachable(square(3, 0), square(8, 0), Abilities::none));
  const Vec3 at_the_door = path_of(router, square(8, 0), square(0, 0)).waypoints.back().at;
  EXPECT_FALSE(router.reachable(at_the_door, square(0, 0), Abilities::none));
}

TEST(Router, GoesRoundMudAndWeighsDistancesByIt) {
  const Surface surface = squares({".~.", "...", "###", ".~."});
  Router router = must(Router::create(surface));
  EXPECT_EQ(path_of(router, square(0, 0), square(2, 0)).waypoints[1].at, Vec3(1, 0, 1));
  std::array<float, 1> distance{};
  router.find_distances(square(0, 3), std::array{square(2, 3)}, Abilities::none, distance);
  EXPECT_FLOAT_EQ(distance[0], 11.0F);
}

TEST(Router, ADropGoesOneWayAndOnlyForThoseWhoCanDrop) {
  Surface surface = squares({"...."});
  add_squares(surface, {".."}, up * 3.0F);
  Link drop = link_between(surface, square(1, 0, 3.0F), square(2, 0));
  drop.two_way = false;
  drop.needs = Abilities::drops;
  const LinkId id = surface.links.add(drop);
  Router router = must(Router::create(surface));
  const Vec3 top = square(0, 0, 3.0F);
  const Path path = path_of(router, top, square(0, 0), Abilities::drops);
  ASSERT_EQ(points_of(path), (std::vector{top, drop.from, drop.to, square(0, 0)}));
  EXPECT_EQ(path.waypoints[1].link, id);
  EXPECT_EQ(path.waypoints[2].link, LinkId::none);
  EXPECT_FALSE(router.reachable(top, square(0, 0), Abilities::vents));
  EXPECT_FALSE(router.reachable(square(0, 0), top, Abilities::all));
}

TEST(Router, AddsPointsAtTheFootAndHeadOfARamp) {
  Surface surface = squares({"........."});
  for (Corner& corner : surface.corners) {
    corner.at.y = std::clamp(corner.at.x - 3.0F, 0.0F, 3.0F);
  }
  Router router = must(Router::create(surface));
  EXPECT_EQ(points_of(path_of(router, square(0, 0), square(8, 0, 3.0F))),
            (std::vector{square(0, 0), {3, 0, 0.5F}, {6, 3, 0.5F}, square(8, 0, 3.0F)}));
}

TEST(Router, ServesMoreProfilesThanItKeeps) {
  Surface surface = squares({"..."});
  surface.polygons[PolygonId{1}].needs = static_cast<Abilities>(0xFF00);
  Router router = must(Router::create(surface));
  for (unsigned bits = 0; bits < 512; ++bits) {
    EXPECT_EQ(router.reachable(square(0, 0), square(2, 0), static_cast<Abilities>(bits << 8U)),
              bits % 256 == 255);
  }
}

TEST(Router, RefusesASurfaceThatIsTooDenselyJoined) {
  Surface surface = squares({".#."});
  const Link link = link_between(surface, square(0, 0), square(2, 0));
  for (int i = 0; i < 20'000; ++i) {
    surface.links.add(link);
  }
  EXPECT_THAT(Router::create(surface).error().message, ::testing::HasSubstr("too densely joined"));
}

/// Two storeys of holes, doors, mud and vents, joined by links of every kind, and turned so that no
/// coordinate is round.
Surface random_maze(Random& random, bool muddy = true) {
  const std::string kinds = muddy ? "..........###v~" : "..........###v";
  Surface surface;
  add_squares(surface, random_rows(random, 12, kinds + "0123"));
  add_squares(surface, random_rows(random, 12, kinds + "4567"), up * 3.0F);
  const float angle = random.between(0.0F, 6.0F);
  const Vec3 shift{random.between(-2000, 2000), 0.0F, 0.0F};
  for (Corner& corner : surface.corners) {
    corner.at = rotate_about_up(corner.at * Vec3{1.3F, 1.0F, 0.9F}, angle) + shift;
  }
  for (int i = 0; i < 6; ++i) {
    const Place from = random_place(surface, random);
    const Place to = random_place(surface, random);
    surface.links.add({from.at, to.at, from.polygon, to.polygon, random.chance(0.5F),
                       random.between(1.0F, 2.0F),
                       random.chance(0.5F) ? Abilities::drops : Abilities::none});
  }
  return surface;
}

void change_a_door(Random& random, Router& router, std::vector<DoorState>& doors) {
  const DoorId door{random.below(doors.size())};
  doors[number(door)] = static_cast<DoorState>(random.below(3));
  router.set_door(door, doors[number(door)]);
}

TEST(Router, AgreesWithPlainSearchUnderRandomDoorsAndAbilities) {
  Random random(5);
  int complete = 0;
  for (int maze = 0; maze < 20; ++maze) {
    const bool muddy = maze % 2 == 0;
    const Surface surface = random_maze(random, muddy);
    const PlainRoutes plain(surface, 0.3F);
    Router router = must(Router::create(surface));
    std::vector<DoorState> doors(8, DoorState::open);
    for (int trip = 0; trip < 150; ++trip) {
      change_a_door(random, router, doors);
      const auto can = static_cast<Abilities>(random.below(8));
      const auto is_open = [&](PolygonId id) {
        const Polygon& polygon = surface.polygons[id];
        return allows(can, polygon.needs) && can_pass(router.door_state(polygon.door), can);
      };
      const Place from = random_place(surface, random);
      const Place to = random_place(surface, random);
      if (!is_open(from.polygon)) {
        continue;
      }
      const float least = plain.cost(from, to, can, doors);
      const Path path = path_of(router, from.at, to.at, can);
      std::array<float, 1> distance{};
      router.find_distances(from.at, {&to.at, 1}, can, distance);
      ASSERT_EQ(path.reach, least < infinity ? Reach::complete : Reach::partial);
      ASSERT_EQ(router.reachable(from.at, to.at, can), least < infinity);
      ASSERT_TRUE(stays_on(surface, from, path, 0.01F, is_open));
      ASSERT_GE(distance[0], 0.97F * least - 0.3F);
      // The reference can cut the very corner of a muddy square, where the router has no point.
      ASSERT_LE(distance[0], muddy ? 10.0F * least + 10.0F : 1.5F * least + 1.0F);
      complete += least < infinity ? 1 : 0;
    }
  }
  EXPECT_GT(complete, 1000);
}

TEST(Router, AnswersDependOnTheDoorsStatesAndNotOnTheirHistory) {
  Random random(6);
  const Surface surface = random_maze(random);
  const Router untouched = must(Router::create(surface));
  Router used = untouched;
  std::vector<DoorState> doors(8, DoorState::open);
  std::vector<Vec3> points;
  while (points.size() < 40) {
    points.push_back(random_place(surface, random).at);
  }
  Destinations destinations(points, Abilities::drops);
  std::vector<float> prepared(points.size());
  std::vector<float> unprepared(points.size());
  for (int round = 0; round < 100; ++round) {
    change_a_door(random, used, doors);
    Router fresh = untouched;
    for (std::uint32_t door = 0; door < doors.size(); ++door) {
      fresh.set_door(DoorId{door}, doors[door]);
    }
    const Vec3 from = random_place(surface, random).at;
    for (const Vec3 to : points) {
      ASSERT_EQ(state_hash(path_of(used, from, to, Abilities::drops)),
                state_hash(path_of(fresh, from, to, Abilities::drops)));
    }
    used.find_distances(from, destinations, prepared);
    fresh.find_distances(from, points, Abilities::drops, unprepared);
    ASSERT_THAT(prepared, ::testing::Pointwise(::testing::FloatNear(1e-3F), unprepared));
  }
}

TEST(Router, AllocatesNothingOnceWarm) {
  Random random(7);
  const Surface surface = random_maze(random);
  std::vector<std::byte> arena(std::size_t{1} << 23U);
  std::pmr::monotonic_buffer_resource memory(arena.data(), arena.size(),
                                             std::pmr::null_memory_resource());
  Router router = must(Router::create(surface, &memory));
  Path path{std::pmr::vector<Waypoint>(&memory)};
  const auto work = [&](Random trips) {
    for (int i = 0; i < 200; ++i) {
      router.set_door(DoorId{1}, i % 2 == 0 ? DoorState::locked : DoorState::open);
      const Vec3 from = random_place(surface, trips).at;
      router.find_path(from, random_place(surface, trips).at, Abilities::none, path);
    }
    return static_cast<std::byte*>(memory.allocate(1, 1));
  };
  const std::byte* warm = work(random);
  EXPECT_EQ(work(random), warm + 1);
}

}  // namespace
}  // namespace hackles::testing
