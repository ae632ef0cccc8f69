#pragma once

#include <span>
#include <string_view>

#include <hackles/sim/brain.hpp>

namespace hackles {

/// One actor as he really is, in Hackles' own space: for recorders and debuggers, never for a
/// brain. It is valid until the simulation next changes.
struct ActorView {
  ActorId id = ActorId::none;
  Pose pose{};
  float height = 0.0F;
  Nature nature = Nature::person;
  std::string_view faction{};
  std::string_view state{};
  Reason reason{};
  std::span<const Belief> beliefs{};
  const ConeSet* cones = nullptr;  ///< Null without a brain, as are the next two.
  const Brain* brain = nullptr;
  const Mind* mind = nullptr;
};

}  // namespace hackles
