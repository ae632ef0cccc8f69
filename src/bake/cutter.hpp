#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

#include "bake/box_tree.hpp"
#include "bake/edges.hpp"

namespace hackles::baking {

/// An upright rectangle: the segment `from` to `to` seen from above, between two heights.
struct Blade {
  Vec3 from{0.0F};
  Vec3 to{0.0F};
  float low = 0.0F;
  float high = 0.0F;
};

inline Box bounds_of(const Surface& surface, PolygonId polygon) {
  Box box;
  for (const Corner& corner : surface.corners_of(polygon)) {
    box.add(corner.at);
  }
  for (const Triangle& triangle : surface.polygons[polygon].ground.of(surface.ground)) {
    for (const Vec3 corner : triangle) {
      box.add(corner);
    }
  }
  return box;
}

/// Splits the polygons of a surface along lines. The parts keep all the properties of the whole,
/// and neighbours gain corners so that edges stay shared whole.
class Cutter {
 public:
  /// A cut that would pass nearer than this to a corner goes through it.
  static constexpr float snap = 0.01F;

  /// `surface` must outlive the cutter.
  explicit Cutter(const Surface& surface)
      : whole_(&surface), tree_(surface.polygons.ids(), [&surface](PolygonId polygon) {
          return bounds_of(surface, polygon);
        }) {
    for (const PolygonId polygon : surface.polygons.ids()) {
      const auto corners = surface.corners_of(polygon);
      parts_.add({{corners.begin(), corners.end()}, polygon, PolygonId::none});
    }
  }

  /// Splits, from edge to edge, each polygon that the blade enters.
  void cut(const Blade& blade) {
    Box box = box_round({blade.from, blade.to}, Vec3{snap});
    box.low.y = blade.low;
    box.high.y = blade.high;
    for (const std::uint32_t whole : tree_.overlapping(box)) {
      for (PolygonId part{whole}; part != PolygonId::none;) {
        const PolygonId next = parts_[part].next;
        split(part, blade);
        part = next;
      }
    }
  }

  /// The surface as cut so far. A polygon that was never split keeps its id.
  Surface result() const {
    Surface surface{.body = whole_->body, .ground = whole_->ground, .links = whole_->links};
    for (const Part& part : parts_) {
      Polygon polygon = whole_->polygons[part.whole];
      polygon.corners = {static_cast<std::uint32_t>(surface.corners.size()),
                         static_cast<std::uint32_t>(part.ring.size())};
      surface.corners.insert(surface.corners.end(), part.ring.begin(), part.ring.end());
      surface.polygons.add(polygon);
    }
    for (Link& link : surface.links) {
      link.from_polygon = part_under(surface, link.from_polygon, link.from);
      link.to_polygon = part_under(surface, link.to_polygon, link.to);
    }
    return surface;
  }

 private:
  using Ring = std::vector<Corner>;

  struct Part {
    Ring ring;
    PolygonId whole;
    PolygonId next;  ///< Chains the parts of one whole.
  };

  /// Where a line leaves a ring: at a corner, or on the edge that starts there.
  struct Crossing {
    std::size_t corner;
    bool on_edge;
    Vec3 at;
  };

  /// The first crossing after the corner that lies furthest along `normal`, if any lies that side.
  static std::optional<Crossing> crossing(const Ring& ring, Vec3 origin, Vec3 normal) {
    const auto side = [&](const Corner& corner) { return glm::dot(corner.at - origin, normal); };
    auto corner = static_cast<std::size_t>(std::ranges::max_element(ring, {}, side) - ring.begin());
    for (std::size_t step = 0; step < ring.size() && side(ring[corner]) > snap; ++step) {
      const std::size_t next = next_corner(corner, ring.size());
      const float here = side(ring[corner]);
      const float there = side(ring[next]);
      if (there < -snap) {
        const Vec3 from = ring[corner].at;
        return Crossing{corner, true, from + (ring[next].at - from) * (here / (here - there))};
      }
      if (there <= snap) {
        return Crossing{next, false, ring[next].at};
      }
      corner = next;
    }
    return std::nullopt;
  }

  bool enters(const Blade& blade, PolygonId part, Vec3 a, Vec3 b) const {
    const Vec3 first = nearest_on_segment(blade.from, blade.to, a);
    const Vec3 last = nearest_on_segment(blade.from, blade.to, b);
    // A sliver counts if it lies wholly on the blade, or a wall could be passed through it.
    if (flat_distance(first, last) < snap &&
        flat_distance(first, a) + flat_distance(last, b) > 3.0F * snap) {
      return false;
    }
    const float height = whole_->on_ground(parts_[part].whole, (first + last) * 0.5F).y;
    return height >= blade.low && height <= blade.high;
  }

  void split(PolygonId part, const Blade& blade) {
    const Vec3 normal = left_of(blade.to - blade.from);
    auto a = crossing(parts_[part].ring, blade.from, normal);
    auto b = crossing(parts_[part].ring, blade.from, -normal);
    if (!a || !b || !enters(blade, part, a->at, b->at)) {
      return;
    }
    if (std::pair(a->corner, a->on_edge) > std::pair(b->corner, b->on_edge)) {
      std::swap(a, b);
    }
    const std::size_t last = corner_at(part, *b) + (a->on_edge ? 1 : 0);
    const std::size_t first = corner_at(part, *a);
    separate(part, static_cast<std::ptrdiff_t>(first), static_cast<std::ptrdiff_t>(last));
  }

  /// The index in `twin`'s ring of the edge that runs back along `from` to `to` of `part`.
  std::size_t edge_back(PolygonId twin, PolygonId part, Vec3 from, Vec3 to) const {
    const Ring& ring = parts_[twin].ring;
    std::size_t best = 0;
    float least = infinity;
    for (std::size_t i = 0; i < ring.size(); ++i) {
      const float error =
          flat_distance(ring[i].at, to) + flat_distance(ring[next_corner(i, ring.size())].at, from);
      if (ring[i].neighbour == part && error < least) {
        least = error;
        best = i;
      }
    }
    return best;
  }

  void insert(PolygonId part, std::size_t edge, Vec3 at) {
    Ring& ring = parts_[part].ring;
    const Corner corner{whole_->on_ground(parts_[part].whole, at), ring[edge].neighbour};
    ring.insert(ring.begin() + static_cast<std::ptrdiff_t>(edge) + 1, corner);
  }

  /// Makes the crossing a corner of the part and of its neighbour there, and returns its index.
  std::size_t corner_at(PolygonId part, const Crossing& place) {
    if (!place.on_edge) {
      return place.corner;
    }
    const Ring& ring = parts_[part].ring;
    const Corner from = ring[place.corner];
    if (from.neighbour != PolygonId::none) {
      const Vec3 to = ring[next_corner(place.corner, ring.size())].at;
      insert(from.neighbour, edge_back(from.neighbour, part, from.at, to), place.at);
    }
    insert(part, place.corner, place.at);
    return place.corner + 1;
  }

  /// Moves the corners from `first` to `last` into a new part.
  void separate(PolygonId part, std::ptrdiff_t first, std::ptrdiff_t last) {
    const PolygonId fresh{static_cast<std::uint32_t>(parts_.size())};
    Ring& ring = parts_[part].ring;
    Ring taken(ring.begin() + first, ring.begin() + last + 1);
    (ring.begin() + first)->neighbour = fresh;
    ring.erase(ring.begin() + first + 1, ring.begin() + last);
    taken.back().neighbour = part;
    for (std::size_t i = 0; i + 1 < taken.size(); ++i) {
      if (const PolygonId twin = taken[i].neighbour; twin != PolygonId::none) {
        parts_[twin].ring[edge_back(twin, part, taken[i].at, taken[i + 1].at)].neighbour = fresh;
      }
    }
    parts_.add({std::move(taken), parts_[part].whole, std::exchange(parts_[part].next, fresh)});
  }

  /// The part of `whole` that is nearest to `point`.
  PolygonId part_under(const Surface& surface, PolygonId whole, Vec3 point) const {
    std::pair best{infinity, whole};
    for (PolygonId part = whole; part != PolygonId::none; part = parts_[part].next) {
      best = (std::min)(best, {flat_distance(point, surface.nearest_in(part, point)), part});
    }
    return best.second;
  }

  const Surface* whole_;
  BoxTree tree_;
  Table<PolygonId, Part> parts_;
};

}  // namespace hackles::baking
