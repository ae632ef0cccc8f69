#include <array>
#include <cstdint>

#include <hackles/influence/influence_map.hpp>

int main() {
  // clang-format off
  const std::array<std::uint8_t, 15> walls{0, 0, 1, 0, 0,
                                           0, 0, 1, 0, 0,
                                           0, 0, 0, 0, 0};
  // clang-format on
  const hackles::InfluenceGrid grid{.columns = 5, .rows = 3, .blocked = walls};
  auto map = hackles::InfluenceMap::create(grid);  // Or of a baked level.
  if (!map) {
    return 1;
  }
  const hackles::LayerId danger = *map->add_layer("danger");

  map->stamp(danger, grid.cell(1, 0), 1.0F, 4.0F);  // Reaches 4 m on foot, so round the wall.
  map->spread(danger, 0.5F, 0.9F);                  // Seeps outwards, and fades by a tenth.
  const auto refuge = map->nearest(danger, {.from = grid.cell(1, 1), .at_most = 0.01F});

  return refuge && refuge->at.x > 3.0F ? 0 : 1;
}
