#pragma once

#include <cstddef>
#include <cstdint>
#include <memory_resource>
#include <span>
#include <vector>

#include <hackles/route/gates.hpp>

namespace hackles::detail {

/// The crossings that a path makes, in order.
class Corridor {
 public:
  Corridor(const Gates& gates, std::pmr::memory_resource* memory)
      : gates_(&gates), crossings_(memory) {}

  void start_in(std::uint32_t tract) {
    crossings_.clear();
    tract_ = tract;
  }

  /// A way that only touches a gate, or steps through and back, does not cross it.
  void enter_by(std::uint32_t crossing) {
    const std::uint32_t into = gates_->crossings[crossing].into;
    if (into == tract_) {
      return;
    }
    tract_ = into;
    if (!crossings_.empty() && crossings_.back() == (crossing ^ 1U)) {
      crossings_.pop_back();
    } else {
      crossings_.push_back(crossing);
    }
  }

  /// Follows the straight line between two places, over polygons that `may_enter` accepts. Returns
  /// whether it got there. Unlike `walk_straight` it may be stopped by a corner that it only
  /// brushes.
  bool follow_line(const Surface& surface, Place from, Place to, auto may_enter) {
    start_in(number(from.polygon));
    while (tract_ != number(to.polygon)) {
      const std::uint32_t exit = exit_towards(surface, from.at, to.at);
      if (exit == no_row || crossings_.size() == gates_->polygons) {
        return false;
      }
      const Crossing& crossing = gates_->crossings[exit];
      if (turn(crossing.right, crossing.left, to.at) > 0.0F || !may_enter(crossing.into)) {
        return false;
      }
      crossings_.push_back(exit);
      tract_ = crossing.into;
    }
    return true;
  }

  std::span<const std::uint32_t> crossings() const { return crossings_; }

 private:
  std::uint32_t exit_towards(const Surface& surface, Vec3 from, Vec3 to) const {
    const Run ring = surface.polygons[PolygonId{tract_}].corners;
    std::uint32_t exit = no_row;
    std::uint32_t before = ring.first + ring.count - 1;
    bool was_left = turn(from, to, surface.corners[before].at) > 0.0F;
    for (std::uint32_t corner = ring.first; corner < ring.first + ring.count; before = corner++) {
      const bool is_left = turn(from, to, surface.corners[corner].at) > 0.0F;
      exit = is_left && !was_left ? before : exit;
      was_left = is_left;
    }
    return exit == no_row ? no_row : gates_->exits[exit];
  }

  const Gates* gates_;
  std::pmr::vector<std::uint32_t> crossings_;
  std::uint32_t tract_ = 0;
};

}  // namespace hackles::detail
