#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>

#include <hackles/core/fields.hpp>
#include <hackles/core/waypoint.hpp>
#include <hackles/world/abilities.hpp>

namespace hackles {

enum class DoorState : std::uint8_t { open, closed, locked };
constexpr std::array<std::string_view, 3> names(DoorState /*tag*/) {
  return {"open", "closed", "locked"};
}

constexpr bool can_pass(DoorState state, Abilities can) {
  return state == DoorState::open || (state == DoorState::closed && allows(can, Abilities::doors));
}

/// An upright rectangle across a doorway. The level's mesh must leave the doorway open.
struct Door {
  std::string name{};
  Vec3 from{0.0F};
  Vec3 to{0.0F};
  float height = 2.4F;
  DoorState initial = DoorState::closed;

  Vec3 middle() const { return (from + to) * 0.5F; }

  static void fields(auto& self, auto& field) {
    field(self.name, {"name", "What the host and scripts call it."});
    field(self.from, required({"from", "The foot of one door post."}));
    field(self.to, required({"to", "The foot of the other."}));
    field(self.height, {"height", "Up to where it blocks sight.", "m", 0.1, 100});
    field(self.initial, {"state", "How it starts."});
  }
};

}  // namespace hackles
