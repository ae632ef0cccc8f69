#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include <hackles/world/level.hpp>

#include "bake/sort_by.hpp"

namespace hackles::baking {

/// Connected cells of one room.
struct Patch {
  std::vector<CellId> cells{};
  float size = 0.0F;
  Box bounds{};  ///< Of the cells' places.
};

/// Which markers claim a cell. Cells that differ here start in different patches.
struct Claim {
  std::uint32_t area = no_row;  ///< An index into `Markers::areas`.
  std::uint64_t zones = 0;      ///< Equal for cells in the same zones.

  bool operator==(const Claim&) const = default;
};

/// Cuts each room again and again across its longest side until the parts are small, then merges
/// slivers into their neighbours.
class PatchMaker {
 public:
  PatchMaker(const Level& level, const Table<CellId, Claim>& claims, float target_size)
      : level_(&level), claims_(&claims), target_(target_size), owners_(level.cells.size(), 0) {}

  std::vector<Patch> run() {
    std::vector<CellId> all;
    for (const CellId cell : level_->cells.ids()) {
      all.push_back(cell);
    }
    add_connected(all);
    std::vector<Patch> patches;
    while (!open_.empty()) {
      Patch patch = std::move(open_.back());
      open_.pop_back();
      if (!divide(patch)) {
        patches.push_back(std::move(patch));
      }
    }
    merge_slivers(patches);
    std::erase_if(patches, [](const Patch& patch) { return patch.cells.empty(); });
    std::ranges::sort(patches, {}, [](const Patch& patch) { return patch.cells.front(); });
    return patches;
  }

 private:
  Vec3 at(CellId cell) const { return level_->cells[cell].place.at; }
  RoomId room(CellId cell) const { return level_->room_at(level_->cells[cell].place); }

  /// One floor lies at least a body's height and a slab above another.
  bool spans_storeys(const Box& bounds) const {
    return bounds.size().y >= 1.2F * level_->surface.body.height;
  }

  void add(CellId cell, Patch& patch) const {
    patch.cells.push_back(cell);
    patch.size += level_->cells[cell].size;
    patch.bounds.add(at(cell));
  }

  /// Opens a patch for each connected part of `cells`.
  void add_connected(std::span<const CellId> cells) {
    const std::uint32_t waiting = ++mark_;
    for (const CellId cell : cells) {
      owners_[cell] = waiting;
    }
    for (const CellId seed : cells) {
      if (owners_[seed] != waiting) {
        continue;
      }
      Patch& patch = open_.emplace_back();
      owners_[seed] = 0;
      add(seed, patch);
      for (std::size_t next = 0; next < patch.cells.size(); ++next) {
        for (const CellId cell : level_->neighbours_of(patch.cells[next])) {
          if (owners_[cell] == waiting && room(cell) == room(seed) &&
              (*claims_)[cell] == (*claims_)[seed]) {
            owners_[cell] = 0;
            add(cell, patch);
          }
        }
      }
    }
  }

  /// Opens the parts of `patch`, or returns false if it is small enough as it is.
  bool divide(const Patch& patch) {
    const Vec3 extent = patch.bounds.size();
    const int axis = extent.x >= extent.z ? 0 : 2;
    const float parts = (std::max)(std::ceil(patch.size / (1.4F * target_)),
                                   std::ceil(extent[axis] / (2.4F * std::sqrt(target_))));
    if (parts > 1.0F && (*claims_)[patch.cells.front()].area == no_row) {
      const float count = (std::max)(parts, std::round(patch.size / target_));
      const Line line = (std::min)(best_line(patch, 0, count), best_line(patch, 2, count));
      if (cut(patch, line.axis, line.at) || cut(patch, axis, patch.bounds.centre()[axis])) {
        return true;
      }
    }
    return spans_storeys(patch.bounds) &&
           (cut_across_slope(patch) || cut(patch, 1, patch.bounds.centre().y));
  }

  /// A grid line makes a neater border than a contour, if the floor rises along one axis.
  bool cut_across_slope(const Patch& patch) {
    const Vec3 middle = patch.bounds.centre();
    std::array<Box, 2> halves;
    for (const CellId cell : patch.cells) {
      halves[at(cell).y < middle.y ? 0 : 1].add(at(cell));
    }
    const float side = level_->cell_size;
    for (const int axis : {0, 2}) {
      const float start = (std::max)(halves[0].low[axis], halves[1].low[axis]);
      const float end = (std::min)(halves[0].high[axis], halves[1].high[axis]);
      if (end - start < 0.4F * patch.bounds.size()[axis]) {
        return cut(patch, axis, std::round(0.5F * (start + end) / side) * side);
      }
    }
    return false;
  }

  /// False if all of the patch lies on one side.
  bool cut(const Patch& patch, int axis, float limit) {
    std::vector<CellId> before;
    std::vector<CellId> after;
    for (const CellId cell : patch.cells) {
      (at(cell)[axis] < limit ? before : after).push_back(cell);
    }
    if (before.empty() || after.empty()) {
      return false;
    }
    add_connected(before);
    add_connected(after);
    return true;
  }

  struct Line {
    float cost = infinity;
    int axis = 0;
    float at = 0.0F;

    bool operator<(const Line& other) const { return cost < other.cost; }
  };

  /// The grid line across `axis` that best parts a patch worth `count` areas: it crosses little
  /// floor, lies near the middle, and leaves a whole number of areas on each side.
  Line best_line(const Patch& patch, int axis, float count) const {
    const float side = level_->cell_size;
    const std::int32_t first = square_of(patch.bounds.low[axis], side);
    const std::int32_t last = square_of(patch.bounds.high[axis], side);
    std::vector<float> sizes(static_cast<std::size_t>(last - first + 1));
    for (const CellId cell : patch.cells) {
      sizes[static_cast<std::size_t>(square_of(at(cell)[axis], side) - first)] +=
          level_->cells[cell].size;
    }
    Line best;
    float share = 0.0F;
    for (std::size_t i = 1; i < sizes.size(); ++i) {
      share += sizes[i - 1] / patch.size;
      const float misfit = std::abs(share * count - std::round(share * count));
      const float off_centre = std::abs(share - 0.5F);
      if (off_centre < 0.26F) {
        const float crossed = (std::min)(sizes[i - 1], sizes[i]);
        best = (std::min)(best, {crossed * (1.0F + misfit + 0.5F * off_centre), axis,
                                 static_cast<float>(first + static_cast<std::int32_t>(i)) * side});
      }
    }
    return best;
  }

  void merge_slivers(std::vector<Patch>& patches) {
    sort_by(patches, &Patch::size);
    for (std::uint32_t owner = 0; owner < patches.size(); ++owner) {
      for (const CellId cell : patches[owner].cells) {
        owners_[cell] = owner;
      }
    }
    for (Patch& patch : patches) {
      const std::uint32_t host = patch.size < 0.3F * target_ ? host_of(patch, patches) : no_row;
      if (host != no_row) {
        for (const CellId cell : std::exchange(patch.cells, {})) {
          owners_[cell] = host;
          add(cell, patches[host]);
        }
      }
    }
  }

  /// The smallest neighbour that may take `sliver` in, if any.
  std::uint32_t host_of(const Patch& sliver, std::span<const Patch> patches) const {
    const CellId own = sliver.cells.front();
    const Claim claim = (*claims_)[own];
    // What a zone's edge shaves off a room goes back to it; a part worth a visit stays apart.
    const bool crosses_zones = sliver.size < 0.1F * target_;
    std::uint32_t host = no_row;
    for (const CellId cell : sliver.cells) {
      for (const CellId next : level_->neighbours_of(cell)) {
        const Patch& other = patches[owners_[next]];
        const Claim theirs = (*claims_)[other.cells.front()];
        Box both = other.bounds;
        both.add(sliver.bounds.low);
        both.add(sliver.bounds.high);
        if (owners_[next] != owners_[own] && room(next) == room(own) && !spans_storeys(both) &&
            theirs.area == claim.area && (crosses_zones || theirs.zones == claim.zones) &&
            (host == no_row || other.size < patches[host].size)) {
          host = owners_[next];
        }
      }
    }
    return host;
  }

  const Level* level_;
  const Table<CellId, Claim>* claims_;
  float target_;
  Table<CellId, std::uint32_t> owners_;
  std::uint32_t mark_ = 0;
  std::vector<Patch> open_;
};

}  // namespace hackles::baking
