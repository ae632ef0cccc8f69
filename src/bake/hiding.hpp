#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

#include <hackles/bake/tuning.hpp>

#include "bake/areas.hpp"
#include "bake/cover.hpp"
#include "bake/sort_by.hpp"

namespace hackles::baking {

/// Finds the corners that are closed in, and that little of their own room sees.
class HidingFinder {
 public:
  HidingFinder(const Level& level, World& world)
      : level_(&level), sightlines_(world), visits_(level.cells.size(), 0) {
    for (std::size_t i = 0; i < directions; ++i) {
      const float share = (static_cast<float>(i) + 0.5F) / static_cast<float>(directions);
      compass_[i] = rotate_about_up({1.0F, 0.0F, 0.0F}, radians(360.0F) * share);
    }
  }

  /// The best hidden first.
  std::vector<Place> find(const Walls& walls, float most_exposure) {
    struct Nook {
      Place place;
      float exposure;
    };
    const Ground ground(*level_);
    std::vector<Nook> nooks;
    for (const Wall& wall : walls.all()) {
      if (walls.bend_after(wall) < 0.5F) {
        continue;
      }
      const Place place = walls.place_at(wall, wall.length());
      if (ground.is_roomy(place.polygon) &&
          level_->surface.polygons[place.polygon].door == DoorId::none && is_enclosed(place.at)) {
        nooks.push_back({place, exposure_of(place)});
      }
    }
    sort_by(nooks, &Nook::exposure);
    std::vector<Place> places;
    for (const Nook& nook : nooks) {
      if (nook.exposure <= most_exposure) {
        places.push_back(nook.place);
      }
    }
    return places;
  }

 private:
  static constexpr std::size_t directions = 16;
  static constexpr std::size_t most_open = 4;  ///< As many as a right angle leaves open.
  static constexpr float enclosure = 3.0F;
  static constexpr float surroundings = 80.0F;  ///< The square metres from which it is looked for.

  bool is_enclosed(Vec3 feet) {
    const Vec3 chest = feet + crouching(level_->surface.body);
    for (const Vec3 direction : compass_) {
      sightlines_.add(chest, chest + direction * (enclosure + level_->surface.body.radius));
    }
    return count_clear(sightlines_.trace()) <= most_open;
  }

  /// The share of the room's nearest floor from which someone standing sees someone crouching
  /// here. A closet is looked into from outside.
  float exposure_of(const Place& place) {
    nearby_.assign(1, level_->cell_at(place));
    visits_[nearby_[0]] = ++visit_;
    const RoomId room = level_->room_at(place);
    const bool is_closet = level_->rooms[room].size < 0.1F * surroundings;
    float size = 0.0F;
    for (std::size_t next = 0; next < nearby_.size() && size < surroundings; ++next) {
      for (const CellId cell : level_->neighbours_of(nearby_[next])) {
        if (std::exchange(visits_[cell], visit_) != visit_ &&
            (is_closet || level_->room_at(level_->cells[cell].place) == room)) {
          nearby_.push_back(cell);
          size += level_->cells[cell].size;
        }
      }
    }
    const Body& body = level_->surface.body;
    for (const CellId cell : spread_over(*level_, nearby_, 24)) {
      sightlines_.add(level_->cells[cell].place.at + standing(body), place.at + crouching(body));
    }
    const auto clear = sightlines_.trace();
    return clear.empty()
               ? 1.0F
               : static_cast<float>(count_clear(clear)) / static_cast<float>(clear.size());
  }

  const Level* level_;
  Sightlines sightlines_;
  std::array<Vec3, directions> compass_{};
  Table<CellId, std::uint32_t> visits_;
  std::uint32_t visit_ = 0;
  std::vector<CellId> nearby_;
};

/// Adds up to one hiding place for each area, but none within the radius of a designer's point.
inline void add_hiding_places(Level& level, const Walls& walls, const LevelTuning& tuning,
                              World& world) {
  std::vector<Point> all(level.points.begin(), level.points.end());
  for (const Place& place : HidingFinder(level, world).find(walls, tuning.hiding_exposure)) {
    all.push_back({place, PointKind::hiding, tuning.hiding_spacing});
  }
  const auto bounds = [&level](const Point& point) {
    return box_round({point.place.at},
                     {point.radius, 0.4F * level.surface.body.height, point.radius});
  };
  const auto crowds = [](const Point& a, const Point& b) {
    return flat_distance(a.place.at, b.place.at) < a.radius;
  };
  std::vector<bool> has_one(level.areas.size());
  for (const Point& point : thinned(all, level.points.size(), bounds, crowds)) {
    if (const std::uint32_t area = number(level.area_at(point.place)); !has_one[area]) {
      has_one[area] = true;
      level.points.add(point);
    }
  }
}

}  // namespace hackles::baking
