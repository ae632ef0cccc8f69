#include <optional>
#include <string>

#include <hackles/json/text.hpp>
#include <hackles/stage/files.hpp>
#include <hackles/stage/floor_plan.hpp>
#include <hackles/stage/level_source.hpp>
#include <hackles/stage/mesh_file.hpp>

namespace hackles::stage {
namespace {

struct LevelDescription {
  std::optional<std::string> mesh{};
  std::optional<FloorPlan> plan{};
  Space space{};
  BakeSettings bake{};
  Markers markers{};

  static void fields(auto& self, auto& field) {
    field(self.mesh, {"mesh", "A mesh file, relative to this one."});
    field(self.plan, {"plan", "A floor plan, in place of a mesh."});
    Space::fields(self.space, field);
    field(self.bake, {"bake", "How the walkable surface is found."});
    field(self.markers, {"markers", "Positions are in the mesh's own axes and unit."});
  }
};

Result<LevelDescription> read_description(const std::filesystem::path& path) {
  if (extension_of(path) != ".json") {
    return LevelDescription{.mesh = path.filename().string()};
  }
  const Result<std::string> text = read_file(path);
  if (!text) {
    return text.error();
  }
  return json::read<LevelDescription>(*text, path.string());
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
  return LevelSource{std::move(building->mesh), description->bake, std::move(markers)};
}

}  // namespace hackles::stage
