#pragma once

#include <algorithm>
#include <cstdlib>
#include <filesystem>
#include <string>
#include <vector>

namespace hackles::testing {

inline const std::filesystem::path source_folder = HACKLES_SOURCE_DIR;
inline const std::filesystem::path station_file = source_folder / "levels/station.level.json";

/// Our own levels, then every `*.level.json` in the folder `HACKLES_LEVELS`, if that is set.
inline std::vector<std::filesystem::path> level_files() {
  std::vector<std::filesystem::path> files;
  const auto add_from = [&files](const std::filesystem::path& folder) {
    const auto before = static_cast<std::ptrdiff_t>(files.size());
    for (const auto& entry : std::filesystem::directory_iterator(folder)) {
      if (entry.path().string().ends_with(".level.json")) {
        files.push_back(entry.path());
      }
    }
    std::sort(files.begin() + before, files.end());
  };
  add_from(source_folder / "levels");
  if (const char* folder = std::getenv("HACKLES_LEVELS"); folder != nullptr && *folder != '\0') {
    add_from(folder);
  }
  return files;
}

inline std::string level_name(const std::filesystem::path& file) {
  return file.stem().stem().string();
}

}  // namespace hackles::testing
