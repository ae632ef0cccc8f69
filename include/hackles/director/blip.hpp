#pragma once

#include <algorithm>
#include <cmath>

#include <hackles/core/fields.hpp>

namespace hackles {

struct TrackerTuning {
  float range = 20.0F;
  float angle = 360.0F;
  float slowest = 0.3F;
  float through_walls = 0.5F;
  float fastest_beep = 0.15F;
  float slowest_beep = 1.2F;

  /// From 1 at the holder to 0 at `range`. `clear` is the world's answer for the line between.
  float strength(float distance, float clear) const {
    return (std::max)(0.0F, 1.0F - distance / range) * glm::mix(through_walls, 1.0F, clear);
  }

  static void fields(auto& self, auto& field) {
    field(self.range, {"range", "How far it detects movement.", "m", 0.1, 1000});
    field(self.angle, {"angle", "The full angle that it covers, from above.", "degrees", 1, 360});
    field(self.slowest, {"slowest", "Anything slower does not show.", "m/s", 0, 100});
    field(self.through_walls,
          {"through_walls", "The share of the strength that passes walls and floors.", "", 0, 1});
    field(self.fastest_beep, {"fastest_beep", "Between beeps, at no distance.", "s", 0.01, 60});
    field(self.slowest_beep, {"slowest_beep", "Between beeps, at full range.", "s", 0.01, 60});
  }
};

/// A moving actor, in the holder's frame.
struct Blip {
  ActorId actor = ActorId::none;
  float bearing = 0.0F;   ///< In degrees from straight ahead, positive to the right.
  float distance = 0.0F;  ///< Seen from above.
  float height = 0.0F;    ///< Of his feet over the holder's.
  float strength = 0.0F;  ///< From 0 to 1.

  float straight_distance() const { return std::hypot(distance, height); }
};

}  // namespace hackles
