#pragma once

#include <algorithm>
#include <cstdint>
#include <memory_resource>
#include <vector>

#include <hackles/core/random.hpp>
#include <hackles/core/time.hpp>
#include <hackles/world/level.hpp>

namespace hackles {

/// How long each area of a level has gone unseen, and who is on his way to it.
class Staleness {
 public:
  /// At time zero, every area counts as unseen for this long.
  static constexpr Seconds head_start = 60.0;

  /// `level` must outlive this. Every `AreaId` passed in must be one of its areas.
  explicit Staleness(const Level& level,
                     std::pmr::memory_resource* memory = std::pmr::get_default_resource())
      : level_(&level),
        seen_at_(level.areas.size(), -head_start, memory),
        tried_at_(level.areas.size(), -head_start, memory),
        claims_(level.areas.size(), ActorId::none, memory) {}

  void see(AreaId area, Seconds now) { seen_at_[number(area)] = now; }

  /// Marks an area that someone failed to get to, so that it is not chosen again and again.
  void put_off(AreaId area, Seconds now) { tried_at_[number(area)] = now; }

  bool was_ever_seen(AreaId area) const { return seen_at_[number(area)] >= 0.0; }

  float unseen_for(AreaId area, Seconds now) const {
    return static_cast<float>(now - seen_at_[number(area)]);
  }

  /// The time unseen, times the area's rate.
  float of(AreaId area, Seconds now) const {
    return unseen_for(area, now) * level_->areas[area].rate;
  }

  /// Its staleness, or less if it was put off since it was last seen.
  float urgency(AreaId area, Seconds now) const {
    const Seconds since = (std::max)(seen_at_[number(area)], tried_at_[number(area)]);
    return static_cast<float>(now - since) * level_->areas[area].rate;
  }

  /// `ActorId::none` frees the area.
  void claim(AreaId area, ActorId by) { claims_[number(area)] = by; }
  ActorId claimant(AreaId area) const { return claims_[number(area)]; }

  const Level& level() const { return *level_; }

  static void state(auto& self, auto& archive) {
    archive(self.seen_at_, self.tried_at_, self.claims_);
  }

 private:
  const Level* level_;
  std::pmr::vector<Seconds> seen_at_;
  std::pmr::vector<Seconds> tried_at_;
  std::pmr::vector<ActorId> claims_;
};

}  // namespace hackles
