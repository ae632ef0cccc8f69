#pragma once

#include <memory>

#include <hackles/core/progress.hpp>
#include <hackles/stage/level_source.hpp>
#include <hackles/world/level.hpp>

namespace hackles::stage {

/// A baked level with the triangles that block sight in it.
struct Scenery {
  std::shared_ptr<const Level> level{};
  TriangleMesh collision{};
};

Result<Scenery> bake(LevelSource source, const Progress& progress = {});

}  // namespace hackles::stage
