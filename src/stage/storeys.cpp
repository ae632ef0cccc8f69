#include <algorithm>
#include <cmath>
#include <tuple>
#include <utility>

#include <hackles/stage/storeys.hpp>

namespace hackles::stage {
namespace {

/// The heights at which a cut parts two floors, one of which lies over the other.
struct Gap {
  float low;
  float high;
};

std::vector<Gap> gaps_between(std::span<const Vec3> floor, float spacing) {
  constexpr float headroom = 1.7F;
  constexpr float clearance = 0.4F;
  std::vector<std::tuple<float, float, float>> columns;
  for (const Vec3 point : floor) {
    columns.emplace_back(std::floor(point.x / spacing), std::floor(point.z / spacing), point.y);
  }
  std::ranges::sort(columns);
  std::vector<Gap> gaps;
  for (std::size_t i = 1; i < columns.size(); ++i) {
    const auto [x, z, y] = columns[i];
    const auto [x_below, z_below, y_below] = columns[i - 1];
    if (x == x_below && z == z_below && y - y_below > headroom) {
      gaps.push_back({y_below + clearance, y - clearance});
    }
  }
  return gaps;
}

/// The height that parts the most floors, less those that it would run through, and that score.
std::pair<float, float> best_cut(const std::vector<Gap>& gaps, std::span<const Vec3> floor) {
  constexpr float thickness = 0.3F;
  constexpr float harm = 0.25F;
  std::vector<std::pair<float, float>> changes;
  for (const Gap gap : gaps) {
    changes.insert(changes.end(), {{gap.low, 1.0F}, {gap.high, -1.0F}});
  }
  for (const Vec3 point : floor) {
    changes.insert(changes.end(), {{point.y - thickness, -harm}, {point.y + thickness, harm}});
  }
  std::ranges::sort(changes);
  std::pair<float, float> best{0.0F, 0.0F};
  float score = 0.0F;
  for (std::size_t i = 0; i + 1 < changes.size(); ++i) {
    score += changes[i].second;
    if (score >= best.second && changes[i].first < changes[i + 1].first) {
      best = {changes[i + 1].first, score};
    }
  }
  return best;
}

}  // namespace

std::vector<float> storey_cuts(std::span<const Vec3> floor, float spacing) {
  constexpr std::size_t most_cuts = 63;
  std::vector<Gap> gaps = gaps_between(floor, spacing);
  const float worth_a_cut = std::clamp(static_cast<float>(floor.size()) / 200.0F, 3.0F, 100.0F);
  std::vector<float> cuts;
  while (cuts.size() < most_cuts) {
    const auto [height, parted] = best_cut(gaps, floor);
    if (parted < worth_a_cut) {
      break;
    }
    cuts.push_back(height);
    std::erase_if(gaps, [cut = height](Gap gap) { return gap.low <= cut && cut <= gap.high; });
  }
  std::ranges::sort(cuts);
  return cuts;
}

}  // namespace hackles::stage
