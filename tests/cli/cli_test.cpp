#include <string>

#include <gmock/gmock.h>

#include <hackles/crt/presets.hpp>
#include <hackles/crt/screen.hpp>
#include <hackles/json/text.hpp>
#include <hackles/stage/files.hpp>
#include <hackles/stage/image_file.hpp>

#include "support/levels.hpp"
#include "support/plans.hpp"
#include "support/scratch.hpp"

namespace hackles {
namespace {

using ::testing::HasSubstr;
using ::testing::StartsWith;

class CommandLine : public ::testing::Test {
 protected:
  /// Runs the program in the scratch folder, and gives its exit status.
  int hackles(const std::string& arguments) {
    const int status = scratch.shell(concat("'" HACKLES_PROGRAM "' ", arguments, " >out 2>err"));
    out = testing::text_of(scratch / "out");
    err = testing::text_of(scratch / "err");
    return status;
  }

  std::string hash_of(const std::string& arguments) {
    EXPECT_EQ(hackles(arguments + " --json"), 0) << err;
    return testing::must(json::parse(out, "out")).find("hash")->text;
  }

  static std::string in_source(std::string_view path) {
    return concat('\'', (testing::source_folder / path).string(), '\'');
  }

  const std::string station = in_source("levels/station.level.json");
  const testing::Scratch scratch;
  std::string out;
  std::string err;
};

TEST_F(CommandLine, RunPrintsATimelineAndASummaryAndDrawsEachStorey) {
  ASSERT_EQ(hackles("run " + station +
                    " --guards 4 --intruder --seconds 120 --svg run.svg --tree guard1"),
            0)
      << err;
  EXPECT_EQ(err, "") << "there is no progress bar without a terminal";
  for (const char* part :
       {"guard4    heads for", "SEES intruder", "-> hunting", "areas seen", "do look_around"}) {
    EXPECT_THAT(out, HasSubstr(part));
  }
  const std::string svg = testing::text_of(scratch / "run.svg");
  EXPECT_THAT(svg, ::testing::AllOf(StartsWith("<svg"), HasSubstr("Storey 2"),
                                    ::testing::Not(HasSubstr("Storey 3"))));
}

TEST_F(CommandLine, ABakedLevelRunsAloneAndGivesTheSameRun) {
  ASSERT_EQ(hackles("bake " + station + " -o station.hlevel --svg level.svg"), 0) << err;
  EXPECT_THAT(testing::text_of(scratch / "level.svg"), HasSubstr("low cover"));
  EXPECT_EQ(hash_of("run station.hlevel --intruder --seed 5"),
            hash_of("run " + station + " --intruder --seed 5"));
  EXPECT_NE(hash_of("run station.hlevel --intruder --seed 5"),
            hash_of("run station.hlevel --intruder --seed 6"));

  const std::string whole = testing::text_of(scratch / "station.hlevel");
  scratch.write("cut.hlevel", whole.substr(0, whole.size() / 2));
  EXPECT_EQ(hackles("run cut.hlevel"), 1);
  EXPECT_THAT(err, ::testing::AllOf(StartsWith("hackles: cut.hlevel: "), HasSubstr("truncated")));
}

TEST_F(CommandLine, JsonHasTheDocumentedShape) {
  scratch.write("room.obj", "v 0 0 0\nv 0 0 10\nv 12 0 10\nv 12 0 0\nf 1 2 3 4\n");
  scratch.write("s.json", R"({"level": "room.obj", "seconds": 20, "actors": [
    {"name": "ann", "brain": "guard", "at": [2, 0, 2], "facing": [1, 0, 0], "hold": true},
    {"name": "player", "faction": "intruder", "at": [8, 0, 2]}],
    "script": [{"time": 3, "actor": "player", "teleport": [50, 0, 2]}]})");
  ASSERT_EQ(hackles("run s.json --json"), 0) << err;
  EXPECT_THAT(
      out, HasSubstr(R"({"name": "player", "state": "scripted", "at": [50, 0, 2], "walked": 0,)"));
  EXPECT_THAT(out, HasSubstr(R"("actor": "ann", "kind": "saw", "target": "player")"));
  EXPECT_THAT(out, HasSubstr(R"("actor": "ann", "kind": "lost")"));
}

TEST_F(CommandLine, BadInputGivesOneLineAndStatusOne) {
  scratch.write("floor.obj", "v 0 0 0\nv 0 0 10\nv 12 0 10\nf 1 2 3\n");
  for (const char* arguments : {"run absent.obj", "bake absent.obj -o x", "check absent.json",
                                "init gard", "schema levle", "bake floor.obj -o floor.obj",
                                "run floor.obj --tree nobody", "bake floor.obj -o no/such/x"}) {
    EXPECT_EQ(hackles(arguments), 1) << arguments;
    EXPECT_THAT(err, StartsWith("hackles: "));
    EXPECT_EQ(std::ranges::count(err, '\n'), 1) << err;
    EXPECT_EQ(out, "");
  }
}

TEST_F(CommandLine, WrongUsageGivesStatusTwo) {
  for (const char* arguments : {"", "walk", "run", "run x --guards -1", "run x --seconds nan",
                                "run x --fps 0", "run x --seed -1", "bake x", "schema"}) {
    EXPECT_EQ(hackles(arguments), 2) << arguments;
  }
  EXPECT_EQ(hackles("--help"), 0);
}

TEST_F(CommandLine, CheckAcceptsWhatInitPrintsAndReportsEveryBadFile) {
  ASSERT_EQ(hackles("init zombie"), 0);
  scratch.write("mine.json", out);
  scratch.write("bad.json", "{\"extends\": \"mine.json\",\n\"reach\": -1}");
  EXPECT_EQ(hackles("check bad.json mine.json absent.json"), 1);
  EXPECT_EQ(out, "mine.json: ok, a brain\n");
  EXPECT_THAT(err, StartsWith("hackles: bad.json:2: reach: -1 is out of range; use 0.1 to 100 "
                              "m\nhackles: absent.json"));
}

TEST_F(CommandLine, EachExampleScenarioRuns) {
  int count = 0;
  for (const auto& entry :
       std::filesystem::directory_iterator(testing::source_folder / "examples/scenarios")) {
    if (entry.path().string().ends_with(".scenario.json")) {
      EXPECT_EQ(hackles(concat("run '", entry.path().string(), '\'')), 0) << err;
      EXPECT_THAT(out, HasSubstr("SEES"));
      ++count;
    }
  }
  EXPECT_GT(count, 0);
}

class CrtCommand : public CommandLine {
 protected:
  void SetUp() override {
    for (std::size_t i = 0; i < original.rgba.size(); ++i) {
      original.rgba[i] = static_cast<std::byte>(i % 4 == 3 ? 200 : 60 * (i % 4) + i / 40);
    }
    ASSERT_TRUE(stage::write_file(scratch / "in.png",
                                  testing::must(encode(original, stage::ImageFormat::png))));
  }

  stage::Image image(std::string_view name) const {
    return testing::must(stage::read_image(scratch / name));
  }

  stage::Image original{33, 20, std::vector<std::byte>(std::size_t{33} * 20 * 4)};
};

TEST_F(CrtCommand, WritesWhatAScreenShowsAtThatTimeInEachFormat) {
  crt::Screen screen = testing::must(crt::Screen::create(crt::preset(crt::Preset::vhs), 5));
  screen.set_intensity(3);
  for (int frame = 0; frame < 45; ++frame) {
    screen.advance(1.0 / 30);
  }
  ASSERT_TRUE(screen.moment().bands[0].height == 0 && screen.moment().shift == 0);
  ASSERT_TRUE(screen.apply(original.frame()));
  for (const std::string name : {"a.png", "b.BMP", "c.Tga", "d.JPEG"}) {
    ASSERT_EQ(hackles("crt in.png " + name + " --preset vhs --seed 5 --intensity 3 --time 1.5"), 0);
    EXPECT_THAT(out, StartsWith(name + ": 33x20, "));
    EXPECT_EQ(image(name).width, 33);
    EXPECT_EQ(image(name).rgba == original.rgba, name != "d.JPEG") << name;
  }
}

TEST_F(CrtCommand, TakesATuningFileThatCheckAccepts) {
  const std::string example = in_source("examples/access_tuner/worn_out.crt.json");
  ASSERT_EQ(hackles("check " + example), 0) << err;
  EXPECT_THAT(out, HasSubstr("ok, a CRT tuning"));
  ASSERT_EQ(hackles("crt in.png worn.png --preset " + example), 0) << err;
  EXPECT_NE(image("worn.png").rgba, original.rgba);
  scratch.write("none.json", R"({"vignette": 0})");
  ASSERT_EQ(hackles("check none.json"), 0) << err;
  ASSERT_EQ(hackles("crt in.png same.png --preset none.json"), 0) << err;
  EXPECT_EQ(image("same.png").rgba, original.rgba);
}

TEST_F(CrtCommand, NamesTheCauseOfARefusalAndKeepsTheOldOutput) {
  scratch.write("old.png", "precious");
  scratch.write("words.png", "These are no pixels.");
  scratch.write("cut.png", testing::text_of(scratch / "in.png").substr(0, 80));
  scratch.write("huge.ppm", "P6 20000 20000 255 rgb");
  scratch.write("typo.json", R"({"bloom": {"raduis": 3}})");
  for (const auto& [arguments, cause] :
       {std::pair("words.png old.png", "words.png: not a PNG, JPEG, BMP or TGA image"),
        {"cut.png old.png", "cut.png: the image is damaged"},
        {"huge.ppm old.png", "huge.ppm: 20000x20000 pixels is out of range; use 1 to 16384"},
        {"absent.png old.png", "absent.png: cannot be read"},
        {"in.png new.GIF", "new.GIF: unknown kind of image"},
        {"in.png in.png", "this is the input"},
        {"in.png old.png --preset vsh", "did you mean \"vhs\""},
        {"in.png old.png --preset typo.json", "typo.json:1: bloom.raduis: unknown field"}}) {
    EXPECT_EQ(hackles(concat("crt ", arguments)), 1) << arguments;
    EXPECT_THAT(err, HasSubstr(cause));
  }
  EXPECT_EQ(hackles("crt in.png old.png --intensity 9"), 2);
  EXPECT_EQ(testing::text_of(scratch / "old.png"), "precious");
}

TEST_F(CommandLine, TheReferencePageIsUpToDate) {
  ASSERT_EQ(hackles("schema --markdown"), 0);
  EXPECT_EQ(out, testing::text_of(testing::source_folder / "docs/reference.md"))
      << "run: hackles schema --markdown > docs/reference.md";
}

}  // namespace
}  // namespace hackles
