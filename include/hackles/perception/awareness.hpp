#pragma once

#include <algorithm>

#include <hackles/core/fields.hpp>

namespace hackles {

/// How quickly an observer grows sure of what it senses, and how slowly it lets go.
struct AwarenessTuning {
  float near_seconds = 0.5F;
  float far_seconds = 3.0F;
  float slowest_seconds = 20.0F;
  float darkness = 0.1F;
  float crouching = 0.6F;
  float prone = 0.35F;
  float running = 1.6F;
  float primed = 1.5F;
  float primed_seconds = 8.0F;
  float suspicious = 0.3F;
  float hysteresis = 0.15F;
  float hold_seconds = 2.0F;
  float drain_seconds = 8.0F;
  float memory_seconds = 60.0F;

  /// The most that a meter reaches without sight or touch.
  float unsure_limit() const { return (std::max)(suspicious, 0.95F - hysteresis); }

  Status check() const {
    return suspicious + hysteresis < 0.95F
               ? Status{}
               : fail("suspicious and hysteresis must add up to less than 0.95");
  }

  static void fields(auto& self, auto& field) {
    field(self.near_seconds,
          {"near_seconds",
           "Time to certain at arm's length, for someone lit, upright, still and exposed.", "s",
           0.1, 600});
    field(self.far_seconds, {"far_seconds", "The same at a cone's end.", "s", 0.1, 600});
    field(self.slowest_seconds,
          {"slowest_seconds", "What would take longer than this is too faint to notice at all.",
           "s", 0.1, 3600});
    field(self.darkness,
          {"darkness", "The share of that speed which is left in the dark.", "", 0, 1});
    field(self.crouching, {"crouching", "The share left for someone who crouches.", "", 0, 1});
    field(self.prone, {"prone", "The share left for someone who lies.", "", 0, 1});
    field(self.running, {"running", "The factor for someone at 4 m/s or more.", "", 1, 100});
    field(self.primed, {"primed", "The factor after he has heard a noise...", "", 1, 100});
    field(self.primed_seconds, {"primed_seconds", "...for this long.", "s", 0, 3600});
    field(self.suspicious,
          {"suspicious", "The meter at which he grows suspicious.", "", 0.01, 0.9});
    field(self.hysteresis,
          {"hysteresis", "How far under a threshold the meter must fall.", "", 0, 0.9});
    field(self.hold_seconds,
          {"hold_seconds", "How long the meter holds after the last clue.", "s", 0, 3600});
    field(self.drain_seconds, {"drain_seconds", "How long a full meter drains.", "s", 0.1, 3600});
    field(self.memory_seconds, {"memory_seconds", "How long a belief is kept.", "s", 0.1, 36'000});
  }
};

}  // namespace hackles
