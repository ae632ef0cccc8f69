#pragma once

#include <array>
#include <cctype>
#include <cstddef>
#include <cstdint>
#include <map>
#include <string>
#include <utility>
#include <vector>

#include <hackles/world/surface.hpp>

namespace hackles::testing {

/// Adds a storey with one square polygon, a metre wide, per character; columns run along x and rows
/// along z. `#` is a hole, a digit a door's threshold, `~` mud that costs 10, and `v` a vent.
inline void add_squares(Surface& surface, const std::vector<std::string>& rows,
                        Vec3 origin = Vec3{0.0F}) {
  std::map<std::pair<int, int>, PolygonId> ids;
  for (std::size_t z = 0; z < rows.size(); ++z) {
    for (std::size_t x = 0; x < rows[z].size(); ++x) {
      if (const char kind = rows[z][x]; kind != '#') {
        ids[{static_cast<int>(x), static_cast<int>(z)}] = surface.polygons.add(
            {.cost = kind == '~' ? 10.0F : 1.0F,
             .needs = kind == 'v' ? Abilities::vents : Abilities::none,
             .door = std::isdigit(kind) != 0 ? static_cast<DoorId>(kind - '0') : DoorId::none});
      }
    }
  }
  // Per corner: its offset, and that of the square beyond the edge that starts there.
  constexpr std::array<std::array<int, 4>, 4> ring{
      {{0, 0, -1, 0}, {0, 1, 0, 1}, {1, 1, 1, 0}, {1, 0, 0, -1}}};
  for (const auto& [at, id] : ids) {
    surface.polygons[id].corners = {static_cast<std::uint32_t>(surface.corners.size()), 4};
    for (const auto& [x, z, beyond_x, beyond_z] : ring) {
      const auto beyond = ids.find({at.first + beyond_x, at.second + beyond_z});
      surface.corners.push_back({origin + Vec3{at.first + x, 0, at.second + z},
                                 beyond == ids.end() ? PolygonId::none : beyond->second});
    }
  }
}

inline Surface squares(const std::vector<std::string>& rows) {
  Surface surface;
  add_squares(surface, rows);
  return surface;
}

/// The middle of a square.
inline Vec3 square(int x, int z, float height = 0.0F) {
  return Vec3{x, height, z} + Vec3{0.5F, 0.0F, 0.5F};
}

inline std::vector<std::string> random_rows(auto& random, std::size_t side,
                                            const std::string& kinds) {
  std::vector<std::string> rows(side);
  for (std::string& row : rows) {
    while (row.size() < side) {
      row += kinds[random.below(kinds.size())];
    }
  }
  return rows;
}

}  // namespace hackles::testing
