#pragma once

#include <span>

#include <hackles/core/id.hpp>
#include <hackles/core/vec.hpp>

namespace hackles {

class Routes;

/// A line of sight. It passes through every actor's body; the ids are for hosts that must exclude
/// bodies by hand, and are `none` where no actor is concerned.
struct Ray {
  Vec3 from{0.0F};
  Vec3 to{0.0F};
  ActorId caster = ActorId::none;
  ActorId target = ActorId::none;
};

/// The questions that Hackles asks of the host, in the host's own space.
// Fully inline, with a protected destructor, so that it links whether or not either side has RTTI.
class World {
 public:
  /// Sets `clear[i]` for `rays[i]`: 0 is blocked, 1 is clear, between is smoke or glass. An answer
  /// outside that range, or one left unset, counts as blocked. The spans are equally long.
  virtual void trace(std::span<const Ray> rays, std::span<float> clear) = 0;

  /// Override this, and return true, to say how lit each point is, from 0 to 1. By default the
  /// level's lights do, and a level without any is fully lit.
  virtual bool light(std::span<const Vec3> /*points*/, std::span<float> /*light*/) { return false; }

  /// Override this to answer routes from a navmesh that changes. By default the baked level does.
  virtual Routes* routes() { return nullptr; }

 protected:
  ~World() = default;
};

/// What a host's answer to `World::trace` counts as.
constexpr float trusted_clearness(float answer) {
  return answer >= 0.0F && answer <= 1.0F ? answer : 0.0F;
}

}  // namespace hackles
