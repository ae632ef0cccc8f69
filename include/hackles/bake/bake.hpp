#pragma once

#include <hackles/bake/areas.hpp>
#include <hackles/bake/cells.hpp>
#include <hackles/bake/portals.hpp>
#include <hackles/bake/rooms.hpp>
#include <hackles/bake/tuning.hpp>
#include <hackles/core/progress.hpp>
#include <hackles/world/converted_world.hpp>
#include <hackles/world/level.hpp>

namespace hackles {

struct BakeOptions {
  Space space{};  ///< That of the world and the markers.
  Markers markers{};
  LevelTuning tuning{};
  Progress progress{};
};

/// Derives all that the AI needs from a walkable surface. `world` must show every door open.
inline Result<Level> bake_level(const Surface& surface, World& world,
                                const BakeOptions& options = {}) {
  if (const Status status = check_fields(options.tuning); !status) {
    return status.error();
  }
  ConvertedWorld ours(world, options.space);
  const Markers markers = converted(options.markers, options.space);
  Level level{.cell_size = options.tuning.cell_size};
  for (const Door& door : markers.doors) {
    level.doors.add(door);
  }
  baking::add_rooms(level, surface, markers, options.tuning, ours);
  baking::add_portals(level);
  baking::CellMaker(level).run();
  baking::add_areas(level, Table<CellId, baking::Claim>(level.cells.size()), markers.areas,
                    options.tuning.area_size, ours);
  return level;
}

}  // namespace hackles
