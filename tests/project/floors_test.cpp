#include <filesystem>
#include <map>
#include <sstream>
#include <string>
#include <vector>

#include <gmock/gmock.h>

#include "support/levels.hpp"
#include "support/scratch.hpp"

namespace hackles::testing {
namespace {

using Floors = std::map<std::string, int, std::less<>>;

/// Reads the table in the architecture guide, so that the guide stays true.
Floors documented_floors() {
  Floors floors;
  std::istringstream page(text_of(source_folder / "docs/architecture.md"));
  for (std::string line; std::getline(page, line);) {
    if (line.size() > 8 && line.starts_with("| ") && line.substr(3, 4) == " | `") {
      floors[line.substr(7, line.find('`', 7) - 7)] = line[2] - '0';
    }
  }
  return floors;
}

/// The includes of a file in `folder` that break the rules.
std::vector<std::string> trespasses(const std::string& text, const std::string& folder,
                                    bool is_public, const Floors& floors) {
  std::vector<std::string> found;
  std::istringstream lines(text);
  for (std::string line; std::getline(lines, line);) {
    if (!line.starts_with("#include ") || line.find_first_of("<\"") != 9) {
      continue;
    }
    std::string path = line.substr(10, line.find_first_of(">\"", 10) - 10);
    const bool is_ours = line[9] == '"' || path.starts_with("hackles/");
    path = path.starts_with("hackles/") ? path.substr(8) : path;
    const std::string other = path.substr(0, path.find('/'));
    const bool is_standard = path.find_first_of("./") == std::string::npos;
    const bool may =
        is_ours ? other == folder || ((line[9] == '<' || !is_public) && floors.contains(other) &&
                                      floors.at(other) < floors.at(folder))
                : !is_public || is_standard || other == "glm";
    const bool sees_recast = !is_ours && (path.contains("Recast") || path.contains("Detour"));
    if (!may || (sees_recast && folder != "navmesh")) {
      found.push_back(line);
    }
  }
  return found;
}

TEST(Floors, AFolderIncludesOnlyLowerFloors) {
  const Floors floors = documented_floors();
  int files = 0;
  for (const std::string root : {"include/hackles", "src"}) {
    for (const auto& entry : std::filesystem::recursive_directory_iterator(source_folder / root)) {
      const std::filesystem::path relative = entry.path().lexically_relative(source_folder / root);
      if (entry.is_regular_file() && relative.has_parent_path()) {
        const std::string folder = relative.begin()->string();
        ASSERT_TRUE(floors.contains(folder))
            << "docs/architecture.md gives no floor for " << folder;
        EXPECT_THAT(trespasses(text_of(entry.path()), folder, root != "src", floors),
                    ::testing::IsEmpty())
            << entry.path();
        ++files;
      }
    }
  }
  EXPECT_GT(files, 100);
}

TEST(Floors, TheCheckCatchesEachKindOfTrespass) {
  const Floors floors = documented_floors();
  for (const std::string line :
       {"#include <hackles/sim/brain.hpp>", "#include <hackles/fsm/state.hpp>",
        "#include <hackles/hackles.hpp>", "#include <hwy/highway.h>",
        "#include \"json/private.hpp\""}) {
    EXPECT_THAT(trespasses(line, "bt", true, floors), ::testing::ElementsAre(line));
  }
  EXPECT_EQ(trespasses("#include <DetourNavMesh.h>", "route", false, floors).size(), 1U);
}

}  // namespace
}  // namespace hackles::testing
