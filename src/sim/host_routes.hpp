#pragma once

#include <memory_resource>
#include <vector>

#include <hackles/world/level.hpp>
#include <hackles/world/routes.hpp>
#include <hackles/world/space.hpp>

namespace hackles::sim {

/// Asks a host's own `Routes` in the host's space, distrusts its answers, and marks the level's
/// doors on its paths.
class HostRoutes final : public Routes {
 public:
  HostRoutes(const Level& level, Space space, std::pmr::memory_resource* memory)
      : level_(&level), space_(space), points_(memory) {}

  Routes& through(Routes& host) {
    host_ = &host;
    return *this;
  }

  void find_path(Vec3 from, Vec3 to, Abilities can, Path& path) override;
  void find_distances(Vec3 from, std::span<const Vec3> to, Abilities can,
                      std::span<float> distances) override;

 private:
  void mark_doors(std::pmr::vector<Waypoint>& waypoints) const;

  const Level* level_;
  Space space_;
  Routes* host_ = nullptr;
  std::pmr::vector<Vec3> points_;
};

}  // namespace hackles::sim
