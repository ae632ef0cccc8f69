#pragma once

#include <memory>
#include <memory_resource>
#include <span>

#include <hackles/navmesh/detour_settings.hpp>
#include <hackles/world/routes.hpp>

class dtNavMesh;  // NOLINT(readability-identifier-naming): Detour names it.

namespace hackles {

/// Answers routes from a host's live navmesh, in the host's space, for `World::routes`. Tiles,
/// flags and areas may change between queries. It searches with tables of its own, so no node pool
/// runs out. `Waypoint::link` is the off-mesh connection's user id; no waypoint names a door.
class DetourRoutes final : public Routes {
 public:
  /// `navmesh` must be initialised, and outlive the routes.
  static Result<DetourRoutes> create(
      const dtNavMesh& navmesh, const DetourSettings& settings = {},
      std::pmr::memory_resource* memory = std::pmr::get_default_resource());

  DetourRoutes(DetourRoutes&& other) noexcept;
  DetourRoutes& operator=(DetourRoutes&& other) noexcept;
  ~DetourRoutes();

  void find_path(Vec3 from, Vec3 to, Abilities can, Path& path) override;
  void find_distances(Vec3 from, std::span<const Vec3> to, Abilities can,
                      std::span<float> distances) override;

 private:
  class Finder;
  explicit DetourRoutes(std::unique_ptr<Finder> finder);

  std::unique_ptr<Finder> finder_;
};

}  // namespace hackles
