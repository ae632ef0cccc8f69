#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <optional>
#include <span>

#include <hackles/core/waypoint.hpp>
#include <hackles/world/world.hpp>

namespace hackles {

struct PathPoint {
  Vec3 at{0.0F};
  float along = 0.0F;  ///< From the start of the path.
};

/// Calls `visit(PathPoint)` along `path` until it returns false. Points lie at most `spacing`
/// apart, or a 256th of a leg, and each waypoint is one.
void for_each_point(std::span<const Waypoint> path, float spacing, auto visit) {
  constexpr float most_per_leg = 255.0F;
  PathPoint from{path.empty() ? Vec3{0.0F} : path.front().at};
  for (const Waypoint& to : path) {
    const float length = glm::distance(from.at, to.at);
    const int pieces = 1 + static_cast<int>((std::min)(most_per_leg, length / spacing));
    for (int piece = 1; piece <= pieces; ++piece) {
      const float share = static_cast<float>(piece) / static_cast<float>(pieces);
      if (!visit(PathPoint{glm::mix(from.at, to.at, share), from.along + length * share})) {
        return;
      }
    }
    from = {to.at, from.along + length};
  }
}

/// The first of those points at which `accept(point, is_clear)` holds for the line from `eye` to
/// `height` above it.
std::optional<PathPoint> first_point_where(std::span<const Waypoint> path, Vec3 eye, float height,
                                           float spacing, World& world, auto accept) {
  constexpr std::size_t batch = 16;
  std::array<PathPoint, batch> points{};
  std::size_t count = 0;
  const auto flush = [&]() -> std::optional<PathPoint> {
    std::array<Ray, batch> rays{};
    std::array<float, batch> clear{};
    for (std::size_t i = 0; i < count; ++i) {
      rays[i] = {eye, points[i].at + up * height};
    }
    world.trace({rays.data(), count}, {clear.data(), count});
    for (std::size_t i = 0; i < count; ++i) {
      if (accept(points[i].at, trusted_clearness(clear[i]) > 0.0F)) {
        return points[i];
      }
    }
    count = 0;
    return std::nullopt;
  };
  std::optional<PathPoint> found;
  for_each_point(path, spacing, [&](const PathPoint& point) {
    points[count++] = point;
    found = count == batch ? flush() : std::nullopt;
    return !found;
  });
  return !found && count > 0 ? flush() : found;
}

/// The first point of `path` at which someone whose eye is at `watcher` cannot see the shoulders of
/// a runner who is `height` tall, or nothing if the whole bound is covered.
[[nodiscard]] inline std::optional<PathPoint> first_blind_point(std::span<const Waypoint> path,
                                                                Vec3 watcher, float height,
                                                                World& world) {
  return first_point_where(path, watcher, 0.8F * height, 0.5F, world,
                           [](Vec3 /*at*/, bool is_clear) { return !is_clear; });
}

}  // namespace hackles
