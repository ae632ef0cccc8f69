#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory_resource>
#include <span>
#include <vector>

#include <hackles/influence/influence_map.hpp>

#include "influence/kernels.hpp"

namespace hackles::influence {

/// What it takes to enter a cell.
struct Gate {
  DoorId door = DoorId::none;
  Abilities needs = Abilities::none;
};

/// A step to a cell beside or diagonally across, in one word.
class Step {
 public:
  /// Lengths are whole numbers, of which a cell's side has 70 and so its diagonal very nearly 99.
  static constexpr float per_side = 70.0F;
  static constexpr std::uint32_t longest = 255;
  static_assert(Level::most_cells <= 1U << 24U);

  Step(std::uint32_t cell, std::uint32_t length) : bits_(cell << 8U | length) {}
  std::uint32_t cell() const { return bits_ >> 8U; }
  std::uint32_t length() const { return bits_ & longest; }

 private:
  std::uint32_t bits_;
};

struct Node {
  std::uint32_t first_step = 0;  ///< Its steps end where the next node's begin.
  std::uint32_t slot = 0;        ///< Where a layer keeps its value. 0 for a blocked cell.
  std::uint32_t gate = 0;        ///< 0 if anyone may enter.
};

/// What a slot takes from a neighbour that its strip does not reach.
struct Seam {
  std::uint32_t slot = 0;
  std::uint32_t neighbour = 0;
  float share = 0.0F;
};

struct DoorSeam {
  Seam seam{};
  std::array<DoorId, 2> doors{};  ///< Both must be open. Often they are the same.
};

/// The cells of a map, arranged twice: as a graph for local work, and in strips for whole layers.
struct Ground {
  explicit Ground(std::pmr::memory_resource* memory)
      : nodes(memory),
        steps(memory),
        gates(memory),
        strips(memory),
        seams(memory),
        door_seams(memory) {}

  const Level* level = nullptr;
  InfluenceGrid grid{};  ///< Without `blocked`. For a level, only `cell_size` is set.

  std::pmr::vector<Node> nodes;  ///< One for each cell, and one more.
  std::pmr::vector<Step> steps;
  std::pmr::vector<Gate> gates;

  std::pmr::vector<Strip> strips;  ///< The first and the last are empty.
  std::pmr::vector<Seam> seams;
  std::pmr::vector<DoorSeam> door_seams;

  std::size_t cell_count() const { return nodes.size() - 1; }
  std::size_t slot_count() const { return strips.size() * Strip::width; }

  std::span<const Step> steps_from(std::uint32_t cell) const {
    return {steps.data() + nodes[cell].first_step, steps.data() + nodes[cell + 1].first_step};
  }

  Vec3 position_of(std::uint32_t cell) const {
    if (level != nullptr) {
      return level->cells[CellId{cell}].place.at;
    }
    const std::uint32_t row = cell / grid.columns;
    const Vec3 square{static_cast<float>(cell % grid.columns), 0.0F, static_cast<float>(row)};
    return grid.origin + (square + Vec3{0.5F, 0.0F, 0.5F}) * grid.cell_size;
  }
};

/// A cell as both kinds of map describe it, while the ground is laid.
struct Site {
  std::int32_t x = 0;  ///< Its square.
  std::int32_t z = 0;
  Vec3 at{0.0F};  ///< In cell sides.
  Run neighbours{};
  Gate gate{};
  bool walkable = true;
};

struct Survey {
  std::vector<Site> sites;
  std::vector<CellId> neighbours;

  std::span<const CellId> neighbours_of(std::uint32_t cell) const {
    return sites[cell].neighbours.of(neighbours);
  }
};

Survey survey_of(const Level& level);
Survey survey_of(const InfluenceGrid& grid);

/// Fills in `nodes`, but for their slots, and `steps` and `gates`.
void lay_steps(const Survey& survey, Ground& ground);
/// Then gives each node its slot, and fills in `strips` and the seams.
void lay_strips(const Survey& survey, Ground& ground);

}  // namespace hackles::influence
