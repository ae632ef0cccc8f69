#include "route_scene.hpp"

#include <memory>

#include <hackles/navmesh/import_surface.hpp>

#include "support/plain_routes.hpp"
#include "support/room_grid.hpp"

namespace hackles::bench {
namespace {

NavMesh navmesh_of(const stage::LevelSource& source) {
  return testing::must(bake_navmesh(source.mesh, source.bake));
}

RouteCase room_grid_case(int rooms_across, std::size_t least_polygons) {
  const auto read = [rooms_across] {
    return stage::LevelSource{testing::room_grid(rooms_across), {.cell_size = 0.2F}};
  };
  return {concat("rooms_", least_polygons), read, least_polygons};
}

Result<Surface> surface_of(const dtNavMesh& navmesh, std::size_t least_polygons) {
  Result<Surface> surface = import_surface(navmesh);
  if (surface && surface->polygons.size() < least_polygons) {
    return fail("the case has only ", surface->polygons.size(), " polygons");
  }
  return surface;
}

}  // namespace

std::vector<RouteCase> route_cases() {
  std::vector<RouteCase> cases;
  for (const LevelCase& level : level_cases()) {
    cases.push_back({level.name, [level] { return level.read(); }});
  }
  cases.push_back(room_grid_case(33, 10'000));
  cases.push_back(room_grid_case(52, 25'000));
  return cases;
}

RouteScene::RouteScene(const RouteCase& source)
    : name(source.name),
      navmesh(navmesh_of(source.read())),
      surface(testing::must(surface_of(*navmesh, source.least_polygons))),
      router(testing::must(Router::create(surface))),
      detour(*navmesh, surface.polygons.size()) {}

RouteScene& RouteScene::of(const RouteCase& source) {
  static std::unique_ptr<RouteScene> scene;
  if (!scene || scene->name != source.name) {
    scene = std::make_unique<RouteScene>(source);
  }
  return *scene;
}

const std::vector<Trip>& RouteScene::trips(std::size_t count, float furthest) {
  std::vector<Trip>& kept = drawn_[{count, furthest}];
  if (kept.empty()) {
    kept = draw_trips(count, furthest);
  }
  return kept;
}

std::vector<Trip> RouteScene::draw_trips(std::size_t count, float furthest) {
  Random random(7);
  std::vector<Trip> found;
  Path path;
  while (found.size() < count) {
    const Trip trip{testing::random_place(surface, random), testing::random_place(surface, random)};
    if (glm::distance(trip.from.at, trip.to.at) > furthest) {
      continue;
    }
    const bool joined = !detour.path(trip.from.at, trip.to.at).empty();
    router.find_path(trip.from.at, trip.to.at, Abilities::none, path);
    if (joined != (path.reach == Reach::complete)) {
      return {};
    }
    if (joined) {
      found.push_back(trip);
    }
  }
  return found;
}

}  // namespace hackles::bench
