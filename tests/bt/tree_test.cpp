#include <string>

#include <gmock/gmock.h>

#include <hackles/bt/tree.hpp>
#include <hackles/json/text.hpp>

#include "support/allocations.hpp"
#include "support/errors.hpp"
#include "support/plans.hpp"
#include "support/puppet.hpp"

namespace hackles::bt {
namespace {

using testing::Diary;
using ::testing::HasSubstr;
using testing::must;
using testing::Puppet;

Tree<Diary> tree_of(const Node& root) {
  return must(Tree<Diary>::create(root, testing::diary_words()));
}

Result<Tree<Diary>> load_tree(std::string_view text, std::string_view subtrees = "{}") {
  const Value root = must(json::parse(text, "t.json"));
  return Tree<Diary>::create(Cursor(root), testing::diary_words(),
                             must(json::parse(subtrees, "t.json")));
}

std::string fault_in(std::string_view text, std::string_view subtrees = "{}") {
  return testing::error_of(load_tree(text, subtrees));
}

TEST(Tree, APreEmptedActionIsHaltedOnceBeforeItsSuccessorActs) {
  const auto tree = tree_of(selector({sequence({when("x"), action("a")}), action("b")}));
  Puppet actor;
  EXPECT_EQ(actor.tick(tree), "+b");
  EXPECT_EQ(actor.tick(tree), "b");
  actor.set("x", true);
  EXPECT_EQ(actor.tick(tree), "-b +a");
  EXPECT_EQ(actor.tick(tree), "a");
  EXPECT_EQ(actor.halt(tree), "-a");
  EXPECT_EQ(actor.halt(tree), "");
}

TEST(Tree, LockingARunningBranchHaltsIt) {
  const auto tree = tree_of(selector({action("a").behind("key"), action("b")}).with_memory());
  Puppet actor;
  actor.set("key", Lock::open);
  EXPECT_EQ(actor.tick(tree), "+a");
  actor.set("key", Lock::closed);
  EXPECT_EQ(actor.tick(tree), "-a +b");
}

TEST(Tree, ALockedBranchIsSkippedAsIfAbsent) {
  Puppet actor;
  EXPECT_EQ(actor.tick(tree_of(sequence({invert(action("a").behind("key")), action("b")}))), "+b");
  EXPECT_EQ(actor.tick(tree_of(selector({succeed(action("a").behind("key")), action("c")}))), "+c");
  EXPECT_EQ(actor.tick(tree_of(parallel({action("a").behind("key"), action("d")}, Until::any))),
            "+d");
}

TEST(Tree, AReactiveSequenceChecksItsConditionsAgainButRepeatsNoStep) {
  const auto tree = tree_of(sequence({when("!x"), action("a"), action("b")}));
  Puppet actor;
  actor.diary.outcomes["a"] = Outcome::success;
  EXPECT_EQ(actor.tick(tree), "+a +b");
  EXPECT_EQ(actor.tick(tree), "b");
  actor.set("x", true);
  EXPECT_EQ(actor.tick(tree), "-b");
  EXPECT_EQ(actor.outcome, Outcome::failure);
}

TEST(Tree, ASequenceWithMemoryChecksNothingAgain) {
  const auto tree = tree_of(sequence({when("!x"), action("b")}).with_memory());
  Puppet actor;
  actor.tick(tree);
  actor.set("x", true);
  EXPECT_EQ(actor.tick(tree), "b");
}

TEST(Tree, ActorsWhoShareATreeKeepTheirOwnCooldownsAndLocks) {
  const auto tree =
      tree_of(selector({action("c").behind("key"), cooldown(5, action("a")), action("b")}));
  Puppet one;
  Puppet other;
  Puppet unlocked;
  one.diary.outcomes["a"] = Outcome::success;
  unlocked.set("key", Lock::open);
  EXPECT_EQ(one.tick(tree), "+a");
  EXPECT_EQ(unlocked.tick(tree), "+c");
  EXPECT_EQ(one.tick(tree), "+b");
  EXPECT_EQ(other.tick(tree), "+a");
}

TEST(Tree, ACooldownEndsInGameTimeEvenIfItIsNotVisited) {
  const auto tree =
      tree_of(selector({sequence({when("x"), cooldown(1, action("a"))}), action("b")}));
  for (const auto& [pause, expected] : {std::pair(0.8, "b"), std::pair(0.9, "-b +a")}) {
    Puppet actor;
    actor.set("x", true);
    actor.tick(tree);
    actor.set("x", false);
    EXPECT_EQ(actor.tick(tree, pause), "-a +b");
    actor.set("x", true);
    EXPECT_EQ(actor.tick(tree, 0.1), expected);
  }
}

TEST(Tree, ATimeoutHaltsItsChild) {
  const auto tree = tree_of(selector({timeout(1, action("a")), action("b")}));
  Puppet actor;
  actor.tick(tree);
  EXPECT_EQ(actor.tick(tree, 0.9), "a");
  EXPECT_EQ(actor.tick(tree, 0.1), "-a +b");
}

TEST(Tree, AnEndlessLoopTakesOneRoundATick) {
  const auto tree = tree_of(repeat(0, action("a")));
  Puppet actor;
  actor.diary.outcomes["a"] = Outcome::success;
  EXPECT_EQ(actor.tick(tree), "+a");
  EXPECT_EQ(actor.tick(tree), "+a");
  EXPECT_EQ(actor.outcome, Outcome::running);
}

TEST(Tree, AChanceIsRolledOncePerOpportunityAtAnyFrameRate) {
  const auto tree = tree_of(selector({chance(0.3, action("a")), action("b")}));
  for (const int frames : {1, 100}) {
    int taken = 0;
    Puppet actor;
    for (std::uint64_t seed = 0; seed < 1000; ++seed) {
      actor.progression = Progression{};
      actor.random = Random(seed);
      for (int frame = 1; frame < frames; ++frame) {
        actor.tick(tree, 1.0 / frames);
      }
      taken += actor.tick(tree).ends_with('a') ? 1 : 0;
    }
    EXPECT_NEAR(taken, 300, 45);
  }
}

TEST(Tree, ARandomNodeFollowsItsWeights) {
  const auto tree = tree_of(random(
      {action("a").weighing(3), action("b"), action("c").weighing(0), action("d").behind("key")}));
  Puppet actor;
  std::map<std::string, int> counts;
  for (int i = 0; i < 4000; ++i) {
    ++counts[actor.tick(tree)];
    actor.halt(tree);
  }
  EXPECT_NEAR(counts["+a"], 3000, 90);
  EXPECT_EQ(counts["+a"] + counts["+b"], 4000);
}

TEST(Tree, AnEventHoldsForOneTick) {
  const auto tree = tree_of(selector({sequence({when("ping"), action("a")}), action("b")}));
  Puppet actor;
  actor.set("ping", Signal::raised);
  EXPECT_EQ(actor.tick(tree), "+a");
  EXPECT_EQ(actor.tick(tree), "-a +b");
}

struct Stride {
  float metres = 1.0F;

  static void fields(auto& self, auto& field) { field(self.metres, {"metres", "", "m", 0, 5}); }
};

TEST(Tree, LeavesGetTypedParameters) {
  Vocabulary<float> words;
  words.test<Stride>("short_of", [](float at, const Stride& goal) { return at < goal.metres; });
  words.action<Stride>("step", [](float& at, Turn /*turn*/, const Stride& stride) {
    at += stride.metres;
    return Outcome::success;
  });
  const auto tree = must(Tree<float>::create(
      sequence({when("short_of", Stride{4}), action("step", Stride{1.5F})}), words));
  float at = 0.0F;
  Blackboard board(words.schema);
  Random dice;
  Progression progression;
  while (tree.tick(progression, {at, board, dice}) == Outcome::success) {
  }
  EXPECT_EQ(at, 4.5F);
  EXPECT_EQ(testing::error_of(Tree<float>::create(action("step", Stride{9}), words)),
            "tree.with.metres: 9 is out of range; use 0 to 5 m");
}

TEST(Tree, JsonAndTheBuilderGiveTheSameTree) {
  const auto built =
      tree_of(selector({sequence({when({"n", Comparison::at_least, 2}), set("x", true), wait(1, 2)})
                            .with_memory()
                            .named("go"),
                        retry(2, invert(action("a"))).behind("key").in_state("trying")}));
  const auto loaded = must(load_tree(R"({"selector": [
    {"name": "go", "memory": true, "sequence": [{"if": ["n", ">=", 2]}, {"set": "x", "to": true}, {"wait": 1, "up_to": 2}]},
    {"lock": "key", "state": "trying", "retry": 2, "child": {"invert": {"do": "a"}}}]})"));
  const Puppet actor;
  EXPECT_EQ(built.fingerprint(), loaded.fingerprint());
  EXPECT_EQ(built.print(actor.progression, actor.board),
            loaded.print(actor.progression, actor.board));
}

TEST(Tree, SubtreesTakeParameters) {
  const auto tree = must(load_tree(
      R"({"selector": [{"subtree": "above", "with": {"limit": 5, "act": "a"}}, {"subtree": "above", "with": {"limit": 1, "act": "b"}}]})",
      R"({"above": {"sequence": [{"if": ["n", ">", "$limit"]}, {"subtree": "just", "with": {"it": "$act"}}]}, "just": {"do": "$it"}})"));
  Puppet actor;
  actor.set("n", 2.0F);
  EXPECT_EQ(actor.tick(tree), "+b");
  actor.set("n", 6.0F);
  EXPECT_EQ(actor.tick(tree), "-b +a");
}

TEST(Tree, PrintsEachNodesLastStatusAndLock) {
  const auto tree = tree_of(selector({action("c").behind("key"),
                                      sequence({invert(when("!x")), action("a")}).in_state("busy"),
                                      action("b").named("idle"), action("d")}));
  Puppet actor;
  actor.tick(tree, 0.1, true);
  actor.set("x", true);
  actor.tick(tree, 0.1, true);
  EXPECT_EQ(tree.state(actor.progression), "busy");
  EXPECT_EQ(tree.print(actor.progression, actor.board, &actor.trace), R"(selector -> running
  do c [lock key: closed]
  sequence as busy -> running
    invert -> success
      if !x -> failure
    do a -> running
  do b "idle" -> halted
  do d
)");
}

TEST(Tree, HoldsTwoThousandNodesFortyDeep) {
  std::string text = R"({"do": "a"})";
  for (int depth = 0; depth < 40; ++depth) {
    std::string siblings;
    for (int i = 0; i < 50; ++i) {
      siblings += R"({"if": "x"},)";
    }
    text = concat(R"({"selector": [)", siblings, text, "]}");
  }
  const auto tree = must(load_tree(text));
  Puppet actor;
  EXPECT_GT(tree.size(), 2000U);
  EXPECT_EQ(actor.tick(tree), "+a");
  EXPECT_LE(actor.progression.bytes(), 64U);
}

TEST(Tree, ATickAllocatesNothing) {
  const auto tree = tree_of(
      parallel({repeat(0, random({wait(0.1, 0.3), cooldown(0.5, chance(0.5, set("x", true)))})),
                retry(0, timeout(0.2, wait(1)))}));
  Puppet actor;
  EXPECT_EQ(testing::allocations_in([&] { tree.prepare(actor.progression); }), 1U);
  for (int tick = 0; tick < 100; ++tick) {
    EXPECT_EQ(testing::allocations_in([&] { actor.tick(tree); }), 0U);
  }
}

TEST(Tree, FailsOnABlackboardOfAnotherSchema) {
  Puppet actor;
  actor.board = Blackboard(Schema{});
  EXPECT_EQ(actor.tick(tree_of(sequence({when("!y"), action("a")}))), "");
  EXPECT_EQ(actor.outcome, Outcome::failure);
}

TEST(TreeFile, AFaultNamesFileLinePathAndCause) {
  EXPECT_EQ(fault_in("{\"selector\": [\n{\"sequnce\": []}]}"),
            R"(t.json:2: selector[0].sequnce: unknown node "sequnce"; did you mean "sequence"?)");
  EXPECT_EQ(fault_in(R"({"invert": {"do": "aa"}})"),
            R"(t.json:1: invert.do: unknown action "aa"; did you mean "a"?)");
  EXPECT_EQ(fault_in(R"({"do": "a", "lokc": "key"})"),
            R"(t.json:1: lokc: unknown field; did you mean "lock"?)");
  EXPECT_EQ(fault_in(R"({"do": "a", "lock": "kye"})"),
            R"(t.json:1: lock: unknown lock "kye"; did you mean "key"?)");
  EXPECT_EQ(fault_in(R"({"if": "pnig"})"),
            R"(t.json:1: if: unknown flag or test "pnig"; did you mean "ping"?)");
  EXPECT_EQ(fault_in(R"({"chance": 2, "child": {"do": "a"}})"),
            "t.json:1: chance: 2 is out of range; use 0 to 1");
  EXPECT_EQ(fault_in(R"({"wait": "1"})"), "t.json:1: wait: expected a number, found a string");
  EXPECT_THAT(fault_in(R"({"wait": 2, "up_to": 1})"), HasSubstr("up_to: 1 is out of range"));
  EXPECT_THAT(fault_in(R"({"repeat": 1.5, "child": {"do": "a"}})"), HasSubstr("whole number"));
  EXPECT_THAT(fault_in(R"({"timeout": 1})"), HasSubstr(R"("child" is missing)"));
  EXPECT_THAT(fault_in(R"({"do": "a", "if": "x"})"), HasSubstr(R"(both "do" and "if")"));
  EXPECT_THAT(fault_in(R"({"name": "a"})"), HasSubstr(R"(no kind; expected one of "sequence")"));
  EXPECT_THAT(fault_in(R"({"sequence": {"do": "a"}})"), HasSubstr("expected an array"));
  EXPECT_THAT(fault_in(R"({"sequence": ["a"]})"), HasSubstr("sequence[0]: expected an object"));
  EXPECT_THAT(fault_in(R"({"if": "n"})"), HasSubstr("compare it"));
  EXPECT_THAT(fault_in(R"({"if": ["x", "<", true]})"), HasSubstr("has no order"));
  EXPECT_THAT(fault_in(R"({"if": ["n", "=>", 1]})"), HasSubstr(R"(did you mean)"));
  EXPECT_THAT(fault_in(R"({"set": "x", "to": 1})"), HasSubstr("to: expected true or false"));
  EXPECT_THAT(fault_in(R"({"do": "a", "with": {"speed": 1}})"),
              HasSubstr("with.speed: unknown field"));
  EXPECT_THAT(fault_in(R"({"do": "a", "": 1})"), HasSubstr("unknown field"));
}

TEST(TreeFile, SubtreeFaultsAreNamed) {
  EXPECT_THAT(
      fault_in(R"({"subtree": "one"})",
               R"({"one": {"subtree": "two"}, "two": {"invert": {"subtree": "one"}}})"),
      HasSubstr("subtrees.two.invert.subtree: a subtree contains itself: one -> two -> one"));
  EXPECT_THAT(fault_in(R"({"subtree": "on"})", R"({"one": {"do": "a"}})"),
              HasSubstr(R"(did you mean "one"?)"));
  EXPECT_THAT(fault_in(R"({"subtree": "one"})", R"({"one": {"do": "$it"}})"),
              HasSubstr(R"(needs "it" in "with")"));
  EXPECT_THAT(
      fault_in(R"({"subtree": "one", "with": {"it": "a", "itt": 1}})", R"({"one": {"do": "$it"}})"),
      HasSubstr(R"(with.itt: unknown field; did you mean "it"?)"));
}

TEST(TreeFile, RunawayNestingAndExpansionAreRefused) {
  Node deep = action("a");
  std::string doubling = R"({"s0": {"do": "a"})";
  for (int i = 1; i <= 100; ++i) {
    deep = invert(deep);
    doubling += concat(R"(, "s)", i, R"(": {"sequence": [{"subtree": "s)", i - 1,
                       R"("}, {"subtree": "s)", i - 1, R"("}]})");
  }
  EXPECT_THAT(testing::error_of(Tree<Diary>::create(deep, testing::diary_words())),
              HasSubstr("100 deep"));
  EXPECT_THAT(fault_in(R"({"subtree": "s40"})", doubling + "}"), HasSubstr("50000 nodes"));
}

}  // namespace
}  // namespace hackles::bt
