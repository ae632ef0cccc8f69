#include <optional>
#include <string>

#include <hackles/core/cursor.hpp>
#include <hackles/stage/files.hpp>
#include <hackles/stage/floor_plan.hpp>
#include <hackles/stage/level_source.hpp>
#include <hackles/stage/mesh_file.hpp>

#include "stage/level_description.hpp"

namespace hackles::stage {
namespace {

Result<LevelDescription> read_description(const std::filesystem::path& path) {
  if (extension_of(path) != ".json") {
    return LevelDescription{.mesh = path.filename().string()};
  }
  const Result<Value> document = read_json(path);
  LevelDescription description;
  const Status status = document ? Cursor(*document).read(description) : document.error();
  return status ? Result<LevelDescription>(std::move(description)) : status.error();
}

Result<Building> read_building(const LevelDescription& description,
                               const std::filesystem::path& path) {
  if (description.mesh.has_value() == description.plan.has_value()) {
    return fail(R"(a level description needs either "mesh" or "plan")").in(path.string());
  }
  if (description.plan) {
    if (description.space != Space{}) {
      return fail(R"("scale", "up" and "handedness" are for meshes; a plan has "cell_size")")
          .in(path.string());
    }
    return build(*description.plan);
  }
  Result<TriangleMesh> mesh = read_mesh(beside(path, *description.mesh));
  if (!mesh) {
    return mesh.error();
  }
  return Building{.mesh = converted(*std::move(mesh), description.space)};
}

}  // namespace

Result<LevelSource> read_level_source(const std::filesystem::path& path) {
  const Result<LevelDescription> description = read_description(path);
  if (!description) {
    return description.error();
  }
  Result<Building> building = read_building(*description, path);
  if (!building) {
    return building.error();
  }
  Markers markers = converted(description->markers, description->space);
  markers.doors.insert(markers.doors.end(), building->doors.begin(), building->doors.end());
  return LevelSource{std::move(building->mesh), description->bake, std::move(markers),
                     description->tuning};
}

}  // namespace hackles::stage
