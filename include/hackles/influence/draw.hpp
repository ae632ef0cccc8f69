#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <span>

#include <hackles/core/draw.hpp>
#include <hackles/influence/influence_map.hpp>
#include <hackles/world/outline.hpp>

namespace hackles {

/// Tints each cell by how far its value is from zero: not at all at zero, and fully from `full`.
inline void draw(const InfluenceMap& map, LayerId layer, DrawSink& sink, Colour colour,
                 float full = 1.0F) {
  for (const CellId cell : IdRange<CellId>(0, map.cell_count())) {
    const float share = (std::min)(std::abs(map.get(layer, cell)) / full, 1.0F);
    const float alpha = share * static_cast<float>(colour.alpha);
    if (std::isnan(alpha) || alpha < 1.0F) {
      continue;
    }
    Style style{Layer::influence, colour};
    style.colour.alpha = static_cast<std::uint8_t>(alpha);
    const auto fill = [&](std::span<const Vec3> outline) { sink.fill(outline, style); };
    if (map.level() != nullptr) {
      for_each_outline(*map.level(), cell, fill);
    } else {
      const Vec3 middle = map.position_of(cell);
      const Vec3 x{map.cell_size() * 0.5F, 0.0F, 0.0F};
      const Vec3 z{0.0F, 0.0F, x.x};
      fill(std::array{middle - x - z, middle - x + z, middle + x + z, middle + x - z});
    }
  }
}

}  // namespace hackles
