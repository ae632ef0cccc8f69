#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <span>
#include <tuple>
#include <utility>
#include <vector>

#include <hackles/bake/tuning.hpp>
#include <hackles/world/surface.hpp>

#include "bake/disjoint_sets.hpp"
#include "bake/sort_by.hpp"

namespace hackles::baking {

/// A stretch of floor that is bounded by walls, doors and chords.
struct Bay {
  float size = 0.0F;    ///< Up to the walls, in square metres.
  float steep = 0.0F;   ///< How much of that is steep.
  float width = 0.0F;   ///< Of the widest circle that fits in.
  float height = 0.0F;  ///< Its mean.
  float mouth = 0.0F;   ///< The span of its widest gap, as last counted.
  float low = infinity;
  float high = -infinity;

  void add(const Bay& other) {
    size += other.size;
    mouth = 0.0F;
    steep += other.steep;
    width = (std::max)(width, other.width);
    height += size > 0.0F ? (other.height - height) * (other.size / size) : 0.0F;
    low = (std::min)(low, other.low);
    high = (std::max)(high, other.high);
  }

  bool slopes() const { return steep > 0.4F * size; }
};

/// Stretches of chords between two bays.
struct Gap {
  std::uint32_t a = 0;
  std::uint32_t b = 0;
  float span = 0.0F;     ///< Its width on the floor.
  float opening = 0.0F;  ///< Its width at eye height.
  bool is_doorway = false;
  float widest = 0.0F;  ///< The whole opening of the widest chord that it is part of.
};

/// Merges bays into rooms. A gap stays if it is much narrower than one of its sides, or leads onto
/// stairs or another storey, and if both sides are large enough to be rooms.
class RoomMerger {
 public:
  RoomMerger(std::vector<Bay> bays, std::vector<Gap> gaps, const Body& body,
             const LevelTuning& tuning)
      : bays_(std::move(bays)),
        gaps_(std::move(gaps)),
        sets_(bays_.size()),
        storey_rise_(0.6F * body.height),
        tuning_(tuning) {}

  DisjointSets run() && {
    // Flights come together first, lest the floor at their foot take them piece by piece.
    while (merge_where([this](const Gap& gap) { return one_flight(gap) && is_wide(gap); })) {
    }
    const auto one_space = [this](const Gap& gap) {
      return (one_flight(gap) || one_storey(gap)) && is_wide(gap);
    };
    const auto level_nook = [this](const Gap& gap) { return one_storey(gap) && has_nook(gap); };
    const auto any_nook = [this](const Gap& gap) { return has_nook(gap); };
    while (merge_where(one_space) || merge_where(level_nook) || merge_where(any_nook)) {
    }
    return std::move(sets_);
  }

 private:
  /// Below the 0.85 of a corridor to the circle that fits in its bend.
  static constexpr float narrow_share = 0.74F;

  bool is_stairs(const Bay& bay) const { return bay.slopes() && bay.high - bay.low > storey_rise_; }

  bool one_flight(const Gap& gap) const { return bays_[gap.a].slopes() && bays_[gap.b].slopes(); }

  bool one_storey(const Gap& gap) const {
    const Bay& a = bays_[gap.a];
    const Bay& b = bays_[gap.b];
    return !is_stairs(a) && !is_stairs(b) && std::abs(a.height - b.height) < storey_rise_;
  }

  bool is_wide(const Gap& gap) const {
    const float width = (std::max)(bays_[gap.a].width, bays_[gap.b].width);
    return gap.widest > tuning_.widest_portal ||
           (!gap.is_doorway && gap.opening > narrow_share * width);
  }

  /// A nook is too small to be a room, or shallower than it is wide, as an alcove is.
  bool has_nook(const Gap& gap) const {
    const auto is_nook = [this](const Bay& bay) {
      const float least =
          std::clamp(bay.mouth * bay.mouth, tuning_.smallest_room, 4.0F * tuning_.smallest_room);
      const bool is_staircase = bay.slopes() && bay.high - bay.low > 2.2F * storey_rise_;
      return bay.size < least && !is_staircase;
    };
    return is_nook(bays_[gap.a]) || is_nook(bays_[gap.b]);
  }

  /// Names the gap's sides as they are now. False if they have become one.
  bool refresh(Gap& gap) {
    const std::uint32_t a = sets_.find(gap.a);
    const std::uint32_t b = sets_.find(gap.b);
    gap.a = (std::min)(a, b);
    gap.b = (std::max)(a, b);
    return a != b;
  }

  /// Leaves one gap for each pair of bays, as wide as all between them. The widest come first,
  /// and doorways last.
  void add_up_gaps() {
    for (Gap& gap : gaps_) {
      refresh(gap);
    }
    sort_by(gaps_, [](const Gap& gap) { return std::pair(gap.a, gap.b); });
    std::vector<Gap> sums;
    for (const Gap& gap : gaps_) {
      if (!sums.empty() && sums.back().a == gap.a && sums.back().b == gap.b) {
        sums.back().widest = (std::max)(sums.back().widest, gap.widest);
        sums.back().span += gap.span;
        sums.back().opening += gap.opening;
        sums.back().is_doorway = sums.back().is_doorway && gap.is_doorway;
      } else if (gap.a != gap.b) {
        sums.push_back(gap);
      }
    }
    sort_by(sums,
            [](const Gap& gap) { return std::tuple(gap.is_doorway, -gap.opening, -gap.span); });
    gaps_ = std::move(sums);
    for (const Gap& gap : gaps_) {
      bays_[gap.a].mouth = bays_[gap.b].mouth = 0.0F;
    }
    for (const Gap& gap : gaps_) {
      for (const std::uint32_t side : {gap.a, gap.b}) {
        bays_[side].mouth = (std::max)(bays_[side].mouth, gap.span);
      }
    }
  }

  /// Whether anything was merged.
  bool merge_where(auto&& merges) {
    add_up_gaps();
    bool merged = false;
    for (Gap& gap : gaps_) {
      if (refresh(gap) && merges(gap)) {
        bays_[sets_.join(gap.a, gap.b)].add(bays_[gap.b]);
        merged = true;
      }
    }
    return merged;
  }

  std::vector<Bay> bays_;
  std::vector<Gap> gaps_;
  DisjointSets sets_;
  float storey_rise_;
  LevelTuning tuning_;
};

}  // namespace hackles::baking
