#include <algorithm>
#include <cmath>
#include <cstddef>
#include <optional>
#include <utility>
#include <vector>

#include <hackles/navmesh/detour_routes.hpp>

#include "navmesh/detour_search.hpp"

namespace hackles {

using detail::DetourPlace;

class DetourRoutes::Finder {
 public:
  Finder(const dtNavMesh& navmesh, const DetourSettings& settings,
         std::pmr::memory_resource* memory)
      : navmesh_(&navmesh),
        settings_(settings),
        frame_(settings),
        search_(navmesh, memory),
        corridor_(memory),
        points_(memory),
        point_refs_(memory) {
    filter_.setIncludeFlags(settings.include_flags);
    for (std::size_t area = 0; area < settings.area_costs.size(); ++area) {
      filter_.setAreaCost(static_cast<int>(area), settings.area_costs[area]);
    }
  }

  /// Detour only finds polygons and pulls strings here, which takes no nodes.
  bool start_up() { return dtStatusSucceed(query_.init(navmesh_, 16)); }

  void find_path(Vec3 from, Vec3 to, Abilities can, Path& path) {
    path.waypoints.clear();
    path.reach = Reach::none;
    path.length = 0.0F;
    const std::optional<DetourPlace> start = locate(from);
    if (!start) {
      return;
    }
    const std::optional<DetourPlace> goal = locate(to);
    search_.start(*start, goal.value_or(*start).at, filter_for(can));
    path.reach = goal && search_.cost_to(*goal) < infinity ? Reach::complete : Reach::partial;
    const DetourPlace end =
        path.reach == Reach::complete ? *goal : nearest_reachable(*start, frame_.from_host(to));
    search_.trace(end.ref, corridor_);
    write_waypoints(start->at, end.at, path);
  }

  void find_distances(Vec3 from, std::span<const Vec3> to, Abilities can,
                      std::span<float> distances) {
    std::ranges::fill(distances, infinity);
    const std::optional<DetourPlace> start = locate(from);
    if (!start) {
      return;
    }
    search_.start(*start, std::nullopt, filter_for(can));
    for (std::size_t i = 0; i < std::min(to.size(), distances.size()); ++i) {
      if (const std::optional<DetourPlace> goal = locate(to[i])) {
        distances[i] = search_.cost_to(*goal);
      }
    }
  }

 private:
  float units(float metres) const { return settings_.space.length_out(metres); }

  const dtQueryFilter& filter_for(Abilities can) {
    unsigned excluded = settings_.exclude_flags;
    for (unsigned bit = 0; bit < settings_.flag_needs.size(); ++bit) {
      excluded |= allows(can, settings_.flag_needs[bit]) ? 0U : 1U << bit;
    }
    filter_.setExcludeFlags(static_cast<unsigned short>(excluded));
    return filter_;
  }

  /// Snaps as far as `Locator` does. Detour tests only boxes, which may reach up from another
  /// storey.
  std::optional<DetourPlace> locate(Vec3 host_point) const {
    if (!detail::is_in_range(host_point * settings_.space.scale)) {
      return std::nullopt;
    }
    const Vec3 point = frame_.from_host(host_point);
    const Vec3 reach{units(1.0F), units(1.5F), units(1.0F)};
    dtQueryFilter any;
    any.setIncludeFlags(settings_.include_flags);
    any.setExcludeFlags(settings_.exclude_flags);
    DetourPlace place;
    query_.findNearestPoly(&point.x, &reach.x, &any, &place.ref, &place.at.x);
    const bool within = place.ref != 0 && flat_distance(point, place.at) <= reach.x &&
                        point.y - place.at.y <= reach.y && place.at.y - point.y <= units(0.75F) &&
                        detail::DetourPolygon(*navmesh_, place.ref).is_ground();
    return within ? std::optional{place} : std::nullopt;
  }

  Vec3 nearest_on(dtPolyRef ref, Vec3 point) const {
    Vec3 nearest = point;
    query_.closestPointOnPoly(ref, &point.x, &nearest.x, nullptr);
    return nearest;
  }

  DetourPlace nearest_reachable(DetourPlace start, Vec3 goal) {
    search_.finish();
    DetourPlace nearest = start;
    for (const dtPolyRef ref : search_.closed()) {
      if (is_finite(goal) && detail::DetourPolygon(*navmesh_, ref).is_ground()) {
        const Vec3 at = nearest_on(ref, goal);
        nearest = glm::distance(at, goal) < glm::distance(nearest.at, goal) ? DetourPlace{at, ref}
                                                                            : nearest;
      }
    }
    return nearest;
  }

  /// A point on every edge that is crossed keeps the legs on slopes; those on a straight line go.
  void write_waypoints(Vec3 from, Vec3 to, Path& path) {
    points_.resize(2 * corridor_.size() + 2);
    point_refs_.resize(points_.size());
    int count = 0;
    query_.findStraightPath(&from.x, &to.x, corridor_.data(), static_cast<int>(corridor_.size()),
                            &points_[0].x, nullptr, point_refs_.data(), &count,
                            static_cast<int>(points_.size()), DT_STRAIGHTPATH_ALL_CROSSINGS);
    for (std::size_t i = 0; std::cmp_less(i, count); ++i) {
      const dtPolyRef ref = point_refs_[i];
      const dtOffMeshConnection* link = navmesh_->getOffMeshConnectionByRef(ref);
      const Vec3 at = ref == 0 || link != nullptr ? points_[i] : nearest_on(ref, points_[i]);
      add({frame_.to_host(at), DoorId::none, link != nullptr ? LinkId{link->userId} : LinkId::none},
          path);
    }
    if (path.waypoints.size() < 2) {
      path.waypoints = {{frame_.to_host(from)}, {frame_.to_host(to)}};
    }
    path.waypoints.back() = {frame_.to_host(to)};
    for (std::size_t i = 1; i < path.waypoints.size(); ++i) {
      path.length += glm::distance(path.waypoints[i - 1].at, path.waypoints[i].at);
    }
  }

  void add(const Waypoint& next, Path& path) const {
    if (const std::size_t count = path.waypoints.size(); count >= 2) {
      const Waypoint& before = path.waypoints[count - 2];
      const Waypoint& last = path.waypoints[count - 1];
      const Vec3 heading = direction_or(next.at - before.at, up);
      if (before.link == LinkId::none && last.link == LinkId::none &&
          glm::length(glm::cross(last.at - before.at, heading)) < units(0.002F)) {
        path.waypoints.pop_back();
      }
    }
    path.waypoints.push_back(next);
  }

  const dtNavMesh* navmesh_;
  DetourSettings settings_;
  detail::DetourFrame frame_;
  dtNavMeshQuery query_;
  dtQueryFilter filter_;
  detail::DetourSearch search_;
  std::pmr::vector<dtPolyRef> corridor_;
  std::pmr::vector<Vec3> points_;
  std::pmr::vector<dtPolyRef> point_refs_;
};

Result<DetourRoutes> DetourRoutes::create(const dtNavMesh& navmesh, const DetourSettings& settings,
                                          std::pmr::memory_resource* memory) {
  if (const Status valid = check(settings); !valid) {
    return valid.error();
  }
  if (navmesh.getMaxTiles() <= 0) {
    return fail("the navmesh is not initialised; call dtNavMesh::init first");
  }
  auto finder = std::make_unique<Finder>(navmesh, settings, memory);
  if (!finder->start_up()) {
    return fail("Detour ran out of memory");
  }
  return DetourRoutes(std::move(finder));
}

DetourRoutes::DetourRoutes(std::unique_ptr<Finder> finder) : finder_(std::move(finder)) {}
DetourRoutes::DetourRoutes(DetourRoutes&& other) noexcept = default;
DetourRoutes& DetourRoutes::operator=(DetourRoutes&& other) noexcept = default;
DetourRoutes::~DetourRoutes() = default;

void DetourRoutes::find_path(Vec3 from, Vec3 to, Abilities can, Path& path) {
  finder_->find_path(from, to, can, path);
}

void DetourRoutes::find_distances(Vec3 from, std::span<const Vec3> to, Abilities can,
                                  std::span<float> distances) {
  finder_->find_distances(from, to, can, distances);
}

}  // namespace hackles
