#include <iostream>

#include <hackles/route/router.hpp>

int main() {
  using hackles::PolygonId;

  // Two triangles that share an edge. The second is a door's threshold.
  const hackles::DoorId door{0};
  hackles::Surface surface;
  surface.corners = {{{0, 0, 0}}, {{0, 0, 9}, PolygonId{1}}, {{9, 0, 0}},
                     {{9, 0, 9}}, {{9, 0, 0}, PolygonId{0}}, {{0, 0, 9}}};
  surface.polygons.add({.corners = {0, 3}});
  surface.polygons.add({.corners = {3, 3}, .door = door});

  auto router = hackles::Router::create(surface);
  if (!router) {
    std::cerr << router.error().message << '\n';
    return 1;
  }
  router->set_door(door, hackles::DoorState::closed);

  hackles::Path path;
  router->find_path({1, 0, 1}, {8, 0, 8}, hackles::Abilities::doors, path);
  const bool asks_for_the_door = path.waypoints[1].door == door;
  const bool stops_a_zombie = !router->reachable({1, 0, 1}, {8, 0, 8}, hackles::Abilities::none);
  return asks_for_the_door && stops_a_zombie ? 0 : 1;
}
