#pragma once

#include <cmath>
#include <cstddef>
#include <cstdint>
#include <span>

#include <hackles/route/gates.hpp>

namespace hackles::detail {

/// A point where a taut string bends, and how many crossings lie behind it.
struct Bend {
  Vec3 at{0.0F};
  std::size_t crossed = 0;
};

/// The first bend of the shortest way from `apex` through the remaining crossings to `goal`; the
/// goal itself, with one crossing more than there are, if it is in sight. This is the funnel
/// algorithm. Gates along a tile's border are collinear, so points within `slack` of a side count
/// as on it.
inline Bend next_bend(const Gates& gates, std::span<const std::uint32_t> crossings, Bend apex,
                      Vec3 goal, float slack) {
  struct Side {
    float x = 0.0F;
    float z = 0.0F;
    float slack = 0.0F;
    std::size_t index = 0;

    /// How far `other` lies to the left, in units in which the two slacks add up.
    float turn_to(const Side& other) const { return z * other.x - x * other.z; }
  };
  const auto side_at = [&](Vec3 point, std::size_t index) {
    const float x = point.x - apex.at.x;
    const float z = point.z - apex.at.z;
    return Side{x, z, slack * (std::abs(x) + std::abs(z)), index};
  };
  const auto is_left_of = [](const Side& a, const Side& b) {
    return b.turn_to(a) > a.slack + b.slack;
  };
  const Crossing last{goal, goal};
  Side right;
  Side left;
  for (std::size_t i = apex.crossed; i <= crossings.size(); ++i) {
    const Crossing& gate = i < crossings.size() ? gates.crossings[crossings[i]] : last;
    const Side new_right = side_at(gate.right, i);
    const Side new_left = side_at(gate.left, i);
    if (!is_left_of(right, new_right)) {
      if (is_left_of(new_right, left)) {
        return {gates.crossings[crossings[left.index]].left, left.index + 1};
      }
      right = new_right;
    }
    if (!is_left_of(new_left, left)) {
      if (is_left_of(right, new_left)) {
        return {gates.crossings[crossings[right.index]].right, right.index + 1};
      }
      left = new_left;
    }
  }
  return {goal, crossings.size() + 1};
}

}  // namespace hackles::detail
