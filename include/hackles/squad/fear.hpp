#pragma once

#include <algorithm>
#include <cstdint>
#include <memory_resource>
#include <vector>

#include <hackles/core/fields.hpp>
#include <hackles/core/time.hpp>

namespace hackles {

struct FearTuning {
  float light_from = 33.0F;
  float follow_from = 66.0F;
  float hysteresis = 2.5F;
  float per_sighting = 25.0F;
  float per_body = 10.0F;
  float calming = 0.4F;

  Status check() const {
    return light_from <= follow_from ? Status{} : fail("light_from is above follow_from");
  }

  static void fields(auto& self, auto& field) {
    field(self.light_from, {"light_from", "From this fear he seeks light.", "", 0, 101});
    field(self.follow_from, {"follow_from", "From this fear he follows an ally.", "", 0, 101});
    field(self.hysteresis,
          {"hysteresis", "How far under a threshold his fear must fall.", "", 0, 100});
    field(self.per_sighting,
          {"per_sighting", "What it adds when anyone on his side spots an enemy.", "", 0, 100});
    field(self.per_body,
          {"per_body", "What each body that was found adds to his least fear.", "", 0, 100});
    field(self.calming, {"calming", "How quickly it falls towards that.", "1/s", 0, 100});
  }
};

/// What has frightened one side so far.
struct Frights {
  std::uint32_t sightings = 0;  ///< It only rises.
  std::uint32_t bodies = 0;     ///< Found, and not awake again.

  static void state(auto& self, auto& archive) { archive(self.sightings, self.bodies); }
};

/// Keeps count of one side's frights. Tell it only what someone on that side has noticed.
class Morale {
 public:
  explicit Morale(std::pmr::memory_resource* memory = std::pmr::get_default_resource())
      : bodies_(memory) {
    bodies_.reserve(16);
  }

  /// Sightings with less than ten seconds between them are one.
  void spotted_enemy(Seconds now) {
    frights_.sightings += now - spotted_at_ >= 10.0 ? 1 : 0;
    spotted_at_ = now;
  }

  /// Says whether the body is news.
  bool found_body(ActorId body) {
    const auto place = std::ranges::lower_bound(bodies_, body);
    if (place != bodies_.end() && *place == body) {
      return false;
    }
    bodies_.insert(place, body);
    ++frights_.bodies;
    return true;
  }

  void woke(ActorId body) {
    frights_.bodies -= static_cast<std::uint32_t>(std::erase(bodies_, body));
  }

  /// The body is gone, and its id free; the fright stays.
  void forget(ActorId body) { std::erase(bodies_, body); }

  Frights frights() const { return frights_; }

  static void state(auto& self, auto& archive) {
    archive(self.frights_, self.bodies_, self.spotted_at_);
  }

 private:
  Frights frights_;
  std::pmr::vector<ActorId> bodies_;  ///< Sorted.
  Seconds spotted_at_ = -1e9;
};

/// One guard's fear, from 0 to 100, after `dt` seconds in which his side had `sightings` new ones.
inline float fear_after(float fear, float dt, std::uint32_t sightings, std::uint32_t bodies,
                        const FearTuning& tuning) {
  const float raised =
      fear - tuning.calming * dt + tuning.per_sighting * static_cast<float>(sightings);
  return (std::min)(100.0F, (std::max)(tuning.per_body * static_cast<float>(bodies), raised));
}

/// Whether fear is in the band from `threshold` up, given whether it was before.
inline bool is_in_band(float fear, float threshold, bool was, const FearTuning& tuning) {
  return fear >= threshold || (was && fear > threshold - tuning.hysteresis && fear > 0.0F);
}

}  // namespace hackles
