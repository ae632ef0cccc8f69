#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory_resource>
#include <span>
#include <vector>

#include "mesh/occluders.hpp"
#include "mesh/walk.hpp"

namespace hackles::mesh {

/// Answers rays, and holds all that changes in doing so: threads can share a `Scene` if each has
/// its own tracer.
class Tracer {
 public:
  Tracer(std::size_t casters, std::pmr::memory_resource* memory);

  void trace(const Scene& scene, std::span<const Ray> rays, std::span<float> clear);

 private:
  /// The part of a batch that is one caster's.
  struct Turn {
    ActorId caster = ActorId::none;
    std::size_t first = 0;
    std::size_t end = 0;
  };

  /// Fills the batch with rays that no remembered occluder blocks; returns the first one left.
  std::size_t choose(const Scene& scene, std::span<const Ray> rays, std::size_t next);
  void learn(const Scene& scene, const Turn& turn);

  OccluderTable occluders_;
  std::pmr::vector<Batch> batch_;        ///< Just one.
  Batch::PerRay<std::size_t> chosen_{};  ///< Which of the caller's rays are in the batch.
  std::size_t count_ = 0;
  std::pmr::vector<Turn> turns_;
};

}  // namespace hackles::mesh
