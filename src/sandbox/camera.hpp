#pragma once

#include <algorithm>

#include <glm/vec2.hpp>
#include <glm/vector_relational.hpp>

#include <hackles/core/vec.hpp>

namespace hackles::sandbox {

using Pixel = glm::vec2;

/// Looks straight down, with x to the right and z towards the bottom of the screen.
struct Camera {
  static constexpr float least_scale = 0.01F;
  static constexpr float greatest_scale = 200.0F;

  Pixel corner{0.0F};  ///< Of the part of the window that it fills.
  Pixel size{1.0F};
  Vec3 centre{0.0F};
  float scale = 20.0F;  ///< Pixels to a metre.

  bool operator==(const Camera&) const = default;

  Pixel pixel_of(Vec3 point) const {
    return corner + size * 0.5F + Pixel{point.x - centre.x, point.z - centre.z} * scale;
  }

  Vec3 point_at(Pixel pixel) const {
    const Pixel offset = (pixel - corner - size * 0.5F) / scale;
    return centre + Vec3{offset.x, 0.0F, offset.y};
  }

  bool sees(const Box& box) const {
    return glm::all(glm::lessThanEqual(pixel_of(box.low), corner + size)) &&
           glm::all(glm::greaterThanEqual(pixel_of(box.high), corner));
  }
  bool sees(Vec3 point, float radius) const { return sees({point - radius, point + radius}); }

  void frame(const Box& box) {
    constexpr float margin = 3.0F;
    centre = flat(box.centre());
    scale = std::clamp(std::min(size.x / (box.size().x + margin), size.y / (box.size().z + margin)),
                       least_scale, greatest_scale);
  }

  /// What is under `pivot` stays there.
  void zoom(float factor, Pixel pivot) {
    const Vec3 before = point_at(pivot);
    scale = std::clamp(scale * factor, least_scale, greatest_scale);
    centre += before - point_at(pivot);
  }

  /// Moves no more than it takes to have `point` well inside, and never further for the sake of
  /// what lies outside `level`.
  void keep_in_view(Vec3 point, const Box& level) {
    const Vec3 half = Vec3{size.x, 0.0F, size.y} * (0.5F / scale);
    const Vec3 low = glm::max(point - half * 0.6F, glm::min(level.low, point));
    const Vec3 high = glm::min(point + half * 0.6F, glm::max(level.high, point));
    centre = flat(glm::min(glm::max(centre, high - half), low + half));
  }
};

}  // namespace hackles::sandbox
