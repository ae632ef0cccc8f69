#pragma once

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <memory_resource>
#include <optional>
#include <span>
#include <vector>

#include <hackles/route/buckets.hpp>
#include <hackles/world/surface.hpp>

namespace hackles {

/// How far off the surface a point may be and still count as on it, in metres. Keep `above` and
/// `below` under the height of a storey.
struct Snap {
  float sideways = 1.0F;  ///< Feet beside a wall: the surface keeps a body's radius away from it.
  float above = 1.5F;     ///< Feet in mid-jump.
  float below = 0.75F;    ///< Feet under a surface that only roughly follows the floor.
};

/// Finds the polygon under a point, through a hashed grid. Immutable, so threads can share one.
class Locator {
 public:
  /// `surface` must pass `check` and outlive the locator.
  explicit Locator(const Surface& surface,
                   std::pmr::memory_resource* memory = std::pmr::get_default_resource())
      : surface_(&surface), boxes_(memory), buckets_(memory) {
    measure_polygons();
    fill_buckets();
  }

  /// The place on the ground that is nearest to `point`, if there is one within `snap`.
  [[nodiscard]] std::optional<Place> locate(Vec3 point, const Snap& snap = {}) const {
    if (!is_finite(point)) {
      return std::nullopt;
    }
    // Ground this near to the feet leaves no headroom for another storey that is nearer.
    const float certain = (std::min)({surface_->body.height * 0.125F, snap.above, snap.below});
    for (const PolygonId id : bucket(square_of(point.x), square_of(point.z))) {
      const Box& box = bounds_of(id);
      const Vec3 outside = (glm::max)(box.low - point, point - box.high);
      if ((glm::max)((glm::max)(outside.x, outside.z), outside.y - certain) <= 0.0F &&
          covers(surface_->corners_of(id), point)) {
        const Vec3 at = on_ground(id, point);
        if (std::abs(at.y - point.y) <= certain) {
          return Place{at, id};
        }
      }
    }
    return search_around(point, snap);
  }

  /// The place on one polygon that is nearest to `point`, seen from above.
  Place nearest_on(PolygonId id, Vec3 point) const {
    return {on_ground(id, surface_->nearest_in(id, point)), id};
  }

  /// Holds the polygon's corners and its ground.
  const Box& bounds_of(PolygonId id) const { return boxes_[number(id)]; }

 private:
  struct Nearest {
    std::optional<Place> place{};
    float distance = infinity;
  };

  Vec3 on_ground(PolygonId id, Vec3 point) const {
    const Box& box = bounds_of(id);
    return box.low.y == box.high.y ? Vec3{point.x, box.low.y, point.z}
                                   : surface_->on_ground(id, point);
  }

  void measure_polygons() {
    double area = 0.0;
    double sides = 0.0;
    boxes_.reserve(surface_->polygons.size());
    for (const PolygonId id : surface_->polygons.ids()) {
      Box& box = boxes_.emplace_back();
      for (const Corner& corner : surface_->corners_of(id)) {
        box.add(corner.at);
      }
      for (const Triangle& triangle : surface_->polygons[id].ground.of(surface_->ground)) {
        for (const Vec3 point : triangle) {
          box.add({box.low.x, point.y, box.low.z});
        }
      }
      area += box.size().x * box.size().z;
      sides += box.size().x + box.size().z;
    }
    // Squares of this size list a polygon a bounded number of times on average, whatever its shape.
    const auto count = static_cast<double>(boxes_.size() + 1);
    const double side = (std::max)({std::sqrt(area / count) / 2.0, sides / count / 8.0, 0.05});
    squares_per_metre_ = static_cast<float>(1.0 / side);
  }

  void fill_buckets() {
    const std::size_t count = std::bit_ceil(boxes_.size() * 6 + 1);
    buckets_.fill(count, [&](auto add) {
      for (const PolygonId id : surface_->polygons.ids()) {
        for_each_square(bounds_of(id), [&](int x, int z) { add(hash(x, z) & (count - 1), id); });
      }
    });
  }

  int square_of(float coordinate) const {
    constexpr float most = Surface::most_metres;
    return static_cast<int>((glm::clamp(coordinate, -most, most) + most) * squares_per_metre_);
  }

  void for_each_square(const Box& box, auto visit) const {
    for (int z = square_of(box.low.z); z <= square_of(box.high.z); ++z) {
      for (int x = square_of(box.low.x); x <= square_of(box.high.x); ++x) {
        visit(x, z);
      }
    }
  }

  static std::size_t hash(int x, int z) {
    const std::uint64_t row = (static_cast<std::uint64_t>(z) * 0x9E3779B97F4A7C15U) >> 32U;
    return static_cast<std::size_t>(row + static_cast<std::uint64_t>(x));
  }

  std::span<const PolygonId> bucket(int x, int z) const {
    return buckets_[hash(x, z) & (buckets_.size() - 1)];
  }

  std::optional<Place> search_around(Vec3 point, const Snap& snap) const {
    Nearest nearest;
    const float sideways = snap.sideways + tolerance_at(point);
    const float across = 2.0F * sideways * squares_per_metre_;
    if (across * across < static_cast<float>(boxes_.size())) {
      for_each_square({point - sideways, point + sideways}, [&](int x, int z) {
        for (const PolygonId id : bucket(x, z)) {
          consider(id, point, {sideways, snap.above, snap.below}, nearest);
        }
      });
    } else {
      for (const PolygonId id : surface_->polygons.ids()) {
        consider(id, point, {sideways, snap.above, snap.below}, nearest);
      }
    }
    return nearest.place;
  }

  void consider(PolygonId id, Vec3 point, const Snap& snap, Nearest& nearest) const {
    const auto distance_within_snap = [&](Vec3 at) {
      const bool within = point.y - at.y <= snap.above && at.y - point.y <= snap.below &&
                          flat_distance(at, point) <= snap.sideways;
      return within ? glm::distance(at, point) : infinity;
    };
    const Box& box = bounds_of(id);
    if (distance_within_snap(glm::clamp(point, box.low, box.high)) < nearest.distance) {
      const Place place = nearest_on(id, point);
      if (const float distance = distance_within_snap(place.at); distance < nearest.distance) {
        nearest = {place, distance};
      }
    }
  }

  const Surface* surface_;
  float squares_per_metre_ = 1.0F;
  std::pmr::vector<Box> boxes_;
  detail::Buckets<PolygonId> buckets_;
};

}  // namespace hackles
