#include <hackles/bake/bake.hpp>
#include <hackles/mesh/mesh_world.hpp>
#include <hackles/navmesh/bake_surface.hpp>
#include <hackles/stage/baking.hpp>

namespace hackles::stage {

Result<Scenery> bake(LevelSource source, const Progress& progress) {
  const Result<Surface> surface = bake_surface(source.mesh, source.bake, progress);
  Result<MeshWorld> world = surface ? MeshWorld::create(source.mesh) : surface.error();
  if (!world) {
    return world.error();
  }
  Result<Level> level = bake_level(
      *surface, *world,
      {.markers = std::move(source.markers), .tuning = source.tuning, .progress = progress});
  if (!level) {
    return level.error();
  }
  return Scenery{std::make_shared<const Level>(*std::move(level)), std::move(source.mesh)};
}

}  // namespace hackles::stage
