#pragma once

#include <span>
#include <stdexcept>
#include <utility>

#include <hackles/sim/simulation.hpp>

#include "physics.hpp"

/// All that joins this engine to Hackles, but for the characters. Copy this pair of files first.
namespace game {

inline constexpr hackles::Space space{hackles::UpAxis::z, hackles::Handedness::right, 0.01F};

class BulletWorld final : public hackles::World {
 public:
  explicit BulletWorld(const btCollisionWorld& bullet) : bullet_(&bullet) {}

  void trace(std::span<const hackles::Ray> rays, std::span<float> clear) override;

 private:
  const btCollisionWorld* bullet_;
};

/// Bakes the layout, for which the door must be open. A larger game would do that beforehand.
hackles::Simulation make_simulation(hackles::World& world);

/// Hackles returns its errors, and this game throws them.
template <class Outcome>
auto must(Outcome outcome) {
  if (!outcome) {
    throw std::runtime_error(outcome.error().message);
  }
  return *std::move(outcome);
}

}  // namespace game
