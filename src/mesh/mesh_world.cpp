#include <algorithm>
#include <utility>
#include <vector>

#include <hackles/mesh/mesh_world.hpp>

#include "mesh/occluders.hpp"
#include "mesh/ray_tree.hpp"
#include "mesh/walk.hpp"

namespace hackles {
namespace {

constexpr std::size_t remembered_casters = 4096;

/// The mesh's triangles, then two for each door.
Result<std::vector<Triangle>> triangles_of(const TriangleMesh& mesh, std::span<const Door> doors) {
  if (const Status status = check(mesh); !status) {
    return status.error();
  }
  if (doors.size() > MeshWorld::most_doors) {
    return fail("there are ", doors.size(), " doors; the limit is ", MeshWorld::most_doors);
  }
  std::vector<Triangle> triangles;
  triangles.reserve(mesh.triangles.size() + 2 * doors.size());
  for (const auto& [a, b, c] : mesh.triangles) {
    triangles.push_back({mesh.vertices[a], mesh.vertices[b], mesh.vertices[c]});
  }
  for (std::size_t i = 0; i < doors.size(); ++i) {
    const Door& door = doors[i];
    if (const Status status = check_fields(door); !status) {
      return status.error().in(concat("doors[", i, ']'));
    }
    const Vec3 rise = up * door.height;
    triangles.push_back({door.from, door.to, door.to + rise});
    triangles.push_back({door.from, door.to + rise, door.from + rise});
  }
  for (std::size_t i = 0; i < triangles.size(); ++i) {
    if (!std::ranges::all_of(triangles[i], mesh::in_reach)) {
      const std::size_t count = mesh.triangles.size();
      return fail(i < count ? concat("triangle ", i) : concat("doors[", (i - count) / 2, ']'),
                  " is over ", mesh::RayTree::reach, " m from the origin; check the scale");
    }
  }
  return triangles;
}

}  // namespace

struct MeshWorld::Parts {
  Parts(mesh::RayTree tree, std::span<const mesh::Seat> doors, std::pmr::memory_resource* memory)
      : scene{std::move(tree), std::pmr::vector<std::uint8_t>{memory}},
        door_seats(doors.begin(), doors.end(), memory),
        occluders(remembered_casters, memory),
        walkers(mesh::most_walkers, memory) {
    scene.solid.assign(scene.tree.leaves.size(), 0xFF);
  }

  /// Answers the chosen rays from the tree, and remembers what blocked them.
  void answer(std::span<const Ray> rays, std::span<const std::size_t> chosen,
              std::span<float> clear) {
    mesh::walk(scene, rays, chosen, std::span<mesh::Walker, mesh::most_walkers>{walkers});
    std::array<std::uint8_t, mesh::most_walkers> lessons;
    std::size_t count = 0;
    for (std::size_t i = 0; i < chosen.size(); ++i) {
      const unsigned blocked = walkers[i].occluder != mesh::Seat::none ? 1 : 0;
      clear[chosen[i]] = static_cast<float>(1 - blocked);
      lessons[count] = static_cast<std::uint8_t>(i);
      count += blocked & (rays[chosen[i]].caster != ActorId::none ? 1U : 0U);
    }
    for (const std::size_t i : std::span{lessons.data(), count}) {
      occluders.of(rays[chosen[i]].caster, scene).remember(scene, walkers[i].occluder);
    }
  }

  mesh::Scene scene;
  std::pmr::vector<mesh::Seat> door_seats;  ///< Two for each door.
  mesh::OccluderTable occluders;
  std::pmr::vector<mesh::Walker> walkers;
};

Result<MeshWorld> MeshWorld::create(const TriangleMesh& mesh, std::span<const Door> doors,
                                    std::pmr::memory_resource* memory) {
  const Result<std::vector<Triangle>> triangles = triangles_of(mesh, doors);
  if (!triangles) {
    return triangles.error();
  }
  std::vector<mesh::Seat> seats(triangles->size());
  mesh::RayTree tree = mesh::build_ray_tree(*triangles, seats, memory);
  MeshWorld world{
      std::make_unique<Parts>(std::move(tree), std::span{seats}.last(2 * doors.size()), memory)};
  for (const DoorId door : IdRange<DoorId>{0, doors.size()}) {
    world.set_door(door, doors[number(door)].initial);
  }
  return world;
}

MeshWorld::MeshWorld(std::unique_ptr<Parts> parts) : parts_(std::move(parts)) {}
MeshWorld::MeshWorld(MeshWorld&& other) noexcept = default;
MeshWorld& MeshWorld::operator=(MeshWorld&& other) noexcept = default;
MeshWorld::~MeshWorld() = default;

Status MeshWorld::set_door(DoorId door, DoorState state) {
  const std::span<const mesh::Seat> seats = parts_->door_seats;
  if (number(door) >= seats.size() / 2) {
    return fail("there is no door ", number(door), "; this world has ", seats.size() / 2);
  }
  for (const mesh::Seat seat : seats.subspan(std::size_t{2} * number(door), 2)) {
    parts_->scene.set_blocks(seat, state != DoorState::open);
  }
  return {};
}

void MeshWorld::trace_batch(std::span<const Ray> rays, std::span<float> clear) {
  std::ranges::fill(clear, 0.0F);
  rays = rays.first(std::min(rays.size(), clear.size()));
  std::array<std::size_t, mesh::most_walkers> chosen;
  for (std::size_t next = 0; next < rays.size();) {
    std::size_t count = 0;
    while (count < chosen.size() && next < rays.size()) {
      if (rays[next].caster == ActorId::none) {
        chosen[count++] = next++;
        continue;
      }
      mesh::Occluders& occluders = parts_->occluders.of(rays[next].caster, parts_->scene);
      const mesh::Sifted sifted = sift(occluders, rays, next, std::span{chosen}.subspan(count));
      next = sifted.next;
      count += sifted.kept;
    }
    const auto unusable = [rays](std::size_t i) {
      return !mesh::in_reach(rays[i].from) || !mesh::in_reach(rays[i].to);
    };
    const auto end = std::remove_if(chosen.begin(), chosen.begin() + count, unusable);
    parts_->answer(rays, {chosen.begin(), end}, clear);
  }
}

}  // namespace hackles
