#pragma once

#include <optional>
#include <string_view>
#include <utility>
#include <vector>

#include <hackles/route/locator.hpp>
#include <hackles/world/level.hpp>

#include "bake/checks.hpp"
#include "bake/sightlines.hpp"

namespace hackles::baking {

/// Puts markers on a level's surface. Errors give positions in the host's space.
class Placer {
 public:
  /// The level's polygons must be final.
  Placer(Level& level, World& world, Space space, float snap_distance)
      : level_(&level),
        locator_(level.surface),
        sightlines_(world),
        space_(space),
        snap_{.sideways = snap_distance} {}

  /// Places every marker that is a point or is made of points.
  Status place(const Markers& markers) {
    level_->link_names = Table<LinkId, std::string>(level_->surface.links.size());
    Status status;
    const auto each = [&](std::string_view list, const auto& all, auto... extra) {
      status = !status ? status : for_each_marker(list, all, [&](const auto& marker) {
        return add(marker, extra...);
      });
    };
    each("vents", markers.vents, Abilities::vents);
    each("drops", markers.drops, Abilities::drops);
    each("lights", markers.lights);
    each("smoke", markers.smoke);
    each("routes", markers.routes);
    each("points", markers.points);
    each("cover", markers.cover);
    return status;
  }

 private:
  Result<Place> snapped(Vec3 point) const {
    if (const auto place = locator_.locate(point, snap_)) {
      return *place;
    }
    const auto nearest = locator_.locate(point, {infinity, infinity, infinity});
    return fail(space_.point_out(point), " is off the walkable surface",
                nearest ? concat("; the nearest floor is at ", space_.point_out(nearest->at)) : "");
  }

  /// The floor of something in the air. A lamp on a ceiling is nearest to the floor above, but
  /// cannot see it.
  Result<Place> floor_of(Vec3 point, float reach) {
    std::optional<Place> first;
    for (const Snap snap :
         {Snap{snap_.sideways, reach, snap_.below}, Snap{snap_.sideways, reach, 0.0F},
          Snap{reach, reach, 0.0F}, Snap{reach, reach, reach}}) {
      if (const auto place = locator_.locate(point, snap)) {
        sightlines_.add(point + up * 0.01F, place->at + crouching(level_->surface.body));
        if (is_clear(sightlines_.trace()[0])) {
          return *place;
        }
        first = first && first->at.y <= point.y ? first : place;
      }
    }
    if (!first) {
      return fail("no walkable surface is within ", reach, " m of ", space_.point_out(point));
    }
    return *first;
  }

  Status add(const Passage& passage, Abilities needs) {
    const Result<Place> from = snapped(passage.from);
    const Result<Place> to = snapped(passage.to);
    if (!from || !to) {
      return (from ? to : from).error();
    }
    const bool drops = needs == Abilities::drops;
    if (drops && to->at.y > from->at.y + level_->surface.body.climb) {
      return fail(R"(it leads upwards; swap "from" and "to")");
    }
    if (glm::distance(from->at, to->at) < 0.05F) {
      return fail("both ends are at ", space_.point_out(from->at), "; move one");
    }
    level_->surface.links.add(
        {from->at, to->at, from->polygon, to->polygon, !drops, passage.cost, needs});
    level_->link_names.add(passage.name);
    return {};
  }

  template <class Id, class Marker>
  Status hang(const Marker& marker, float reach, Table<Id, Placed<Marker>>& table) {
    const Result<Place> floor = floor_of(marker.at, reach);
    if (!floor) {
      return floor.error();
    }
    table.add({marker, *floor});
    return {};
  }

  Status add(Light light) {
    light.direction = direction_or(light.direction, -up);
    return hang(light, light.range, level_->lights);
  }

  Status add(const Smoke& smoke) {
    return hang(smoke, smoke.radius + level_->surface.body.height, level_->smoke);
  }

  Status add(PatrolRoute route) {
    if (route.stops.empty()) {
      return fail("it has no stops");
    }
    for (std::size_t i = 0; i < route.stops.size(); ++i) {
      PatrolStop& stop = route.stops[i];
      const Result<Place> place = snapped(stop.at);
      if (!place) {
        return place.error().in(concat("stops[", i, ']'));
      }
      stop.at = place->at;
      stop.facing = direction_or(stop.facing, Vec3{0.0F});
    }
    level_->routes.add(std::move(route));
    return {};
  }

  Status add(const PointMarker& point) {
    const Result<Place> place = snapped(point.at);
    if (!place) {
      return place.error();
    }
    level_->points.add({*place, point.kind, point.radius, point.name});
    return {};
  }

  Status add(const CoverMarker& cover) {
    const Result<Place> place = snapped(cover.at);
    const Result<Place> peek = snapped(cover.peek.value_or(cover.at));
    if (!place || !peek) {
      return place ? peek.error().in("peek") : place.error();
    }
    const Vec3 facing = direction_or(flat(cover.facing), Vec3{0.0F});
    if (facing == Vec3{0.0F}) {
      return fail("its facing is zero or upright; point it at the threat");
    }
    level_->cover.add({*place, facing, cover.height, *peek, cover.name});
    return {};
  }

  Level* level_;
  Locator locator_;
  Sightlines sightlines_;
  Space space_;
  Snap snap_;
};

}  // namespace hackles::baking
