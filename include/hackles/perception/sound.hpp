#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include <hackles/core/fields.hpp>
#include <hackles/core/id.hpp>
#include <hackles/core/vec.hpp>

namespace hackles {

/// What the way takes from a sound, in metres of its range.
struct HearingTuning {
  float closed_door = 5.0F;
  float corner = 1.0F;
  float vent_metre = 1.25F;
  float wall = 10.0F;
  float wall_metre = 2.0F;
  float loud_range = 20.0F;

  static void fields(auto& self, auto& field) {
    field(self.closed_door, {"closed_door", "The range lost at a shut door.", "m", 0, 10'000});
    field(self.corner,
          {"corner", "The range lost at a right angle, an opening or a vent.", "m", 0, 10});
    field(self.vent_metre, {"vent_metre", "What a metre of vent counts as.", "", 1, 1000});
    field(self.wall, {"wall", "The range lost on entering a wall or floor.", "m", 0, 10'000});
    field(self.wall_metre,
          {"wall_metre", "What a metre counts as on a line through walls or floors.", "", 1, 1000});
    field(self.loud_range,
          {"loud_range", "A sound of less range never passes a wall or floor.", "m", 0, 10'000});
  }
};

/// Nobody hears it unless `at` and `range` are finite.
struct Sound {
  ActorId source = ActorId::none;
  Vec3 at{0.0F};           ///< On the floor or in the air.
  float range = 0.0F;      ///< The metres that it carries in open air.
  std::uint32_t kind = 1;  ///< Heard only by listeners whose `hears` shares a bit with it.
};

/// Hears nothing unless all its numbers are finite, and never a sound whose source is its own id,
/// unless that is `none`.
struct Listener {
  ActorId id = ActorId::none;
  Vec3 ear{0.0F};
  Vec3 feet{0.0F};
  float acuity = 1.0F;        ///< Scales the range of every sound.
  std::uint32_t hears = ~0U;  ///< The kinds of sound that it listens for, as bits.
};

enum class SoundWay : std::uint8_t { direct, around, vent, through_wall };
constexpr std::array<std::string_view, 4> names(SoundWay /*tag*/) {
  return {"direct", "around", "vent", "through_wall"};
}

struct Heard {
  std::uint32_t sound = 0;     ///< An index into what `listen` was given.
  std::uint32_t listener = 0;  ///< Likewise.
  float strength = 0.0F;       ///< The share of the range that was left: above 0, and at most 1.
  float distance = 0.0F;       ///< The length of the way that it came.
  /// Where it seemed to come from: the source, if it came straight or through a wall, or else the
  /// last corner, opening or shut door on its way, at the height of the floor there.
  Vec3 from{0.0F};
  SoundWay way = SoundWay::direct;
  /// If it came `around` or along a `vent`, the level unit direction in which its way goes on
  /// beyond `from`, towards the source. Otherwise zero, as it is if the whole way is upright.
  Vec3 onward{0.0F};

  bool operator==(const Heard&) const = default;
};

}  // namespace hackles
