#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include <hackles/world/outline.hpp>

#include "bake/box_tree.hpp"
#include "bake/edges.hpp"

namespace hackles::baking {

/// Makes a surface of loose convex polygons, by finding where their edges run along each other.
class Stitcher {
 public:
  static Surface stitch(std::span<const Outline> shapes, const Body& body) {
    Stitcher stitcher(shapes, body);
    stitcher.find_joins();
    return stitcher.result();
  }

 private:
  /// A stretch of an edge that a neighbour shares. `start` and `end` are distances along the edge.
  struct Join {
    float start;
    float end;
    Vec3 from;
    Vec3 to;
    PolygonId neighbour;
  };

  Stitcher(std::span<const Outline> shapes, const Body& body) : body_(body) {
    for (std::uint32_t id = 0; id < shapes.size(); ++id) {
      const Outline& shape = shapes[id];
      for (std::size_t i = 0; i < shape.size(); ++i) {
        edges_.push_back({shape[i], shape[(i + 1) % shape.size()], PolygonId{id}});
        tolerance_ = (std::max)(tolerance_, 3.0F * tolerance_at(shape[i]));
      }
    }
    joins_.resize(edges_.size());
  }

  static float distance_along(const Edge& edge, Vec3 point) {
    return glm::dot(flat(point - edge.from), edge.to - edge.from) / edge.length();
  }

  static Vec3 onto(const Edge& edge, Vec3 point) {
    return nearest_on_segment(edge.from, edge.to, point);
  }

  bool touches(const Edge& edge, Vec3 point) const {
    return flat_distance(point, onto(edge, point)) <= tolerance_;
  }

  /// The ends of the stretch of `a` along which `b` runs back, no more than a step above or below.
  std::optional<std::pair<Vec3, Vec3>> shared(const Edge& a, const Edge& b) const {
    const Vec3 from = distance_along(a, b.to) > tolerance_ ? b.to : a.from;
    const Vec3 to = distance_along(a, b.from) < a.length() - tolerance_ ? b.from : a.to;
    if (glm::dot(flat(a.to - a.from), b.to - b.from) >= 0.0F || !touches(a, from) ||
        !touches(a, to) || !touches(b, from) || !touches(b, to)) {
      return std::nullopt;
    }
    const float climb = body_.climb + 1e-4F;
    const float step_from = onto(b, from).y - onto(a, from).y;
    const float step_to = onto(b, to).y - onto(a, to).y;
    if ((std::min)(step_from, step_to) > climb || (std::max)(step_from, step_to) < -climb) {
      return std::nullopt;
    }
    const auto within_step = [&](Vec3 end, float step) {
      const float allowed = std::clamp(step, -climb, climb);
      return step == allowed ? end
                             : from + (to - from) * ((allowed - step_from) / (step_to - step_from));
    };
    return std::pair{within_step(from, step_from), within_step(to, step_to)};
  }

  Join join_on(std::uint32_t edge, Vec3 from, Vec3 to, PolygonId neighbour) const {
    const Edge& own = edges_[edge];
    return {distance_along(own, from), distance_along(own, to), onto(own, from), onto(own, to),
            neighbour};
  }

  bool is_free(std::uint32_t edge, const Join& join) const {
    return join.end - join.start > 2.0F * tolerance_ &&
           std::ranges::all_of(joins_[edge], [&](const Join& other) {
             return other.end <= join.start + tolerance_ || join.end <= other.start + tolerance_;
           });
  }

  void find_joins() {
    const auto bounds = [this](const Edge& edge) {
      return box_round({edge.from, edge.to},
                       {tolerance_, 0.5F * body_.climb + tolerance_, tolerance_});
    };
    BoxTree tree(edges_, bounds);
    for (std::uint32_t a = 0; a < edges_.size(); ++a) {
      for (const std::uint32_t b : tree.overlapping(bounds(edges_[a]))) {
        const auto ends =
            edges_[a].polygon < edges_[b].polygon ? shared(edges_[a], edges_[b]) : std::nullopt;
        if (!ends) {
          continue;
        }
        const Join forth = join_on(a, ends->first, ends->second, edges_[b].polygon);
        const Join back = join_on(b, ends->second, ends->first, edges_[a].polygon);
        if (is_free(a, forth) && is_free(b, back)) {
          joins_[a].push_back(forth);
          joins_[b].push_back(back);
        }
      }
    }
  }

  Surface result() {
    Surface surface{.body = body_};
    for (std::size_t i = 0; i < edges_.size(); ++i) {
      const Edge& edge = edges_[i];
      const auto first = static_cast<std::uint32_t>(surface.corners.size());
      if (!surface.polygons.contains(edge.polygon)) {
        surface.polygons.add({.corners = {first, 0}});
      }
      std::ranges::sort(joins_[i], {}, &Join::start);
      Vec3 reached = edge.from;
      for (const Join& join : joins_[i]) {
        if (flat_distance(reached, join.from) > 2.0F * tolerance_) {
          surface.corners.push_back({reached});
        }
        surface.corners.push_back({join.from, join.neighbour});
        reached = join.to;
      }
      if (joins_[i].empty() || flat_distance(reached, edge.to) > 2.0F * tolerance_) {
        surface.corners.push_back({reached});
      }
      surface.polygons[edge.polygon].corners.count +=
          static_cast<std::uint32_t>(surface.corners.size()) - first;
    }
    return surface;
  }

  Body body_;
  float tolerance_ = 0.0F;  ///< Edges this near to each other, seen from above, touch.
  std::vector<Edge> edges_;
  std::vector<std::vector<Join>> joins_;
};

}  // namespace hackles::baking
