#pragma once

#include <algorithm>
#include <span>
#include <vector>

#include <hackles/world/level.hpp>
#include <hackles/world/triangle_mesh.hpp>

#include "sandbox/sketch.hpp"

namespace hackles::sandbox {

/// All of a level that never changes, drawn once.
class Plan {
 public:
  /// Shows what can be reached from the largest island or from any of `feet`. Without a `mesh`,
  /// the edge of the walkable surface stands in for the walls.
  Plan(const Level& level, const TriangleMesh* mesh, std::span<const Vec3> feet = {});

  std::size_t storeys() const { return cuts_.size() + 1; }
  std::size_t storey_of(float height) const {
    return static_cast<std::size_t>(std::ranges::upper_bound(cuts_, height) - cuts_.begin());
  }

  const Box& bounds() const { return bounds_; }
  const Sketch& sketch() const { return sketch_; }

 private:
  Box bounds_;
  std::vector<float> cuts_;
  Sketch sketch_{{Layer::cover, Layer::markers}};
};

}  // namespace hackles::sandbox
