#pragma once

#include <cstdint>

#include <hackles/core/fields.hpp>

namespace hackles {

/// What searchers assume about someone who has got away, and what they may spend on finding him.
struct PursuitTuning {
  float speed = 4.0F;
  float range = 45.0F;
  float ground = 900.0F;
  float onward = 4.0F;
  float hiding = 12.0F;
  float shelter = 3.0F;
  float spacing = 15.0F;
  float height = 0.8F;
  std::uint32_t cells = 2048;
  std::uint32_t rays = 32;

  static void fields(auto& self, auto& field) {
    field(self.speed, {"speed", "How fast the target is thought to flee.", "m/s", 0.1, 100});
    field(self.range, {"range", "How far he may go, on foot.", "m", 1, 1000});
    field(self.ground,
          {"ground", "The floor within his reach when he has likely stopped.", "m2", 1, 100'000});
    field(self.onward,
          {"onward", "How much likelier he is to keep on than turn back.", "", 1, 100});
    field(self.hiding,
          {"hiding", "How much likelier he is to stop in a hiding place.", "", 1, 100});
    field(
        self.shelter,
        {"shelter", "How much likelier he is to stop round a corner, or in the dark.", "", 1, 10});
    field(self.spacing, {"spacing", "Spots this near another's claim appeal less.", "m", 0, 1000});
    field(self.height, {"height", "How near the floor a searcher must see.", "m", 0.1, 10});
    field(self.cells, {"cells", "The most cells that one hunt covers.", "", 16, 32'768});
    field(self.rays, {"rays", "The most rays that one look casts.", "", 1, 256});
  }
};

}  // namespace hackles
