#pragma once

#include <array>
#include <cstdint>
#include <optional>

#include <hackles/core/result.hpp>
#include <hackles/world/abilities.hpp>
#include <hackles/world/space.hpp>

namespace hackles {

/// Detour is always Y-up, so a Z-up host turns its points before it hands them over. These are the
/// host's directions along which the navmesh's x and z run.
struct DetourAxes {
  Vec3 x{1.0F, 0.0F, 0.0F};
  Vec3 z{0.0F, 0.0F, 1.0F};
};

/// What the numbers in a host's `dtNavMesh` mean.
struct DetourSettings {
  Space space{};  ///< The host's. The navmesh is in the same unit.

  /// By default the navmesh holds a Y-up host's points as they are, a right-handed Z-up host's as
  /// (x, z, -y), and a left-handed Z-up host's as (-x, z, -y), which is what Unreal does.
  std::optional<DetourAxes> axes{};

  /// As in `dtQueryFilter`: a polygon or link counts if it has a flag to include and none to
  /// exclude.
  std::uint16_t include_flags = 0xFFFF;
  std::uint16_t exclude_flags = 0;

  /// What each flag, from the lowest bit up, asks of a mover.
  std::array<Abilities, 16> flag_needs{};

  /// What a metre counts as, by area id.
  std::array<float, 64> area_costs = [] {
    std::array<float, 64> ones{};
    ones.fill(1.0F);
    return ones;
  }();

  bool includes(std::uint16_t flags) const {
    return (flags & include_flags) != 0 && (flags & exclude_flags) == 0;
  }

  Abilities needs_of(std::uint16_t flags) const {
    Abilities needs = Abilities::none;
    for (unsigned bit = 0, rest = flags; rest != 0; ++bit, rest >>= 1U) {
      needs = (rest & 1U) != 0 ? needs | flag_needs[bit] : needs;
    }
    return needs;
  }
};

/// Refuses a bad scale, axes that are not two level axes of the host's, or a cost out of range.
[[nodiscard]] Status check(const DetourSettings& settings);

}  // namespace hackles
