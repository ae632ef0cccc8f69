#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>

#include <hackles/core/id.hpp>
#include <hackles/core/vec.hpp>

namespace hackles::stage {

/// Each is named after the noise of its footsteps.
enum class Pace : std::uint8_t { sneak, walk, run };
constexpr std::array<std::string_view, 3> names(Pace /*tag*/) { return {"sneak", "walk", "run"}; }

/// What a player holds down.
struct Controls {
  Vec3 heading{0.0F};  ///< Seen from above, of any length. Zero stands still.
  Pace pace = Pace::walk;
  std::optional<Vec3> aim{};  ///< Where he turns to; by default where he is going.
  bool flashlight = false;
};

enum class Use : std::uint8_t {
  nothing,
  take_down,  ///< Someone mortal, from behind, who is not certain of him.
  hide,
  crawl_under,
  come_out,
  enter_vent,
  cross,  ///< A link that is no vent, such as a drop.
  open_door,
  close_door,
  locked_door,
};
constexpr std::array<std::string_view, 10> names(Use /*tag*/) {
  return {"nothing",    "take down", "hide",      "crawl under", "come out",
          "enter vent", "cross",     "open door", "close door",  "locked"};
}

/// What is within a player's reach.
struct Opportunity {
  Use use = Use::nothing;
  Vec3 at{0.0F};
  std::uint64_t which = 0;  ///< The number of the actor, link or door.
};

inline constexpr float longest_throw = 15.0F;  ///< In metres.

}  // namespace hackles::stage
