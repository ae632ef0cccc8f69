#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <memory_resource>
#include <span>

#include <hackles/core/id.hpp>
#include <hackles/core/vec.hpp>
#include <hackles/perception/cone.hpp>
#include <hackles/world/world.hpp>

namespace hackles {

/// Limits one observer's rays in each look. When more targets are in his cones they take turns, so
/// that none starves, and one that waits its turn is not seen.
struct RayBudget {
  std::uint32_t rays = 48;
  ActorId first = ActorId::none;  ///< His points never wait, up to half of the rays.
  std::uint32_t next = 0;  ///< The index of the target whose turn it is. `Sight` moves it on.

  static void state(auto& self, auto& archive) { archive(self.rays, self.first, self.next); }
};

/// Sees nothing if it has no cones, its eye or facing is not finite, or its facing is zero.
struct Observer {
  ActorId id = ActorId::none;
  Vec3 eye{0.0F};
  Vec3 facing{0.0F};  ///< Of any length.
  const ConeSet* cones = nullptr;
  std::uint32_t sees = ~0U;     ///< The kinds of target that it looks for, as bits.
  RayBudget* budget = nullptr;  ///< Without one, every target in his cones gets a ray.
};

/// A point to be seen. An actor with several body points is several targets with one id. An
/// observer never sees a target with its own id, unless that is `none`.
struct Target {
  ActorId id = ActorId::none;
  Vec3 point{0.0F};        ///< Never seen if it is not finite.
  std::uint32_t kind = 1;  ///< Seen only by observers whose `sees` shares a bit with it.
};

struct Sighting {
  std::uint32_t observer = 0;  ///< An index into what `look` was given.
  std::uint32_t target = 0;    ///< An index into what `set_targets` was given.
  ConeMask cones = 0;          ///< The observer's cones that hold the target.
  float distance = 0.0F;
  float clear = 0.0F;  ///< Above 0, and at most 1.

  bool operator==(const Sighting&) const = default;
};

/// Finds who sees what: culls by cone, then asks a `World` for the lines of sight in batches.
/// Once warm, it allocates nothing.
class Sight {
 public:
  explicit Sight(std::pmr::memory_resource* memory = std::pmr::get_default_resource());

  /// A sight that was moved from may only be assigned to or destroyed.
  Sight(Sight&& other) noexcept;
  Sight& operator=(Sight&& other) noexcept;
  ~Sight();

  /// Copies the targets, which stay until they are set again.
  void set_targets(std::span<const Target> targets);

  /// The sightings, by rising observer, valid until the next look or `set_targets`. Their order is
  /// the same on every run and processor.
  std::span<const Sighting> look(std::span<const Observer> observers, World& world);

  /// How many rays the last look cast.
  std::size_t rays_cast() const;

 private:
  struct Parts;
  std::unique_ptr<Parts> parts_;
};

}  // namespace hackles
