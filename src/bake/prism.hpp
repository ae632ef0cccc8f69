#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include <hackles/world/markers.hpp>

#include "bake/cutter.hpp"

namespace hackles::baking {

/// An upright box that may be turned.
struct Prism {
  Vec3 centre{0.0F};
  Vec3 half{0.0F};  ///< Along `along`, up, and across.
  Vec3 along{1.0F, 0.0F, 0.0F};

  bool holds(Vec3 point) const {
    const Vec3 offset = point - centre;
    return std::abs(offset.y) <= half.y && std::abs(glm::dot(offset, along)) <= half.x &&
           std::abs(glm::dot(offset, left_of(along))) <= half.z;
  }

  std::array<Vec3, 4> corners() const {
    const Vec3 x = along * half.x;
    const Vec3 z = left_of(along) * half.z;
    return {centre - x - z, centre + x - z, centre + x + z, centre - x + z};
  }

  Box bounds() const {
    const auto [a, b, c, d] = corners();
    return box_round({a, b, c, d}, up * half.y);
  }

  /// Afterwards each polygon lies inside or outside, seen from above.
  void cut_out(Cutter& cutter) const {
    const auto ring = corners();
    for (const std::size_t side : {0U, 2U, 1U, 3U}) {
      cutter.cut({ring[side], ring[(side + 1) % 4], centre.y - half.y, centre.y + half.y});
    }
  }
};

/// The floor that a volume holds. A box drawn from one floor to the next holds only the lower,
/// though a baked surface lies a little off the true floor.
inline Prism prism_of(const Volume& volume) {
  constexpr float slack = 0.3F;
  Box box = box_round({volume.from, volume.to}, Vec3{0.0F});
  box.high.y = (std::max)(box.high.y - slack, box.low.y + slack);
  box.low.y -= slack;
  return {box.centre(), box.size() * 0.5F,
          rotate_about_up({1.0F, 0.0F, 0.0F}, radians(volume.angle))};
}

/// Tells which of a list of markers hold a point.
class Volumes {
 public:
  template <class Marker>
  explicit Volumes(const std::vector<Marker>& markers)
      : entries_(entries_of(markers)),
        tree_(entries_, [](const Entry& entry) { return entry.prism.bounds(); }) {}

  /// Indices into the markers, rising. Valid until the next call.
  std::span<const std::uint32_t> holding(Vec3 point) {
    found_.clear();
    for (const std::uint32_t index : tree_.overlapping({point, point})) {
      const Entry& entry = entries_[index];
      if (entry.prism.holds(point) && (found_.empty() || found_.back() != entry.marker)) {
        found_.push_back(entry.marker);
      }
    }
    return found_;
  }

  /// Where markers overlap, the last one wins. `no_row` if none holds the point.
  std::uint32_t owner_of(Vec3 point) {
    const auto markers = holding(point);
    return markers.empty() ? no_row : markers.back();
  }

 private:
  struct Entry {
    Prism prism;
    std::uint32_t marker;
  };

  template <class Marker>
  static std::vector<Entry> entries_of(const std::vector<Marker>& markers) {
    std::vector<Entry> entries;
    for (std::uint32_t i = 0; i < markers.size(); ++i) {
      if constexpr (requires { markers[i].volumes; }) {
        for (const Volume& volume : markers[i].volumes) {
          entries.push_back({prism_of(volume), i});
        }
      } else {
        entries.push_back({prism_of(markers[i]), i});
      }
    }
    return entries;
  }

  std::vector<Entry> entries_;
  BoxTree tree_;
  std::vector<std::uint32_t> found_;
};

}  // namespace hackles::baking
