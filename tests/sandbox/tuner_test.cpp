#include "sandbox/tuner.hpp"

#include <gmock/gmock.h>

#include <hackles/sim/brain.hpp>
#include <hackles/sim/stalk.hpp>

#include "support/errors.hpp"
#include "support/scenes.hpp"
#include "support/scratch.hpp"

namespace hackles::testing {
namespace {

using sandbox::Knob;
using sandbox::Tuner;

std::size_t knob_at(const Tuner& tuner, const std::vector<std::string>& path) {
  return static_cast<std::size_t>(std::ranges::find(tuner.knobs(), path, &Knob::path) -
                                  tuner.knobs().begin());
}

Status set_range(Tuner& tuner, double range) {
  return tuner.set(knob_at(tuner, {"sight", "cones", "0", "range"}), range);
}

float range_of(const SharedBrain& brain) { return brain->faculties().cones.cones()[0].range; }

TEST(Tuner, EveryStockKnobStartsWithinItsSlider) {
  for (const std::string_view name : brains::stock_names()) {
    const Tuner tuner = must(Tuner::open(std::string(name)));
    EXPECT_GT(tuner.knobs().size(), 30U);
    EXPECT_EQ(tuner.brain()->identity().name, name);
    for (const Knob& knob : tuner.knobs()) {
      const auto [low, high] = knob.handy_range();
      EXPECT_TRUE(knob.low <= low && low <= knob.base && knob.base <= high && high <= knob.high &&
                  low < high)
          << name << ' ' << ::testing::PrintToString(knob.path);
    }
  }
}

TEST(Tuner, SavesOnlyWhatDiffersInAFileThatLoads) {
  const Scratch scratch;
  Tuner tuner = must(Tuner::open("guard"));
  ASSERT_TRUE(set_range(tuner, 12.5));
  ASSERT_TRUE(tuner.set(knob_at(tuner, {"can", "vents"}), 1.0));
  EXPECT_EQ(range_of(tuner.brain()), 12.5F);
  const std::filesystem::path path = must(tuner.save(scratch / ""));
  EXPECT_EQ(text_of(path), json::print(must(json::parse(
                               R"({"extends": "guard", "sight": {"cones": {"0": {"range": 12.5}}},
                                   "can": {"vents": true}})",
                               ""))));
  EXPECT_EQ(range_of(must(stage::read_brain(path))), 12.5F);
  ASSERT_TRUE(tuner.reset());
  EXPECT_EQ(range_of(tuner.brain()), 25.0F);
}

TEST(Tuner, NeverWritesOverWhatAPersonWrote) {
  const Scratch scratch;
  const std::string own = "// Mine.\n{\"extends\": \"guard\", \"hearing\": {\"acuity\": 2}}";
  const std::filesystem::path source = scratch.write("ann.tuned.json", own);
  Tuner tuner = must(Tuner::open(source.string()));
  ASSERT_TRUE(set_range(tuner, 10.0));
  EXPECT_EQ(must(tuner.save({})), scratch / "ann.tuned-2.json");
  EXPECT_EQ(must(tuner.save({})), scratch / "ann.tuned-2.json");
  EXPECT_EQ(must(stage::read_brain(scratch / "ann.tuned-2.json"))->faculties().acuity, 2.0F);
  scratch.write("ann.tuned-2.json", own);
  EXPECT_EQ(must(tuner.save({})), scratch / "ann.tuned-3.json");
  EXPECT_EQ(text_of(source), own);
  EXPECT_EQ(text_of(scratch / "ann.tuned-2.json"), own);
}

TEST(Tuner, FollowsEditsAlongTheChainAndKeepsItsBrainThroughABadOne) {
  const Scratch scratch;
  scratch.write("base.json", R"({"extends": "guard"})");
  Tuner tuner =
      must(Tuner::open(scratch.write("ann.json", R"({"extends": "base.json"})").string()));
  ASSERT_TRUE(set_range(tuner, 10.0));
  EXPECT_FALSE(tuner.poll());

  scratch.write("base.json", R"({"extends": "guard", "hearing": {"acuity": -1}})");
  const SharedBrain before = tuner.brain();
  EXPECT_TRUE(tuner.poll());
  EXPECT_THAT(tuner.fault(), ::testing::HasSubstr("base.json:1: hearing.acuity"));
  EXPECT_EQ(tuner.brain(), before);
  EXPECT_FALSE(tuner.poll());
  EXPECT_TRUE(set_range(tuner, 11.0));

  scratch.write("base.json", R"({"extends": "guard", "hearing": {"acuity": 3}})");
  EXPECT_TRUE(tuner.poll());
  EXPECT_EQ(tuner.fault(), "");
  EXPECT_EQ(tuner.brain()->faculties().acuity, 3.0F);
  EXPECT_EQ(range_of(tuner.brain()), 11.0F);

  scratch.write("ann.json", R"({"extends": "base.json", "sight": {"cones": {"0": {"range": 7}}}})");
  EXPECT_TRUE(tuner.poll());
  EXPECT_EQ(range_of(tuner.brain()), 7.0F);
}

TEST(Tuner, KnobsShowWhatAPresetImplies) {
  Tuner tuner = must(Tuner::open("hunter"));
  const std::size_t preset = knob_at(tuner, {"director", "preset"});
  const std::size_t peak = knob_at(tuner, {"director", "pacing", "peak"});
  ASSERT_LT(std::max(preset, peak), tuner.knobs().size());
  std::vector<double> peaks;
  for (std::size_t choice = 0; choice < tuner.knobs()[preset].choices.size(); ++choice) {
    ASSERT_TRUE(tuner.set(preset, static_cast<double>(choice)));
    peaks.push_back(tuner.knobs()[peak].value);
    EXPECT_EQ(peaks.back(), tuner.brain()->faculties().stalking->director.pacing.peak);
  }
  EXPECT_NE(peaks.front(), peaks.back());
}

TEST(Tuner, AValueThatTheBrainRefusesChangesNothing) {
  Tuner tuner = must(Tuner::open("fearful"));
  EXPECT_THAT(error_of(tuner.set(knob_at(tuner, {"fear", "light_from"}), 99.0)),
              ::testing::HasSubstr("fear"));
  EXPECT_FALSE(set_range(tuner, infinity));
  EXPECT_FALSE(tuner.is_changed());
}

}  // namespace
}  // namespace hackles::testing
