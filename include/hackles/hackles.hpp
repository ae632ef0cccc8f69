#pragma once

/// All that most hosts need: baking, loading, the simulation, the stock brains and the recorder.
/// To use a module alone, such as trees, machines, the router or `crt`, include its own header. A
/// file that only calls a `Simulation` needs just `sim/simulation.hpp`.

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
