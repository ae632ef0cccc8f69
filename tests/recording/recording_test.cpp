#include <algorithm>
#include <vector>

#include <gmock/gmock.h>

#include <hackles/brains/brains.hpp>
#include <hackles/director/director.hpp>
#include <hackles/recording/why.hpp>

#include "recording/reseal.hpp"
#include "recording/takes.hpp"
#include "support/allocations.hpp"
#include "support/errors.hpp"
#include "support/levels.hpp"
#include "support/scratch.hpp"

namespace hackles {
namespace {

using ::testing::ElementsAre;
using testing::error_of;
using ::testing::HasSubstr;
using testing::must;
using testing::Take;

constexpr std::string_view brawl = R"("actors": [
  {"name": "ann", "brain": "guard"}, {"name": "bob", "brain": "fearful"},
  {"name": "zed", "brain": "zombie"}, {"name": "it", "brain": "hunter"},
  {"name": "player", "roams": true, "style": "hider"}])";

/// A host without a stage, in a world that blocks nothing.
struct BareHost {
  explicit BareHost(Space space = {})
      : ai(must(Simulation::create(testing::two_rooms().level, {.space = space}))),
        recorder(must(Recorder::create(ai))) {}

  void add(ActorId id, std::string_view name, Vec3 at, const SharedBrain& brain = {}) {
    ASSERT_TRUE(ai.add(id, {.brain = brain}));
    ASSERT_TRUE(ai.set_pose(id, {.feet = at}));
    recorder.name(id, name);
  }

  void run(int steps) {
    for (; steps > 0; --steps) {
      ai.tick(1.0 / 30.0, world);
      recorder.capture(ai);
    }
  }

  Recording finish() { return must(Recording::read(recorder.finish())); }

  testing::OpenWorld world;
  Simulation ai;
  Recorder recorder;
};

void expect_same(const RecordedActor& recorded, const ActorView& real) {
  EXPECT_LT(glm::distance(recorded.pose.feet, real.pose.feet), 0.01F);
  EXPECT_GT(glm::dot(recorded.pose.facing, glm::normalize(real.pose.facing)), 0.9999F);
  EXPECT_EQ(recorded.pose.stance, real.pose.stance);
  EXPECT_EQ(recorded.state, real.state);
  EXPECT_EQ(recorded.reason.cause, real.reason.cause);
  EXPECT_EQ(recorded.path.size(), real.waypoints.size() - real.waypoints_passed);
  const bool has_cones = real.cones != nullptr && real.nature == Nature::person;
  EXPECT_EQ(recorded.cones.size(), has_cones ? real.cones->cones().size() : 0);
  ASSERT_EQ(recorded.beliefs.size(), real.beliefs.size());
  for (std::size_t i = 0; i < real.beliefs.size(); ++i) {
    EXPECT_EQ(recorded.beliefs[i].target, real.beliefs[i].target);
    EXPECT_EQ(recorded.beliefs[i].source, real.beliefs[i].source);
    EXPECT_NEAR(recorded.beliefs[i].meter, real.beliefs[i].meter, 0.006);
    EXPECT_NEAR(recorded.beliefs[i].time, real.beliefs[i].time, 0.001);
  }
  ASSERT_EQ(recorded.tension.has_value(), real.director != nullptr);
  if (recorded.tension) {
    EXPECT_NEAR(recorded.tension->menace, real.director->gauge().level(), 0.006);
    EXPECT_EQ(recorded.tension->phase, real.director->phase());
  }
}

TEST(Recording, GivesBackEachSampleAndEachEventOfARunThatItLeftUnchanged) {
  Take take(brawl);
  take.run(45.0);
  const Recording recording = take.finish();
  EXPECT_EQ(recording.flaw(), "");
  EXPECT_EQ(recording.mesh()->triangles, testing::two_rooms().collision.triangles);

  stage::Stage again = testing::stage_of(testing::two_rooms(), brawl);
  std::vector<ActorView> views;
  std::size_t shots = 0;
  for (int frame = 0; frame < 45 * 30 && !HasFailure(); ++frame) {
    again.frame(1.0 / 30.0);
    for (const Command& command : again.simulation().commands()) {
      shots += command.as<Fire>() != nullptr || command.as<Suppress>() != nullptr ? 1U : 0U;
    }
    if (frame % 3 == 0) {
      const Scene scene = recording.scene_at(again.simulation().now());
      again.simulation().view_actors(views);
      ASSERT_EQ(scene.actors.size(), views.size());
      EXPECT_THAT(scene.doors, ::testing::ElementsAreArray(again.simulation().doors()));
      for (std::size_t i = 0; i < views.size(); ++i) {
        expect_same(scene.actors[i], views[i]);
      }
    }
  }
  EXPECT_EQ(again.hash(), take.stage.hash());
  EXPECT_GT(shots, 0U);
  EXPECT_EQ(recording.shots().size(), shots);
  EXPECT_FALSE(recording.tensions().empty());
  ASSERT_EQ(recording.events().size(), again.log().size());
  for (std::size_t i = 0; i < again.log().size(); ++i) {
    EXPECT_EQ(recording.events()[i].kind, again.log()[i].event.kind);
    EXPECT_EQ(recording.events()[i].name, again.log()[i].name);
    EXPECT_NEAR(recording.events()[i].time, again.log()[i].event.time, 0.001);
  }
}

TEST(Recording, BlendsPosesBetweenSamplesButNotAcrossATeleport) {
  BareHost host;
  host.add(ActorId{1}, "walker", {2, 0, 2});
  host.run(3);
  host.ai.set_pose(ActorId{1}, {.feet = {2.3F, 0, 2}});
  host.run(3);
  host.ai.set_pose(ActorId{1}, {.feet = {20, 0, 2}});
  host.run(3);
  const Recording recording = host.finish();
  EXPECT_NEAR(recording.scene_at(0.083).actors[0].pose.feet.x, 2.15F, 0.01F);
  EXPECT_NEAR(recording.scene_at(0.2).actors[0].pose.feet.x, 2.3F, 0.01F);
  EXPECT_EQ(recording.scene_at(std::nan("")).time, recording.start());
  EXPECT_EQ(recording.scene_at(1e300).time, recording.end());
}

TEST(Recording, TellsApartThoseWhoHaveHadOneId) {
  const ActorId id{0xFEDC'BA98'7654'3210};
  BareHost host;
  host.add(id, "first", {2, 0, 2}, brains::guard());
  host.run(30);
  host.ai.remove(id);
  host.add(id, "second", {5, 0, 5});
  host.run(30);
  host.ai.remove(id);
  host.run(30);
  const Recording recording = host.finish();
  ASSERT_EQ(recording.cast().size(), 2U);
  EXPECT_EQ(recording.scene_at(0.5).find(id)->brain, "guard");
  EXPECT_EQ(recording.scene_at(1.5).find(id)->name, "second");
  EXPECT_TRUE(recording.scene_at(1.5).find(id)->thoughts.empty());
  EXPECT_TRUE(recording.scene_at(2.5).actors.empty());
  EXPECT_EQ(recording.name_of(id, 0.5), "first");
  EXPECT_THAT(error_of(recording.find("first", 1.5)),
              HasSubstr("not there at 1.5 s, but from 0.0"));
  EXPECT_THAT(error_of(recording.find("secnod", 1.5)), HasSubstr(R"(did you mean "second")"));
}

TEST(Recording, RunsOnWhenAQuickloadTurnsTheGameBack) {
  BareHost host;
  host.add(ActorId{1}, "ann", {2, 0, 2}, brains::guard());
  host.run(30);
  const std::vector<std::byte> save = must(host.ai.save());
  host.add(ActorId{2}, "player", {4, 0, 2});
  host.run(90);
  ASSERT_TRUE(host.ai.load(save));
  host.run(30);
  const Recording recording = host.finish();
  ASSERT_EQ(recording.rewinds().size(), 1U);
  EXPECT_NEAR(recording.rewinds()[0].game_time, 1.033, 0.002);
  EXPECT_NEAR(recording.end(), 5.0, 0.002);
  EXPECT_EQ(recording.scene_at(3.9).actors[0].state, "fighting");
  const Scene after = recording.scene_at(4.5);
  EXPECT_NEAR(after.game_time, 1.5, 0.002);
  ASSERT_EQ(after.actors.size(), 1U);
  EXPECT_EQ(after.actors[0].state, "calm_patrol");
  EXPECT_THAT(must(why(recording, "ann", 4.5)), ::testing::Not(HasSubstr("SEES")));
}

TEST(Recording, KeepsItsOwnSpaceAndExplainsInTheHosts) {
  BareHost host(Space::unreal());
  host.add(ActorId{1}, "ann", {200, 200, 0}, brains::guard());
  host.add(ActorId{2}, "player", {500, 200, 0});
  host.run(45);
  const Recording recording = host.finish();
  EXPECT_EQ(recording.scene_at(1.0).actors[1].pose.feet, Vec3(5, 0, 2));
  EXPECT_THAT(must(why(recording, "ann", 1.5)), HasSubstr("SEES player at (500.0, 200.0, 0.0)"));
}

TEST(Recording, IsReadUpToACutOrToDamage) {
  Take take(brawl);
  const std::size_t level_size = take.bytes.size();
  take.run(20.0);
  const Recording whole = take.finish();
  Seconds before = 0.0;
  for (std::size_t size = level_size; size < take.bytes.size(); size += 41) {
    const Recording cut = must(Recording::read(std::span(take.bytes).first(size)));
    EXPECT_THAT(cut.flaw(), HasSubstr("is cut short after"));
    EXPECT_LE(cut.end() - before, 1.01);
    before = cut.end();
    EXPECT_EQ(cut.events().size(), whole.events(-1.0, cut.end()).size());
  }
  EXPECT_GT(before, 18.0);
  take.bytes[(level_size + take.bytes.size()) / 2] ^= std::byte{1};
  const Recording damaged = must(Recording::read(take.bytes));
  EXPECT_THAT(damaged.flaw(), HasSubstr("is damaged after"));
  EXPECT_THAT(damaged.end(), ::testing::AllOf(::testing::Gt(1.0), ::testing::Lt(19.0)));
}

TEST(Recording, RefusesWhatIsNoRecordingByName) {
  std::vector<std::byte> bytes = Take(brawl).bytes;
  EXPECT_THAT(error_of(Recording::read({})), HasSubstr("is empty"));
  EXPECT_THAT(error_of(Recording::read(std::span(bytes).subspan(1))), HasSubstr("not a Hackles"));
  EXPECT_THAT(error_of(Recording::read(std::span(bytes).first(12))), HasSubstr("truncated"));
  EXPECT_THAT(error_of(Recording::read(std::span(bytes).first(99))), HasSubstr("truncated"));
  bytes[8] = std::byte{200};
  EXPECT_THAT(error_of(Recording::read(bytes)), HasSubstr("newer than this build's"));
  EXPECT_THAT(error_of(Recorder::create(BareHost().ai, {.sample_seconds = -1.0})),
              HasSubstr("sample_seconds"));
}

TEST(Recording, AnyBytesBehindGoodChecksumsAreSafeToRead) {
  Take take(brawl);
  const std::size_t level_size = take.bytes.size();
  take.run(6.0);
  take.finish();
  Random random(1);
  int damaged = 0;
  for (int round = 0; round < 300; ++round) {
    std::vector<std::byte> bytes = take.bytes;
    for (int flip = 0; flip < 3; ++flip) {
      bytes[level_size + random.below(bytes.size() - level_size)] =
          static_cast<std::byte>(random.below(256));
    }
    testing::reseal(bytes);
    const Recording recording = must(Recording::read(bytes));
    testing::question(recording);
    damaged += recording.flaw().empty() ? 0 : 1;
  }
  EXPECT_GT(damaged, 0);
  EXPECT_LT(damaged, 300) << "some must get past the checksums";
}

TEST(Recording, AWarmCaptureAllocatesNothing) {
  Take take(brawl);
  take.run(1.0);
  std::size_t allocations = 0;
  for (int frame = 0; frame < 120 * 30; ++frame) {
    take.stage.frame(1.0 / 30.0);
    allocations += testing::allocations_in([&take] {
      take.recorder.capture(take.stage.simulation());
      take.recorder.take();
    });
  }
  EXPECT_EQ(allocations, 0U);
}

TEST(Recording, OneThatVersionOneWroteStillOpens) {
  const std::string bytes = testing::text_of(testing::source_folder / "tests/recording/v1.hrec");
  const Recording recording = must(Recording::read(std::as_bytes(std::span(bytes))));
  EXPECT_EQ(recording.flaw(), "");
  EXPECT_NEAR(recording.end(), 12.0, 0.001);
  std::vector<std::string_view> cast;
  for (const Appearance& stay : recording.cast()) {
    cast.push_back(stay.name);
  }
  EXPECT_THAT(cast, ElementsAre("ann", "it", "player"));
  const Scene scene = recording.scene_at(11.0);
  EXPECT_THAT(scene.doors, ElementsAre(DoorState::locked));
  EXPECT_EQ(scene.actors[0].cones.size(), 3U);
  EXPECT_TRUE(scene.actors[1].tension);
  EXPECT_FALSE(recording.shots().empty());
  EXPECT_THAT(
      must(why(recording, "ann", 11.0)),
      ::testing::AllOf(HasSubstr("is certain of player (meter 100%), 3.2 m away at (5.0, "),
                       HasSubstr("has been in \"fighting\" since 0.8 s"),
                       HasSubstr("has_a_shot is true"),
                       HasSubstr("0.8  SEES player at (5.0, 0.0, 1.5): in view for 0.8 s")));
}

}  // namespace
}  // namespace hackles
