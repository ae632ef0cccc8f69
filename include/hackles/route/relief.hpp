#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <memory_resource>
#include <span>
#include <tuple>
#include <utility>
#include <vector>

#include <hackles/world/surface.hpp>

namespace hackles::detail {

/// The lines along which the ground bends inside polygons that are far from being planes.
class Relief {
 public:
  using Crease = std::array<Vec3, 2>;

  /// A polygon counts as a plane if a straight line between two of its points strays from the
  /// ground by no more than this, in metres.
  static constexpr float evenness = 0.21F;

  Relief(const Surface& surface, std::pmr::memory_resource* memory)
      : runs_(memory), creases_(memory) {
    runs_.reserve(surface.polygons.size());
    std::pmr::vector<Triangle> triangles(memory);
    for (const PolygonId id : surface.polygons.ids()) {
      const auto ring = surface.corners_of(id);
      const auto ground = surface.polygons[id].ground.of(surface.ground);
      triangles.assign(ground.begin(), ground.end());
      for (std::size_t i = 2; ground.empty() && i < ring.size(); ++i) {
        triangles.push_back({ring[0].at, ring[i - 1].at, ring[i].at});
      }
      const std::size_t first = creases_.size();
      if (!is_even(ring, triangles)) {
        add_creases(triangles);
      }
      most_creases_ = (std::max)(most_creases_, creases_.size() - first);
      runs_.push_back(
          {static_cast<std::uint32_t>(first), static_cast<std::uint32_t>(creases_.size() - first)});
    }
    creases_.shrink_to_fit();
  }

  /// The most that any polygon has.
  std::size_t most_creases() const { return most_creases_; }

  std::span<const Crease> creases_of(std::uint32_t polygon) const {
    return {creases_.data() + runs_[polygon].first, runs_[polygon].count};
  }

 private:
  static bool is_even(std::span<const Corner> ring, std::span<const Triangle> triangles) {
    Vec3 normal{0.0F};
    for (std::size_t i = 2; i < ring.size(); ++i) {
      normal += glm::cross(ring[i - 1].at - ring[0].at, ring[i].at - ring[0].at);
    }
    float low = 0.0F;
    float high = 0.0F;
    for (const Triangle& triangle : triangles) {
      for (const Vec3 point : triangle) {
        low = (std::min)(low, glm::dot(point - ring[0].at, normal));
        high = (std::max)(high, glm::dot(point - ring[0].at, normal));
      }
    }
    return high - low <= evenness * normal.y;
  }

  void add_creases(std::span<const Triangle> triangles) {
    const auto key = [](Vec3 point) { return std::tuple{point.x, point.y, point.z}; };
    const auto first = static_cast<std::ptrdiff_t>(creases_.size());
    for (const Triangle& triangle : triangles) {
      for (std::size_t i = 0; i < triangle.size(); ++i) {
        const Vec3 a = triangle[i];
        const Vec3 b = triangle[next_corner(i, triangle.size())];
        creases_.push_back(key(a) < key(b) ? Crease{a, b} : Crease{b, a});
      }
    }
    std::sort(creases_.begin() + first, creases_.end(), [&](const Crease& a, const Crease& b) {
      return std::pair{key(a[0]), key(a[1])} < std::pair{key(b[0]), key(b[1])};
    });
    creases_.erase(std::unique(creases_.begin() + first, creases_.end()), creases_.end());
  }

  std::pmr::vector<Run> runs_;  ///< Per polygon.
  std::pmr::vector<Crease> creases_;
  std::size_t most_creases_ = 0;
};

}  // namespace hackles::detail
