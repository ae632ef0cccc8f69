#include <cmath>
#include <string>
#include <vector>

#include <gmock/gmock.h>

#include <hackles/brains/brains.hpp>
#include <hackles/mesh/mesh_world.hpp>
#include <hackles/route/router.hpp>

#include "support/allocations.hpp"
#include "support/errors.hpp"
#include "support/levels.hpp"
#include "support/scenes.hpp"

namespace hackles {
namespace {

using testing::error_of;
using ::testing::HasSubstr;
using testing::must;

constexpr ActorId ann{10};
constexpr ActorId bob{20};
constexpr Seconds step = 1.0 / 30;

const stage::Scenery& two_rooms() {
  static const stage::Scenery scenery =
      testing::scenery_of({{"##############################", "#.............#..............#",
                            "#.............#..............#", "#.............D..............#",
                            "#.............#..............#", "#.............#..............#",
                            "##############################"}},
                          {.zones = {{"east", {{{15, -1, 0}, {30, 2, 7}}}}}});
  return scenery;
}

/// A host in its own space, which walks one guard along his moves and opens doors when asked.
class Host final : public World, public Routes {
 public:
  explicit Host(Space its_space = {}, bool own_routes = false)
      : space(its_space),
        ai(must(Simulation::create(two_rooms().level, {.space = space, .seed = 3}))),
        own_routes_(own_routes) {
    ai.add(ann, {.brain = brains::guard(), .zones = {"east"}});
    ai.add(bob);
  }

  void trace(std::span<const Ray> rays, std::span<float> clear) override {
    for (std::size_t i = 0; i < rays.size(); ++i) {
      const Ray inside{space.point_in(rays[i].from), space.point_in(rays[i].to)};
      walls_.trace({&inside, 1}, clear.subspan(i, 1));
    }
  }

  Routes* routes() override { return own_routes_ ? this : nullptr; }

  void find_path(Vec3 from, Vec3 to, Abilities can, Path& path) override {
    ++paths_asked;
    router_.find_path(space.point_in(from), space.point_in(to), can, path);
    std::erase_if(path.waypoints, [](const Waypoint& each) { return each.door != DoorId::none; });
    for (Waypoint& waypoint : path.waypoints) {
      waypoint.at = space.point_out(waypoint.at) * path_scale;
    }
  }

  void find_distances(Vec3 from, std::span<const Vec3> to, Abilities /*can*/,
                      std::span<float> distances) override {
    std::ranges::transform(to, distances.begin(),
                           [from](Vec3 each) { return glm::distance(from, each); });
  }

  void run(Seconds time) {
    for (const Seconds end = ai.now() + time; ai.now() < end - 1e-6;) {
      ai.set_pose(ann, {space.point_out(feet), space.direction_out(facing_)});
      ai.set_pose(bob, {space.point_out(player)});
      ai.tick(step, *this);
      std::ranges::for_each(ai.commands(), std::bind_front(&Host::obey, this));
      for (const Event& event : ai.events()) {
        story += concat(Fixed{event.time, 0}, ' ', name_of(event.kind), event.name, ' ',
                        explain(event.reason), '\n');
      }
      if (!way_.empty() && walks) {
        const float stride =
            std::min(glm::distance(feet, way_.back()), speed_ * static_cast<float>(step));
        facing_ = direction_or(way_.back() - feet, facing_);
        feet += facing_ * stride;
        way_.resize(way_.size() - (glm::distance(feet, way_.back()) < 0.01F ? 1 : 0));
      }
    }
  }

  Space space;
  Simulation ai;
  Vec3 feet{3, 0, 2};
  Vec3 player{99, 0, 99};
  bool walks = true;
  float path_scale = 1.0F;
  int paths_asked = 0;
  int doors_opened = 0;
  Token move = Token::none;
  std::string story;     ///< The events.
  std::string commands;  ///< In metres, with Y up.

 private:
  void obey(const Command& command) {
    commands += concat(number(command.token), ':', command.order.index(), ' ');
    if (const auto* order = command.as<Move>()) {
      way_.clear();
      for (const Waypoint& waypoint : order->waypoints) {
        way_.insert(way_.begin(), space.point_in(waypoint.at));
      }
      speed_ = space.length_in(order->speed);
      move = command.token;
      commands += concat(way_.front().x, ' ', way_.front().z, ' ');
    } else if (const auto* open = command.as<OpenDoor>()) {
      ++doors_opened;
      walls_.set_door(open->door, DoorState::open);
      ai.set_door(open->door, DoorState::open);
    } else if (command.token == move) {
      way_.clear();
    }
  }

  MeshWorld walls_ =
      must(MeshWorld::create(two_rooms().collision, std::vector(two_rooms().level->doors.begin(),
                                                                two_rooms().level->doors.end())));
  Router router_ = must(Router::create(two_rooms().level->surface));
  bool own_routes_;
  std::vector<Vec3> way_;
  Vec3 facing_{1, 0, 0};
  float speed_ = 0.0F;
};

TEST(Simulation, DecidesTheSameInAnySpace) {
  const auto story_in = [](Space space, bool own_routes) {
    Host host(space, own_routes);
    host.player = {27, 0, 5};
    host.run(30);
    EXPECT_EQ(host.doors_opened, 1);
    EXPECT_EQ(host.paths_asked > 0, own_routes);
    EXPECT_LT(
        glm::distance(space.point_in(host.ai.belief(ann, bob).value_or(Belief{}).at), host.player),
        0.01F);
    return host.story;
  };
  for (const bool own_routes : {false, true}) {
    const std::string expected = story_in({}, own_routes);
    EXPECT_THAT(expected, HasSubstr("saw"));
    for (const Space space : {Space::unreal(), Space::unity(), Space::blender()}) {
      EXPECT_EQ(story_in(space, own_routes), expected);
    }
  }
}

TEST(Simulation, MovingAnIntruderWhomNobodyPerceivesChangesNoCommand) {
  Host still;
  Host busy;
  Random random(1);
  for (int second = 0; second < 60; ++second) {
    // Seen for a while in both, and then out of sight: in one place, or all round the outer wall.
    still.player = second >= 2 && second < 5 ? Vec3{12, 0, 2} : Vec3{99, 0, 99};
    busy.player = second >= 2 && second < 5 ? still.player : Vec3{random.between(0, 30), 0, -0.2F};
    still.run(1);
    busy.run(1);
  }
  EXPECT_THAT(still.story, HasSubstr("hunting"));
  EXPECT_EQ(busy.commands, still.commands);
}

TEST(Simulation, AWatchdogFailsAMoveThatNeverAdvancesAndFreesItsClaim) {
  Host host;
  host.walks = false;
  host.run(3.5);
  EXPECT_THAT(host.story, HasSubstr("stuck he has not advanced for 3.0 s"));
  for (const AreaId area : host.ai.level().areas.ids()) {
    EXPECT_EQ(host.ai.staleness().claimant(area), ActorId::none);
    EXPECT_FALSE(host.ai.staleness().was_ever_seen(area) &&
                 host.ai.level().areas[area].centre.at.x > 15);
  }
  host.walks = true;
  host.run(30);
  EXPECT_GT(host.feet.x, 15);
}

TEST(Simulation, AReportCountsOnlyWhileItsCommandIsInForce) {
  Host host;
  host.run(1);
  const Token first = host.move;
  host.ai.report(first, Report::failed);
  host.run(5);
  EXPECT_THAT(host.story, HasSubstr("stuck the host reported"));
  ASSERT_NE(host.move, first);
  host.story.clear();
  host.ai.report(first, Report::failed);
  host.ai.report(Token{999}, Report::failed);
  host.run(1);
  EXPECT_EQ(host.story, "");
}

TEST(Simulation, ANonsensicalPathFromTheHostIsNoPath) {
  Host host({}, true);
  host.path_scale = std::nanf("");
  host.run(10);
  EXPECT_EQ(host.move, Token::none);
  EXPECT_LE(host.paths_asked, 4);
}

TEST(Simulation, AGuardOffTheSurfaceSaysSo) {
  Host host;
  host.feet = {3, 50, 2};
  host.run(1);
  EXPECT_THAT(explain(host.ai.reason_of(ann)), HasSubstr("not on the level's walkable surface"));
}

TEST(Simulation, APauseChangesNothing) {
  Host host;
  host.run(2);
  const std::uint64_t before = host.ai.hash();
  for (int frame = 0; frame < 1000; ++frame) {
    ASSERT_TRUE(host.ai.tick(0.0, host));
    ASSERT_TRUE(host.ai.commands().empty());
  }
  EXPECT_EQ(host.ai.hash(), before);
  host.run(step);
  EXPECT_NE(host.ai.hash(), before);
}

TEST(Simulation, AHitchCatchesUpBoundedlyAndDetectsNobody) {
  Host host;
  host.run(step);
  host.ai.set_pose(bob, {.feet = {3.8F, 0, 2}});
  host.ai.tick(2.0, host);
  EXPECT_LT(host.ai.now(), 0.3);
  EXPECT_NE(host.ai.belief(ann, bob)->awareness, Awareness::certain);
}

TEST(Simulation, ANonsensicalAnswerNeverMeansVisible) {
  for (const float answer : {std::nanf(""), 2.0F, -1.0F, infinity, 1.0F}) {
    Host host;
    host.player = {6, 0, 2};
    host.ai.set_pose(ann, {.feet = host.feet});
    host.ai.set_pose(bob, {.feet = host.player});
    testing::OpenWorld world;
    world.answer = answer;
    host.ai.tick(0.2, world);
    EXPECT_EQ(host.ai.belief(ann, bob).has_value(), answer == 1.0F);
  }
}

TEST(Simulation, OnlyEnemiesAlarm) {
  for (const Relation relation : {Relation::hostile, Relation::neutral, Relation::friendly}) {
    Host host;
    ASSERT_TRUE(host.ai.set_relation("security", "intruder", relation));
    host.player = {8, 0, 2};
    host.run(3);
    EXPECT_EQ(host.ai.state_of(ann), relation == Relation::hostile ? "fighting" : "calm_patrol");
  }
}

TEST(Simulation, AnIdThatIsUsedAgainInheritsNothing) {
  Host host;
  host.player = {8, 0, 2};
  host.run(3);
  ASSERT_TRUE(host.ai.remove(bob) && host.ai.add(bob));
  EXPECT_FALSE(host.ai.belief(ann, bob));
  ASSERT_TRUE(host.ai.remove(ann) && host.ai.add(ann, {.brain = brains::guard()}));
  host.ai.report(host.move, Report::failed);
  host.player = {99, 0, 99};
  host.story.clear();
  host.run(1);
  EXPECT_EQ(host.ai.state_of(ann), "calm_patrol");
  EXPECT_THAT(host.story, ::testing::Not(HasSubstr("stuck")));
}

TEST(Simulation, AKilledGuardDropsHisMoveAndHisClaim) {
  Host host;
  host.run(1);
  host.ai.kill(ann);
  host.run(step);
  const Vec3 fell_at = host.feet;
  host.run(5);
  EXPECT_EQ(host.ai.state_of(ann), "dead");
  EXPECT_EQ(host.feet, fell_at);
  for (const AreaId area : host.ai.level().areas.ids()) {
    EXPECT_EQ(host.ai.staleness().claimant(area), ActorId::none);
  }
}

TEST(Simulation, BadInputIsRefusedWithItsCauseAndChangesNothing) {
  Host host;
  host.run(1);
  Simulation& ai = host.ai;
  const std::uint64_t before = ai.hash();
  EXPECT_THAT(error_of(ai.set_pose(ann, {.feet = {infinity, 0, 0}})),
              HasSubstr("actor 10: the position is not finite"));
  EXPECT_THAT(error_of(ai.set_pose(ann, {.facing = {0, 0, 0}})), HasSubstr("the facing is zero"));
  EXPECT_THAT(error_of(ai.set_pose(ann, {.facing = {std::nanf(""), 1, 0}})),
              HasSubstr("the facing"));
  EXPECT_THAT(error_of(ai.set_pose(ActorId{5}, {})), HasSubstr("actor 5 is unknown"));
  EXPECT_THAT(error_of(ai.add(ann)), HasSubstr("that id is taken"));
  EXPECT_THAT(error_of(ai.add(ActorId{5}, {.faction = "new", .zones = {"eats"}})),
              HasSubstr(R"(unknown zone "eats"; did you mean "east"?)"));
  EXPECT_THAT(error_of(ai.add(ActorId{5}, {.height = 180})),
              HasSubstr("height: 180 is out of range"));
  EXPECT_THAT(error_of(ai.set_door(DoorId{4}, DoorState::open)), HasSubstr("door 4 is unknown"));
  EXPECT_THAT(error_of(ai.hit(ann, -1)), HasSubstr("damage"));
  EXPECT_THAT(error_of(ai.tick(-1, host)), HasSubstr("dt is -1"));
  EXPECT_EQ(ai.hash(), before);
  EXPECT_THAT(error_of(Simulation::create(two_rooms().level, {.steps_per_second = 0})),
              HasSubstr("steps_per_second"));
  EXPECT_FALSE(Simulation::create(nullptr));
}

TEST(Simulation, AWarmStepAllocatesNothing) {
  const auto station = must(stage::open_level(testing::station_file));
  auto stage = testing::stage_of(
      station, R"("actors": [{"name": "a", "brain": "guard"}, {"name": "b", "brain": "guard"},
    {"name": "c", "brain": "guard"}, {"name": "z", "brain": "zombie"}, {"name": "bob", "roams": true}])");
  stage.run(600);
  std::size_t allocations = 0;
  for (int frame = 0; frame < 1800; ++frame) {
    // The stage does allocate, so the simulation takes every other step without it.
    stage.frame(step);
    allocations += testing::allocations_in([&] { stage.simulation().tick(step, stage.world()); });
  }
  EXPECT_EQ(allocations, 0U);
  EXPECT_GT(testing::allocations_in([&] { static_cast<void>(stage.simulation().hash()); }), 0U);
}

}  // namespace
}  // namespace hackles
