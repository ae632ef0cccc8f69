#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string_view>

#include <hackles/search/sectors.hpp>

namespace hackles {

struct SweepTuning {
  float double_check = 0.15F;
  float hint_aim = 0.7F;
  std::uint32_t places = 32;

  static void fields(auto& self, auto& field) {
    field(self.double_check,
          {"double_check", "The chance, after each point, of going back to another.", "", 0, 1});
    field(self.hint_aim,
          {"hint_aim", "The chance that a hint picks its own place, not the next.", "", 0, 1});
    field(self.places, {"places", "It chooses among this many nearby places.", "", 1, 256});
  }
};

/// Who sweeps, and what it may search just now.
struct Sweeper {
  Place feet{};
  float eye_height = 1.7F;
  Abilities can = Abilities::doors;
  bool hiding_places = true;  ///< Whether it checks points of the kind `hiding`.
  Circle keep_out{};          ///< No point in here is offered.
  ActorId id = ActorId::none;
  SweepTuning tuning{};
};

struct SectorShares {
  SectorId sector = SectorId::none;
  float shares = 0.0F;  ///< On top of the one that every sector has.
};

/// What sways the choice of a place. Ids that are not the level's are ignored.
struct SweepOdds {
  std::span<const SectorShares> extra{};
  AreaId hint = AreaId::none;
  SectorId avoid = SectorId::none;  ///< Chosen only if no other will do: the one just swept, say.
};

enum class PlaceReason : std::uint8_t { odds, extra_shares, hint, beside_hint };
constexpr std::array<std::string_view, 4> names(PlaceReason /*tag*/) {
  return {"odds", "extra_shares", "hint", "beside_hint"};
}

struct PlaceChoice {
  SectorId sector = SectorId::none;
  PlaceReason reason = PlaceReason::odds;
  float distance = 0.0F;  ///< On foot, to its nearest point.
};

enum class StopReason : std::uint8_t {
  most_visible,
  out_of_sight,  ///< None of those that are left can be seen from here.
  double_check,  ///< It has been there before.
};
constexpr std::array<std::string_view, 3> names(StopReason /*tag*/) {
  return {"most_visible", "out_of_sight", "double_check"};
}

/// Where to go next.
struct SweepStop {
  SweepPoint point{};
  StopReason reason = StopReason::most_visible;
  float distance = 0.0F;  ///< On foot.

  /// Whether to stop there and look round, or just pass through.
  bool looks_round() const { return point.kind != PointKind::search; }
};

}  // namespace hackles
