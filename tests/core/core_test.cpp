#include <array>
#include <cmath>
#include <optional>
#include <string>
#include <vector>

#include <gmock/gmock.h>

#include <hackles/core/archive.hpp>
#include <hackles/core/time.hpp>

#include "support/errors.hpp"

namespace hackles {
namespace {

using testing::error_of;

enum class Mood : std::uint8_t { calm, cross };
constexpr std::array<std::string_view, 2> names(Mood /*tag*/) { return {"calm", "cross"}; }

struct Leg {
  float length = 1.0F;

  static void fields(auto& self, auto& field) { field(self.length, {"length", "", "m", 0.1, 2}); }
};

struct Beast {
  std::string name{};
  Mood mood = Mood::calm;
  bool awake = false;
  std::optional<Vec3> den{};
  std::vector<Leg> legs{};

  static void fields(auto& self, auto& field) {
    field(self.name, {"name"});
    field(self.mood, {"mood"});
    field(self.awake, {"awake"});
    field(self.den, {"den"});
    field(self.legs, {"legs"});
  }
};

const Beast beast{"Rex", Mood::cross, true, Vec3{1, 2, 3}, {{0.5F}, {0.75F}}};

TEST(Random, GivesTheSameNumbersEverywhere) {
  // The first output of SplitMix64 from state 0.
  EXPECT_EQ(scramble(0x9E3779B97F4A7C15U), 0xE220A8397B1DCDAFU);
  EXPECT_NE(Random(7, 3).bits(), Random(7, 4).bits());
  EXPECT_NE(Random(7, 3).bits(), Random(3, 7).bits());
}

TEST(Random, IsEven) {
  Random random(1);
  std::array<int, 10> by_index{};
  std::array<int, 10> by_unit{};
  for (int i = 0; i < 100'000; ++i) {
    ++by_index.at(random.below(10));
    ++by_unit.at(static_cast<std::size_t>(random.unit() * 10.0F));
  }
  const auto about_a_tenth =
      ::testing::Each(::testing::AllOf(::testing::Gt(9600), ::testing::Lt(10'400)));
  EXPECT_THAT(by_index, about_a_tenth);
  EXPECT_THAT(by_unit, about_a_tenth);
}

std::uint64_t steps_after(int frames, Seconds dt) {
  Clock clock(1.0 / 30.0, 0.25);
  for (int frame = 0; frame < frames; ++frame) {
    clock.add_frame(dt);
    while (clock.next_step()) {
    }
  }
  return clock.steps();
}

TEST(Clock, TakesTheSameStepsAtAnyFrameRate) {
  for (const int rate : {10, 20, 30, 60, 144}) {
    EXPECT_EQ(steps_after(rate * 100, 1.0 / rate), 3000U) << rate;
  }
}

TEST(Clock, AFloatFrameOfOneStepGivesOneStep) {
  for (const int frames : {1, 2, 100'000}) {
    EXPECT_EQ(steps_after(frames, 0.033333332F), static_cast<std::uint64_t>(frames));
  }
}

TEST(Clock, BoundsTheCatchUpAndIgnoresNonsense) {
  EXPECT_EQ(steps_after(1, 2.0), 7U);
  EXPECT_EQ(steps_after(100, 0.0), 0U);
  EXPECT_EQ(steps_after(100, -1.0), 0U);
  EXPECT_EQ(steps_after(100, std::nan("")), 0U);
}

TEST(Fields, ABadValueIsNamedWithItsPathAndRange) {
  Beast odd = beast;
  EXPECT_TRUE(check_fields(odd));
  odd.legs[1].length = 3.0F;
  EXPECT_EQ(error_of(check_fields(odd)), "legs[1].length: 3 is out of range; use 0.1 to 2 m");
  odd.den->y = infinity;
  EXPECT_EQ(error_of(check_fields(odd)), "den: must be a finite number");
}

TEST(Fields, ALimitAdmitsItself) { EXPECT_TRUE(check_fields(Leg{0.1F})); }

TEST(Archive, ReadsBackWhatItWrote) {
  Writer writer;
  writer(beast);
  Beast copy;
  Reader reader(writer.bytes());
  reader(copy);
  EXPECT_TRUE(reader.ok() && reader.rest().empty());
  EXPECT_EQ(copy.name, "Rex");
  EXPECT_EQ(copy.den, beast.den);
  EXPECT_EQ(copy.legs.at(1).length, 0.75F);
  EXPECT_EQ(state_hash(copy), state_hash(beast));
  copy.awake = false;
  EXPECT_NE(state_hash(copy), state_hash(beast));
}

TEST(Archive, RefusesEveryTruncation) {
  Writer writer;
  writer(beast);
  for (std::size_t size = 0; size < writer.bytes().size(); ++size) {
    Beast copy;
    Reader reader(writer.bytes().first(size));
    reader(copy);
    EXPECT_FALSE(reader.ok()) << size;
  }
}

TEST(Archive, RefusesWhatATypeCannotHold) {
  const auto reads_as = [](auto written, auto read) {
    Writer writer;
    writer(written);
    Reader reader(writer.bytes());
    reader(read);
    return reader.ok();
  };
  EXPECT_TRUE(reads_as(std::uint8_t{1}, Mood{}));
  EXPECT_FALSE(reads_as(std::uint8_t{2}, Mood{}));
  EXPECT_FALSE(reads_as(std::uint8_t{2}, false));
  EXPECT_FALSE(reads_as(std::nanf(""), 0.0F));
  EXPECT_FALSE(reads_as(~std::uint32_t{0}, std::vector<Beast>{}));
}

TEST(Checksum, ChangesWithEveryBitAndWithTheLength) {
  std::vector<std::byte> bytes(21);
  const std::uint64_t whole = checksum(bytes);
  for (std::size_t bit = 0; bit < bytes.size() * 8; ++bit) {
    std::vector<std::byte> changed = bytes;
    changed[bit / 8] ^= std::byte{1} << (bit % 8);
    EXPECT_NE(checksum(changed), whole);
  }
  EXPECT_NE(checksum(std::span(bytes).first(20)), whole);
}

TEST(Text, ControlCharactersStayText) {
  EXPECT_EQ(printable("a\x1b[2J\n\xc2\x9b"), R"(a\x1b[2J\x0a\x9b)");
  EXPECT_EQ(printable("Zo\xc3\xab \xc2\xb0"), "Zo\xc3\xab \xc2\xb0");
}

TEST(Text, SuggestsTheNearestNameOrListsThem) {
  const std::array<std::string_view, 2> known{"range", "gain"};
  EXPECT_EQ(suggest("rnage", known), R"(; did you mean "range"?)");
  EXPECT_EQ(suggest("colour", known), R"(; expected one of "range", "gain")");
}

}  // namespace
}  // namespace hackles
