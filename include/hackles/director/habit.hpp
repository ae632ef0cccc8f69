#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include <hackles/core/fields.hpp>

namespace hackles {

enum class HabitTrigger : std::uint8_t {
  haunt,     ///< The player stays in a place, having left it in between.
  tailing,   ///< He keeps close behind the creature.
  escaping,  ///< He is in its view, and gets away.
  deed,      ///< The host reports it by name.
};
constexpr std::array<std::string_view, 4> names(HabitTrigger /*tag*/) {
  return {"haunt", "tailing", "escaping", "deed"};
}

/// A host may always report these, whether or not a habit counts them.
inline constexpr std::array<std::string_view, 5> stock_deeds{"hiding", "under", "vent", "decoy",
                                                             "fire"};

/// What a habit earns. A haunt that names no slot earns shares of the odds for its place.
struct HabitReward {
  std::string opens{};
  std::string raises{};
  float by = 1.0F;

  static void fields(auto& self, auto& field) {
    field(self.opens, {"opens", "A lock to open."});
    field(self.raises, {"raises", "A number slot to add to."});
    field(self.by, {"by", "What each reward adds; a negative one lowers.", "", -1e6, 1e6});
  }
};

/// Something that the creature learns from what a player keeps doing.
struct Habit {
  std::string name{};
  HabitTrigger trigger = HabitTrigger::deed;
  std::string deed{};
  std::uint32_t count = 1;
  HabitReward reward{};
  float cap = 1e6F;
  std::string origin{};  ///< Its place in a file, for errors.

  bool earns_shares() const {
    return trigger == HabitTrigger::haunt && reward.opens.empty() && reward.raises.empty();
  }

  /// What it has earned after counting `times`: for a lock 0 or 1, and else the sum added. A haunt
  /// is rewarded on every visit from the `count`th, and any other habit on every `count`th time.
  float earned(std::uint32_t times) const {
    if (times < count) {
      return 0.0F;
    }
    const std::uint32_t rewards =
        trigger == HabitTrigger::haunt ? times - count + 1 : times / count;
    return reward.opens.empty() ? std::clamp(static_cast<float>(rewards) * reward.by, -cap, cap)
                                : 1.0F;
  }

  static void fields(auto& self, auto& field) {
    field(self.name, required({"name", "What logs and saved files call it."}));
    field(self.trigger, required({"trigger", "What it counts."}));
    field(self.deed, {"deed", "For the trigger deed: the name that the host reports."});
    field(self.count, {"count", "How many times earn the reward.", "", 1, 1e6});
    field(self.reward, {"reward", "What it earns."});
    field(self.cap, {"cap", "The most that its rewards add up to.", "", 0, 1e6});
  }

  Status check() const {
    if (name.empty()) {
      return fail("a habit needs a name");
    }
    if (deed.empty() == (trigger == HabitTrigger::deed)) {
      return fail(R"(give "deed" if the trigger is "deed", and only then)");
    }
    if (reward.opens.empty() == reward.raises.empty() && !earns_shares()) {
      return fail(R"(its reward needs either "opens" or "raises")");
    }
    if (earns_shares() && reward.by < 0.0F) {
      return fail("a haunt cannot earn ", reward.by, " shares; use 0 or more");
    }
    return {};
  }
};

struct HabitTuning {
  float haunt_seconds = 1.0F;
  float tail_seconds = 1.0F;
  float tail_distance = 4.0F;
  float tail_angle = 120.0F;
  float escape_seconds = 1.5F;
  float escape_growth = 1.0F;
  float lost_seconds = 5.0F;
  float provisional_seconds = 20.0F;

  static void fields(auto& self, auto& field) {
    field(self.haunt_seconds, {"haunt_seconds", "A longer stay is a visit.", "s", 0, 3600});
    field(self.tail_seconds, {"tail_seconds", "This long behind it is tailing.", "s", 0, 3600});
    field(self.tail_distance, {"tail_distance", "How close a tailer is.", "m", 0, 1000});
    field(self.tail_angle, {"tail_angle", "What counts as behind it.", "degrees", 1, 360});
    field(self.escape_seconds,
          {"escape_seconds", "The time in view that the first escape needs.", "s", 0, 3600});
    field(self.escape_growth, {"escape_growth", "How much more each next one needs.", "s", 0, 600});
    field(self.lost_seconds,
          {"lost_seconds", "Out of view for this long, he has got away.", "s", 0, 3600});
    field(self.provisional_seconds,
          {"provisional_seconds", "How long he must be safe for credit to count.", "s", 0, 3600});
  }
};

/// A starting point. It needs the numbers `rear_zone` and `speed`, and the locks `check_lockers`,
/// `check_vent_mouths` and `ignore_decoys`.
inline std::vector<Habit> stock_habits() {
  using enum HabitTrigger;
  return {{"haunt", haunt, "", 3, {}, 10.0F},
          {"tailing", tailing, "", 2, {.raises = "rear_zone", .by = 0.5F}, 2.0F},
          {"escaping", escaping, "", 1, {.raises = "speed", .by = 0.25F}, 1.5F},
          {"hiding", deed, "hiding", 3, {.opens = "check_lockers"}},
          {"vents", deed, "vent", 3, {.opens = "check_vent_mouths"}},
          {"decoys", deed, "decoy", 3, {.opens = "ignore_decoys"}}};
}

}  // namespace hackles
