#pragma once

/// All that most hosts need: baking, loading, the simulation, the stock brains and the recorder.
/// Each module also has headers of its own; trees, machines, the router, Detour's adapter and `crt`
/// are only there.

#include <hackles/actor/duties.hpp>
#include <hackles/bake/bake.hpp>
#include <hackles/bake/grid.hpp>
#include <hackles/bake/polygons.hpp>
#include <hackles/brains/brains.hpp>
#include <hackles/influence/influence_map.hpp>
#include <hackles/mesh/mesh_world.hpp>
#include <hackles/recording/recorder.hpp>
#include <hackles/sim/adapter_check.hpp>
#include <hackles/sim/simulation.hpp>
#include <hackles/world/level_draw.hpp>
#include <hackles/world/level_file.hpp>
#include <hackles/world/lookup.hpp>

#if __has_include(<hackles/navmesh/bake_surface.hpp>)
#include <hackles/navmesh/bake_surface.hpp>
#include <hackles/navmesh/import_surface.hpp>
#endif
