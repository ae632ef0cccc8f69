#include <string>

#include <gmock/gmock.h>

#include <hackles/brains/brains.hpp>
#include <hackles/brains/thinker.hpp>
#include <hackles/recording/why.hpp>

#include "recording/takes.hpp"
#include "support/errors.hpp"

namespace hackles {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;
using ::testing::Not;

/// What `why` says after two seconds of a guard whose file has these further members.
std::string why_with(std::string_view members, Seconds at = 2.0) {
  stage::Production production = testing::production_of(
      testing::two_rooms(), R"("actors": [{"name": "ann", "brain": "own.json"}])");
  production.brains["own.json"] = testing::must(brains::load(
      {"own.json", concat(R"({"extends": "guard", "slots": {"x": false, "y": true, "n": 3, "m": 5},
                              "locks": {"key": "closed"}, "events": ["ping"], )",
                          members, '}')},
      {.extend = [](Vocabulary<brains::Thinker>& words) {
        words.test("lucky", [](const brains::Thinker& /*thinker*/) { return false; });
      }}));
  testing::Take take(production);
  take.run(at);
  return testing::must(why(take.finish(), "ann", at));
}

/// The same for a tree that tries `branch`, and then waits.
std::string why_not(std::string_view branch) {
  return why_with(
      concat(R"("tree": {"selector": [{"name": "it", )", branch, R"(}, {"wait": 99}]})"));
}

TEST(Why, TellsWhatAGuardInAFightBelievesDoesAndWhy) {
  testing::Take take(R"("actors": [{"name": "ann", "brain": "guard", "at": [2, 0, 2], "hold": true},
                                   {"name": "player", "at": [4, 0, 2]}])");
  take.run(3.0);
  const Recording recording = take.finish();
  EXPECT_THAT(testing::must(why(recording, "ann", 3.0)),
              AllOf(HasSubstr("He is certain of player (meter 100%)"),
                    HasSubstr("has been in \"fighting\" since"), HasSubstr("He runs fight"),
                    HasSubstr("in_contact is true (\"He or an ally has just seen the enemy.\")"),
                    HasSubstr("SEES player"), Not(HasSubstr("Not \"patrolling\""))));
  EXPECT_THAT(
      testing::must(why(recording, "ann", 0.1)),
      AllOf(HasSubstr("Not \"fighting\": in_contact is false"),
            HasSubstr("Not \"hunting\": lead_is_enemy is false"), Not(HasSubstr("take_alarm"))));
  EXPECT_THAT(testing::must(why(recording, "player", 3.0)), HasSubstr("ann is certain of player"));
  EXPECT_THAT(testing::error_of(why(recording, "ann", 4.0)), HasSubstr("from 0.0 to 3.0 s"));
}

TEST(Why, NamesWhatBarsEachKindOfBranch) {
  const std::string_view then = R"(, {"wait": 9}])";
  for (const auto& [branch, bar] : std::initializer_list<std::pair<std::string, std::string>>{
           {R"("lock": "key", "wait": 9)", "the lock \"key\" is closed"},
           {concat(R"("sequence": [{"if": "y"}, {"if": "x"})", then), "x is false."},
           {concat(R"("sequence": [{"invert": {"if": "y"}})", then), "y is true."},
           {concat(R"("sequence": [{"if": "ping"})", then), "ping has not just been raised"},
           {concat(R"("sequence": [{"if": ["n", ">", 4]})", then),
            "n > 4 does not hold, as n is 3.00"},
           {concat(R"("sequence": [{"if": ["n", ">", "m"]})", then), "n > m does not hold"},
           {concat(R"("sequence": [{"selector": [{"if": "x"}, {"if": "!y"}]})", then),
            "x is false;\n    and y is true."},
           {concat(R"("sequence": [{"if": "lucky"})", then),
            "it hangs on the game's own test lucky."},
           {concat(R"("sequence": [{"if": "lucky"}, {"if": "x"})", then), "x is false."},
           {R"("cooldown": 10, "child": {"wait": 0.5})", "it is cooling down for another 8.5 s"},
           {R"("chance": 0, "child": {"wait": 9})", "he lost the roll for its chance 0"},
           {R"("fail": {"wait": 0.5})", "it failed earlier"},
           {R"("sequence": [{"if": "y"}, {"fail": {"do": "drop_lead"}}])",
            "no condition bars it"}}) {
    EXPECT_THAT(why_not(branch), HasSubstr("Not \"it\": " + bar)) << branch;
  }
}

TEST(Why, DoesNotBlameAConditionThatASelectorWithMemoryNoLongerReads) {
  EXPECT_THAT(why_with(R"("tree": {"memory": true, "selector": [
                {"name": "it", "sequence": [{"if": "x"}, {"wait": 9}]},
                {"sequence": [{"set": "x", "to": true}, {"wait": 99}]}]})"),
              HasSubstr("Not \"it\": it failed earlier"));
}

TEST(Why, SaysThatARandomBranchWasNotDrawn) {
  EXPECT_THAT(
      why_with(R"("tree": {"random": [{"name": "it", "weight": 0, "wait": 9}, {"wait": 9}]})"),
      HasSubstr("Not \"it\": another branch was drawn"));
}

TEST(Why, SaysHowAMachineCameIntoItsStateAndWhatBarsEachWayOut) {
  EXPECT_THAT(
      why_with(R"("subtrees": {"idle": {"selector": [{"name": "inner", "lock": "key", "wait": 1},
                                                     {"wait": 99}]}},
        "machine": {"states": {
          "start": {"transitions": [{"to": "middle", "if": "y", "after": 1}]},
          "middle": {"do": "idle", "transitions": [
            {"to": "a", "if": ["y", "x"]}, {"to": "b", "after": 5}, {"to": "c", "ended": "success"},
            {"to": "d", "lock": "key"}, {"to": "e", "chance": 0}, {"to": "start", "on": "ping"}]},
          "a": {}, "b": {}, "c": {}, "d": {}, "e": {}}})"),
      AllOf(HasSubstr("y held; and 1 s in \"start\""), HasSubstr("Not \"a\": x is false"),
            HasSubstr("Not \"b\": it takes 5 s in \"middle\", which is another 4.0 s"),
            HasSubstr("Not \"c\": it waits for the success of \"middle\""),
            HasSubstr("Not \"d\": the lock \"key\" is closed"),
            HasSubstr("Not \"e\": he lost the roll"), HasSubstr("Not \"start\": ping has not"),
            HasSubstr("Not \"inner\": the lock \"key\" is closed")));
}

TEST(Why, KeepsControlCharactersOutOfItsText) {
  EXPECT_THAT(why_with(R"("tree": {"selector": [{"name": "\u001b[2J<", "lock": "key", "wait": 1},
                                               {"state": "\u0007", "wait": 9}]})"),
              AllOf(HasSubstr("\\x1b[2J<"), Not(HasSubstr("\x1b")), Not(HasSubstr("\x07"))));
}

}  // namespace
}  // namespace hackles
