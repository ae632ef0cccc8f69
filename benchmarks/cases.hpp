#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include <hackles/stage/level_source.hpp>

#include "support/plans.hpp"

namespace hackles::bench {

/// A level that workloads run on. Reading it waits until a benchmark that passed the filter asks.
struct LevelCase {
  std::string name;
  std::filesystem::path file;

  stage::LevelSource read() const { return testing::must(stage::read_level_source(file)); }
};

/// Our own levels, then every `*.level.json` in the folder `HACKLES_LEVELS`.
std::vector<LevelCase> level_cases();

/// Each workload's file defines one, `const Workload rays{register_rays};`, whose function
/// registers benchmarks named `workload/case/contender`. Our contender is `hackles`.
struct Workload {
  using Registrar = void (*)();

  explicit Workload(Registrar registrar) { all().push_back(registrar); }

  static std::vector<Registrar>& all() {
    static std::vector<Registrar> registrars;
    return registrars;
  }
};

}  // namespace hackles::bench
