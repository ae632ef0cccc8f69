#include "cases.hpp"

#include "support/levels.hpp"

namespace hackles::bench {

std::vector<LevelCase> level_cases() {
  std::vector<LevelCase> cases;
  for (const std::filesystem::path& file : testing::level_files()) {
    cases.push_back({testing::level_name(file), file});
  }
  return cases;
}

}  // namespace hackles::bench
