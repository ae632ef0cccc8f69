#pragma once

#include <hackles/core/fields.hpp>

namespace hackles {

/// How a level is divided, and what is generated in it.
struct LevelTuning {
  float cell_size = 1.0F;
  float area_size = 50.0F;
  float smallest_room = 10.0F;
  float widest_portal = 6.5F;
  float snap_distance = 1.0F;
  bool cover = true;
  float cover_spacing = 1.5F;
  bool hiding_places = true;
  float hiding_spacing = 6.0F;
  float hiding_exposure = 0.5F;

  static void fields(auto& self, auto& field) {
    field(self.cell_size, {"cell_size", "The side of a cell.", "m", 0.1, 100});
    field(self.area_size, {"area_size", "The usual size of a patrol area.", "m2", 1, 1e6});
    field(self.smallest_room,
          {"smallest_room", "A smaller space joins a neighbour, unless doors shut it off.", "m2", 0,
           1e6});
    field(self.widest_portal,
          {"widest_portal", "A wider opening does not part two rooms.", "m", 0, 50});
    field(self.snap_distance,
          {"snap_distance", "How far a marker may be moved onto the surface.", "m", 0, 100});
    field(self.cover, {"cover", "Whether to generate cover points."});
    field(self.cover_spacing, {"cover_spacing", "Between cover points.", "m", 0.25, 100});
    field(self.hiding_places, {"hiding_places", "Whether to generate hiding places."});
    field(self.hiding_spacing, {"hiding_spacing", "Between hiding places.", "m", 0.25, 100});
    field(self.hiding_exposure,
          {"hiding_exposure", "The most of the floor nearby that may see into one.", "", 0, 1});
  }
};

}  // namespace hackles
