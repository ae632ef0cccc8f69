#include <algorithm>
#include <atomic>
#include <deque>
#include <thread>
#include <utility>
#include <vector>

#include <hackles/mesh/mesh_world.hpp>

#include "mesh/ray_tree.hpp"
#include "mesh/tracer.hpp"

namespace hackles {
namespace {

static_assert(TriangleMesh::most_triangles + 2 * MeshWorld::most_doors <
                  std::size_t{1} << mesh::Batch::index_bits,
              "a visit must be able to name every leaf");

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
  /// What one thread traces with.
  struct alignas(64) Desk {
    Desk(std::size_t casters, std::pmr::memory_resource* memory) : tracer(casters, memory) {}

    std::atomic_flag is_taken;
    mesh::Tracer tracer;
  };

  Parts(mesh::RayTree tree, std::span<const mesh::Seat> doors, std::pmr::memory_resource* memory)
      : scene{std::move(tree), std::pmr::vector<std::uint8_t>{memory}},
        door_seats(doors.begin(), doors.end(), memory),
        desks(memory) {
    scene.solid.assign(scene.tree.leaves.size(), 0xFF);
  }

  mesh::Scene scene;
  std::pmr::vector<mesh::Seat> door_seats;  ///< Two for each door.
  std::pmr::deque<Desk> desks;
};

Result<MeshWorld> MeshWorld::create(const TriangleMesh& mesh, std::span<const Door> doors,
                                    std::pmr::memory_resource* memory, std::uint16_t casters,
                                    std::uint8_t threads) {
  const Result<std::vector<Triangle>> triangles = triangles_of(mesh, doors);
  if (!triangles) {
    return triangles.error();
  }
  std::vector<mesh::Seat> seats(triangles->size());
  mesh::RayTree tree = mesh::build_ray_tree(*triangles, seats, memory);
  MeshWorld world{
      std::make_unique<Parts>(std::move(tree), std::span{seats}.last(2 * doors.size()), memory)};
  for (int i = 0; i < std::max(1, int{threads}); ++i) {
    world.parts_->desks.emplace_back(casters, memory);
  }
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
  // Only a hint: a thread that keeps its desk finds it in its own cache.
  thread_local std::size_t last = 0;
  std::pmr::deque<Parts::Desk>& desks = parts_->desks;
  std::size_t index = last < desks.size() ? last : 0;
  while (desks[index].is_taken.test_and_set(std::memory_order_acquire)) {
    index = index + 1 < desks.size() ? index + 1 : 0;
    std::this_thread::yield();
  }
  last = index;
  desks[index].tracer.trace(parts_->scene, rays, clear);
  desks[index].is_taken.clear(std::memory_order_release);
}

}  // namespace hackles
