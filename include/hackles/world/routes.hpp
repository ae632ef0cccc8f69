#pragma once

#include <array>
#include <cstdint>
#include <memory_resource>
#include <span>
#include <string_view>
#include <vector>

#include <hackles/world/surface.hpp>

namespace hackles {

/// How far a path gets.
enum class Reach : std::uint8_t {
  none,      ///< The start is not on the walkable surface. There are no waypoints.
  partial,   ///< The goal cannot be reached. The path ends as near to it as it can.
  complete,  ///< The path ends at the goal.
};
constexpr std::array<std::string_view, 3> names(Reach /*tag*/) {
  return {"none", "partial", "complete"};
}

/// Reuse one, and finding paths stops allocating.
struct Path {
  std::pmr::vector<Waypoint> waypoints{};  ///< From the start to the end, both included.
  Reach reach = Reach::none;
  float length = 0.0F;  ///< Along the waypoints.

  static void state(auto& self, auto& archive) { archive(self.waypoints, self.reach, self.length); }
};

/// Answers how to get from here to there. Points are where feet stand.
class Routes {
 public:
  /// Overwrites `path` with the cheapest way for a mover who `can` do these things.
  virtual void find_path(Vec3 from, Vec3 to, Abilities can, Path& path) = 0;

  /// Sets `distances[i]` to the travel distance to `to[i]`, weighted by cost, or to `infinity` if
  /// it cannot be reached. The spans are equally long.
  virtual void find_distances(Vec3 from, std::span<const Vec3> to, Abilities can,
                              std::span<float> distances) = 0;

 protected:
  ~Routes() = default;
};

}  // namespace hackles
