#pragma once

#include <filesystem>

#include <hackles/bake/tuning.hpp>
#include <hackles/navmesh/bake_settings.hpp>
#include <hackles/world/markers.hpp>
#include <hackles/world/triangle_mesh.hpp>

namespace hackles::stage {

/// All that a bake starts from, in Hackles' own space.
struct LevelSource {
  TriangleMesh mesh{};
  BakeSettings bake{};
  Markers markers{};
  LevelTuning tuning{};
};

/// Reads a level description (`.json`) or a bare mesh.
Result<LevelSource> read_level_source(const std::filesystem::path& path);

}  // namespace hackles::stage
