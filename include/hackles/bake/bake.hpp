#pragma once

#include <hackles/bake/tuning.hpp>
#include <hackles/core/progress.hpp>
#include <hackles/world/level.hpp>
#include <hackles/world/world.hpp>

namespace hackles {

struct BakeOptions {
  Space space{};  ///< That of the world and the markers.
  Markers markers{};
  LevelTuning tuning{};
  Progress progress{};
};

/// Derives all that the AI needs from a walkable surface in Hackles' own space. `world` must show
/// every door open and no smoke. The level's surface is `surface`, cut at doors and portals; only
/// the markers decide which polygons are thresholds.
Result<Level> bake_level(const Surface& surface, World& world, const BakeOptions& options = {});

}  // namespace hackles
