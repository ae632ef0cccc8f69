#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <memory_resource>
#include <numeric>
#include <span>
#include <vector>

#include <hackles/perception/sight.hpp>

namespace hackles::perception {

/// Targets sorted into the squares of a grid seen from above, each coordinate in its own array.
/// The grid wraps round at its edges, so that it needs no bounds and a stray target costs nothing.
struct TargetGrid {
  /// How many targets are read at once. The arrays run on by as many past the last one.
  static constexpr std::uint32_t stride = 8;

  struct Entry {
    ActorId id = ActorId::none;
    Vec3 point{0.0F};
    std::uint32_t index = 0;  ///< In what `assign` was given.
  };

  explicit TargetGrid(std::pmr::memory_resource* memory)
      : x(memory), y(memory), z(memory), kinds(memory), entries(memory), starts(memory) {}

  /// Leaves out the targets that are not finite.
  void assign(std::span<const Target> targets) {
    // At least a square a target, so that wrapping brings few strangers; but a few go in one.
    side = 1;
    while (targets.size() > std::size_t{4} * stride && side * side < targets.size() &&
           side < 1024) {
      side *= 2;
    }
    bounds = {};
    for (const Target& target : targets) {
      if (is_finite(target.point)) {
        bounds.add(target.point);
      }
    }
    // Where targets are sparse, larger squares save a cone many rows that are empty.
    const float area_each =
        bounds.size().x * bounds.size().z / static_cast<float>(targets.size() + 1);
    squares_per_metre = area_each > 300.0F ? 1.0 / 32 : 1.0 / (area_each > 80.0F ? 16 : 8);
    starts.assign(side * side + 2, 0);
    for (const Target& target : targets) {
      if (is_finite(target.point)) {
        ++starts[square_of(target.point) + 2];
      }
    }
    std::partial_sum(starts.begin(), starts.end(), starts.begin());
    for (auto* axis : {&x, &y, &z}) {
      axis->resize(targets.size() + stride);
    }
    kinds.resize(targets.size() + stride);
    entries.resize(targets.size());
    for (std::uint32_t index = 0; index < targets.size(); ++index) {
      if (const Target& target = targets[index]; is_finite(target.point)) {
        const std::uint32_t slot = starts[square_of(target.point) + 1]++;
        x[slot] = target.point.x;
        y[slot] = target.point.y;
        z[slot] = target.point.z;
        kinds[slot] = target.kind;
        entries[slot] = {target.id, target.point, index};
      }
    }
  }

  /// The column or row of a coordinate, before wrapping. It never falls as the coordinate rises.
  std::size_t line_of(float coordinate) const {
    constexpr double half = 0x1p30;
    return static_cast<std::uint32_t>(
        std::clamp(coordinate * squares_per_metre + half, 0.0, 2 * half));
  }

  std::size_t wrap(std::size_t line) const { return line & (side - 1); }

  std::size_t square_of(Vec3 point) const {
    return wrap(line_of(point.z)) * side + wrap(line_of(point.x));
  }

  std::pmr::vector<float> x;
  std::pmr::vector<float> y;
  std::pmr::vector<float> z;
  std::pmr::vector<std::uint32_t> kinds;
  std::pmr::vector<Entry> entries;
  std::pmr::vector<std::uint32_t> starts;  ///< The first slot of each square, row by row.
  std::size_t side = 1;                    ///< Squares in a row, and rows: a power of two.
  double squares_per_metre = 1.0;
  Box bounds;
};

/// Where `cull` writes. Each array must be as long as the grid's `x`.
struct Culled {
  std::span<std::uint32_t> slots;  ///< Those in some cone.
  std::span<std::uint32_t> cones;  ///< For each of those, by slot, its `ConeMask`.
};

/// Finds the targets of the kinds that the observer sees inside its cones, and counts them. It
/// agrees with `ConeShape::holds` to the bit.
std::size_t cull(const TargetGrid& grid, const Observer& observer, const Axes& head, Culled out);

}  // namespace hackles::perception
