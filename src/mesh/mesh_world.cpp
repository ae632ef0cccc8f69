#include <algorithm>
#include <vector>

#include <hackles/mesh/mesh_world.hpp>

namespace hackles {

struct MeshWorld::Parts {
  struct Face {
    std::array<Vec3, 3> corners;
    Box box;
    bool blocks = true;
  };
  std::vector<Face> faces;
  std::size_t first_door = 0;

  void add(Vec3 a, Vec3 b, Vec3 c, bool blocks) {
    faces.push_back({{a, b, c}, {glm::min(a, glm::min(b, c)), glm::max(a, glm::max(b, c))}, blocks});
  }
};

Result<MeshWorld> MeshWorld::create(const TriangleMesh& mesh, std::span<const Door> doors,
                                    std::pmr::memory_resource* /*memory*/) {
  if (const Status status = check(mesh); !status) {
    return status.error();
  }
  auto parts = std::make_unique<Parts>();
  for (const auto& [a, b, c] : mesh.triangles) {
    parts->add(mesh.vertices[a], mesh.vertices[b], mesh.vertices[c], true);
  }
  parts->first_door = parts->faces.size();
  for (const Door& door : doors) {
    const Vec3 rise = up * door.height;
    parts->add(door.from, door.to, door.to + rise, door.initial != DoorState::open);
    parts->add(door.from, door.to + rise, door.from + rise, door.initial != DoorState::open);
  }
  return MeshWorld{std::move(parts)};
}

MeshWorld::MeshWorld(std::unique_ptr<Parts> parts) : parts_(std::move(parts)) {}
MeshWorld::MeshWorld(MeshWorld&& other) noexcept = default;
MeshWorld& MeshWorld::operator=(MeshWorld&& other) noexcept = default;
MeshWorld::~MeshWorld() = default;

Status MeshWorld::set_door(DoorId door, DoorState state) {
  const std::size_t first = parts_->first_door + std::size_t{2} * number(door);
  if (first >= parts_->faces.size()) {
    return fail("there is no door ", number(door));
  }
  parts_->faces[first].blocks = parts_->faces[first + 1].blocks = state != DoorState::open;
  return {};
}

void MeshWorld::trace_batch(std::span<const Ray> rays, std::span<float> clear) {
  for (std::size_t i = 0; i < rays.size(); ++i) {
    const Ray& ray = rays[i];
    const Vec3 low = glm::min(ray.from, ray.to);
    const Vec3 high = glm::max(ray.from, ray.to);
    const auto stops = [&](const Parts::Face& face) {
      if (face.box.low.x > high.x || face.box.high.x < low.x || face.box.low.z > high.z ||
          face.box.high.z < low.z || face.box.low.y > high.y || face.box.high.y < low.y) {
        return false;
      }
      const Vec3 way = ray.to - ray.from;
      const Vec3 a = face.corners[0] - ray.from;
      const Vec3 b = face.corners[1] - ray.from;
      const Vec3 c = face.corners[2] - ray.from;
      const float u = glm::dot(way, glm::cross(b, c));
      const float v = glm::dot(way, glm::cross(c, a));
      const float w = glm::dot(way, glm::cross(a, b));
      const float at = glm::dot(a, glm::cross(b, c)) / (u + v + w);
      return face.blocks && at >= 0.0F && at <= 1.0F &&
             (std::min({u, v, w}) >= 0.0F || std::max({u, v, w}) <= 0.0F);
    };
    const bool finite = is_finite(ray.from) && is_finite(ray.to);
    clear[i] = finite && std::ranges::none_of(parts_->faces, stops) ? 1.0F : 0.0F;
  }
}

}  // namespace hackles
