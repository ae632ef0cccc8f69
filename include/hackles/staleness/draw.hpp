#pragma once

#include <algorithm>
#include <cstdint>
#include <span>

#include <hackles/core/draw.hpp>
#include <hackles/staleness/staleness.hpp>
#include <hackles/world/outline.hpp>

namespace hackles {

inline constexpr Colour stale_colour{240, 150, 40, 150};
inline constexpr float stalest_drawn = 120.0F;

/// Tints each area by its staleness: not at all when fresh, and fully from `stalest_drawn` seconds.
/// If `islands` names any, the areas of other islands are left out.
inline void draw(const Staleness& staleness, Seconds now, DrawSink& sink,
                 std::span<const IslandId> islands = {}) {
  const Level& level = staleness.level();
  for (const CellId cell : level.cells.ids()) {
    const IslandId island = level.islands[level.cells[cell].place.polygon];
    if (!islands.empty() && !std::ranges::contains(islands, island)) {
      continue;
    }
    const float share = (std::min)(1.0F, staleness.of(level.cells[cell].area, now) / stalest_drawn);
    Colour colour = stale_colour;
    colour.alpha = static_cast<std::uint8_t>(share * static_cast<float>(colour.alpha));
    for_each_outline(level, cell, [&](std::span<const Vec3> outline) {
      sink.fill(outline, {Layer::staleness, colour});
    });
  }
}

}  // namespace hackles
