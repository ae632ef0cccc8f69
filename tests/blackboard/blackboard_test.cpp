#include <array>
#include <cmath>
#include <vector>

#include <gmock/gmock.h>

#include <hackles/blackboard/vocabulary.hpp>

#include "support/errors.hpp"

namespace hackles {
namespace {

TEST(Blackboard, KeepsAValueOfEachType) {
  Schema schema;
  const auto point = schema.add("point", Vec3{1, -2, 3});
  const auto who = schema.add("who", ActorId::none);
  const auto count = schema.add("count", -7);
  const auto lock = schema.add<Lock>("lock");
  Blackboard board(schema);
  EXPECT_EQ(board.get(point), (Vec3{1, -2, 3}));
  EXPECT_EQ(board.get(lock), Lock::closed);
  board.set(who, ActorId{0x1234'5678'9ABC});
  EXPECT_EQ(board.get(who), ActorId{0x1234'5678'9ABC});
  EXPECT_EQ(board.get(count), -7);
  EXPECT_TRUE(schema.find<int>("count"));
  EXPECT_FALSE(schema.find<float>("count"));
}

TEST(Blackboard, LoadsSlotsOfTheSameNameAndType) {
  Schema before;
  before.add("gone", 1);
  before.add("kept", 2.5F);
  before.add("retyped", true);
  Writer writer;
  Blackboard(before).save(before, writer);

  Schema after;
  const auto retyped = after.add("retyped", 9);
  const auto fresh = after.add("fresh", 4.0F);
  const auto kept = after.add("kept", 0.0F);
  Blackboard board(after);
  Reader reader(writer.bytes());
  board.load(after, reader);
  EXPECT_EQ(board.get(kept), 2.5F);
  EXPECT_EQ(board.get(retyped), 9);
  EXPECT_EQ(board.get(fresh), 4.0F);
}

/// Checks the compiled comparisons of every pair of `values` against the language's own.
template <class T>
void expect_plain_comparisons(const std::vector<T>& values, const std::vector<T>& not_literals) {
  Vocabulary<int> words;
  const Slot<T> left = words.schema.add<T>("left");
  const Slot<T> right = words.schema.add<T>("right");
  Blackboard board(words.schema);
  Random random;
  int context = 0;
  const auto holds = [&](const When& when) {
    return words.find_condition(Cursor(when.value()))->holds({context, board, random});
  };
  std::vector<T> all = values;
  all.insert(all.end(), not_literals.begin(), not_literals.end());
  for (const T a : all) {
    for (std::size_t j = 0; j < all.size(); ++j) {
      const T b = all[j];
      board.set(left, a);
      board.set(right, b);
      const std::array plain{a<b, a <= b, a == b, a != b, a >= b, a> b};
      for (std::size_t i = 0; i < plain.size(); ++i) {
        const auto comparison = static_cast<Comparison>(i);
        EXPECT_EQ(holds({"left", comparison, "right"}), plain[i]) << a << name_of(comparison) << b;
        EXPECT_TRUE(j >= values.size() || holds({"left", comparison, b}) == plain[i])
            << a << name_of(comparison) << b;
      }
    }
  }
}

TEST(Condition, ComparesAsTheLanguageDoes) {
  expect_plain_comparisons<float>({-3e38F, -1.5F, -1e-40F, -0.0F, 0.0F, 1e-40F, 0.1F, 3e38F},
                                  {-infinity, infinity, std::nanf(""), -std::nanf("")});
  expect_plain_comparisons<int>({-2'000'000'000, -1, 0, 1, 2'000'000'000},
                                {std::numeric_limits<int>::min(), std::numeric_limits<int>::max()});
}

TEST(Vocabulary, ANameWithTwoMeaningsIsRefused) {
  Vocabulary<int> words;
  words.schema.add<bool>("hungry");
  EXPECT_TRUE(words.check());
  words.test("hungry", [](int food) { return food == 0; });
  EXPECT_EQ(testing::error_of(words.check()), R"(the name "hungry" is defined twice)");
}

}  // namespace
}  // namespace hackles
