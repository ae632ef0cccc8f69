#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <hackles/stage/input.hpp>

namespace hackles::stage {

struct AuditOptions {
  std::uint32_t runs = 10;
  float max_unseen = 1.0F;
  float max_unreachable = 0.0F;
  float max_stuck = 0.0F;
  float max_predictability = 75.0F;
  float max_bare_rooms = 0.0F;
  float max_stretch = 300.0F;
  float room_size = 50.0F;
  float break_seconds = 10.0F;

  static void fields(auto& self, auto& field) {
    field(self.runs, {"runs", "How many runs, each with the next seed", "", 1, 10'000});
    field(self.max_unseen, {"max_unseen", "Floor that nobody inspects in any run", "%", 0, 100});
    field(self.max_unreachable, {"max_unreachable", "Markers that nobody can get to", "", 0, 1e9});
    field(self.max_stuck, {"max_stuck", "Places where actors keep getting stuck", "", 0, 1e9});
    field(self.max_predictability,
          {"max_predictability", "Right guesses at where a patrol will be", "%", 0, 100});
    field(self.max_bare_rooms, {"max_bare_rooms", "Rooms without cover", "", 0, 1e9});
    field(self.max_stretch,
          {"max_stretch", "The player's longest stretch without a break", "s", 0, 1e9});
    field(self.room_size, {"room_size", "A smaller room needs no cover", "m2", 0, 1e9});
    field(self.break_seconds, {"break_seconds", "A shorter lull is no break", "s", 0, 1e9});
  }
};

enum class Concern : std::uint8_t {
  unseen,
  unreachable,
  stuck,
  predictability,
  bare_rooms,
  stretch
};
constexpr std::array<std::string_view, 6> names(Concern /*tag*/) {
  return {"unseen", "unreachable", "stuck", "predictability", "bare_rooms", "stretch"};
}

/// Something for a designer to go and look at.
struct Finding {
  Vec3 at{0.0F};
  std::string text{};  ///< Names in it are `printable`.
};

struct Inspection {
  std::optional<double> value{};  ///< Nothing if the runs gave nothing to measure.
  double limit = 0.0;
  std::vector<Finding> findings{};  ///< The worst first.

  bool passed() const { return value.value_or(0.0) <= limit; }
};

enum class Heat : std::uint8_t { staleness, traffic, pressure };
constexpr std::array<std::string_view, 3> names(Heat /*tag*/) {
  return {"staleness", "traffic", "pressure"};
}

struct Audit {
  std::shared_ptr<const Level> level{};
  std::uint32_t runs = 0;
  std::uint64_t first_seed = 0;
  Seconds seconds = 0.0;
  std::size_t actors = 0;
  std::array<Inspection, names(Concern{}).size()> inspections{};
  /// For each `Heat` and cell, in seconds: the mean time for which its area had gone uninspected,
  /// and the time in a run that actors with a brain, or players under pressure, spent there.
  std::array<std::vector<float>, names(Heat{}).size()> heat{};
  std::vector<IslandId> islands{};  ///< Those that were audited.

  Inspection& operator[](Concern concern) { return inspections[number(concern)]; }
  const Inspection& operator[](Concern concern) const { return inspections[number(concern)]; }

  bool passed() const { return std::ranges::all_of(inspections, &Inspection::passed); }
};

/// Runs the scenario for its `seconds`, from its seed on. `workers` share the runs out, which does
/// not change the result.
Result<Audit> audit(const Production& production, const AuditOptions& options = {},
                    Workers* workers = nullptr);

std::string audit_text(const Audit& audit);
std::string audit_json(const Audit& audit);

/// A floor plan of each storey as an SVG, with the findings that the heat bears on.
std::string heat_map(const Audit& audit, Heat heat, std::string_view title);

}  // namespace hackles::stage
