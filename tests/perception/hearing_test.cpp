#include <array>
#include <cmath>
#include <limits>
#include <string>
#include <vector>

#include <gmock/gmock.h>

#include "perception/hearing_scene.hpp"
#include "support/counting_memory.hpp"

namespace hackles::testing::hearing_rules {
namespace {

using ::testing::AllOf;
using ::testing::ElementsAre;
using ::testing::FieldsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;

constexpr float not_a_number = std::numeric_limits<float>::quiet_NaN();

const Rows door_along_the_wall{"###########",  //
                               "#....#....#",  //
                               "#....#....#",  //
                               "#....#....#",  //
                               "#....#....#",  //
                               "#....#....#",  //
                               "#....#....#",  //
                               "#....D....#",  //
                               "###########"};
constexpr Vec3 west{4.5F, 0.0F, 1.5F};
constexpr Vec3 east{6.5F, 0.0F, 1.5F};

const Rows sealed_rooms{"################",  //
                        "#....#....#....#",  //
                        "#....#....#....#",  //
                        "#....#....#....#",  //
                        "################"};

/// Two corridors, one above the other, with stairs 30 m from their west ends.
std::vector<Rows> stacked_corridors(bool hatch) {
  const std::string wall(42, '#');
  const std::string hall = "#" + std::string(40, '.') + "#";
  std::vector<Rows> storeys(2, {wall, hall, hall, hall, hall, hall, wall});
  for (const std::size_t row : {1U, 2U}) {
    storeys[0][row].replace(32, 6, ">>>>>>");
    storeys[1][row].replace(32, 6, "      ");
  }
  storeys[1][3][5] = hatch ? ' ' : '.';
  return storeys;
}
constexpr Vec3 downstairs{3.0F, 0.0F, 3.5F};
constexpr Vec3 upstairs{3.0F, 3.0F, 3.5F};

TEST(Hearing, ATrackerIsHeardAt140CentimetresAndNotAt160) {
  Acoustics scene = acoustics_of({door_along_the_wall});
  for (const float height : {0.0F, 1.1F}) {
    const Vec3 at{1.5F, height, 3.0F};
    const auto heard = scene.hear(at, 1.5F, {2.9F, 0.0F, 3.0F});
    ASSERT_TRUE(heard);
    EXPECT_EQ(heard->way, SoundWay::direct);
    EXPECT_EQ(heard->from, at);
    EXPECT_NEAR(heard->distance, 1.4F, 1e-4F);
    EXPECT_NEAR(heard->strength, 0.1F / 1.5F, 1e-4F);
    EXPECT_FALSE(scene.hear(at, 1.5F, {3.1F, 0.0F, 3.0F}));
  }
}

TEST(Hearing, AFootstepPassesOverLowCrates) {
  Acoustics scene = acoustics_of({{"#########", "#...o...#", "#...o...#", "#########"}});
  EXPECT_EQ(scene.hear({3.6F, 0, 2}, 8, {7, 0, 2}).value().way, SoundWay::direct);
}

TEST(Hearing, ASoundBehindAWallComesByTheDoor) {
  Acoustics scene = acoustics_of({door_along_the_wall});
  scene.set_door(DoorId{0}, DoorState::open);
  EXPECT_FALSE(scene.hear(west, 8, east));
  const auto heard = scene.hear(west, 19, east);
  ASSERT_TRUE(heard);
  EXPECT_EQ(heard->way, SoundWay::around);
  EXPECT_NEAR(heard->distance, 13.2F, 0.2F);
  EXPECT_LT(glm::distance(heard->from, {6.0F, 0.0F, 7.5F}), 0.5F);
}

TEST(Hearing, OnwardLeadsThroughTheDoorwayTowardsTheSource) {
  Acoustics scene = acoustics_of({door_along_the_wall});
  for (const DoorState state : {DoorState::open, DoorState::closed}) {
    scene.set_door(DoorId{0}, state);
    EXPECT_LT(scene.hear({4, 0, 4}, 19, {7, 0, 4}).value().onward.x, -0.5F);
    EXPECT_GT(scene.hear({7, 0, 4}, 19, {4, 0, 4}).value().onward.x, 0.5F);
  }
  EXPECT_LT(scene.hear({2, 0, 7.5F}, 19, {8, 0, 7.5F}).value().onward.x, -0.99F);
  EXPECT_EQ(scene.hear(west, 19, {2, 0, 5}).value().onward, Vec3{0.0F});
  EXPECT_EQ(scene.hear(west, 40, east).value().onward, Vec3{0.0F});
}

TEST(Hearing, AShutDoorTakesItsCostOnce) {
  Acoustics scene = acoustics_of({door_along_the_wall}, {}, {.closed_door = 3.0F});
  const Vec3 before{3.5F, 0.0F, 7.5F};
  const Vec3 behind{7.5F, 0.0F, 7.5F};
  for (const DoorState state : {DoorState::closed, DoorState::locked}) {
    scene.set_door(DoorId{0}, state);
    EXPECT_FALSE(scene.hear(before, 6.9F, behind));
    const Heard heard = scene.hear(before, 8, behind).value();
    EXPECT_NEAR(heard.strength, 1.0F / 8.0F, 1e-3F);
    EXPECT_EQ(heard.from, scene.level->doors[DoorId{0}].middle());
  }
  scene.set_door(DoorId{0}, DoorState::open);
  EXPECT_NEAR(scene.hear(before, 8, behind).value().strength, 0.5F, 1e-3F);
}

TEST(Hearing, ARightAngleWithinARoomCostsOneCorner) {
  Acoustics scene = acoustics_of({{"#########",  //
                                   "#.......#",  //
                                   "#.......#",  //
                                   "######..#",  //
                                   "######..#",  //
                                   "######..#",  //
                                   "#########"}},
                                 {}, {.corner = 2.0F});
  const SoundTrace trace = scene.trace({2.3F, 0, 2.69F}, 12, {6.31F, 0, 5.7F});
  EXPECT_NEAR(trace.lost.distance, 7.0F, 0.2F);
  EXPECT_NEAR(trace.lost.corners, 2.0F, 0.2F);
  EXPECT_LT(glm::distance(trace.from, {6.0F, 0.0F, 3.0F}), 0.5F);
}

TEST(Hearing, ASoundSeemsToComeFromTheDoorwayAndNotFromACrateOnItsWay) {
  Acoustics scene = acoustics_of({{"##############",  //
                                   "#...#........#",  //
                                   "#...#....o...#",  //
                                   "#........o...#",  //
                                   "#...#....o...#",  //
                                   "#...#........#",  //
                                   "##############"}});
  const Heard heard = scene.hear({3.5F, 0, 1.5F}, 19, {10.5F, 0, 3.5F}).value();
  EXPECT_LT(glm::distance(heard.from, {4.5F, 0.0F, 3.5F}), 1.0F);
}

TEST(Hearing, OnlyLoudSoundsPassWalls) {
  Acoustics scene = acoustics_of({sealed_rooms});
  EXPECT_FALSE(scene.hear(west, 19.9F, east));
  EXPECT_EQ(scene.trace(west, 19.9F, east).outcome, SoundOutcome::walled_off);
  const Heard next_door = scene.hear(west, 40, east).value();
  EXPECT_EQ(next_door.way, SoundWay::through_wall);
  EXPECT_EQ(next_door.from, west);
  EXPECT_LT(scene.hear(west, 40, {13, 0, 2}).value().strength, next_door.strength);
  EXPECT_FALSE(scene.hear(west, 20, {13, 0, 2}));
}

TEST(Hearing, AVentCarriesSoundToItsOtherMouth) {
  const Vec3 mouth{12.0F, 0.0F, 1.5F};
  Acoustics scene = acoustics_of({sealed_rooms}, {.vents = {{.from = {4, 0, 1.5F}, .to = mouth}}},
                                 {.vent_metre = 1.5F});
  const SoundTrace trace = scene.trace({3, 0, 1.5F}, 18, {13, 0, 1.5F});
  EXPECT_TRUE(trace.heard());
  EXPECT_EQ(trace.way, SoundWay::vent);
  EXPECT_EQ(trace.from, mouth);
  EXPECT_NEAR(trace.lost.distance, 10.0F, 1e-3F);
  EXPECT_NEAR(trace.lost.vents, 4.0F, 1e-3F);
  EXPECT_TRUE(scene.hear({13, 0, 1.5F}, 18, {3, 0, 1.5F}));
  EXPECT_FALSE(scene.hear({3, 0, 1.5F}, 18, east));
}

TEST(Hearing, AFootstepDoesNotPassASlabButALouderSoundClimbsTheStairs) {
  Acoustics scene = acoustics_of(stacked_corridors(false));
  EXPECT_FALSE(scene.hear(downstairs, 8, upstairs));
  EXPECT_FALSE(scene.hear(upstairs, 8, downstairs));
  EXPECT_EQ(scene.hear(downstairs, 50, upstairs).value().way, SoundWay::through_wall);
  const Heard heard = scene.hear({28, 0, 2}, 19, {28, 3, 4}).value();
  EXPECT_EQ(heard.way, SoundWay::around);
  EXPECT_GT(heard.from.x, 31.0F);
}

TEST(Hearing, ASoundUnderTheCeilingBelongsToTheStoreyBelow) {
  Acoustics scene = acoustics_of(stacked_corridors(false));
  EXPECT_FALSE(scene.hear(downstairs + up * 2.7F, 8, upstairs));
  EXPECT_TRUE(scene.hear(downstairs + up * 2.7F, 8, downstairs));
}

TEST(Hearing, AFootstepIsHeardFromAnOpenHatch) {
  Acoustics scene = acoustics_of(stacked_corridors(true));
  for (const auto heard :
       {scene.hear(downstairs, 8, upstairs), scene.hear(upstairs, 8, downstairs)}) {
    ASSERT_TRUE(heard);
    EXPECT_EQ(heard->way, SoundWay::around);
    EXPECT_LT(glm::distance(heard->from, {5.5F, 3.0F, 3.5F}), 1.2F);
  }
}

TEST(Hearing, ADropCarriesSoundBothWays) {
  Acoustics scene = acoustics_of(stacked_corridors(false),
                                 {.drops = {{.from = {4, 3, 3.5F}, .to = {4, 0, 3.5F}}}});
  EXPECT_EQ(scene.hear(downstairs, 8, upstairs).value().way, SoundWay::around);
  EXPECT_EQ(scene.hear(upstairs, 8, downstairs).value().way, SoundWay::around);
}

TEST(Hearing, SoundCrossesAGallerysRailing) {
  const std::string wall(18, '#');
  const Rows hall{wall, "#................#", "#................#", "#................#", wall};
  const Rows gallery{wall, "#......o         #", "#......o         #", "#......o         #", wall};
  Acoustics scene = acoustics_of({hall, gallery});
  EXPECT_EQ(scene.hear({15.5F, 0, 2.5F}, 12, {6.6F, 3, 2.5F}).value().way, SoundWay::direct);
  const Heard under = scene.hear({4, 3, 2.5F}, 14, {4, 0, 2.5F}).value();
  EXPECT_EQ(under.way, SoundWay::around);
  EXPECT_GT(under.from.x, 8.0F);
}

TEST(Hearing, ADoorThatWasOpenAtFirstIsNoOpeningLater) {
  Acoustics scene = acoustics_of({{"#########",  //
                                   "#.......#",  //
                                   "#..o....#",  //
                                   "#.......#",  //
                                   "#########"}},
                                 {.doors = {{.from = {4.42F, 0, 1}, .to = {4.42F, 0, 4}}}},
                                 {.closed_door = 100.0F});
  scene.set_door(DoorId{0}, DoorState::open);
  EXPECT_TRUE(scene.hear({2, 0, 2.5F}, 19, {6, 0, 2.5F}));
  scene.set_door(DoorId{0}, DoorState::closed);
  EXPECT_FALSE(scene.hear({2, 0, 2.5F}, 19, {6, 0, 2.5F}));
}

TEST(Hearing, WorksFarFromTheOrigin) {
  const Vec3 shift{20'000.0F, 500.0F, -20'000.0F};
  TriangleMesh mesh = building_of(stacked_corridors(true)).mesh;
  for (Vec3& vertex : mesh.vertices) {
    vertex += shift;
  }
  Site site{must(bake_surface(mesh)), must(MeshWorld::create(mesh)), {}};
  Acoustics scene(site.bake(), mesh);
  const Heard heard = scene.hear(downstairs + shift, 8, upstairs + shift).value();
  EXPECT_LT(glm::distance(heard.from - shift, {5.5F, 3.0F, 3.5F}), 1.2F);
}

TEST(Hearing, KindsIdsAndAcuityDecideWhoListens) {
  Acoustics scene = acoustics_of({door_along_the_wall});
  const std::array sounds{Sound{ActorId{1}, {2, 0, 2}, 4, 1},
                          Sound{ActorId::none, {2, 0, 2}, 2, 2}};
  std::vector listeners(4, standing_at({2, 0, 5}));
  listeners[1].id = ActorId{1};
  listeners[2].acuity = 2.0F;
  listeners[3].acuity = 2.0F;
  listeners[3].hears = 2;
  std::vector<std::array<std::uint32_t, 2>> pairs;
  for (const Heard& heard : scene.hearing.listen(sounds, listeners, scene.world)) {
    pairs.push_back({heard.listener, heard.sound});
  }
  EXPECT_THAT(pairs,
              ElementsAre(FieldsAre(0, 0), FieldsAre(2, 0), FieldsAre(2, 1), FieldsAre(3, 1)));
  SoundTrace trace;
  scene.hearing.trace(sounds[0], listeners[1], scene.world, trace);
  EXPECT_EQ(trace.outcome, SoundOutcome::ignored);
}

TEST(Hearing, ANonsensicalAnswerCountsAsBlockedAndThinSmokeDoesNot) {
  Acoustics scene = acoustics_of({sealed_rooms});
  const std::array sounds{Sound{.at = west, .range = 8}};
  const std::array listeners{standing_at(east)};
  for (const float answer : {not_a_number, -1.0F, 2.0F, infinity, 0.3F}) {
    UniformWorld world(answer);
    scene.hearing.survey(world);
    EXPECT_EQ(scene.hearing.listen(sounds, listeners, world).size(), answer == 0.3F ? 1U : 0U);
  }
}

TEST(Hearing, BadSoundsAndListenersDisturbNobodyElse) {
  Acoustics scene = acoustics_of({door_along_the_wall});
  const Heard alone = scene.hear(west, 60, {9, 0, 7}).value();
  std::vector sounds{Sound{.at = west, .range = 60}};
  std::vector listeners{standing_at({9, 0, 7})};
  for (const float bad : {not_a_number, infinity, -infinity, 3e38F, -3e38F, -1.0F}) {
    sounds.push_back({.at = {bad, 0, 2}, .range = 8});
    sounds.push_back({.at = {2, bad, 2}, .range = 3e38F});
    sounds.push_back({.at = west, .range = bad});
    listeners.push_back(standing_at({bad, 0, 2}));
    listeners.push_back({.ear = east, .feet = {2, bad, bad}});
    listeners.push_back({.ear = east, .feet = east, .acuity = bad});
  }
  const auto heard = scene.hearing.listen(sounds, listeners, scene.world);
  EXPECT_EQ(heard.front(), alone);
  for (const Heard& one : heard) {
    EXPECT_TRUE(one.strength > 0.0F && one.strength <= 1.0F && is_finite(one.from));
  }
  EXPECT_EQ(scene.trace({not_a_number, 0, 0}, 8, east).outcome, SoundOutcome::invalid);
  scene.hearing.set_door(DoorId::none, DoorState::open);
}

TEST(Hearing, OffTheSurfaceSoundStillGoesStraight) {
  Acoustics scene = acoustics_of({sealed_rooms});
  EXPECT_EQ(scene.hear({-20, 9, 0}, 8, {-24, 9, 0}).value().way, SoundWay::direct);
}

TEST(Hearing, SilenceAsksNothingAndAWarmStepAllocatesNothing) {
  Acoustics scene = acoustics_of({door_along_the_wall});
  CountingMemory memory;
  Hearing hearing = must(Hearing::create(*scene.level, {}, &memory));
  const std::array sounds{Sound{.at = west, .range = 19}, Sound{.at = east, .range = 50}};
  const std::array listeners{standing_at({9, 0, 7}), standing_at({2, 0, 2})};
  UniformWorld idle(1.0F);
  EXPECT_THAT(hearing.listen({}, listeners, idle), IsEmpty());
  EXPECT_EQ(idle.asked, 0U);

  SoundTrace trace;
  const auto step = [&] {
    EXPECT_EQ(hearing.listen(sounds, listeners, scene.world).size(), 4U);
    hearing.trace(sounds[0], listeners[0], scene.world, trace);
    return std::pair(memory.allocations, trace.points.data());
  };
  const auto warm = step();
  EXPECT_EQ(step(), warm);
}

TEST(Hearing, RefusesBadTuningAndABrokenLevel) {
  Acoustics scene = acoustics_of({door_along_the_wall});
  EXPECT_THAT(refusal(Hearing::create(*scene.level, {.wall = -1})), HasSubstr("hearing: wall: "));
  scene.level->doors = {};
  EXPECT_THAT(refusal(Hearing::create(*scene.level)), HasSubstr("door 0"));
}

struct Strokes final : DrawSink {
  void line(std::span<const Vec3> line, Style /*style*/) override {
    points.assign(line.begin(), line.end());
  }
  void fill(std::span<const Vec3> /*corners*/, Style /*style*/) override {}
  void dot(Vec3 at, Style /*style*/) override { dots.push_back(at); }
  void label(Vec3 /*at*/, std::string_view /*text*/, Style /*style*/) override {}

  std::vector<Vec3> points;
  std::vector<Vec3> dots;
};

TEST(Hearing, ATraceTellsAndShowsWhatWasMissing) {
  Acoustics scene = acoustics_of({door_along_the_wall});
  const SoundTrace faint = scene.trace(west, 8, east);
  EXPECT_EQ(faint.outcome, SoundOutcome::faded);
  EXPECT_THAT(explain(faint), AllOf(HasSubstr("not heard"), HasSubstr("5.0 to shut doors"),
                                    HasSubstr("m are missing")));
  EXPECT_THAT(explain(scene.trace(west, 40, east)),
              AllOf(HasSubstr("heard through a wall"), HasSubstr("26.0 m are left")));
  Strokes strokes;
  draw(faint, strokes);
  ASSERT_GE(strokes.points.size(), 4U);
  EXPECT_EQ(strokes.points.front(), west);
  EXPECT_EQ(strokes.points.back(), east);
  EXPECT_THAT(strokes.dots, IsEmpty());
}

}  // namespace
}  // namespace hackles::testing::hearing_rules
