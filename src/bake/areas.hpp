#pragma once

#include <algorithm>
#include <cstddef>
#include <span>
#include <utility>
#include <vector>

#include "bake/patches.hpp"
#include "bake/sightlines.hpp"
#include "bake/sort_by.hpp"
#include "bake/wall_finder.hpp"

namespace hackles::baking {

/// Up to `most` cells, spread evenly by size over `cells`.
inline std::vector<CellId> spread_over(const Level& level, std::span<const CellId> cells,
                                       std::size_t most) {
  float total = 0.0F;
  for (const CellId cell : cells) {
    total += level.cells[cell].size;
  }
  const float stride = total / static_cast<float>(most);
  std::vector<CellId> chosen;
  float owed = stride * 0.5F;
  for (const CellId cell : cells) {
    owed += level.cells[cell].size;
    if (owed >= stride && chosen.size() < most) {
      owed -= stride;
      chosen.push_back(cell);
    }
  }
  return chosen;
}

/// Picks where to stand to inspect a patch.
class Vantages {
 public:
  Vantages(const Level& level, World& world)
      : level_(&level), walls_(level.surface), sightlines_(world) {}

  /// Of a few roomy, central places, the one that sees most. Nobody should stop in a doorway.
  Place best_in(const Patch& patch) {
    const std::vector<Choice> choices = roomiest_in(patch);
    const std::vector<CellId> samples = spread_over(*level_, patch.cells, 12);
    if (choices.size() == 1 || samples.empty()) {
      return choices.front().place;
    }
    const Body& body = level_->surface.body;
    Choice best{{}, -infinity};
    for (const Choice& choice : choices) {
      if (choice.merit + merit_of_seeing_all <= best.merit) {
        break;
      }
      for (const CellId sample : samples) {
        sightlines_.add(choice.place.at + standing(body),
                        level_->cells[sample].place.at + up * (0.6F * body.height));
      }
      const float seen =
          static_cast<float>(count_clear(sightlines_.trace())) / static_cast<float>(samples.size());
      if (const float merit = choice.merit + merit_of_seeing_all * seen; merit > best.merit) {
        best = {choice.place, merit};
      }
    }
    return best.place;
  }

 private:
  /// Merit is counted in metres of clearance.
  static constexpr float ample_clearance = 1.5F;
  static constexpr float merit_of_seeing_all = 4.0F;

  struct Choice {
    Place place;
    float merit;
  };

  /// By falling merit, and well apart.
  std::vector<Choice> roomiest_in(const Patch& patch) {
    std::vector<Choice> all;
    for (const CellId cell : patch.cells) {
      const Place& place = level_->cells[cell].place;
      const float penalty = level_->door_of(cell) == DoorId::none ? 0.0F : 100.0F;
      all.push_back({place, walls_.clearance(place, ample_clearance) - penalty -
                                0.15F * flat_distance(place.at, patch.bounds.centre())});
    }
    sort_by(all, [](const Choice& choice) { return -choice.merit; });
    std::vector<Choice> apart;
    for (std::size_t i = 0; i < all.size() && apart.size() < 8; ++i) {
      if (std::ranges::all_of(apart, [&](const Choice& other) {
            return flat_distance(other.place.at, all[i].place.at) > 1.5F;
          })) {
        apart.push_back(all[i]);
      }
    }
    return apart;
  }

  const Level* level_;
  WallFinder walls_;
  Sightlines sightlines_;
};

/// A room's centre is that of its area which lies nearest to its middle.
inline void centre_rooms(Level& level) {
  Table<RoomId, Box> bounds(level.rooms.size());
  for (const Area& area : level.areas) {
    bounds[area.room].add(area.centre.at);
  }
  for (const Area& area : level.areas) {
    Place& centre = level.rooms[area.room].centre;
    const Vec3 middle = bounds[area.room].centre();
    if (centre.polygon == PolygonId::none ||
        glm::distance(area.centre.at, middle) < glm::distance(centre.at, middle)) {
      centre = area.centre;
    }
  }
}

/// Gives the level its areas, and its rooms their centres.
inline void add_areas(Level& level, const Table<CellId, Claim>& claims,
                      std::span<const AreaMarker> markers, float target_size, World& world) {
  Vantages vantages(level, world);
  for (const Patch& patch : PatchMaker(level, claims, target_size).run()) {
    Area area{.centre = vantages.best_in(patch), .size = patch.size};
    area.island = level.islands[area.centre.polygon];
    area.room = level.room_at(area.centre);
    if (const std::uint32_t marker = claims[patch.cells.front()].area; marker != no_row) {
      area.rate = markers[marker].rate;
      area.name = markers[marker].name;
    }
    const AreaId id = level.areas.add(std::move(area));
    for (const CellId cell : patch.cells) {
      level.cells[cell].area = id;
    }
  }
  centre_rooms(level);
}

}  // namespace hackles::baking
