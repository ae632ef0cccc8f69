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

/// The height inside the most gaps, and how many those are.
std::pair<float, std::size_t> best_cut(const std::vector<Gap>& gaps) {
  std::vector<std::pair<float, bool>> ends;
  for (const Gap gap : gaps) {
    ends.insert(ends.end(), {{gap.low, false}, {gap.high, true}});
  }
  std::ranges::sort(ends);
  std::pair<float, std::size_t> best{0.0F, 0};
  std::size_t inside = 0;
  for (const auto& [height, is_top] : ends) {
    if (is_top && inside >= best.second) {
      best = {height, inside};
    }
    inside = is_top ? inside - 1 : inside + 1;
  }
  return best;
}

}  // namespace

std::vector<float> storey_cuts(std::span<const Vec3> floor, float spacing) {
  constexpr std::size_t most_cuts = 63;
  std::vector<Gap> gaps = gaps_between(floor, spacing);
  const std::size_t worth_a_cut = std::clamp<std::size_t>(floor.size() / 60, 4, 150);
  std::vector<float> cuts;
  while (cuts.size() < most_cuts) {
    const auto [height, parted] = best_cut(gaps);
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
