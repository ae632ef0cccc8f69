#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

#include <hackles/core/text.hpp>

namespace hackles {

/// Saves and recordings store these by number, so new ones go last.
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
  called,
  route_stop,
  ordered,
  shielded,
  no_cover,
  flanked,
  no_view,
  watched,
  alone,
  sees_path,
  unwatched,
  nowhere_nearer,
  near_enough,
  watcher_lost,
  ally_in_line,
  likely_place,
  searched_all,
  casualty,
  follows,
  seeks_light,
  no_light,
  no_player,
  nowhere_to_go,
  near_player,
  ahead_of_player,
  player_out_of_reach,
  peak_is_over,
  player_came_near,
  break_began,
  near_objective,
  habit,
  by_odds,
  by_haunt,
  by_hint,
  beside_hint,
  most_visible,
  out_of_sight,
  double_check,
  hiding_place,
  low_cover,
  vent_mouth,
  vent_end,
  other_side,
  thrower,
  way_out,
  way_back,
  haunt,
  hint,
  intercept,
  ignored,
  arrived,
};

/// Why something was decided or refused. It is small, and becomes words only in `explain`.
struct Reason {
  Cause cause = Cause::none;
  float metres = 0.0F;
  float seconds = 0.0F;
  std::uint32_t subject = 0;  ///< The number of an area or the like, or a percentage.

  static void state(auto& self, auto& archive) {
    archive(self.cause, self.metres, self.seconds, self.subject);
  }
};

namespace detail {

/// `$m`, `$s` and `$n` stand for a reason's metres, seconds and subject; `$w` for a sound's way.
constexpr std::string_view wording_of(Cause cause) {
  switch (cause) {
    case Cause::in_view:
      return "in view for $s, $m away";
    case Cause::out_of_view:
      return "out of view for $s";
    case Cause::touch:
      return "they touched";
    case Cause::beam:
      return "a flashlight shines on something $m away";
    case Cause::sound:
      return "a noise seemed to come from $m away";
    case Cause::sound_came:
      return "it came $m $w";
    case Cause::blow:
      return "he was hit from about $m away";
    case Cause::word:
      return "he got word of a place $m away";
    case Cause::something_odd:
      return "something is amiss $m away";
    case Cause::stale_area:
      return "area $n has gone unseen for $s, and is $m away on foot";
    case Cause::nowhere_to_patrol:
      return "no other area is free and within reach";
    case Cause::glimpse:
      return "someone is in view, $m away";
    case Cause::enemy_in_sight:
      return "the enemy is in sight, $m away";
    case Cause::last_known_position:
      return "the target was last noticed $m away, $s ago";
    case Cause::likely_heading:
      return "the target may have gone that way in the last $s";
    case Cause::nothing_found:
      return "nothing has been noticed for $s";
    case Cause::off_the_surface:
      return "he is not on the level's walkable surface";
    case Cause::unreachable:
      return "no way leads nearer than $m to the goal";
    case Cause::no_progress:
      return "he has not advanced for $s, with $m to go";
    case Cause::too_slow:
      return "he still has $m to go after $s";
    case Cause::host_refused:
      return "the host reported that it failed";
    case Cause::out_of_reach:
      return "the target is out of reach";
    case Cause::broke_free:
      return "the target broke free after $s";
    case Cause::no_answer:
      return "the time ran out after $s";
    case Cause::called:
      return "an ally called out the enemy, $m away";
    case Cause::route_stop:
      return "stop $n of his route is next";
    case Cause::ordered:
      return "the host ordered it";
    case Cause::shielded:
      return "cover $n, $m away on foot, shields him and has a view of the enemy";
    case Cause::no_cover:
      return "no free cover within $m shields him and has a view of the enemy";
    case Cause::flanked:
      return "the enemy, $m away, has got round his cover";
    case Cause::no_view:
      return "he has no view of the enemy, $m away";
    case Cause::watched:
      return "an ally sees all $m of his path";
    case Cause::alone:
      return "he is alone, so nobody can watch the $m of his path";
    case Cause::sees_path:
      return "he sees all $m of his ally's path";
    case Cause::unwatched:
      return "not advancing: no ally sees the path $m ahead";
    case Cause::nowhere_nearer:
      return "not advancing: nowhere within $m is nearer the enemy, and free";
    case Cause::near_enough:
      return "not advancing: the enemy is only $m away";
    case Cause::watcher_lost:
      return "nobody watches the last $m of his bound any more";
    case Cause::ally_in_line:
      return "not firing: an ally is in the way, $m ahead";
    case Cause::likely_place:
      return "the target may be there, $m away on foot: the odds are $n%";
    case Cause::searched_all:
      return "he has searched wherever the target could be, for $s";
    case Cause::casualty:
      return "an ally lies $m away";
    case Cause::follows:
      return "his fear is $n, and an ally is $m away";
    case Cause::seeks_light:
      return "his fear is $n, and the nearest light is $m away";
    case Cause::no_light:
      return "his fear is $n, but no light is within $m";
    case Cause::no_player:
      return "there is no player";
    case Cause::nowhere_to_go:
      return "no suitable area is within reach";
    case Cause::near_player:
      return "the player is not far from there";
    case Cause::ahead_of_player:
      return "the player is heading that way";
    case Cause::player_out_of_reach:
      return "no way leads to the player";
    case Cause::peak_is_over:
      return "the player is due a break";
    case Cause::player_came_near:
      return "the player came near during his break";
    case Cause::break_began:
      return "the player is having a break";
    case Cause::near_objective:
      return "the player's objective is near there, and he is not";
    case Cause::habit:
      return "the player has done so $n times, and lived";
    case Cause::by_odds:
      return "the odds fell on place $n, $m away on foot";
    case Cause::by_haunt:
      return "the player haunts place $n, $m away on foot";
    case Cause::by_hint:
      return "the director hinted at place $n, $m away on foot";
    case Cause::beside_hint:
      return "place $n, $m away on foot, lies beside the one hinted at";
    case Cause::most_visible:
      return "of the points that are left, the one $m away is the most visible";
    case Cause::out_of_sight:
      return "none of the points that are left is visible, and one is $m away";
    case Cause::double_check:
      return "it goes back $m to check a point again";
    case Cause::hiding_place:
      return "a hiding place is $m away";
    case Cause::low_cover:
      return "something to look under is $m away";
    case Cause::vent_mouth:
      return "a vent's mouth is $m away";
    case Cause::vent_end:
      return "the vent's other mouth is $m away";
    case Cause::other_side:
      return "from $m away it can close in from another side";
    case Cause::thrower:
      return "the decoy was thrown from an area $m away";
    case Cause::way_out:
      return "a place $m away is out of sight from here";
    case Cause::way_back:
      return "it was $m from here before it made off";
    case Cause::haunt:
      return "the place that the player haunts most is $m away";
    case Cause::hint:
      return "the place that the director named is $m away";
    case Cause::intercept:
      return "the enemy runs, and will be $m away when it gets there";
    case Cause::ignored:
      return "it pays no heed to what it noticed $m away";
    case Cause::arrived:
      return "it has reached the place that it made for";
    default:
      return "";
  }
}

}  // namespace detail

HACKLES_COLD inline std::string explain(const Reason& reason) {
  constexpr std::array ways{"through open air", "round a corner", "along a vent",
                            "through a wall or floor"};
  const auto measure = [](float amount, char unit) {
    return concat(Fixed{amount, amount < 10.0F ? 1 : 0}, ' ', unit);
  };
  std::string text;
  for (std::string_view rest = detail::wording_of(reason.cause); !rest.empty();) {
    const std::size_t mark = rest.find('$');
    text += rest.substr(0, mark);
    if (mark == std::string_view::npos) {
      break;
    }
    if (const char name = rest[mark + 1]; name == 'm' || name == 's') {
      text += measure(name == 'm' ? reason.metres : reason.seconds, name);
    } else {
      text += name == 'n' ? concat(reason.subject) : ways[reason.subject % ways.size()];
    }
    rest.remove_prefix(mark + 2);
  }
  return text;
}

}  // namespace hackles
