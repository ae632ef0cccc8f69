#include <set>
#include <sstream>
#include <string>
#include <vector>

#include <gtest/gtest.h>

#include <hackles/bt/tree.hpp>
#include <hackles/json/text.hpp>

#include "bt/reference_tree.hpp"
#include "support/plans.hpp"

namespace hackles::bt {
namespace {

Node random_node(Random& dice, int depth);

Node random_leaf(Random& dice) {
  const char* flag = dice.chance(0.5F) ? "x" : "y";
  switch (dice.below(8)) {
    case 0:
      return dice.chance(0.5F) ? wait(0.2) : wait(0.0, 0.5);
    case 1:
      return set(flag, dice.chance(0.5F));
    case 2:
    case 3:
    case 4:
      return when(flag);
    default:
      return action(std::string(1, static_cast<char>('a' + dice.below(6))));
  }
}

Node random_branch(Random& dice, int depth) {
  const auto kind =
      static_cast<Kind>(dice.chance(0.4F) ? dice.below(2) : dice.below(number(Kind::wait)));
  if (grammar_of(kind).holds == Grammar::Holds::children) {
    std::vector<Node> children;
    for (std::uint32_t count = dice.below(5); count > 0; --count) {
      children.push_back(random_node(dice, depth - 1));
      if (kind == Kind::random) {
        children.back() = std::move(children.back()).weighing(dice.below(4));
      }
    }
    if (kind == Kind::parallel) {
      return parallel(children, dice.chance(0.5F) ? Until::all : Until::any);
    }
    return kind != Kind::random && dice.chance(0.4F) ? composite(kind, children).with_memory()
                                                     : composite(kind, children);
  }
  const Node child = random_node(dice, depth - 1);
  if (grammar_of(kind).holds == Grammar::Holds::child) {
    return {kind, child.value()};
  }
  return decorator(kind, dice.below(4) * (kind == Kind::repeat || kind == Kind::retry ? 1.0 : 0.25),
                   child);
}

Node random_node(Random& dice, int depth) {
  Node node = depth == 0 || dice.chance(0.15F) ? random_leaf(dice) : random_branch(dice, depth);
  return dice.chance(0.15F) ? std::move(node).behind("key") : node;
}

/// Changes flags, the lock and the actions' outcomes, as `dice` says.
void stir(testing::Puppet& actor, Random dice) {
  for (const char* flag : {"x", "y"}) {
    if (dice.chance(0.2F)) {
      actor.set(flag, dice.chance(0.6F));
    }
  }
  if (dice.chance(0.15F)) {
    actor.set("key", dice.chance(0.7F) ? Lock::open : Lock::closed);
  }
  for (const char* name : {"a", "b", "c", "d", "e", "f"}) {
    actor.diary.outcomes[name] =
        dice.chance(0.6F) ? Outcome::running : static_cast<Outcome>(1 + dice.below(2));
  }
}

TEST(TreeProperty, AgreesWithAPlainRecursiveReferenceOnRandomTreesLocksAndHalts) {
  const auto words = testing::diary_words();
  const testing::Puppet fresh;
  std::size_t halts = 0;
  for (std::uint64_t seed = 0; seed < 3000; ++seed) {
    Random dice(seed);
    const Node root = random_node(dice, 5);
    const auto tree = testing::must(Tree<testing::Diary>::create(root, words));
    testing::Puppet compiled = fresh;
    testing::Puppet plain = fresh;
    testing::ReferenceTree reference(root.value(), plain);
    for (std::uint64_t tick = 0; tick < 60; ++tick) {
      stir(compiled, Random(seed, tick + 1));
      stir(plain, Random(seed, tick + 1));
      const bool is_halt = dice.chance(0.03F);
      const std::string done =
          is_halt ? compiled.halt(tree) : compiled.tick(tree, 0.1, seed % 4 == 0);
      ASSERT_EQ(done, is_halt ? reference.halt() : reference.tick(0.1))
          << "seed " << seed << ", tick " << tick << '\n'
          << json::print(root.value());
      ASSERT_EQ(compiled.outcome, plain.outcome) << "seed " << seed << ", tick " << tick;
      halts += static_cast<std::size_t>(std::ranges::count(done, '-'));
    }
  }
  EXPECT_GT(halts, 2000U) << "the random trees must really pre-empt";
}

}  // namespace
}  // namespace hackles::bt
