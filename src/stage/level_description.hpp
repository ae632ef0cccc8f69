#pragma once

#include <optional>
#include <string>

#include <hackles/stage/floor_plan.hpp>
#include <hackles/stage/level_source.hpp>

namespace hackles::stage {

struct LevelDescription {
  std::optional<std::string> mesh{};
  std::optional<FloorPlan> plan{};
  Space space{};
  BakeSettings bake{};
  LevelTuning tuning{};
  Markers markers{};

  static void fields(auto& self, auto& field) {
    field(self.mesh, {"mesh", "A mesh file, relative to this one."});
    field(self.plan, {"plan", "A floor plan, in place of a mesh."});
    Space::fields(self.space, field);
    field(self.bake, {"bake", "How the walkable surface is found."});
    field(self.tuning, {"derive", "How it is divided, and what is generated in it."});
    field(self.markers, {"markers", "Positions are in the mesh's own axes and unit."});
  }
};

}  // namespace hackles::stage
