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
#include <hackles/director/blip.hpp>
#include <hackles/world/world.hpp>

namespace hackles {

/// Someone who may show on a motion tracker.
struct TrackedActor {
  ActorId id = ActorId::none;
  Vec3 feet{0.0F};
  Vec3 velocity{0.0F};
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
    const Vec3 chest{0.0F, 1.2F, 0.0F};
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
