#pragma once

#include <algorithm>
#include <cstdint>
#include <numeric>
#include <optional>
#include <vector>

#include <hackles/route/locator.hpp>
#include <hackles/world/level.hpp>

#include "bake/edges.hpp"
#include "bake/sort_by.hpp"

namespace hackles::baking {

/// A link counts as walking only if it leads both ways and asks for nothing.
inline Table<PolygonId, IslandId> find_islands(const Surface& surface) {
  DisjointSets sets = join_polygons(surface, [](const Edge& /*edge*/) { return true; });
  for (const Link& link : surface.links) {
    if (link.two_way && link.needs == Abilities::none) {
      sets.join(number(link.from_polygon), number(link.to_polygon));
    }
  }
  const auto parts = sets.numbered();
  std::vector<double> sizes(parts.count);
  // A flat roof has no walls, so it is larger than the rooms under it, and must not outrank them.
  constexpr Snap underneath{.sideways = 1.0F, .above = 5.0F, .below = 0.0F};
  const Locator locator(surface);
  for (const PolygonId polygon : surface.polygons.ids()) {
    const std::uint32_t part = parts.set_of[number(polygon)];
    const std::optional<Place> below =
        locator.locate(surface.centre_of(polygon) - up * surface.body.height, underneath);
    const bool is_roof = below && parts.set_of[number(below->polygon)] != part;
    sizes[part] += static_cast<double>(surface.size_of(polygon)) * (is_roof ? 0.25 : 1.0);
  }
  std::vector<std::uint32_t> by_size(parts.count);
  std::ranges::iota(by_size, 0U);
  sort_by(by_size, [&sizes](std::uint32_t part) { return -sizes[part]; });
  std::vector<IslandId> ranks(parts.count);
  for (std::uint32_t rank = 0; rank < parts.count; ++rank) {
    ranks[by_size[rank]] = IslandId{rank};
  }
  Table<PolygonId, IslandId> islands;
  for (const std::uint32_t part : parts.set_of) {
    islands.add(ranks[part]);
  }
  return islands;
}

}  // namespace hackles::baking
