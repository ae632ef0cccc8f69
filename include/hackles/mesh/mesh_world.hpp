#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <memory_resource>
#include <span>

#include <hackles/core/result.hpp>
#include <hackles/world/door.hpp>
#include <hackles/world/triangle_mesh.hpp>
#include <hackles/world/world.hpp>

namespace hackles {

/// A `World` made from triangles and doors, for tools and for hosts without ray casts. Both sides
/// of a triangle block, and no ray slips through an edge or a corner that triangles share.
// Its virtuals are inline, so that a host with RTTI links against a build without.
class MeshWorld final : public World {
 public:
  static constexpr std::size_t most_doors = 1'000'000;

  /// Keeps no reference to `mesh` or `doors`. A door's `DoorId` is its index, and it starts in its
  /// `initial` state. An empty mesh makes a world that is clear everywhere. It remembers the
  /// last occluders of up to `casters` casters, at 1.3 KB each; that changes speed, never answers.
  /// Up to `threads` threads trace at once, each with such a memory; any more wait their turn.
  static Result<MeshWorld> create(
      const TriangleMesh& mesh, std::span<const Door> doors = {},
      std::pmr::memory_resource* memory = std::pmr::get_default_resource(),
      std::uint16_t casters = 2048, std::uint8_t threads = 1);

  /// A world that was moved from may only be assigned to or destroyed.
  MeshWorld(MeshWorld&& other) noexcept;
  MeshWorld& operator=(MeshWorld&& other) noexcept;
  ~MeshWorld();

  /// Answers 0 or 1. A ray that is not finite is blocked. Rays go fastest in large batches, with
  /// each `caster` named and its rays side by side. Never allocates.
  void trace(std::span<const Ray> rays, std::span<float> clear) override {
    trace_batch(rays, clear);
  }

  /// A closed or locked door blocks sight. Not while another thread traces.
  Status set_door(DoorId door, DoorState state);

 private:
  struct Parts;

  explicit MeshWorld(std::unique_ptr<Parts> parts);
  void trace_batch(std::span<const Ray> rays, std::span<float> clear);

  std::unique_ptr<Parts> parts_;
};

}  // namespace hackles
