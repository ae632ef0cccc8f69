#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <memory>
#include <string>

#include <hackles/crt/tuning.hpp>
#include <hackles/sim/brain.hpp>
#include <hackles/stage/baking.hpp>
#include <hackles/stage/scenario.hpp>

namespace hackles::stage {

enum class FileKind : std::uint8_t {
  mesh,
  level_description,
  baked_level,
  scenario,
  brain,
  crt_tuning
};
constexpr std::array<std::string_view, 6> names(FileKind /*tag*/) {
  return {"a mesh",  "a level description", "a baked level", "a scenario",
          "a brain", "a CRT tuning"};
}

/// Tells by the content, and for JSON by the extension `.json` too.
Result<FileKind> kind_of(const std::filesystem::path& path);

/// Reads a baked level, or bakes a mesh or a level description.
Result<Scenery> open_level(const std::filesystem::path& path, const Progress& progress = {});

/// Loads a brain file and the files that it extends.
Result<SharedBrain> read_brain(const std::filesystem::path& path);

Result<crt::Tuning> read_crt_tuning(const std::filesystem::path& path);

/// All that a stage starts from.
struct Production {
  Scenery scenery{};
  Scenario scenario{};
  std::map<std::string, SharedBrain> brains{};  ///< Those that roles name, besides the stock ones.
};

/// Opens a scenario, or a level as a scenario without actors.
Result<Production> open_production(const std::filesystem::path& path,
                                   const Progress& progress = {});

}  // namespace hackles::stage
