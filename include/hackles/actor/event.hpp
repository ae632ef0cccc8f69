#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include <hackles/actor/noise.hpp>
#include <hackles/actor/reason.hpp>
#include <hackles/core/id.hpp>
#include <hackles/core/time.hpp>

namespace hackles {

/// Recordings store these by number, so new ones go last.
enum class EventKind : std::uint8_t {
  suspected,    ///< His meter for `target` rose to suspicious.
  saw,          ///< Sight made him certain of `target`; anew after each `lost`.
  felt,         ///< A touch made him certain of `target`.
  found,        ///< He is certain of the body or thing `target`, and will not mind it again.
  heard,        ///< He heard the noise `name` from `at`, with `amount` of its range to spare.
  lost,         ///< He is no longer certain where `target` is. `at` is where it last was.
  dismissed,    ///< His meter for `target` fell below suspicious.
  state,        ///< He entered the state `name`.
  patrol,       ///< He chose to inspect the area at `at`.
  unreachable,  ///< He cannot get to `at`.
  stuck,        ///< His move to `at` failed on the way.
  struck,       ///< His blow or bite reached `target`. The host may apply `amount` as damage.
  grabbed,      ///< He holds `target`, until `released`.
  released,
  died,
  knocked_out,
  woke,
  gait,          ///< He now moves in the gait `name`.
  contact,       ///< He is the first of a squad to see `target`, and calls it out.
  taking_cover,  ///< He runs for the cover at `at`.
  flanked,       ///< His cover no longer shields him.
  moving,        ///< He bounds to `at`, while `target`, if anyone, watches.
  covering,      ///< He covers the bound of `target`.
  held_back,     ///< He wanted to advance, or to get to cover or light, and does not.
  lost_him,      ///< His squad stops fighting `target`, and starts to hunt round `at`.
  searching,     ///< He chose to search the place at `at`.
  man_down,      ///< He is the first to find the body of his friend `target`.
  obeyed,        ///< He has carried out the host's order. `amount` is 1, or 0 if it failed.
  paced,         ///< His director began the phase `name`, at a menace of `amount`.
  hinted,        ///< His director gave him the hint `name`, for the area at `at`.
  learned,       ///< From `target`, he earned the lock, number or haunt `name`; `amount` in all.
  sweeping,      ///< He chose to sweep the place round `at`.
};
constexpr std::array<std::string_view, 32> names(EventKind /*tag*/) {
  return {"suspected", "saw",          "felt",     "found",       "heard",    "lost",
          "dismissed", "state",        "patrol",   "unreachable", "stuck",    "struck",
          "grabbed",   "released",     "died",     "knocked_out", "woke",     "gait",
          "contact",   "taking_cover", "flanked",  "moving",      "covering", "held_back",
          "lost_him",  "searching",    "man_down", "obeyed",      "paced",    "hinted",
          "learned",   "sweeping"};
}

/// Something that a game may bark, show or log. `at` is in the host's space.
struct Event {
  EventKind kind = EventKind::state;
  ActorId actor = ActorId::none;
  ActorId target = ActorId::none;
  Seconds time = 0.0;
  Vec3 at{0.0F};
  std::string_view name{};  ///< Valid until the next tick.
  float amount = 0.0F;
  NoiseId noise = NoiseId::none;
  Reason reason{};
};

}  // namespace hackles
