#pragma once

#include <cstdint>

#include <hackles/core/id.hpp>

namespace hackles {

/// A movement profile: what a mover can do besides walking. Also what a polygon or link asks of
/// him.
enum class Abilities : std::uint16_t {
  none = 0,
  doors = 1U << 0U,  ///< Opens closed doors. Nobody passes a locked one.
  vents = 1U << 1U,
  drops = 1U << 2U,
  first_custom = 1U << 8U,  ///< This bit and the seven above it are the host's.
  all = 0xFFFF,
};

constexpr Abilities operator|(Abilities a, Abilities b) {
  return static_cast<Abilities>(number(a) | number(b));
}

constexpr Abilities without(Abilities can, Abilities dropped) {
  return static_cast<Abilities>(number(can | dropped) ^ number(dropped));
}

/// Whether a mover who `can` do these things can do all that a place `needs`.
constexpr bool allows(Abilities can, Abilities needs) { return (can | needs) == can; }

}  // namespace hackles
