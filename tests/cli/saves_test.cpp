#include <string>

#include <gmock/gmock.h>

#include <hackles/json/text.hpp>

#include "support/stored.hpp"

namespace hackles::testing {
namespace {

class SavingProgram : public ::testing::Test {
 protected:
  /// Runs `hackles run` in the scratch folder, after `preamble`, and gives all that it prints.
  std::string run(const std::string& arguments, std::string_view preamble = "") {
    failed =
        scratch.shell(concat(preamble, "'" HACKLES_PROGRAM "' run ", arguments, " >out 2>&1")) != 0;
    return text_of(scratch / "out");
  }

  std::string hash_of(const std::string& arguments) {
    const std::string out = run(arguments + " --json");
    return failed ? out : must(json::parse(out, "out")).find("hash")->text;
  }

  const Scratch scratch;
  const std::string arena_file =
      concat('\'', (formats_folder / "arena.scenario.json").string(), '\'');
  const std::string station_path = concat('\'', station_file.string(), '\'');
  bool failed = false;
};

TEST_F(SavingProgram, ARunThatGoesOnInANewProcessEndsOnTheSameHash) {
  // Threads share the work from 64 actors.
  const std::string crowd = " --guards 40 --fearful 10 --zombies 16 --hunter --intruder";
  for (const auto& [input, cast] : {std::pair(arena_file, std::string()), {station_path, crowd}}) {
    const std::string whole = hash_of(input + cast + " --seconds 20");
    ASSERT_FALSE(failed) << whole;
    for (const char* saving : {" --threads 1", " --threads 2"}) {
      EXPECT_NE(hash_of(concat(input, cast, saving, " --seconds 12 --save half")), whole);
      for (const char* loading : {" --threads 1", " --threads 2"}) {
        EXPECT_EQ(hash_of(concat(input, loading, " --seconds 8 --load half")), whole);
      }
    }
  }
}

TEST_F(SavingProgram, NeverLeavesAHalfWrittenFileInPlaceOfAGoodOne) {
  run(arena_file + " --seconds 1 --save slot");
  const std::string good = text_of(scratch / "slot");
  ASSERT_GT(good.size(), 2048U);
  // Files may grow only to 1 or 2 KiB. First the write fails, and then it kills the program.
  EXPECT_THAT(run(arena_file + " --seconds 0 --save slot", "trap '' XFSZ && ulimit -f 2 && "),
              ::testing::HasSubstr("slot: cannot be written"));
  EXPECT_TRUE(failed && text_of(scratch / "slot") == good);
  EXPECT_FALSE(std::filesystem::exists(scratch / "slot.partial"));
  run(arena_file + " --seconds 0 --save slot", "ulimit -c 0 && ulimit -f 2 && ");
  EXPECT_TRUE(failed && text_of(scratch / "slot") == good);

  EXPECT_THAT(run(station_path + " --load slot --save slot"),
              ::testing::HasSubstr("slot: the save is from another level"));
  EXPECT_TRUE(failed && text_of(scratch / "slot") == good);
  run(arena_file + " --seconds 1 --load slot --save slot");
  EXPECT_TRUE(!failed && text_of(scratch / "slot") != good);
}

}  // namespace
}  // namespace hackles::testing
