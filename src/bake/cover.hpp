#pragma once

#include <algorithm>
#include <cmath>
#include <optional>
#include <vector>

#include <hackles/route/locator.hpp>
#include <hackles/route/walk.hpp>
#include <hackles/world/level.hpp>

#include "bake/prism.hpp"
#include "bake/sightlines.hpp"
#include "bake/sort_by.hpp"
#include "bake/spacing.hpp"
#include "bake/walls.hpp"

namespace hackles::baking {

/// Tells the floor that actors use from the tops of crates and lockers.
class Ground {
 public:
  explicit Ground(const Level& level) : level_(&level), sizes_(level.rooms.size(), 0.0F) {
    for (const Room& room : level.rooms) {
      sizes_[room.island] += room.size;
    }
  }

  bool is_roomy(PolygonId polygon) const {
    constexpr float least_size = 12.0F;
    return sizes_[level_->islands[polygon]] >= least_size;
  }

 private:
  const Level* level_;
  Table<IslandId, float> sizes_;
};

/// Tries the places along the surface's rim, with rays through the world.
class CoverFinder {
 public:
  CoverFinder(const Level& level, const Walls& walls, World& world)
      : surface_(&level.surface),
        body_(level.surface.body),
        walls_(&walls),
        ground_(level),
        locator_(level.surface),
        sightlines_(world) {}

  /// Cover behind long faces comes first.
  std::vector<Cover> find(float spacing) {
    std::vector<Wall> walls(walls_->all().begin(), walls_->all().end());
    sort_by(walls, [](const Wall& wall) { return -wall.length(); });
    for (const Wall& wall : walls) {
      if (wall.length() >= 2.0F * half_width && !walls_->is_bevel(wall) &&
          ground_.is_roomy(walls_->place_at(wall, 0.0F).polygon)) {
        try_ends(wall);
        const float count =
            (std::max)(1.0F, std::round((wall.length() - 2.0F * body_.radius) / spacing));
        for (int i = 0; i < static_cast<int>(count); ++i) {
          try_low(wall, wall.length() * (static_cast<float>(i) + 0.5F) / count);
        }
      }
    }
    return std::move(found_);
  }

 private:
  static constexpr float half_width = 0.22F;  ///< Of the body that must be hidden.
  static constexpr float arm_length = 0.7F;   ///< Cover is no further than this beyond the radius.
  static constexpr float least_view = 3.5F;

  bool is_shielded(Vec3 at, Vec3 facing) {
    for (const float side : {-half_width, 0.0F, half_width}) {
      const Vec3 from = at + left_of(facing) * side;
      sightlines_.add(from, from + facing * (body_.radius + arm_length));
    }
    return count_clear(sightlines_.trace()) == 0;
  }

  /// Whether someone standing there sees floor from which a threat could come.
  bool has_view(Vec3 feet, Vec3 facing) {
    const Vec3 eye = feet + standing(body_);
    sightlines_.add(eye, eye + facing * least_view);
    if (!is_clear(sightlines_.trace()[0])) {
      return false;
    }
    for (const float distance : {least_view, 2.0F * least_view}) {
      const auto floor = locator_.locate(feet + facing * distance,
                                         {1.0F, 3.0F * body_.height, 0.5F * body_.height});
      if (floor && ground_.is_roomy(floor->polygon)) {
        return true;
      }
    }
    return false;
  }

  bool is_on_threshold(const Place& place) const {
    return surface_->polygons[place.polygon].door != DoorId::none;
  }

  void try_low(const Wall& wall, float distance) {
    const Place place = walls_->place_at(wall, distance);
    const Vec3 facing = -wall.inwards();
    // One ray settles it for most walls, which are tall.
    const Vec3 eye = place.at + standing(body_);
    sightlines_.add(eye, eye + facing * (body_.radius + arm_length));
    if (is_clear(sightlines_.trace()[0]) && is_shielded(place.at + crouching(body_), facing) &&
        has_view(place.at, facing) && !is_on_threshold(place)) {
      found_.push_back({place, facing, CoverHeight::low, place});
    }
  }

  /// High cover is of use only beside a corner to look round.
  void try_ends(const Wall& wall) {
    // Whoever stands at a door's jamb blocks the doorway.
    if (walls_->is_jamb(wall) && !walls_->is_prop(wall)) {
      return;
    }
    if (walls_->juts_after(walls_->before(wall))) {
      try_high(wall, 0.0F, -1.0F);
    }
    if (walls_->juts_after(wall)) {
      try_high(wall, wall.length(), 1.0F);
    }
  }

  /// `end` is the corner's distance along the wall, and `outwards` the sign of the way past it.
  void try_high(const Wall& wall, float end, float outwards) {
    const Vec3 facing = -wall.inwards();
    for (const float inset : {0.35F, 0.35F + body_.radius, 0.7F + body_.radius}) {
      const Place place =
          walls_->place_at(wall, end - outwards * (std::min)(inset, 0.5F * wall.length()));
      if (!is_on_threshold(place) && is_shielded(place.at + standing(body_), facing) &&
          is_shielded(place.at + crouching(body_), facing)) {
        if (const auto peek = find_peek(place, facing, wall.along() * outwards)) {
          found_.push_back({place, facing, CoverHeight::high, *peek});
        }
        return;
      }
    }
  }

  std::optional<Place> find_peek(const Place& place, Vec3 facing, Vec3 aside) {
    for (const float step : {0.6F, 0.9F, 1.2F}) {
      // A little away from the wall, which is only roughly straight.
      const Walk walk = walk_straight(
          *surface_, place, place.at + aside * (step + 0.5F * body_.radius) - facing * 0.15F);
      if (!walk.arrived) {
        break;
      }
      if (has_view(walk.end.at, facing)) {
        return walk.end;
      }
    }
    return std::nullopt;
  }

  const Surface* surface_;
  Body body_;
  const Walls* walls_;
  Ground ground_;
  Locator locator_;
  Sightlines sightlines_;
  std::vector<Cover> found_;
};

/// Adds generated cover to the designer's, but not beside that or inside `no_cover`.
inline void add_cover(Level& level, const Walls& walls, const std::vector<Volume>& no_cover,
                      float spacing, World& world) {
  std::vector<Cover> all(level.cover.begin(), level.cover.end());
  Volumes banned(no_cover);
  for (const Cover& cover : CoverFinder(level, walls, world).find(spacing)) {
    if (banned.holding(cover.place.at).empty()) {
      all.push_back(cover);
    }
  }
  const Vec3 margin{0.5F * spacing, 0.25F * level.surface.body.height, 0.5F * spacing};
  const auto bounds = [margin](const Cover& cover) { return box_round({cover.place.at}, margin); };
  const auto crowds = [spacing](const Cover& a, const Cover& b) {
    const bool alike = glm::dot(a.facing, b.facing) > 0.5F;
    return flat_distance(a.place.at, b.place.at) < spacing * (alike ? 0.7F : 0.3F);
  };
  for (const Cover& cover : thinned(all, level.cover.size(), bounds, crowds)) {
    level.cover.add(cover);
  }
}

}  // namespace hackles::baking
