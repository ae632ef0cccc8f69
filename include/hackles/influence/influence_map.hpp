#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <memory_resource>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <hackles/core/result.hpp>
#include <hackles/world/level.hpp>

namespace hackles {

namespace influence {
struct Ground;
class Flood;

/// A cache line of a layer.
struct alignas(64) Block {
  std::array<float, 16> values{};

  static void state(auto& self, auto& archive) { archive(self.values); }
};
}  // namespace influence

enum class LayerId : std::uint32_t { none = no_row };

/// How a stamp weakens with `t`, the walking distance over the radius.
enum class Falloff : std::uint8_t {
  constant,   ///< 1
  linear,     ///< 1 - t
  quadratic,  ///< (1 - t)^2: a sharp peak.
  smooth,     ///< 1 - t^2 (3 - 2t): flat at the middle and at the rim.
};
constexpr std::array<std::string_view, 4> names(Falloff /*tag*/) {
  return {"constant", "linear", "quadratic", "smooth"};
}

/// A level floor of squares, for a game without a `Level`. Rows run along x.
struct InfluenceGrid {
  std::uint32_t columns = 0;
  std::uint32_t rows = 0;
  std::span<const std::uint8_t> blocked{};  ///< Row by row, non-zero for a wall. Or empty.
  float cell_size = 1.0F;                   ///< 0.001 to 1,000 m.
  Vec3 origin{0.0F};                        ///< The low corner of the first cell.

  /// `CellId::none` outside the grid.
  CellId cell(std::uint32_t column, std::uint32_t row) const {
    return column < columns && row < rows ? CellId{row * columns + column} : CellId::none;
  }
  CellId cell_at(Vec3 point) const {
    return cell(static_cast<std::uint32_t>(square_of(point.x - origin.x, cell_size)),
                static_cast<std::uint32_t>(square_of(point.z - origin.z, cell_size)));
  }
};

/// Which cells a search may answer with. The cell that it starts from is one of them.
struct CellQuery {
  CellId from = CellId::none;
  float range = 10.0F;               ///< In metres on foot. It may be `infinity`.
  Abilities can = Abilities::doors;  ///< Decides closed doors, and polygons that need something.
  float at_least = -infinity;
  float at_most = infinity;
};

struct FoundCell {
  CellId cell = CellId::none;
  Vec3 at{0.0F};  ///< Where to stand in it.
  float value = 0.0F;
  float distance = 0.0F;  ///< On foot.
};

/// Working space for searches, four bytes a cell. Threads that search one map each need their own.
class InfluenceScratch {
 public:
  explicit InfluenceScratch(std::pmr::memory_resource* memory = std::pmr::get_default_resource())
      : distances_(memory), queue_(memory) {}

 private:
  friend class influence::Flood;
  std::pmr::vector<std::uint32_t> distances_;
  std::pmr::vector<std::uint32_t> queue_;
};

/// Named layers of numbers over the walkable cells of a level or a grid. Influence travels as a
/// walker does: up stairs and through open doors, never through a wall, a floor or a link.
/// A call that fails changes nothing. Once warm, only `add_layer` and failures allocate.
class InfluenceMap {
 public:
  static constexpr std::size_t most_layers = 256;
  static constexpr float most = 1e9F;    ///< Results are held within plus and minus this.
  static constexpr float least = 1e-9F;  ///< Results nearer to zero become zero.

  /// `level` must outlive the map. Its doors start in their initial states.
  static Result<InfluenceMap> create(
      const Level& level, std::pmr::memory_resource* memory = std::pmr::get_default_resource());
  static Result<InfluenceMap> create(
      const InfluenceGrid& grid,
      std::pmr::memory_resource* memory = std::pmr::get_default_resource());

  /// A new layer of zeros. Layers are numbered from 0 in the order that they are added.
  Result<LayerId> add_layer(std::string_view name);
  Result<LayerId> find_layer(std::string_view name) const;
  std::size_t layer_count() const { return names_.size(); }
  /// Empty if there is no such layer.
  std::string_view name_of(LayerId layer) const;

  /// Only an open door lets influence through.
  Status set_door(DoorId door, DoorState state);

  // Single cells.

  /// With a grid's blocked cells, which always hold zero.
  std::size_t cell_count() const;
  /// The level that it was made for; null for a grid.
  const Level* level() const;
  /// `CellId::none` on a grid, or for a place that is not on the level.
  CellId cell_at(const Place& place) const;
  /// Zero if there is no such layer or cell.
  float get(LayerId layer, CellId cell) const;
  float get(LayerId layer, const Place& place) const { return get(layer, cell_at(place)); }
  /// Like `get`, but blended with the cells one step away, so that it changes smoothly.
  float sample(LayerId layer, CellId cell, Vec3 at) const;
  float sample(LayerId layer, const Place& place) const {
    return sample(layer, cell_at(place), place.at);
  }
  Status set(LayerId layer, CellId cell, float value);
  Status set(LayerId layer, const Place& place, float value) {
    return set(layer, cell_at(place), value);
  }

  // Local work, which costs by the area within reach, whatever the size of the map.

  /// Adds `amount`, which may be negative, to the cells within `radius` metres on foot.
  Status stamp(LayerId layer, CellId cell, float amount, float radius,
               Falloff falloff = Falloff::linear);

  /// The matching cell with the highest value; of equals, the nearest, then the lowest id.
  /// Nothing if none matches, or there is no such layer or starting cell.
  std::optional<FoundCell> best(LayerId layer, const CellQuery& query,
                                InfluenceScratch& scratch) const;
  /// The same for the lowest value, such as the least danger.
  std::optional<FoundCell> lowest(LayerId layer, const CellQuery& query,
                                  InfluenceScratch& scratch) const;
  /// The matching cell with the shortest walk; of equals, the lowest id.
  std::optional<FoundCell> nearest(LayerId layer, const CellQuery& query,
                                   InfluenceScratch& scratch) const;

  /// With the map's own scratch space.
  std::optional<FoundCell> best(LayerId layer, const CellQuery& query) {
    return best(layer, query, scratch_);
  }
  std::optional<FoundCell> lowest(LayerId layer, const CellQuery& query) {
    return lowest(layer, query, scratch_);
  }
  std::optional<FoundCell> nearest(LayerId layer, const CellQuery& query) {
    return nearest(layer, query, scratch_);
  }

  // Whole layers.

  /// Multiplies by `keep`, from 0 to 1. For a half-life, that is `exp2(-seconds / half_life)`.
  Status decay(LayerId layer, float keep);
  /// One step of diffusion, which keeps the layer's sum: at a `rate` of 1, the most, a cell trades
  /// a fifth of its value with each neighbour. Decays by `keep` in the same pass.
  Status spread(LayerId layer, float rate, float keep = 1.0F);
  /// Adds `other` times `weight` to `layer`.
  Status add(LayerId layer, LayerId other, float weight = 1.0F);
  Status multiply(LayerId layer, LayerId other);
  /// Scales it so that the value furthest from zero is 1 or -1. A layer of zeros stays so.
  Status normalise(LayerId layer);
  Status clear(LayerId layer);

  /// `values` has `cell_count()` elements, in the order of `CellId`.
  Status write(LayerId layer, std::span<const float> values);
  Status read(LayerId layer, std::span<float> values) const;

  /// Where to stand in `cell`, which must be one of the map's.
  Vec3 position_of(CellId cell) const;
  float cell_size() const;

  /// Read it into a map of the same level with as many layers, then call `check`.
  static void state(auto& self, auto& archive) { archive(self.doors_, self.layers_); }
  /// Refuses state that does not fit the map. After a refusal, read good state before any other
  /// use.
  Status check() const;

 private:
  InfluenceMap(std::shared_ptr<const influence::Ground> ground, std::pmr::memory_resource* memory);

  bool has(LayerId layer) const { return number(layer) < layers_.size(); }
  bool is_walkable(CellId cell) const;
  Status check_layer(LayerId layer) const;
  Status check_cell(CellId cell) const;
  /// The matching cell for which `sign` times the value is highest; of equals, the nearest.
  std::optional<FoundCell> search(LayerId layer, const CellQuery& query, float sign,
                                  InfluenceScratch& scratch) const;

  std::shared_ptr<const influence::Ground> ground_;
  std::pmr::vector<DoorState> doors_;
  std::pmr::vector<std::pmr::string> names_;
  std::pmr::vector<std::pmr::vector<influence::Block>> layers_;
  std::pmr::vector<influence::Block> spare_;  ///< What `spread` writes into.
  InfluenceScratch scratch_;
};

}  // namespace hackles
