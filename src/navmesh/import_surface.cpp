#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <iterator>
#include <span>
#include <tuple>
#include <utility>
#include <vector>

#include <hackles/navmesh/import_surface.hpp>

#include "navmesh/detour_access.hpp"

namespace hackles {
namespace {

using detail::DetourPolygon;

/// Each tile rounds the coordinates on its border in its own way. This makes them agree.
class Welder {
 public:
  void add(float value) { values_.push_back(value); }

  void finish(float tolerance) {
    tolerance_ = tolerance;
    std::ranges::sort(values_);
    std::vector<float> kept;
    for (const float value : values_) {
      if (kept.empty() || value - kept.back() > tolerance) {
        kept.push_back(value);
      }
    }
    values_ = std::move(kept);
  }

  float welded(float value) const {
    const auto after = std::ranges::upper_bound(values_, value);
    const bool close = after != values_.begin() && value - *std::prev(after) <= tolerance_;
    return close ? *std::prev(after) : value;
  }

 private:
  std::vector<float> values_;
  float tolerance_ = 0.0F;
};

/// The part of a polygon's edge that it shares with one neighbour.
struct Stretch {
  std::size_t edge = 0;
  float begin = 0.0F;  ///< As shares of the edge.
  float end = 1.0F;
  Vec3 from{0.0F};
  Vec3 to{0.0F};
  PolygonId neighbour = PolygonId::none;
};

/// A polygon on its way in, still wound as Detour winds it.
struct Draft {
  const DetourPolygon* source = nullptr;
  std::vector<Vec3> corners{};
  std::vector<Stretch> shared{};

  Vec3 end_of(std::size_t edge) const { return corners[next_corner(edge, corners.size())]; }

  float share_of(std::size_t edge, Vec3 point) const {
    const Vec3 along = flat(end_of(edge) - corners[edge]);
    return glm::dot(flat(point - corners[edge]), along) / glm::dot(along, along);
  }

  /// The stretch between two points, which take their heights from this polygon.
  Stretch stretch(std::size_t edge, Vec3 from, Vec3 to, PolygonId neighbour) const {
    const float begin = share_of(edge, from);
    const float end = share_of(edge, to);
    from.y = std::lerp(corners[edge].y, end_of(edge).y, begin);
    to.y = std::lerp(corners[edge].y, end_of(edge).y, end);
    return {edge, begin, end, from, to, neighbour};
  }

  bool is_free(const Stretch& wanted) const {
    return std::ranges::none_of(shared, [&](const Stretch& taken) {
      return taken.edge == wanted.edge && taken.begin < wanted.end && wanted.begin < taken.end;
    });
  }
};

/// The two sides of a shared stretch. Each names the polygon that the other belongs to.
struct Seam {
  Stretch here{};
  Stretch there{};

  /// Low steps come first.
  auto precedence() const {
    const float step = std::abs(here.from.y - there.to.y) + std::abs(here.to.y - there.from.y);
    return std::tuple{step, here.neighbour, there.neighbour, here.edge, there.edge};
  }
};

bool is_on_border(const DetourPolygon& polygon, std::size_t edge) {
  return (polygon.poly->neis[edge] & DT_EXT_LINK) != 0;
}

/// Whether two edges of linked polygons face each other, inside a tile or across its border.
bool edges_face(const DetourPolygon& a, std::size_t edge, const DetourPolygon& b,
                std::size_t other) {
  if (is_on_border(a, edge)) {
    constexpr unsigned opposite_side = 4;
    return (a.poly->neis[edge] ^ opposite_side) == b.poly->neis[other];
  }
  return a.tile == b.tile && a.corner(edge) == b.corner(other + 1) &&
         a.corner(edge + 1) == b.corner(other);
}

class Importer {
 public:
  Importer(const dtNavMesh& navmesh, const DetourSettings& settings)
      : settings_(&settings),
        frame_(settings),
        polygons_(navmesh),
        ids_(polygons_.all().size(), PolygonId::none),
        mirrored_(turn(Vec3{0.0F}, own({0.0F, 0.0F, 1.0F}), own({1.0F, 0.0F, 0.0F})) < 0.0F) {}

  Result<Surface> run() {
    if (const Status borders = weld_borders(); !borders) {
      return borders.error();
    }
    draft_polygons();
    if (drafts_.empty()) {
      return fail("the navmesh has no polygon that the flags include");
    }
    join_polygons();
    for (Draft& draft : drafts_) {
      add_polygon(draft);
    }
    for (const DetourPolygon& polygon : polygons_.all()) {
      if (!polygon.is_ground() && settings_->includes(polygon.poly->flags)) {
        add_link(polygon);
      }
    }
    const dtMeshHeader& header = *drafts_.begin()->source->tile->header;
    const float scale = settings_->space.scale;
    surface_.body = {header.walkableHeight * scale, header.walkableRadius * scale,
                     header.walkableClimb * scale};
    if (const Status valid = check(surface_); !valid) {
      return valid.error().in("the navmesh");
    }
    return std::move(surface_);
  }

 private:
  Vec3 own(Vec3 point) const { return settings_->space.point_in(frame_.to_host(point)); }

  Vec3 welded(Vec3 point) const {
    const Vec3 at = own(point);
    return {xs_.welded(at.x), at.y, zs_.welded(at.z)};
  }

  PolygonId id_of(dtPolyRef ref) const { return ids_[polygons_.index_of(ref)]; }

  Status weld_borders() {
    float tolerance = 0.0F;
    for (const DetourPolygon& polygon : polygons_.all()) {
      for (std::size_t i = 0; i < polygon.size(); ++i) {
        const Vec3 at = own(polygon.corner(i));
        if (const Status point = detail::check_point(at); !point) {
          return fail("the navmesh: ", point.error().message, "; is the space's \"scale\" right?");
        }
        if (is_on_border(polygon, i) ||
            is_on_border(polygon, (i + polygon.size() - 1) % polygon.size())) {
          xs_.add(at.x);
          zs_.add(at.z);
          tolerance = std::max(tolerance, tolerance_at(at));
        }
      }
    }
    xs_.finish(tolerance);
    zs_.finish(tolerance);
    return {};
  }

  void draft_polygons() {
    std::vector<Corner> ring;
    for (const DetourPolygon& polygon : polygons_.all()) {
      if (!polygon.is_ground() || !settings_->includes(polygon.poly->flags)) {
        continue;
      }
      Draft draft{&polygon};
      ring.clear();
      for (std::size_t i = 0; i < polygon.size(); ++i) {
        draft.corners.push_back(welded(polygon.corner(i)));
        ring.insert(mirrored_ ? ring.begin() : ring.end(), {draft.corners.back()});
      }
      // Recast leaves a polygon inside out where a contour crosses itself.
      if (ring.size() >= 3 && is_convex(ring)) {
        ids_[polygons_.index_of(polygon.ref)] = drafts_.add(std::move(draft));
      }
    }
  }

  /// Detour links whole polygons, at most four to an edge and not always both ways, and one stretch
  /// of an edge may lead to two of them. So the shared stretches are worked out anew, and of two
  /// that overlap, the one with the lower step wins.
  void join_polygons() {
    std::vector<std::pair<PolygonId, PolygonId>> pairs;
    for (const PolygonId id : drafts_.ids()) {
      drafts_[id].source->for_each_link([&](const dtLink& link) {
        const PolygonId other = id_of(link.ref);
        if (other != PolygonId::none && other != id) {
          pairs.emplace_back(std::min(id, other), std::max(id, other));
        }
      });
    }
    std::ranges::sort(pairs);
    pairs.erase(std::ranges::unique(pairs).begin(), pairs.end());
    std::vector<Seam> seams;
    for (const auto& [a, b] : pairs) {
      find_seams(a, b, seams);
    }
    std::ranges::sort(seams, {}, &Seam::precedence);
    for (const Seam& seam : seams) {
      Draft& a = drafts_[seam.there.neighbour];
      Draft& b = drafts_[seam.here.neighbour];
      if (a.is_free(seam.here) && b.is_free(seam.there)) {
        a.shared.push_back(seam.here);
        b.shared.push_back(seam.there);
      }
    }
  }

  void find_seams(PolygonId a_id, PolygonId b_id, std::vector<Seam>& seams) const {
    const Draft& a = drafts_[a_id];
    const Draft& b = drafts_[b_id];
    for (std::size_t edge = 0; edge < a.corners.size(); ++edge) {
      for (std::size_t other = 0; other < b.corners.size(); ++other) {
        if (!edges_face(*a.source, edge, *b.source, other)) {
          continue;
        }
        const Vec3 from =
            a.share_of(edge, b.end_of(other)) > 0.0F ? b.end_of(other) : a.corners[edge];
        const Vec3 to =
            a.share_of(edge, b.corners[other]) < 1.0F ? b.corners[other] : a.end_of(edge);
        const Seam seam{a.stretch(edge, from, to, b_id), b.stretch(other, to, from, a_id)};
        // Two polygons that each span their tile also face each other from its far sides.
        const float gap =
            flat_distance(nearest_on_segment(a.corners[edge], a.end_of(edge), from),
                          nearest_on_segment(b.corners[other], b.end_of(other), from));
        if (seam.here.begin < seam.here.end && seam.there.begin < seam.there.end &&
            gap < 8.0F * tolerance_at(from)) {
          seams.push_back(seam);
        }
      }
    }
  }

  static std::vector<Corner> split_edges(Draft& draft) {
    std::ranges::sort(draft.shared, {}, [](const Stretch& stretch) {
      return std::tuple{stretch.edge, stretch.begin};
    });
    std::vector<Corner> ring;
    auto stretch = draft.shared.begin();
    for (std::size_t edge = 0; edge < draft.corners.size(); ++edge) {
      Vec3 at = draft.corners[edge];
      float done = 0.0F;
      for (; stretch != draft.shared.end() && stretch->edge == edge; ++stretch) {
        if (stretch->begin > done) {
          ring.push_back({at});
          at = stretch->from;
        }
        ring.push_back({at, stretch->neighbour});
        at = stretch->to;
        done = stretch->end;
      }
      if (done < 1.0F) {
        ring.push_back({at});
      }
    }
    return ring;
  }

  void add_polygon(Draft& draft) {
    const std::vector<Corner> ring = split_edges(draft);
    const Run corners{static_cast<std::uint32_t>(surface_.corners.size()),
                      static_cast<std::uint32_t>(ring.size())};
    for (std::size_t i = 0; i < ring.size(); ++i) {
      const std::size_t edge = ring.size() - 1 - i;
      surface_.corners.push_back(
          mirrored_ ? Corner{ring[next_corner(edge, ring.size())].at, ring[edge].neighbour}
                    : ring[i]);
    }
    const dtPoly& poly = *draft.source->poly;
    const PolygonId id =
        surface_.polygons.add({corners, add_ground(draft), settings_->area_costs[poly.getArea()],
                               settings_->needs_of(poly.flags)});
    // The ground along an edge need not be straight, so a corner that splits one may have to move.
    for (Corner& corner : std::span(surface_.corners).last(ring.size())) {
      if (surface_.polygons[id].ground.count > 0 &&
          !std::ranges::contains(draft.corners, corner.at)) {
        corner.at = surface_.on_ground(id, corner.at);
      }
    }
  }

  /// Adds the detail triangles, unless they are as level as the corners.
  Run add_ground(const Draft& draft) {
    const dtMeshTile& tile = *draft.source->tile;
    const dtPolyDetail& mesh = tile.detailMeshes[draft.source->index()];
    const std::size_t first = surface_.ground.size();
    bool level = true;
    for (std::size_t i = 0; i < mesh.triCount; ++i) {
      Triangle& triangle = surface_.ground.emplace_back();
      for (std::size_t k = 0; k < 3; ++k) {
        const std::size_t vertex =
            tile.detailTris[(mesh.triBase + i) * 4 + (mirrored_ ? 2 - k : k)];
        triangle[k] = vertex < draft.corners.size()
                          ? draft.corners[vertex]
                          : own(detail::point_at(tile.detailVerts,
                                                 mesh.vertBase + vertex - draft.corners.size()));
        level = level && triangle[k].y == draft.corners[0].y;
      }
    }
    surface_.ground.resize(level ? first : surface_.ground.size());
    return {static_cast<std::uint32_t>(first),
            static_cast<std::uint32_t>(surface_.ground.size() - first)};
  }

  void add_link(const DetourPolygon& polygon) {
    std::array ends{PolygonId::none, PolygonId::none};
    polygon.for_each_link([&](const dtLink& link) { ends[link.edge & 1U] = id_of(link.ref); });
    if (ends[0] == PolygonId::none || ends[1] == PolygonId::none) {
      return;
    }
    const auto end_at = [&](std::size_t end) {
      return surface_.on_ground(ends[end],
                                surface_.nearest_in(ends[end], own(polygon.corner(end))));
    };
    const auto first = static_cast<std::size_t>(polygon.tile->header->offMeshBase);
    const dtOffMeshConnection& connection = polygon.tile->offMeshCons[polygon.index() - first];
    surface_.links.add({.from = end_at(0),
                        .to = end_at(1),
                        .from_polygon = ends[0],
                        .to_polygon = ends[1],
                        .two_way = (connection.flags & DT_OFFMESH_CON_BIDIR) != 0,
                        .cost = settings_->area_costs[polygon.poly->getArea()],
                        .needs = settings_->needs_of(polygon.poly->flags)});
  }

  const DetourSettings* settings_;
  detail::DetourFrame frame_;
  detail::DetourPolygons polygons_;
  std::vector<PolygonId> ids_;  ///< By Detour's numbering; `none` for what is left out.
  bool mirrored_;
  Welder xs_;
  Welder zs_;
  Table<PolygonId, Draft> drafts_;
  Surface surface_;
};

}  // namespace

Result<Surface> import_surface(const dtNavMesh& navmesh, const DetourSettings& settings) {
  if (const Status valid = check(settings); !valid) {
    return valid.error();
  }
  return Importer(navmesh, settings).run();
}

}  // namespace hackles
