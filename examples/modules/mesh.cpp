#include <array>

#include <hackles/mesh/mesh_world.hpp>

int main() {
  using namespace hackles;

  TriangleMesh mesh;
  mesh.add_box({{4, 0, -5}, {4.2F, 3, 0}});  // A wall, with a door at its end.
  const std::array doors{Door{.from = {4, 0, 0}, .to = {4, 0, 2}}};
  Result<MeshWorld> world = MeshWorld::create(mesh, doors);
  if (!world || !world->set_door(DoorId{0}, DoorState::open)) {
    return 1;
  }

  const std::array rays{Ray{{0, 1.6F, -1}, {8, 1.6F, -1}}, Ray{{0, 1.6F, 1}, {8, 1.6F, 1}}};
  std::array<float, 2> clear{};
  world->trace(rays, clear);  // 0 at the wall, 1 through the doorway.

  return clear[0] == 0.0F && clear[1] == 1.0F ? 0 : 1;
}
