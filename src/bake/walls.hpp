#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "bake/edges.hpp"

namespace hackles::baking {

/// A nearly straight stretch of the surface's rim, with the surface to its left. What lies to its
/// right may be a wall, a crate or thin air.
struct Wall {
  Vec3 from{0.0F};
  Vec3 to{0.0F};
  Run edges{};
  std::uint32_t previous = 0;
  std::uint32_t next = 0;

  float length() const { return flat_distance(from, to); }
  Vec3 along() const { return direction_or(flat(to - from), {1.0F, 0.0F, 0.0F}); }
  Vec3 inwards() const { return left_of(to - from); }
};

/// The rim of a surface, chained into loops and simplified (Douglas and Peucker, 1973).
class Walls {
 public:
  /// `surface` must outlive this.
  explicit Walls(const Surface& surface)
      : surface_(&surface), rims_(surface.corners.size(), Rim::untraced) {
    for_each_edge(surface, [this](const Edge& edge) {
      if (edge.is_wall() && rims_[edge.corner] == Rim::untraced) {
        trace_loop(edge);
      }
    });
  }

  std::span<const Wall> all() const { return walls_; }
  const Wall& before(const Wall& wall) const { return walls_[wall.previous]; }
  const Wall& after(const Wall& wall) const { return walls_[wall.next]; }

  /// The sine of the bend from `wall` into the next: negative round a corner that juts out.
  float bend_after(const Wall& wall) const { return glm::dot(after(wall).along(), wall.inwards()); }

  /// Whether it runs round something small that stands free, such as a pillar or a crate.
  bool is_prop(const Edge& edge) const { return rims_[edge.corner] == Rim::prop; }
  bool is_prop(const Wall& wall) const { return is_prop(edges_[wall.edges.first]); }

  /// Whether the corner at the wall's end juts out into the surface.
  bool juts_after(const Wall& wall) const {
    const bool doubles_back = glm::dot(wall.along(), after(wall).along()) < 0.0F;
    return bend_after(wall) < (doubles_back ? 0.001F : -0.15F);
  }

  /// Whether it is a short face between two such corners, as at the side of a doorway.
  bool is_jamb(const Wall& wall) const {
    return wall.length() < 1.2F + 2.0F * surface_->body.radius && juts_after(wall) &&
           juts_after(before(wall));
  }

  /// Whether it only rounds off the corner between two longer walls.
  bool is_bevel(const Wall& wall) const {
    const auto rounds = [&wall](const Wall& other) {
      return other.length() > wall.length() && glm::dot(other.along(), wall.along()) > 0.3F;
    };
    return wall.length() < 0.9F + surface_->body.radius && rounds(before(wall)) &&
           rounds(after(wall));
  }

  /// The point of the true rim that is `distance` along `wall`.
  Vec3 rim_at(const Wall& wall, float distance) const {
    const Edge& edge = edge_at(wall, distance);
    return nearest_on_segment(edge.from, edge.to, wall.from + wall.along() * distance);
  }

  /// The place just inside the surface there.
  Place place_at(const Wall& wall, float distance) const {
    const Edge& edge = edge_at(wall, distance);
    const Vec3 at = rim_at(wall, distance);
    const auto ring = surface_->corners_of(edge.polygon);
    Vec3 inwards{0.0F};
    for (const Corner& corner : ring) {
      inwards += flat(corner.at - at) / static_cast<float>(ring.size());
    }
    inwards *= nudge / (std::max)(nudge, glm::length(inwards));
    return {surface_->on_ground(edge.polygon, at + inwards), edge.polygon};
  }

 private:
  enum class Rim : std::uint8_t { untraced, wall, prop };

  static constexpr float tolerance = 0.12F;
  static constexpr float nudge = 0.02F;

  const Edge& edge_at(const Wall& wall, float distance) const {
    const Vec3 along = wall.along();
    const auto edges = wall.edges.of(edges_);
    return *std::partition_point(edges.begin(), edges.end() - 1, [&](const Edge& edge) {
      return glm::dot(edge.to - wall.from, along) < distance;
    });
  }

  Edge following(const Edge& edge) const {
    const Run run = surface_->polygons[edge.polygon].corners;
    return edge_of(*surface_, edge.polygon, run.first + (edge.corner - run.first + 1) % run.count);
  }

  Edge reversed(const Edge& edge) const {
    const auto& polygons = surface_->polygons;
    const auto twin =
        surface_->twin_of(edge.polygon, edge.corner - polygons[edge.polygon].corners.first);
    return edge_of(
        *surface_, edge.neighbour,
        polygons[edge.neighbour].corners.first + static_cast<std::uint32_t>(twin.value_or(0)));
  }

  /// Turns round the wall's end, through the polygons that meet there.
  Edge next_wall(const Edge& wall) const {
    constexpr int most_polygons_at_a_corner = 4096;
    Edge edge = following(wall);
    for (int step = 0; step < most_polygons_at_a_corner && !edge.is_wall(); ++step) {
      edge = following(reversed(edge));
    }
    return edge.is_wall() ? edge : wall;
  }

  /// `size` is negative for an outer rim. A thin hole is a wall between two doorways.
  bool encloses_prop(const Box& bounds, float size) const {
    const float width = (std::max)(bounds.size().x, bounds.size().z);
    const float solid = width - 2.0F * surface_->body.radius;
    return size > 0.0F && (solid < 1.6F || (solid < 6.0F && size > 0.45F * width * width));
  }

  void trace_loop(Edge edge) {
    const std::size_t first = edges_.size();
    const Vec3 origin = edge.from;
    Box box;
    float twice_size = 0.0F;
    for (; rims_[edge.corner] == Rim::untraced; edge = next_wall(edge)) {
      rims_[edge.corner] = Rim::wall;
      edges_.push_back(edge);
      box.add(edge.from);
      twice_size += turn(origin, edge.from, edge.to);
    }
    const auto loop = std::span(edges_).subspan(first);
    if (encloses_prop(box, -0.5F * twice_size)) {
      for (const Edge& one : loop) {
        rims_[one.corner] = Rim::prop;
      }
    }
    // The point furthest from the middle is surely a corner, so the loop starts there.
    std::ranges::rotate(loop, std::ranges::max_element(loop, {}, [&box](const Edge& one) {
                          return flat_distance(one.from, box.centre());
                        }));
    const auto first_wall = static_cast<std::uint32_t>(walls_.size());
    simplify({static_cast<std::uint32_t>(first), static_cast<std::uint32_t>(loop.size())});
    const auto count = static_cast<std::uint32_t>(walls_.size()) - first_wall;
    for (std::uint32_t i = 0; i < count; ++i) {
      walls_[first_wall + i].previous = first_wall + (i + count - 1) % count;
      walls_[first_wall + i].next = first_wall + (i + 1) % count;
    }
  }

  void simplify(Run loop) {
    std::vector<Run> open{loop};
    while (!open.empty()) {
      const Run run = open.back();
      open.pop_back();
      const auto edges = run.of(edges_);
      const Wall wall{edges.front().from, edges.back().to, run};
      const std::uint32_t corner = furthest_corner(wall);
      if (corner == 0) {
        walls_.push_back(wall);
      } else {
        open.push_back({run.first + corner, run.count - corner});
        open.push_back({run.first, corner});
      }
    }
  }

  /// The edge whose start strays furthest from the wall's line; 0 if none strays.
  std::uint32_t furthest_corner(const Wall& wall) const {
    const auto edges = wall.edges.of(edges_);
    std::pair<float, std::uint32_t> furthest{tolerance, 0};
    // A long comb would be split one tooth at a time, so only its middle half is searched.
    const std::uint32_t margin = wall.edges.count > 256 ? wall.edges.count / 4 : 0;
    for (std::uint32_t i = margin + 1; i + margin < edges.size(); ++i) {
      const Vec3 at = edges[i].from;
      // In a stretch parallel to the line, only its ends are corners.
      const bool straight = glm::dot(edges[i - 1].inwards(), edges[i].inwards()) > 0.99999F;
      const float stray = flat_distance(at, nearest_on_segment(wall.from, wall.to, at));
      if (stray - (straight ? 0.01F : 0.0F) > furthest.first) {
        furthest = {stray, i};
      }
    }
    return furthest.second == 0 ? margin : furthest.second;
  }

  const Surface* surface_;
  std::vector<Rim> rims_;  ///< By corner.
  std::vector<Edge> edges_;
  std::vector<Wall> walls_;
};

}  // namespace hackles::baking
