#pragma once

#include <array>
#include <cstdint>
#include <memory_resource>
#include <optional>
#include <vector>

#include <hackles/influence/influence_map.hpp>
#include <hackles/route/locator.hpp>
#include <hackles/route/point_grid.hpp>

#include "sim/affairs.hpp"

namespace hackles::sim {

/// The stock influence layers. Only danger has a past: light and allies are worked out when asked
/// for, so that they are never stale and cost nothing unused.
class Maps {
 public:
  /// One faction's danger, for saves.
  struct Dangers {
    struct Cell {
      CellId cell = CellId::none;
      float value = 0.0F;

      static void state(auto& self, auto& archive) { archive(self.cell, self.value); }
    };

    FactionId faction{};
    Seconds fades_until = 0.0;
    std::vector<Cell> cells{};

    static void state(auto& self, auto& archive) {
      archive(self.faction, self.fades_until, self.cells);
    }
  };

  Maps(InfluenceMap its_map, const Locator& locator, std::pmr::memory_resource* memory);

  /// Gives the faction its layers, if it has none.
  void enlist(FactionId faction, const Factions& factions);

  /// Someone of that faction was hit there, or was found lying there.
  void mark_danger(FactionId faction, Vec3 at, float amount, Seconds now);
  void fade(const Clock& clock);
  LayerId danger_of(FactionId faction) const { return sides_[number(faction)].danger; }

  /// The nearest cell on foot that has any light, by fixed lamps.
  std::optional<FoundCell> find_light(const Actor& seeker, float range, const Lighting& lighting,
                                      World& world);
  static bool is_lit(Vec3 floor, const Lighting& lighting, World& world);

  /// Brings light and allies up to date everywhere.
  void refresh(Affairs& affairs, World& world);

  std::vector<Dangers> save() const;
  Status check(std::span<const Dangers> saved, const Factions& factions) const;
  void load(std::span<const Dangers> saved, const Factions& factions);

  InfluenceMap map;

 private:
  struct Side {
    LayerId danger = LayerId::none;
    LayerId allies = LayerId::none;
    Seconds fades_until = 0.0;  ///< From then on, danger is zero.
  };

  struct Spot {
    Vec3 at{0.0F};
    CellId cell = CellId::none;
  };

  CellId cell_at(Vec3 feet) const;
  void measure_light(const Lighting& lighting, World& world);

  const Locator* locator_;
  LayerId light_;
  std::array<Side, Factions::most_factions> sides_{};
  std::optional<PointGrid<Spot>> grid_;  ///< Of all cells, from the first enlistment.
  std::pmr::vector<CellId> cells_;
};

}  // namespace hackles::sim
