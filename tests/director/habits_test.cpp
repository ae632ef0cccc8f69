#include <limits>
#include <string>
#include <vector>

#include <gmock/gmock.h>

#include <hackles/director/habit_learner.hpp>
#include <hackles/json/text.hpp>

#include "support/errors.hpp"
#include "support/plans.hpp"

namespace hackles::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;

/// A creature at the origin that faces +x, and one player, among six places.
struct School {
  explicit School(std::vector<Habit> habits = stock_habits(), std::uint64_t level = 7)
      : learner(must(HabitLearner::create(std::move(habits), schema, 6, level))) {}

  void pass(float seconds) {
    for (long i = std::lround(seconds / dt); i > 0; --i) {
      ASSERT_TRUE(learner.observe({}, {&player, 1}, dt));
      for (const Lesson& lesson : learner.lessons()) {
        log.push_back(explain(lesson));
      }
    }
    learner.apply(board);
  }
  void live_on() { pass(30.0F); }
  void visit(std::uint32_t place, float seconds = 1.2F) {
    player.place = place;
    pass(seconds);
    player.place = no_place;
    pass(0.2F);
  }
  void stand_at(Vec3 feet, float seconds) {
    player.feet = feet;
    pass(seconds);
    player.feet = {20, 0, 0};
    pass(0.2F);
  }
  void escape_after(float seconds) {
    player.seen = true;
    pass(seconds);
    player.seen = false;
    pass(6.0F);
  }
  void does(std::string_view deed, int times) {
    for (int i = 0; i < times; ++i) {
      ASSERT_TRUE(learner.report(player.id, deed));
    }
  }
  bool is_open(Slot<Lock> lock) const { return board.get(lock) == Lock::open; }

  Schema schema;
  Slot<float> rear_zone = schema.add("rear_zone", 1.5F);
  Slot<float> speed = schema.add("speed", 4.0F);
  Slot<Lock> lockers = schema.add<Lock>("check_lockers");
  Slot<Lock> vents = schema.add<Lock>("check_vent_mouths");
  Slot<Lock> decoys = schema.add<Lock>("ignore_decoys");
  Blackboard board{schema};
  HabitLearner learner;
  Conduct player{.id = ActorId{1}, .feet = {20, 0, 0}};
  float dt = 1.0F / 30.0F;
  std::vector<std::string> log;
};

Result<std::vector<Habit>> habits_from(std::string_view text) {
  std::vector<Habit> habits;
  const Value document = must(json::parse(text, "hunter.json"));
  if (const Status read = Cursor(document, "habits").read(habits); !read) {
    return read.error();
  }
  return habits;
}

std::string refusal_of(std::string_view text) {
  const auto habits = habits_from(text);
  return habits ? error_of(HabitBook::create(*habits, School().schema)) : error_of(habits);
}

TEST(Haunt, TheThirdVisitTurnsOneSixthIntoTwoSeventhsAndEachLaterOneAddsAShare) {
  School school;
  school.visit(4);
  school.visit(4);
  school.live_on();
  EXPECT_FLOAT_EQ(school.learner.odds(4), 1.0F / 6.0F);
  EXPECT_EQ(school.learner.favourite(), no_place);
  school.visit(4);
  school.live_on();
  EXPECT_FLOAT_EQ(school.learner.odds(4), 2.0F / 7.0F);
  EXPECT_FLOAT_EQ(school.learner.odds(0), 1.0F / 7.0F);
  EXPECT_THAT(school.log, ElementsAre(R"("haunt" reached a count of 3 in place 4, so its shares )"
                                      "of the odds are 2"));
  school.visit(4);
  school.live_on();
  EXPECT_FLOAT_EQ(school.learner.odds(4), 3.0F / 8.0F);
  EXPECT_EQ(school.learner.favourite(), 4U);
  Random random(1);
  int picked = 0;
  for (int i = 0; i < 8000; ++i) {
    picked += school.learner.pick(random) == 4 ? 1 : 0;
  }
  EXPECT_NEAR(picked, 3000, 150);
}

TEST(Haunt, AVisitTakesOverOneSecondAndALongStayIsOneVisitAtAnyFrameRate) {
  for (const float rate : {20.0F, 30.0F, 60.0F, 140.0F}) {
    School school;
    school.dt = 1.0F / rate;
    school.visit(1, 1.0F);
    school.live_on();
    EXPECT_EQ(school.learner.times(0), 0U) << rate;
    school.visit(1, 1.1F);
    school.visit(1, 60.0F);
    school.live_on();
    EXPECT_EQ(school.learner.times(0), 2U) << rate;
  }
}

TEST(Tailing, OneSecondCloseBehindTwiceGrowsTheRearZoneByHalfAMetreUpToTheCap) {
  School school;
  for (int times = 1; times <= 12; ++times) {
    school.stand_at({-2, 0, 0}, 1.0F);
    school.live_on();
    const int rewards = std::min(times / 2, 4);
    EXPECT_EQ(school.board.get(school.rear_zone), 1.5F + 0.5F * static_cast<float>(rewards));
  }
  EXPECT_EQ(school.log.size(), 4U);
}

TEST(Tailing, IsNotBrieflyAheadBesideFarOnAnotherStoreyOrBehindAWall) {
  School school;
  school.stand_at({-2, 0, 0}, 0.9F);
  for (const Vec3 feet : {Vec3{2, 0, 0}, Vec3{0, 0, 2}, Vec3{-5, 0, 0}, Vec3{-1, 3, 0}}) {
    school.stand_at(feet, 3.0F);
  }
  school.player.shut_off = true;
  school.stand_at({-2, 0, 0}, 3.0F);
  school.live_on();
  EXPECT_EQ(school.learner.times(1), 0U);
}

TEST(Escaping, NeedsOneAndAHalfSecondsInViewAndASecondMoreEachTime) {
  School school;
  float speed = 4.0F;
  for (const float needed : {1.5F, 2.5F, 3.5F}) {
    school.escape_after(needed - 0.1F);
    school.live_on();
    EXPECT_EQ(school.board.get(school.speed), speed);
    school.escape_after(needed);
    school.escape_after(needed);  // Too short now, though the one before is still provisional.
    school.live_on();
    speed += 0.25F;
    EXPECT_EQ(school.board.get(school.speed), speed);
  }
}

TEST(Habits, OneDeedOpensOneLockAtThreeAndAnotherAtSix) {
  School school(must(habits_from(R"([
    {"name": "a", "trigger": "deed", "deed": "hiding", "count": 3,
     "reward": {"opens": "check_lockers"}},
    {"name": "b", "trigger": "deed", "deed": "hiding", "count": 6,
     "reward": {"opens": "ignore_decoys"}}])")));
  for (int times = 1; times <= 9; ++times) {
    school.does("hiding", 1);
    school.does("fire", 1);
    school.live_on();
    EXPECT_EQ(school.is_open(school.lockers), times >= 3);
    EXPECT_EQ(school.is_open(school.decoys), times >= 6);
  }
  EXPECT_THAT(school.log, ElementsAre(R"("a" reached a count of 3, so "check_lockers" opens)",
                                      R"("b" reached a count of 6, so "ignore_decoys" opens)"));
}

TEST(Habits, RewardsToOneNumberAddUpHoweverOftenTheyAreApplied) {
  School school({{"a", HabitTrigger::deed, "flare", 1, {.raises = "speed", .by = 1.0F}, 2.5F},
                 {"b", HabitTrigger::deed, "flare", 2, {.raises = "speed", .by = -0.125F}}});
  school.does("flare", 4);
  school.live_on();
  school.learner.apply(school.board);
  EXPECT_EQ(school.board.get(school.speed), 4.0F + 2.5F - 0.25F);
}

TEST(Habits, AHauntCanOpenALockOnceAnyOnePlaceHasTheVisits) {
  School school({{"wait", HabitTrigger::haunt, "", 2, {.opens = "check_lockers"}}});
  school.visit(0);
  school.visit(1);
  school.live_on();
  EXPECT_FALSE(school.is_open(school.lockers));
  school.visit(1);
  school.visit(0);
  school.live_on();
  EXPECT_TRUE(school.is_open(school.lockers));
  EXPECT_EQ(school.log.size(), 1U);
  EXPECT_EQ(school.learner.shares(1), 1.0F);
}

TEST(Habits, NothingIsLearnedFromWhatLedToADeath) {
  School school;
  school.does("vent", 3);
  school.live_on();
  const auto before = school.learner.save();
  school.does("hiding", 3);
  school.visit(2);
  school.stand_at({-2, 0, 0}, 1.5F);
  school.escape_after(2.0F);
  school.player.seen = true;
  school.pass(5.0F);
  school.learner.death(school.player.id);
  school.player.seen = false;
  school.live_on();
  EXPECT_EQ(school.learner.save(), before);
  EXPECT_FALSE(school.is_open(school.lockers));
  EXPECT_TRUE(school.is_open(school.vents));
}

TEST(Habits, CreditStaysProvisionalWhileHeIsAtRiskAndSurvivesAnothersDeath) {
  School school;
  school.does("hiding", 3);
  school.player.at_risk = true;
  school.pass(120.0F);
  school.learner.death(ActorId{2});
  school.player.at_risk = false;
  school.pass(19.9F);
  EXPECT_FALSE(school.is_open(school.lockers));
  school.pass(0.2F);
  EXPECT_TRUE(school.is_open(school.lockers));
}

TEST(Habits, ABadHabitIsRefusedWithItsPlaceAndASuggestion) {
  const auto refusal = [](std::string_view members) {
    return refusal_of(concat(R"([{"name": "h", "trigger": "haunt"},)", "\n{", members, "}]"));
  };
  EXPECT_EQ(refusal(R"("name": "x", "trigger": "tailing", "reward": {"opens": "check_lokers"})"),
            R"(hunter.json:2: habits[1]: habit "x": unknown lock "check_lokers"; )"
            R"(did you mean "check_lockers"?)");
  for (const auto& [members, cause] : std::vector<std::pair<std::string_view, std::string>>{
           {R"("name": "x", "trigger": "tailing", "reward": {"raises": "sped"})",
            R"(unknown number "sped"; did you mean "speed"?)"},
           {R"("name": "x", "trigger": "tailing", "reward": {"opens": "speed"})",
            "is a number, not a lock"},
           {R"("name": "x", "trigger": "tailng")", R"(did you mean "tailing"?)"},
           {R"("name": "x", "trigger": "tailing")", "its reward needs either"},
           {R"("name": "x", "trigger": "deed")", R"(give "deed")"},
           {R"("name": "x", "trigger": "haunt", "count": 0)", "count: 0 is out of range"},
           {R"("name": "h", "trigger": "haunt")", "an earlier habit has this name"}}) {
    EXPECT_THAT(refusal(members), HasSubstr(cause));
  }
  EXPECT_THAT(error_of(HabitBook::create({{"x", HabitTrigger::haunt, "", 0}}, {})),
              HasSubstr(R"(habit "x": count: 0 is out of range)"));
}

TEST(Habits, BadInputIsRefusedAndAPauseChangesNothing) {
  School school;
  school.does("hiding", 1);
  const std::uint64_t before = state_hash(school.learner);
  EXPECT_EQ(error_of(school.learner.report(ActorId{1}, "hidng")),
            R"(unknown deed "hidng"; did you mean "hiding"?)");
  EXPECT_FALSE(school.learner.report(ActorId{1}, ""));
  EXPECT_TRUE(school.learner.observe({}, {&school.player, 1}, 0.0F));
  EXPECT_FALSE(school.learner.observe({}, {}, std::numeric_limits<float>::quiet_NaN()));
  school.player.place = 6;
  EXPECT_THAT(error_of(school.learner.observe({}, {&school.player, 1}, 0.1F)),
              HasSubstr("is in place 6, but there are 6 places"));
  EXPECT_EQ(state_hash(school.learner), before);
}

School taught() {
  School school;
  school.does("hiding", 3);
  school.does("decoy", 2);
  for (int i = 0; i < 3; ++i) {
    school.visit(5);
  }
  school.live_on();
  school.does("vent", 3);  // Still provisional.
  return school;
}

TEST(HabitFile, SurvivesAPatchThatAddsRemovesAndReordersHabits) {
  std::vector<Habit> patched = stock_habits();
  std::ranges::reverse(patched);
  std::erase_if(patched, [](const Habit& each) { return each.name == "tailing"; });
  patched.push_back({"new", HabitTrigger::deed, "fire", 1, {.raises = "speed"}});
  School school(patched);
  ASSERT_TRUE(school.learner.load(taught().learner.save()));
  school.does("decoy", 1);
  school.live_on();
  EXPECT_TRUE(school.is_open(school.lockers));
  EXPECT_TRUE(school.is_open(school.decoys));
  EXPECT_FALSE(school.is_open(school.vents));
  EXPECT_EQ(school.learner.shares(5), 2.0F);
  EXPECT_EQ(school.board.get(school.speed), 4.0F);
}

TEST(HabitFile, LosesOnlyItsHauntsInAnotherLevel) {
  School school(stock_habits(), 8);
  ASSERT_TRUE(school.learner.load(taught().learner.save()));
  school.live_on();
  EXPECT_TRUE(school.is_open(school.lockers));
  EXPECT_EQ(school.learner.shares(5), 1.0F);
}

TEST(HabitFile, IsRefusedIfCutCorruptOrNewerAndChangesNothing) {
  School school = taught();
  const std::uint64_t before = state_hash(school.learner);
  const auto file = School().learner.save();
  for (std::size_t i = 0; i < file.size(); ++i) {
    auto damaged = file;
    damaged[i] ^= std::byte{4};
    EXPECT_FALSE(school.learner.load(damaged)) << i;
    EXPECT_FALSE(school.learner.load(std::span(file).first(i))) << i;
  }
  Format newer = HabitLearner::format;
  ++newer.version;
  EXPECT_THAT(error_of(school.learner.load(seal(newer, {}))), HasSubstr("newer than"));
  EXPECT_THAT(error_of(school.learner.load(std::span(file).first(40))), HasSubstr("truncated"));
  EXPECT_THAT(error_of(school.learner.load(seal(HabitLearner::format, file))),
              HasSubstr("do not follow the format"));
  EXPECT_EQ(state_hash(school.learner), before);
}

TEST(Habits, StateKeepsProvisionalCreditAndDamagedStateIsRefusedOrHarmless) {
  School original = taught();
  Writer writer;
  writer(original.learner);
  int refused = 0;
  for (std::size_t i = 0; i <= writer.bytes().size(); ++i) {
    std::vector<std::byte> bytes(writer.bytes().begin(), writer.bytes().end());
    if (i < bytes.size()) {
      bytes[i] ^= std::byte{0xC0};
    }
    School school;
    school.dt = 1.0F;
    Reader reader(bytes);
    reader(school.learner);
    if (reader.ok() && school.learner.check()) {
      school.live_on();
    } else {
      ++refused;
    }
    EXPECT_TRUE(i < bytes.size() || school.is_open(school.vents));
  }
  EXPECT_GT(refused, 30);
}

}  // namespace
}  // namespace hackles::testing
