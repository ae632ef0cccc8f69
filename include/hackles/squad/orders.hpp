#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include <hackles/actor/pose.hpp>
#include <hackles/actor/reason.hpp>
#include <hackles/core/fields.hpp>
#include <hackles/world/level.hpp>

namespace hackles {

struct SquadTuning {
  static constexpr float least_gain = 2.0F;  ///< Of a bound, in metres, unless it is his last.

  std::uint32_t peeks = 2;
  float hide_seconds = 1.2F;
  float peek_seconds = 1.8F;
  float cover_range = 12.0F;
  float bound_length = 14.0F;
  float closest = 5.0F;
  float furthest = 35.0F;

  /// From within this distance he advances no more. That leaves room for four in a corridor.
  float near_enough() const { return closest + 3.0F; }

  static void fields(auto& self, auto& field) {
    field(self.peeks, {"peeks", "How often he peeks before he tries to advance.", "", 0, 1000});
    field(self.hide_seconds, {"hide_seconds", "About how long he stays down.", "s", 0.1, 600});
    field(self.peek_seconds, {"peek_seconds", "About how long he peeks.", "s", 0.1, 600});
    field(self.cover_range, {"cover_range", "How far he runs for cover.", "m", 0, 100});
    field(self.bound_length, {"bound_length", "The longest bound; 0 never advances.", "m", 0, 100});
    field(self.closest, {"closest", "He advances no nearer to the enemy.", "m", 0, 1000});
    field(self.furthest, {"furthest", "He fights from no further away.", "m", 1, 1000});
  }
};

/// One member of a squad, as he is now.
struct Soldier {
  ActorId id = ActorId::none;
  Pose pose{};
  float height = 1.8F;
  Abilities can = Abilities::doors;
  bool sees_enemy = false;
  bool is_stuck = false;  ///< His move to his `Orders::post` has failed.
  float speed = 0.0F;     ///< In metres a second. Nobody watches a bound on the run.
  SquadTuning tuning{};

  /// Where his eye would be if he stood upright at `feet`.
  Vec3 eye_at(Vec3 feet) const { return Pose{feet}.eye(height); }
};

enum class Duty : std::uint8_t {
  none,  ///< His turn to be placed comes in a later update.
  take_cover,
  approach,  ///< He goes to where he will have a view of the enemy.
  regroup,   ///< He moves closer to an ally, who may then see his next bound.
  bound,
  hide,
  peek,
  stand,  ///< He fights from the open.
  watch,  ///< He stays up while the squad advances.
};
constexpr std::array<std::string_view, 9> names(Duty /*tag*/) {
  return {"none", "take_cover", "approach", "regroup", "bound", "hide", "peek", "stand", "watch"};
}

constexpr bool is_on_the_way(Duty duty) { return duty >= Duty::take_cover && duty <= Duty::bound; }
constexpr bool is_in_place(Duty duty) { return duty >= Duty::hide; }

/// How far from his post he may stand. A watcher who is jostled has more leeway, and stays put.
inline constexpr float post_slack = 0.35F;
inline constexpr float watch_slack = 0.7F;

/// What a squad wants of one member.
struct Orders {
  Duty duty = Duty::none;
  Vec3 post{0.0F};    ///< Where his feet should be.
  Vec3 threat{0.0F};  ///< Where the squad believes the enemy's feet to be.
  CoverId cover = CoverId::none;
  ActorId watcher = ActorId::none;  ///< Of his bound.
  bool crouch = false;
  bool suppress = false;          ///< An ally is bounding, and needs covering fire.
  float ally_in_line = infinity;  ///< How far ahead an ally is in his line of fire.
  Reason reason{};

  static void state(auto& self, auto& archive) {
    archive(self.duty, self.post, self.threat, self.cover, self.watcher, self.crouch, self.suppress,
            self.ally_in_line, self.reason);
  }
};

}  // namespace hackles
