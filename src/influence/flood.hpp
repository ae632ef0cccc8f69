#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>

#include <hwy/cache_control.h>

#include "influence/ground.hpp"

namespace hackles::influence {

/// Who is on his way: a mover, or influence itself, which only a door that is not open stops.
struct Traveller {
  std::span<const DoorState> doors{};
  Abilities can = Abilities::all;
  bool opens_doors = false;

  bool is_stopped_by(DoorId door) const {
    return door != DoorId::none &&
           !can_pass(doors[number(door)], opens_doors ? can : Abilities::none);
  }

  /// From the threshold of a door that stops him he goes nowhere, since its sides are alike to it.
  bool may_step(const Gate& from, const Gate& to) const {
    return allows(can | from.needs, to.needs) &&
           (from.door == to.door || (!is_stopped_by(from.door) && !is_stopped_by(to.door)));
  }
};

/// Walking distances from one cell, by Moore's breadth-first search with corrections (1959). Steps
/// are so alike in length that few cells are queued twice, which beats keeping a heap.
class Flood {
 public:
  Flood(const Ground& ground, InfluenceScratch& scratch)
      : ground_(&ground), scratch_(&scratch), metres_(ground.grid.cell_size / Step::per_side) {
    if (scratch.distances_.size() < ground.cell_count()) {
      scratch.distances_.resize(ground.cell_count(), unreached);
    }
  }

  /// Calls `visit(cell, metres)` once for each cell within `range` of `start`, which must not be
  /// negative. It goes no further than the nearest cell for which `is_enough(cell)` holds.
  void run(std::uint32_t start, float range, const Traveller& who, auto&& is_enough, auto&& visit) {
    std::uint32_t* const distances = scratch_->distances_.data();
    auto& queue = scratch_->queue_;
    auto limit = static_cast<std::uint32_t>((std::min)(range / metres_ + 0.5F, 2e9F));
    distances[start] = 0;
    queue.assign(1, start);
    for (std::size_t next = 0; next < queue.size(); ++next) {
      const std::uint32_t cell = queue[next];
      const std::uint32_t distance = distances[cell] >> 1U;
      distances[cell] |= settled;
      if (distance < limit && is_enough(cell)) {
        limit = distance;
      }
      const std::uint32_t gate = ground_->nodes[cell].gate;
      for (const Step step : ground_->steps_from(cell)) {
        const std::uint32_t further = distance + step.length();
        std::uint32_t& known = distances[step.cell()];
        if (further < (std::min)(known >> 1U, limit + 1) && may_step(who, gate, step.cell())) {
          if ((known & settled) != 0) {
            queue.push_back(step.cell());
            hwy::Prefetch(ground_->steps_from(step.cell()).data());
          }
          known = further << 1U;
        }
      }
    }
    for (const std::uint32_t cell : queue) {
      if (const std::uint32_t distance = distances[cell] >> 1U; distance <= limit) {
        visit(cell, static_cast<float>(distance) * metres_);
      }
      distances[cell] = unreached;
    }
  }

 private:
  /// The scratch holds twice a cell's distance, plus this unless the cell is waiting in the queue.
  static constexpr std::uint32_t settled = 1;
  static constexpr std::uint32_t unreached = no_row;

  bool may_step(const Traveller& who, std::uint32_t gate, std::uint32_t cell) const {
    const std::uint32_t next = ground_->nodes[cell].gate;
    return gate == next || who.may_step(ground_->gates[gate], ground_->gates[next]);
  }

  const Ground* ground_;
  InfluenceScratch* scratch_;
  float metres_;  ///< Of one unit of a step's length.
};

}  // namespace hackles::influence
