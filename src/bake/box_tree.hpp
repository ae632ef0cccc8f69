#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <span>
#include <utility>
#include <vector>

#include <hackles/core/vec.hpp>

namespace hackles::baking {

/// The box that holds `points` with `margin` to spare along each axis.
inline Box box_round(std::initializer_list<Vec3> points, Vec3 margin) {
  Box box;
  for (const Vec3 point : points) {
    box.add(point);
  }
  return {box.low - margin, box.high + margin};
}

/// Finds which of many boxes overlap a given one.
class BoxTree {
 public:
  /// Holds `box_of(item)` for each of `items`.
  BoxTree(const auto& items, auto&& box_of) {
    for (const auto& item : items) {
      entries_.push_back({box_of(item), {}, static_cast<std::uint32_t>(entries_.size())});
    }
    build(entries_);
  }

  /// The indices of the boxes that overlap `box`, rising. Valid until the next call.
  std::span<const std::uint32_t> overlapping(const Box& box) {
    found_.clear();
    collect(entries_, box);
    std::ranges::sort(found_);
    return found_;
  }

 private:
  /// A subtree is a span of entries, whose middle one is its root.
  struct Entry {
    Box box;
    Box subtree;
    std::uint32_t index;
  };

  static bool overlap(const Box& a, const Box& b) {
    return a.low.x <= b.high.x && b.low.x <= a.high.x && a.low.z <= b.high.z &&
           b.low.z <= a.high.z && a.low.y <= b.high.y && b.low.y <= a.high.y;
  }

  static void build(std::span<Entry> entries) {
    if (entries.empty()) {
      return;
    }
    Box all;
    Box lows;
    for (const Entry& entry : entries) {
      all.add(entry.box.low);
      all.add(entry.box.high);
      lows.add(entry.box.low);
    }
    const Vec3 size = lows.size();
    const int level_axis = size.x > size.z ? 0 : 2;
    const int axis = size.y > size[level_axis] ? 1 : level_axis;
    const std::size_t middle = entries.size() / 2;
    std::ranges::nth_element(entries, entries.begin() + static_cast<std::ptrdiff_t>(middle), {},
                             [axis](const Entry& entry) { return entry.box.low[axis]; });
    entries[middle].subtree = all;
    build(entries.first(middle));
    build(entries.subspan(middle + 1));
  }

  void collect(std::span<const Entry> entries, const Box& box) {
    while (!entries.empty() && overlap(entries[entries.size() / 2].subtree, box)) {
      const std::size_t middle = entries.size() / 2;
      if (overlap(entries[middle].box, box)) {
        found_.push_back(entries[middle].index);
      }
      collect(entries.first(middle), box);
      entries = entries.subspan(middle + 1);
    }
  }

  std::vector<Entry> entries_;
  std::vector<std::uint32_t> found_;
};

}  // namespace hackles::baking
