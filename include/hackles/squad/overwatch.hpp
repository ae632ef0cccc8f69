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

/// The first point of `path` at which `accept(point, is_clear)` holds for the line from `eye` to
/// `height` above it. Points lie at most `spacing` apart, and each waypoint is one.
std::optional<PathPoint> first_point_where(std::span<const Waypoint> path, Vec3 eye, float height,
                                           float spacing, World& world, auto accept) {
  constexpr std::size_t batch = 16;
  constexpr float most_per_leg = 256.0F;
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
  PathPoint from{path.empty() ? Vec3{0.0F} : path.front().at};
  for (const Waypoint& to : path) {
    const float length = glm::distance(from.at, to.at);
    const int pieces = 1 + static_cast<int>((std::min)(most_per_leg, length / spacing));
    for (int piece = 1; piece <= pieces; ++piece) {
      const float share = static_cast<float>(piece) / static_cast<float>(pieces);
      points[count++] = {glm::mix(from.at, to.at, share), from.along + length * share};
      if (const auto found = count == batch ? flush() : std::nullopt) {
        return found;
      }
    }
    from = {to.at, from.along + length};
  }
  return count > 0 ? flush() : std::nullopt;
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
