#pragma once

#include <cstdint>

#include <hackles/core/id.hpp>
#include <hackles/core/vec.hpp>

namespace hackles {

/// Rows of a level's doors and links.
enum class DoorId : std::uint32_t { none = no_row };
enum class LinkId : std::uint32_t { none = no_row };

/// A point of a path, and what the leg from it to the next one takes.
struct Waypoint {
  Vec3 at{0.0F};
  DoorId door = DoorId::none;  ///< The leg starts on this door's threshold and goes through it.
  LinkId link = LinkId::none;  ///< The leg is this link, not a walk.

  static void state(auto& self, auto& archive) { archive(self.at, self.door, self.link); }
};

}  // namespace hackles
