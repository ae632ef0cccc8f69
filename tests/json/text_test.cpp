#include <optional>
#include <string>
#include <vector>

#include <gmock/gmock.h>

#include <hackles/core/schema.hpp>
#include <hackles/json/text.hpp>
#include <hackles/perception/cone.hpp>
#include <hackles/world/space.hpp>

#include "support/errors.hpp"

namespace hackles {
namespace {

using ::testing::HasSubstr;
using ::testing::StartsWith;

struct Eyes {
  std::string name{};
  std::vector<Cone> cones{};
  std::uint32_t rays = 4;
  UpAxis up = UpAxis::y;
  std::optional<Vec3> at{};

  static void fields(auto& self, auto& field) {
    field(self.name, required({"name", "What they are called."}));
    field(self.cones, {"cones"});
    field(self.rays, {"rays"});
    field(self.up, {"up"});
    field(self.at, {"at"});
  }
};

std::string fault_in(std::string_view text) {
  return testing::error_of(json::read<Eyes>(text, "a.json"));
}

TEST(Json, WhatIsLeftOutKeepsItsDefault) {
  const auto eyes =
      json::read<Eyes>(R"({"name": "x", "cones": [{"range": 3}], "up": "z"})", "a.json");
  ASSERT_TRUE(eyes);
  EXPECT_EQ(eyes->cones.at(0).range, 3.0F);
  EXPECT_EQ(eyes->cones.at(0).gain, 1.0F);
  EXPECT_EQ(eyes->up, UpAxis::z);
  EXPECT_FALSE(eyes->at);
}

TEST(Json, AByteOrderMarkCrlfAndCommentsAreFine) {
  const auto eyes = json::read<Eyes>(
      "\xEF\xBB\xBF// Mine.\r\n{ /* one\r\ntwo */\r\n\"name\": \"x\" // end\r\n}\r\n// Bye.",
      "a.json");
  ASSERT_TRUE(eyes) << eyes.error().message;
  EXPECT_EQ(eyes->name, "x");
}

TEST(Json, AFaultNamesFileLinePathAndCause) {
  EXPECT_EQ(fault_in("{\"name\": \"x\",\n\"cones\": [{},\n{\"rnage\": 3\n}]}"),
            R"(a.json:3: cones[1].rnage: unknown field; did you mean "range"?)");
  EXPECT_EQ(fault_in("{\"name\": \"x\",\r\n\"cones\": [{\"range\": -1\r\n}]}"),
            "a.json:2: cones[0].range: -1 is out of range; use 0 to 10000 m");
  EXPECT_EQ(fault_in(R"({"name": "x", "rays": "4"})"),
            "a.json:1: rays: expected a number, found a string");
  EXPECT_EQ(fault_in(R"({"name": "x", "up": "Z"})"),
            R"(a.json:1: up: unknown value "Z"; did you mean "z"?)");
  EXPECT_EQ(fault_in(R"({"name": "x", "at": [1, 2]})"),
            "a.json:1: at: expected three numbers, as in [1, 0, 2]");
  EXPECT_EQ(fault_in("{}"), R"(a.json:1: "name" is missing. What they are called.)");
  EXPECT_EQ(fault_in("[]"), "a.json:1: expected an object, found an array");
}

TEST(Json, NumbersThatWouldChangeAreRefused) {
  EXPECT_THAT(fault_in(R"({"name": "x", "rays": -1})"), HasSubstr("out of range"));
  EXPECT_THAT(fault_in(R"({"name": "x", "rays": 2.9})"), HasSubstr("expected a whole number"));
  EXPECT_THAT(fault_in(R"({"name": "x", "at": [0, 1e300, 0]})"),
              HasSubstr("at[1]: 1e+300 is out of range"));
  EXPECT_THAT(fault_in(R"({"name": "x", "rays": 1e999})"), HasSubstr("overflow"));
}

TEST(Json, ADuplicateKeyIsRefusedWithItsPath) {
  EXPECT_EQ(fault_in("{\"cones\": [{}, {\"gain\": 1,\n\"gain\": 2}]}"),
            R"(a.json:2: cones[1]: duplicate key "gain")");
}

TEST(Json, EveryTruncationIsRefusedWithItsLine) {
  const std::string whole = "{\"name\": \"x\",\n\"cones\": [{\"range\": 3}]}";
  for (std::size_t size = 0; size < whole.size(); ++size) {
    EXPECT_THAT(fault_in(whole.substr(0, size)),
                StartsWith(size > 14 ? "a.json:2: " : "a.json:1: "));
  }
}

TEST(Json, TextAfterAZeroByteIsNotDroppedInSilence) {
  EXPECT_THAT(fault_in(std::string_view("{\"name\": \"x\"}\0{}", 16)), HasSubstr("zero byte"));
}

TEST(Json, RunawayNestingIsRefused) {
  EXPECT_THAT(fault_in(std::string(1'000'000, '[')), HasSubstr("nested more than 256 deep"));
}

TEST(Json, WhatIsWrittenReadsBackTheSame) {
  const Eyes eyes{"\"<\x1b>\" \xc3\xa9",
                  {{.range = 0.1F}, {.gain = 1e-7F}},
                  4'000'000'000,
                  UpAxis::z,
                  Vec3{1.5F, -2, 1e9F}};
  const std::string text = json::write(eyes);
  EXPECT_THAT(text, HasSubstr(R"("range": 0.1,)"));
  EXPECT_THAT(text, ::testing::Not(HasSubstr("\x1b")));
  const auto copy = json::read<Eyes>(text, "a.json");
  ASSERT_TRUE(copy) << copy.error().message;
  EXPECT_EQ(copy->name, eyes.name);
  EXPECT_EQ(copy->cones.at(1).gain, 1e-7F);
  EXPECT_EQ(json::write(*copy), text);
}

TEST(Schema, FollowsTheFieldDescriptions) {
  const Value schema = schema_of(Eyes{});
  EXPECT_EQ(json::print(*schema.find("required")), "[\"name\"]\n");
  EXPECT_EQ(
      json::print(*schema.find("properties")
                       ->find("cones")
                       ->find("items")
                       ->find("properties")
                       ->find("range")),
      R"({"type": "number", "minimum": 0, "maximum": 10000, "unit": "m", "description": "How far it reaches.", "default": 20})"
      "\n");
}

}  // namespace
}  // namespace hackles
