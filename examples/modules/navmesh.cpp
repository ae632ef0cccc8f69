#include <iostream>

#include <hackles/navmesh/bake_surface.hpp>
#include <hackles/navmesh/detour_routes.hpp>
#include <hackles/navmesh/import_surface.hpp>

int main() {
  hackles::TriangleMesh mesh;
  mesh.add_box({{0, -1, 0}, {10, 0, 10}});  // A floor,
  mesh.add_box({{4, 0, 0}, {5, 3, 8}});     // and a wall across most of it.

  const auto navmesh = hackles::bake_navmesh(mesh, {.agent_radius = 0.4F});  // Or bring your own.
  if (!navmesh) {
    std::cerr << navmesh.error().message << '\n';
    return 1;
  }
  const auto surface = hackles::import_surface(**navmesh);  // A copy, to bake a level from.
  auto routes = hackles::DetourRoutes::create(**navmesh);   // Or answers from the live navmesh.
  if (!surface || !routes) {
    return 1;
  }
  hackles::Path path;
  routes->find_path({2, 0, 2}, {8, 0, 2}, hackles::Abilities::none, path);
  return path.reach == hackles::Reach::complete && path.length > 12.0F ? 0 : 1;
}
