#pragma once

#include <array>
#include <cstdint>
#include <string>

#include <hackles/core/text.hpp>

namespace hackles {

enum class Cause : std::uint8_t {
  none,
  in_view,
  out_of_view,
  touch,
  beam,
  sound,
  sound_came,
  blow,
  word,
  something_odd,
  stale_area,
  nowhere_to_patrol,
  glimpse,
  enemy_in_sight,
  last_known_position,
  likely_heading,
  nothing_found,
  off_the_surface,
  unreachable,
  no_progress,
  too_slow,
  host_refused,
  out_of_reach,
  broke_free,
  no_answer,
};

/// Why something was decided or refused. It is small, and becomes words only in `explain`.
struct Reason {
  Cause cause = Cause::none;
  float metres = 0.0F;
  float seconds = 0.0F;
  std::uint32_t subject = 0;  ///< An area's number, or a `SoundWay`, where the cause concerns one.

  static void state(auto& self, auto& archive) {
    archive(self.cause, self.metres, self.seconds, self.subject);
  }
};

HACKLES_COLD inline std::string explain(const Reason& reason) {
  const std::string metres = concat(Fixed{reason.metres, reason.metres < 10.0F ? 1 : 0}, " m");
  const std::string seconds = concat(Fixed{reason.seconds, reason.seconds < 10.0F ? 1 : 0}, " s");
  switch (reason.cause) {
    case Cause::in_view:
      return concat("in view for ", seconds, ", ", metres, " away");
    case Cause::out_of_view:
      return concat("out of view for ", seconds);
    case Cause::touch:
      return "they touched";
    case Cause::beam:
      return concat("a flashlight shines on something ", metres, " away");
    case Cause::sound:
      return concat("a noise seemed to come from ", metres, " away");
    case Cause::sound_came: {
      constexpr std::array ways{"through open air", "round a corner", "along a vent",
                                "through a wall or floor"};
      return concat("it came ", metres, ' ', ways[reason.subject % ways.size()]);
    }
    case Cause::blow:
      return concat("he was hit from about ", metres, " away");
    case Cause::word:
      return concat("he got word of a place ", metres, " away");
    case Cause::something_odd:
      return concat("something is amiss ", metres, " away");
    case Cause::stale_area:
      return concat("area ", reason.subject, " has gone unseen for ", seconds, ", and is ", metres,
                    " away on foot");
    case Cause::nowhere_to_patrol:
      return "no other area is free and within reach";
    case Cause::glimpse:
      return concat("someone is in view, ", metres, " away");
    case Cause::enemy_in_sight:
      return concat("the enemy is in sight, ", metres, " away");
    case Cause::last_known_position:
      return concat("the target was last noticed ", metres, " away, ", seconds, " ago");
    case Cause::likely_heading:
      return concat("the target may have gone that way in the last ", seconds);
    case Cause::nothing_found:
      return concat("nothing has been noticed for ", seconds);
    case Cause::off_the_surface:
      return "he is not on the level's walkable surface";
    case Cause::unreachable:
      return concat("no way leads nearer than ", metres, " to the goal");
    case Cause::no_progress:
      return concat("he has not advanced for ", seconds, ", with ", metres, " to go");
    case Cause::too_slow:
      return concat("he still has ", metres, " to go after ", seconds);
    case Cause::host_refused:
      return "the host reported that it failed";
    case Cause::out_of_reach:
      return "the target is out of reach";
    case Cause::broke_free:
      return concat("the target broke free after ", seconds);
    case Cause::no_answer:
      return concat("the time ran out after ", seconds);
    default:
      return "";
  }
}

}  // namespace hackles
