#pragma once

#include <hackles/core/fields.hpp>

namespace hackles {

/// How triangles become a walkable surface. The defaults suit a human in a building with doorways
/// 1 m wide.
struct BakeSettings {
  float cell_size = 0.1F;
  float cell_height = 0.1F;
  float agent_height = 1.8F;
  float agent_radius = 0.3F;
  float agent_climb = 0.4F;
  float agent_slope = 46.0F;

  static void fields(auto& self, auto& field) {
    field(self.cell_size,
          {"cell_size", "The width of a voxel; a third to a half of the radius.", "m", 0.01, 10});
    field(self.cell_height, {"cell_height", "The height of a voxel.", "m", 0.01, 10});
    field(self.agent_height, {"agent_height", "The least headroom.", "m", 0.1, 50});
    field(self.agent_radius, {"agent_radius", "How far to keep from walls.", "m", 0, 20});
    field(self.agent_climb, {"agent_climb", "The highest step.", "m", 0, 20});
    field(self.agent_slope, {"agent_slope", "The steepest floor.", "degrees", 0, 85});
  }
};

}  // namespace hackles
