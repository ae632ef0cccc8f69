#include <gmock/gmock.h>

#include <hackles/stage/replay.hpp>

#include "sandbox/branches.hpp"
#include "sandbox/camera.hpp"
#include "sandbox/cones.hpp"
#include "sandbox/live.hpp"
#include "sandbox/palette.hpp"
#include "sandbox/plan.hpp"
#include "sandbox/replay.hpp"
#include "sandbox/tracker_screen.hpp"
#include "support/levels.hpp"
#include "support/scenes.hpp"

namespace hackles::testing {
namespace {

using namespace sandbox;

std::unique_ptr<Live> busy_run() {
  const Rows rows{"######################", "#.........#..........#", "#..oo.....#....OO....#",
                  "#.........D..........#", "#.........D..........#", "#.....O...#...oo.....#",
                  "#.........#..........#", "######################"};
  return must(Live::create(production_of(scenery_of({rows}), R"("actors": [
      {"name": "a\n%s##", "brain": "guard"}, {"name": "b", "brain": "guard"},
      {"name": "h", "brain": "hunter"}, {"name": "me", "roams": true}])"),
                           "s.json"));
}

TEST(Live, LookingChangesNothingThatAnyoneDoes) {
  const auto watched = busy_run();
  const auto alone = busy_run();
  Sketch maps;
  LayerId influence = LayerId::none;
  std::size_t shapes = 0;
  for (std::uint64_t frame = 0; frame < 200; ++frame) {
    watched->advance(0.1);
    alone->advance(0.1);
    watched->look();
    watched->dossier_of(ActorId{frame / 10 % 5});
    watched->draw_maps(Live::maps, influence, maps);
    shapes += maps.shapes().size();
  }
  EXPECT_GT(shapes, 0U);
  EXPECT_EQ(watched->stage().log().size(), alone->stage().log().size());
  EXPECT_EQ(watched->stage().hash(), alone->stage().hash());
}

TEST(Live, AKnobChangesTheRunningBrainAndOutlastsAQuickload) {
  const auto live = busy_run();
  live->quickload();
  EXPECT_TRUE(live->take_notices().at(0).is_fault);
  live->advance(0.1);
  live->quicksave();
  ASSERT_EQ(live->tuners().at("guard").knobs()[0].path.back(), "range");
  live->turn("guard", 0, 2.0);
  for (int pass = 0; pass < 2; ++pass) {
    live->advance(0.1);
    live->look();
    EXPECT_NEAR(live->scene().time, 0.2, 0.04);
    EXPECT_LE(live->scene().actors[1].cones[0].range, 3.0F);
    live->quickload();
  }
}

TEST(Live, TheDemoHasGuardsAndAHunterToTune) {
  const std::filesystem::path path = source_folder / "examples/sandbox/station.scenario.json";
  const auto live = must(Live::create(must(stage::open_production(path)), path));
  EXPECT_TRUE(live->tuners().contains("guard") && live->tuners().contains("hunter"));
  EXPECT_EQ(live->player(), ActorId::none);
}

TEST(Live, NamesAreSafeToShow) { EXPECT_EQ(busy_run()->name_of(ActorId{0}), "a\\x0a%s##"); }

TEST(Replay, ShowsWhatTheRunShowedWhereverItIsScrubbed) {
  const auto live = busy_run();
  Recorder recorder = must(stage::recorder_for(live->stage()));
  std::vector<std::byte> bytes;
  const auto append = [&bytes](std::span<const std::byte> more) {
    bytes.insert(bytes.end(), more.begin(), more.end());
  };
  for (int frame = 1; frame <= 120; ++frame) {
    live->advance(Session::step_seconds);
    recorder.capture(live->stage().simulation());
    append(recorder.take());
    if (frame == 60) {
      live->look();
    }
  }
  append(recorder.finish());
  Replay replay(must(Recording::read(bytes)));
  replay.seek(1e9);
  replay.look();
  EXPECT_EQ(replay.scene().time, replay.recording().end());
  replay.seek(live->scene().time);
  replay.look();
  EXPECT_LT(glm::distance(replay.scene().actors[1].pose.feet, live->scene().actors[1].pose.feet),
            0.3F);
  EXPECT_THAT(replay.dossier_of(ActorId{0}).why, ::testing::HasSubstr("a\\x0a%s##"));
  int events = 0;
  replay.look_back([&](const Event& event, std::span<const Vec3> /*way*/) {
    EXPECT_LE(event.time, replay.scene().time + 0.01);
    return ++events > 0;
  });
  EXPECT_GT(events, 0);
}

TEST(Plan, TellsStoreysApartAndWallsFromCrates) {
  const Rows lower{"############", "#..........#", "#..>>>>>>..#", "#..........#",
                   "#....oo....#", "#..........#", "#..........#", "############"};
  const Rows upper{"############", "#..........#", "#..      ..#", "#..........#",
                   "#..........#", "#..........#", "#..........#", "############"};
  const stage::Scenery scenery = scenery_of({lower, upper});
  const Plan plan(*scenery.level, &scenery.collision);
  ASSERT_EQ(plan.storeys(), 2U);
  EXPECT_EQ(plan.storey_of(0.0F), 0U);
  EXPECT_EQ(plan.storey_of(3.0F), 1U);
  const auto has_line = [&plan](Vec3 at, Colour colour) {
    return std::ranges::any_of(plan.sketch().shapes(), [&](const Sketch::Shape& shape) {
      return shape.style.colour == colour &&
             Box{shape.bounds.low - 0.3F, shape.bounds.high + 0.3F}.contains(at);
    });
  };
  EXPECT_TRUE(has_line({1.0F, 0.0F, 4.5F}, Palette::wall));
  EXPECT_TRUE(has_line({6.0F, 0.0F, 5.0F}, Palette::low_wall));
  EXPECT_FALSE(has_line({6.0F, 0.0F, 5.0F}, Palette::wall));
  EXPECT_FALSE(has_line({6.0F, 3.0F, 5.0F}, Palette::low_wall));
}

TEST(Cones, ACrowdIsRenewedOverSeveralFramesAndThenCostsNothing) {
  struct CountingWorld final : World {
    void trace(std::span<const Ray> /*rays*/, std::span<float> clear) override {
      std::ranges::fill(clear, 1.0F);
      ++batches;
    }
    std::size_t batches = 0;
  } world;
  std::vector<RecordedActor> actors(200);
  std::vector<const RecordedActor*> crowd;
  for (RecordedActor& actor : actors) {
    actor.id = ActorId{crowd.size()};
    actor.cones.resize(3);
    crowd.push_back(&actor);
  }
  Cones cones;
  cones.update(crowd, ActorId{199}, {}, world);
  EXPECT_EQ(cones.of(ActorId{199}).shapes().size(), 3U);
  EXPECT_EQ(cones.of(ActorId{198}).shapes().size(), 0U);
  for (std::size_t frame = 0; frame <= actors.size() / Cones::renewed_a_frame; ++frame) {
    cones.update(crowd, ActorId{199}, {}, world);
  }
  EXPECT_EQ(cones.of(ActorId{198}).shapes().size(), 1U);
  world.batches = 0;
  cones.update(crowd, ActorId{199}, {}, world);
  EXPECT_EQ(world.batches, 0U);
  cones.update(crowd, ActorId{199}, std::array{DoorState::closed}, world);
  EXPECT_GT(world.batches, 0U);
}

TEST(Branches, FoldsWhatIsNotRunningAndMarksLocks) {
  constexpr std::string_view listing =
      "selector -> running\n  sequence [lock flank: closed] -> failure\n    do a\n"
      "  sequence -> running\n    do b -> running\n";
  const std::vector<Branch> folded = branches_of(listing, false);
  ASSERT_EQ(folded.size(), 4U);
  EXPECT_TRUE(folded[1].is_locked);
  EXPECT_EQ(folded[3].text, "do b");
  EXPECT_EQ(folded[3].outcome, Branch::Outcome::running);
  EXPECT_EQ(branches_of(listing, true).size(), 5U);
}

TEST(Camera, ZoomsAboutThePointerAndMovesOnlyToKeepSomeoneInView) {
  Camera camera{.corner = {0.0F, 50.0F}, .size = {800.0F, 600.0F}};
  const Box level{Vec3{0.0F}, {60.0F, 3.0F, 40.0F}};
  camera.frame(level);
  const Camera whole = camera;
  camera.keep_in_view({1.0F, 0.0F, 39.0F}, level);
  EXPECT_EQ(camera, whole);
  const Pixel pointer{700.0F, 100.0F};
  camera.zoom(5.0F, pointer);
  EXPECT_LT(glm::distance(camera.point_at(pointer), whole.point_at(pointer)), 1e-3F);
  EXPECT_FALSE(camera.sees({5.0F, 0.0F, 30.0F}, 0.0F));
  camera.keep_in_view({5.0F, 0.0F, 30.0F}, level);
  EXPECT_TRUE(camera.sees({5.0F, 0.0F, 30.0F}, 0.0F));
}

TEST(TrackerScreen, ABlipIsDrawnWhereItIsOnTheMap) {
  // He faces east, and it is on his right: half way to the bottom.
  const std::array blips{Blip{.bearing = 90.0F, .distance = 10.0F, .strength = 1.0F}};
  TrackerScreen screen;
  const std::span<const std::byte> pixels = screen.draw(blips, 90.0F, 0.0F, 0.0);
  const auto green_at = [pixels](std::size_t x, std::size_t y) {
    return static_cast<int>(pixels[(y * TrackerScreen::side + x) * 4 + 1]);
  };
  EXPECT_GT(green_at(102, 148), green_at(102, 52) + 80);
}

}  // namespace
}  // namespace hackles::testing
