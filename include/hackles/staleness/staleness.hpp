#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <memory_resource>
#include <tuple>
#include <vector>

#include <hackles/core/random.hpp>
#include <hackles/core/result.hpp>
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
        claims_(level.areas.size(), ActorId::none, memory),
        by_place_(memory) {
    for (const AreaId area : level.areas.ids()) {
      const Vec3 centre = level.areas[area].centre.at;
      by_place_.emplace_back(square_of(centre.z, row_depth), centre.x, area);
    }
    std::ranges::sort(by_place_);
  }

  /// Calls `visit(AreaId)` for each area within `radius` of `point`, seen from above.
  void for_each_near(Vec3 point, float radius, auto&& visit) const {
    const std::int32_t last_row = square_of(point.z + radius, row_depth);
    auto next = std::ranges::lower_bound(
        by_place_, Entry{square_of(point.z - radius, row_depth), -infinity, {}});
    while (next != by_place_.end() && std::get<0>(*next) <= last_row) {
      const std::int32_t row = std::get<0>(*next);
      next = std::lower_bound(next, by_place_.end(), Entry{row, point.x - radius, {}});
      for (; next != by_place_.end() && *next < Entry{row, point.x + radius, {}}; ++next) {
        if (flat_distance(level_->areas[std::get<2>(*next)].centre.at, point) < radius) {
          visit(std::get<2>(*next));
        }
      }
      next = std::lower_bound(next, by_place_.end(), Entry{row + 1, -infinity, {}});
    }
  }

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

  /// Refuses state that does not fit the level. After a refusal, read good state before any other
  /// use. Whether each claimant exists is for the caller to check.
  Status check() const {
    const std::size_t areas = level_->areas.size();
    if (seen_at_.size() != areas || tried_at_.size() != areas || claims_.size() != areas) {
      return fail("staleness: the state is not for a level of ", areas, " areas");
    }
    const auto is_time = [](Seconds time) { return std::abs(time) <= 1e15; };
    for (std::size_t area = 0; area < areas; ++area) {
      if (!is_time(seen_at_[area]) || !is_time(tried_at_[area])) {
        return fail("staleness: a time of area ", area, " is out of range");
      }
    }
    return {};
  }

 private:
  using Entry = std::tuple<std::int32_t, float, AreaId>;  ///< The row of its centre, and its x.
  static constexpr float row_depth = 32.0F;

  const Level* level_;
  std::pmr::vector<Seconds> seen_at_;
  std::pmr::vector<Seconds> tried_at_;
  std::pmr::vector<ActorId> claims_;
  std::pmr::vector<Entry> by_place_;
};

}  // namespace hackles
