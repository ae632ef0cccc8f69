#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <map>
#include <string_view>
#include <vector>

#include <hackles/core/random.hpp>

#include "bake/checks.hpp"
#include "bake/patches.hpp"
#include "bake/prism.hpp"

namespace hackles::baking {

/// Which area marker and which zones hold each cell.
inline Table<CellId, Claim> claim_cells(const Level& level, const Markers& markers) {
  Volumes areas(markers.areas);
  Volumes zones(markers.zones);
  Table<CellId, Claim> claims;
  for (const Cell& cell : level.cells) {
    Claim claim{areas.owner_of(cell.place.at)};
    // A designer's area is never divided.
    if (claim.area == no_row) {
      for (const std::uint32_t zone : zones.holding(cell.place.at)) {
        claim.zones = scramble(claim.zones + zone + 1);
      }
    }
    claims.add(claim);
  }
  return claims;
}

/// Refuses a marker whose volumes hold no cell.
template <class Marker>
Status check_holds_floor(const Level& level, std::string_view list,
                         const std::vector<Marker>& markers) {
  if (markers.empty()) {
    return {};
  }
  Volumes volumes(markers);
  std::vector<std::size_t> cells(markers.size());
  for (const Cell& cell : level.cells) {
    for (const std::uint32_t marker : volumes.holding(cell.place.at)) {
      ++cells[marker];
    }
  }
  const auto empty = static_cast<std::size_t>(std::ranges::find(cells, 0U) - cells.begin());
  if (empty == cells.size()) {
    return {};
  }
  return about_marker(list, empty, markers[empty].name,
                      fail("it holds no walkable floor; let it reach down to the floor, and make "
                           "it at least ",
                           level.cell_size, " m wide"));
}

/// A zone gets the areas that lie mostly inside it or, if there are none, all that it touches.
inline void add_zones(Level& level, const std::vector<Region>& zones) {
  Volumes volumes(zones);
  std::vector<std::map<AreaId, float>> shares(zones.size());
  for (const Cell& cell : level.cells) {
    for (const std::uint32_t zone : volumes.holding(cell.place.at)) {
      shares[zone][cell.area] += cell.size;
    }
  }
  for (std::size_t i = 0; i < zones.size(); ++i) {
    std::vector<AreaId> touched;
    std::vector<AreaId> held;
    for (const auto& [area, size] : shares[i]) {
      (2.0F * size >= level.areas[area].size ? held : touched).push_back(area);
    }
    level.zones.add({zones[i].name, held.empty() ? touched : held});
  }
}

}  // namespace hackles::baking
