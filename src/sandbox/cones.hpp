#pragma once

#include <cstddef>
#include <span>
#include <unordered_map>
#include <vector>

#include <hackles/recording/scene.hpp>

#include "sandbox/sketch.hpp"

namespace hackles::sandbox {

/// Actors' cones as the world cuts them off. A cone takes hundreds of rays, so each frame renews
/// only a few: those of the selected actor, and then those that have been out of date the longest.
class Cones {
 public:
  static constexpr std::size_t renewed_a_frame = 18;
  static constexpr std::size_t crowd = 12;  ///< More show only their first cone, unless selected.

  void update(std::span<const RecordedActor* const> actors, ActorId selected,
              std::span<const DoorState> doors, World& world);

  /// A fill for each cone, with his eye as its first corner. He must be of the latest `update`.
  const Sketch& of(ActorId actor) const { return views_.at(actor).fans; }

 private:
  struct View {
    std::uint64_t cause = 0;  ///< A hash of all that the fans depend on.
    std::uint64_t frame = 0;
    Sketch fans{{Layer::cones}};
  };

  std::unordered_map<ActorId, View> views_;
  std::uint64_t frame_ = 0;
};

}  // namespace hackles::sandbox
