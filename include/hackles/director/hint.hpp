#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>

#include <hackles/actor/reason.hpp>
#include <hackles/world/level.hpp>

namespace hackles {

enum class HintKind : std::uint8_t {
  none,      ///< The creature is left to itself.
  sweep,     ///< Search the area.
  ambush,    ///< Lurk in the vent, at its mouth in the area.
  withdraw,  ///< Leave for the area, and into the vent if one is named.
  wait,      ///< Stay quiet there.
};
constexpr std::array<std::string_view, 5> names(HintKind /*tag*/) {
  return {"none", "sweep", "ambush", "withdraw", "wait"};
}

enum class HintCause : std::uint8_t {
  no_player,
  nowhere_to_go,
  near_player,
  ahead_of_player,
  player_out_of_reach,
  peak_is_over,
  player_came_near,
  break_began,
  near_objective,
};
constexpr std::array<std::string_view, 9> names(HintCause /*tag*/) {
  return {"no_player",        "nowhere_to_go",       "near_player",
          "ahead_of_player",  "player_out_of_reach", "peak_is_over",
          "player_came_near", "break_began",         "near_objective"};
}

/// Why a hint was given. It holds no distance to a player, from which a brain could work out where
/// he is.
struct HintReason {
  HintCause cause = HintCause::no_player;
  float menace = 0.0F;
  float seconds = 0.0F;  ///< Into the phase.

  static void state(auto& self, auto& archive) { archive(self.cause, self.menace, self.seconds); }
};

/// All that the director tells the creature. It names an area, and never a position.
struct Hint {
  std::uint32_t serial = 0;  ///< Changes with each new hint.
  HintKind kind = HintKind::none;
  AreaId area = AreaId::none;
  LinkId vent = LinkId::none;
  float urgency = 0.0F;  ///< From 0 to 1: how long the build-up has dragged on.
  HintReason reason{};

  static void state(auto& self, auto& archive) {
    archive(self.serial, self.kind, self.area, self.vent, self.urgency, self.reason);
  }
};

/// Where to walk for an area and a vent of the level: the vent's mouth in the area or, without a
/// vent, the area's centre.
inline Place place_of(const Level& level, AreaId area, LinkId vent = LinkId::none) {
  if (vent == LinkId::none) {
    return level.areas[area].centre;
  }
  const Link& link = level.surface.links[vent];
  const Place from{link.from, link.from_polygon};
  return level.area_at(from) == area ? from : Place{link.to, link.to_polygon};
}

constexpr Cause cause_of(HintCause cause) {
  static_assert(number(Cause::near_objective) - number(Cause::no_player) ==
                number(HintCause::near_objective));
  return static_cast<Cause>(number(Cause::no_player) + number(cause));
}

HACKLES_COLD inline std::string explain(const HintReason& reason) {
  return concat(explain(Reason{cause_of(reason.cause)}), " (menace ", Fixed{reason.menace, 2}, ", ",
                Fixed{reason.seconds, 0}, " s into the phase)");
}

/// Such as `sweep area 12: the player is heading that way (menace 0.10, 14 s into the phase)`.
HACKLES_COLD inline std::string explain(const Hint& hint) {
  constexpr std::array verbs{"no hint", "sweep", "ambush in", "withdraw to", "wait in"};
  return concat(verbs[number(hint.kind) % verbs.size()],
                hint.area == AreaId::none ? "" : concat(" area ", number(hint.area)),
                hint.vent == LinkId::none ? "" : concat(", vent ", number(hint.vent)), ": ",
                explain(hint.reason));
}

}  // namespace hackles
