// Files that later releases must still open. docs/saves.md says how they are written.

#include <cstring>
#include <set>

#include <gmock/gmock.h>

#include <hackles/sim/brain.hpp>
#include <hackles/stage/files.hpp>

#include "support/errors.hpp"
#include "support/trials.hpp"

namespace hackles::testing {
namespace {

using ::testing::IsSupersetOf;

constexpr Seconds stored_time = 11.5;

bool holds_off_from_fire(const stage::Stage& stage) {
  return must(stage.simulation().get<Lock>(must(stage.find("it")), "hold_off_from_fire")) ==
         Lock::open;
}

// It is no test, and runs only when asked for by name.
TEST(StoredFiles, DISABLED_WriteAnew) {
  const auto store = [](std::string_view name, const Bytes& bytes) {
    EXPECT_TRUE(stage::write_file(formats_folder / name, bytes));
  };
  store("v1.hlevel", write_level(*arena().scenery.level, &arena().scenery.collision));
  stage::Stage stage = must(stage::Stage::create(arena()));
  stage.run(stored_time);
  store("v1.hstage", stage.save());
  store("v1.hsave", must(stage.simulation().save()));

  stage::Stage lesson = must(stage::Stage::create(arena()));
  const ActorId pupil = must(lesson.find("it"));
  const ActorId bait = must(lesson.find("bait"));
  for (int step = 0; step < 9000 && !holds_off_from_fire(lesson); ++step) {
    lesson.simulation().set_pose(bait, {.feet = {500, 0, 500}});
    if (step % 300 == 0) {
      lesson.simulation().report_deed(bait, "fire");
    }
    lesson.simulation().tick(1.0 / 30, lesson.world());
  }
  store("v1.habits", must(lesson.simulation().save_habits(pupil)));
}

TEST(StoredFiles, ABakedLevelOpensWholeAndCanBePlayed) {
  const Bytes bytes = stored_bytes("v1.hlevel");
  const Result<LevelFile> file = read_level(bytes);
  ASSERT_EQ(error_of(file), "(no error)");
  const Level& level = file->level;
  for (const std::size_t rows :
       {level.doors.size(), level.zones.size(), level.routes.size(), level.lights.size(),
        level.smoke.size(), level.surface.links.size(), level.cover.size(), level.points.size()}) {
    EXPECT_GT(rows, 0U);
  }
  ASSERT_TRUE(file->mesh);
  EXPECT_TRUE(write_level(level, &*file->mesh) == bytes);
  stage::Stage stage = must(stage::Stage::create(stored_arena()));
  stage.run(5);
  EXPECT_GT(stage.figures()[0].walked, 1.0F);
}

TEST(StoredFiles, ASimulationsSaveOpensWithAllFourBrainsInActionAndGoesOn) {
  stage::Stage stage = must(stage::Stage::create({stored_arena().scenery}));
  Simulation& ai = stage.simulation();
  ASSERT_EQ(error_of(ai.load(stored_bytes("v1.hsave"), stock_brains())), "(no error)");
  EXPECT_NEAR(ai.now(), stored_time, 1e-6);
  EXPECT_FALSE(ai.commands().empty());
  std::vector<ActorView> actors;
  ai.view_actors(actors);
  std::set<std::string> aroused;
  for (const ActorView& actor : actors) {
    if (actor.brain != nullptr && !actor.beliefs.empty()) {
      aroused.insert(actor.brain->identity().name);
    }
  }
  EXPECT_EQ(actors.size(), 8U);
  EXPECT_THAT(aroused, IsSupersetOf({"guard", "fearful", "zombie", "hunter"}));
  EXPECT_EQ(ai.state_of(ActorId{3}), "unconscious");
  for (int step = 0; step < 90; ++step) {
    ASSERT_TRUE(ai.tick(1.0 / 30, stage.world()));
  }
  EXPECT_NE(ai.state_of(ActorId{3}), "unconscious") << "he was to wake at 13 s";
}

TEST(StoredFiles, AStagesSaveOpensAndGoesOnWithItsScript) {
  stage::Stage stage = must(stage::Stage::create(stored_arena()));
  ASSERT_EQ(error_of(stage.load(stored_bytes("v1.hstage"))), "(no error)");
  ASSERT_EQ(stage.figures().size(), 8U);
  EXPECT_NEAR(stage.simulation().now(), stored_time, 1e-6);
  EXPECT_TRUE(stage.figures()[3].unconscious);
  EXPECT_GT(stage.figures()[0].walked, 1.0F);
  stage.run(5);
  EXPECT_GT(std::ranges::count(stage.log(), "impact", &stage::Happening::name), 0);
}

TEST(StoredFiles, AHabitFileOpensItsLock) {
  stage::Stage stage = must(stage::Stage::create(stored_arena()));
  EXPECT_FALSE(holds_off_from_fire(stage));
  ASSERT_EQ(
      error_of(stage.simulation().load_habits(must(stage.find("it")), stored_bytes("v1.habits"))),
      "(no error)");
  stage.run(1);
  EXPECT_TRUE(holds_off_from_fire(stage));
}

/// Overwrites words of the payload with values that break careless code. Both outcomes must occur.
void forge(std::string_view name, bool (*trial)(std::span<const std::byte>), int times) {
  const Bytes file = stored_bytes(name);
  // As integers, or as floats or the upper halves of doubles: huge, infinite, NaN and negative.
  constexpr std::array<std::uint32_t, 10> words{0,           1,           40,          0xFFFF'FFFE,
                                                0xFFFF'FFFF, 0x7F7F'FFFF, 0x7F80'0000, 0x7FF0'0000,
                                                0xFF7F'FFFF, 0xBF80'0000};
  Random random(7);
  int accepted = 0;
  for (int i = 0; i < times; ++i) {
    Bytes forged = file;
    const std::size_t at = envelope_size + random.below(file.size() - envelope_size - 3);
    std::memcpy(&forged[at], &words[random.below(words.size())], 4);
    accepted += trial(forged) ? 1 : 0;
  }
  EXPECT_GT(accepted, 0) << name;
  EXPECT_LT(accepted, times) << name;
}

void forge_all(int times) {
  for (const char* name : {"v1.hsave", "v1.hstage", "v1.habits"}) {
    forge(name, try_save, times);
  }
  forge("v1.hlevel", try_level, times / 2);
}

TEST(ForgedFiles, AreRefusedOrSafeToPlay) { forge_all(200); }
TEST(SlowForgedFiles, AreRefusedOrSafeToPlay) { forge_all(20'000); }

TEST(FuzzTrials, AcceptOurOwnFiles) {
  EXPECT_TRUE(try_plan(text_of(formats_folder / "arena.level.json")));
  for (const std::string_view name : brains::stock_names()) {
    EXPECT_TRUE(try_brain(must(brains::stock_text(name)))) << name;
  }
}

}  // namespace
}  // namespace hackles::testing
