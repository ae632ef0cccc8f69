// The commands that answer questions about runs: why and audit, and what run adds for them.

#include <string>

#include <gmock/gmock.h>

#include <hackles/core/text.hpp>

#include "support/levels.hpp"
#include "support/scratch.hpp"

namespace hackles {
namespace {

using ::testing::AllOf;
using ::testing::EndsWith;
using ::testing::HasSubstr;
using ::testing::Not;

/// Both of the program's outputs in that folder, and then its exit status as in "exit 1".
std::string transcript(const testing::Scratch& folder, const std::string& arguments) {
  const int status = folder.shell(concat("'" HACKLES_PROGRAM "' ", arguments, " >log 2>&1"));
  return concat(testing::text_of(folder / "log"), "exit ", status);
}

std::string station_argument() { return concat('\'', testing::station_file.string(), '\''); }

TEST(WhyCommand, AnswersFromARecordingAloneEvenIfItIsCut) {
  const testing::Scratch folder;
  ASSERT_THAT(transcript(folder, "run " + station_argument() + " --seconds 20 --record a.hrec"),
              EndsWith("exit 0"));
  EXPECT_THAT(transcript(folder, "why a.hrec --actor guard2 --at 12"),
              AllOf(HasSubstr("calm_patrol"), HasSubstr("Not \"fighting\""), EndsWith("exit 0")));
  EXPECT_THAT(transcript(folder, "check a.hrec"), HasSubstr("ok, a recording from 0.0 to 20.0 s"));
  const std::string bytes = testing::text_of(folder / "a.hrec");
  folder.write("cut.hrec", bytes.substr(0, bytes.size() - 1000));
  EXPECT_THAT(transcript(folder, "why cut.hrec --actor '#1' --at 2"),
              AllOf(HasSubstr("warning: the recording is cut short"), HasSubstr("guard2"),
                    EndsWith("exit 0")));
  EXPECT_THAT(transcript(folder, "why a.hrec --actor gaurd2 --at 2"),
              AllOf(HasSubstr("did you mean \"guard2\""), EndsWith("exit 1")));
  EXPECT_THAT(transcript(folder, "why a.hrec --actor guard2 --at 21"), EndsWith("20.0 s\nexit 1"));
  EXPECT_THAT(transcript(folder, "why a.hrec --actor guard2 --at nan"), EndsWith("exit 2"));
  EXPECT_THAT(transcript(folder, "why " + station_argument() + " --actor a --at 1"),
              AllOf(HasSubstr("not a Hackles recording"), EndsWith("exit 1")));
}

TEST(AuditCommand, ThresholdsSetTheExitStatus) {
  const testing::Scratch folder;
  const std::string audit = "audit " + station_argument() + " --runs 2";
  EXPECT_THAT(transcript(folder, audit + " --heat-maps maps"),
              AllOf(HasSubstr("2 runs of 600 s"), Not(HasSubstr("FAIL")), EndsWith("exit 0")));
  EXPECT_THAT(testing::text_of(folder / "maps/traffic.svg"), HasSubstr("Storey 2"));
  EXPECT_THAT(
      transcript(folder, audit + " --max-predictability 1 --json"),
      AllOf(HasSubstr("\"passed\": false"), HasSubstr("a player guesses"), EndsWith("exit 1")));
  EXPECT_THAT(transcript(folder, audit + " --max-unseen 101"), EndsWith("exit 2"));
}

TEST(RunCommand, TellsHowAnIntruderFaresAgainstTheHunterAndWhatItUnlocks) {
  const testing::Scratch folder;
  const std::string run = "run " + station_argument() + " --hunter --intruder --seconds 1500";
  EXPECT_THAT(transcript(folder, run),
              AllOf(HasSubstr("the director's hint"), HasSubstr("the director's phase"),
                    HasSubstr("sweeps round"), HasSubstr("LEARNS"), HasSubstr("hunter unlocked"),
                    HasSubstr("intruder, a hider: objectives"), Not(HasSubstr("guard1"))));
  EXPECT_THAT(transcript(folder, run + " --style decoy --json"),
              AllOf(HasSubstr("\"unlocks\""), HasSubstr("\"deaths\""), HasSubstr("decoy")));
  EXPECT_THAT(transcript(folder, run + " --style coward"), EndsWith("exit 2"));
}

}  // namespace
}  // namespace hackles
