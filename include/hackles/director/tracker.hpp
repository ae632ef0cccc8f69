#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <memory_resource>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include <hackles/actor/pose.hpp>
#include <hackles/core/fields.hpp>
#include <hackles/world/world.hpp>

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

/// Someone who may show on a motion tracker.
struct TrackedActor {
  ActorId id = ActorId::none;
  Vec3 feet{0.0F};
  Vec3 velocity{0.0F};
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

/// A hand-held motion tracker. It holds only its tuning and the latest scan. The caller makes its
/// noise.
class MotionTracker {
 public:
  static Result<MotionTracker> create(
      const TrackerTuning& tuning = {},
      std::pmr::memory_resource* memory = std::pmr::get_default_resource()) {
    if (const Status valid = check_fields(tuning); !valid) {
      return valid.error().in("tracker");
    }
    return MotionTracker(tuning, memory);
  }

  /// Replaces the blips, with one batch of rays. The holder himself never shows.
  Status scan(ActorId holder, const Pose& pose, std::span<const TrackedActor> actors,
              World& world) {
    if (!is_finite(pose.feet) || !is_finite(pose.facing)) {
      return fail("the tracker's holder needs a finite position and facing");
    }
    for (const TrackedActor& actor : actors) {
      if (!is_finite(actor.feet) || !is_finite(actor.velocity)) {
        return fail("actor ", number(actor.id), " needs a finite position and velocity");
      }
    }
    gather(holder, pose, actors);
    clear_.assign(rays_.size(), 0.0F);
    if (!rays_.empty()) {
      world.trace(rays_, clear_);
    }
    for (std::size_t i = 0; i < blips_.size(); ++i) {
      blips_[i].strength =
          tuning_.strength(blips_[i].straight_distance(), trusted_clearness(clear_[i]));
    }
    std::erase_if(blips_, [](const Blip& blip) { return blip.strength <= 0.0F; });
    std::ranges::sort(blips_, {}, [](const Blip& blip) {
      return std::pair(blip.straight_distance(), blip.actor);
    });
    return {};
  }

  /// Nearest first.
  std::span<const Blip> blips() const { return blips_; }

  /// The seconds between beeps for the nearest blip, if there is one.
  std::optional<float> beep_interval() const {
    if (blips_.empty()) {
      return std::nullopt;
    }
    return glm::mix(tuning_.fastest_beep, tuning_.slowest_beep,
                    blips_.front().straight_distance() / tuning_.range);
  }

 private:
  MotionTracker(const TrackerTuning& tuning, std::pmr::memory_resource* memory)
      : tuning_(tuning), blips_(memory), rays_(memory), clear_(memory) {}

  void gather(ActorId holder, const Pose& pose, std::span<const TrackedActor> actors) {
    constexpr Vec3 chest{0.0F, 1.2F, 0.0F};
    const Vec3 ahead = direction_or(flat(pose.facing), {1.0F, 0.0F, 0.0F});
    const Vec3 right = glm::cross(ahead, up);
    blips_.clear();
    rays_.clear();
    for (const TrackedActor& actor : actors) {
      const Vec3 offset = actor.feet - pose.feet;
      if (actor.id == holder || glm::length(offset) >= tuning_.range ||
          glm::length(actor.velocity) < tuning_.slowest) {
        continue;
      }
      const float bearing = std::atan2(glm::dot(offset, right), glm::dot(offset, ahead));
      if (std::abs(bearing) <= radians(tuning_.angle) / 2.0F + 1e-5F) {
        blips_.push_back({actor.id, bearing / radians(1.0F), glm::length(flat(offset)), offset.y});
        rays_.push_back({pose.feet + chest, actor.feet + chest, holder, actor.id});
      }
    }
  }

  TrackerTuning tuning_;
  std::pmr::vector<Blip> blips_;
  std::pmr::vector<Ray> rays_;
  std::pmr::vector<float> clear_;
};

}  // namespace hackles
