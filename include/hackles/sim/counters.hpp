#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>

#include <hackles/core/id.hpp>

namespace hackles {

enum class StepPhase : std::uint8_t { ingest, sense, map, coordinate, decide, emit };
constexpr std::array<std::string_view, 6> names(StepPhase /*tag*/) {
  return {"ingest", "sense", "map", "coordinate", "decide", "emit"};
}

struct Cost {
  double seconds = 0.0;  ///< On the wall clock.
  std::size_t rays = 0;
  std::size_t paths = 0;  ///< Searches for a path, or for distances.
};

/// What the last tick cost.
struct Counters {
  std::uint32_t steps = 0;
  std::size_t thoughts = 0;  ///< How often a brain ran.
  std::array<Cost, names(StepPhase{}).size()> phases{};

  const Cost& operator[](StepPhase phase) const { return phases[number(phase)]; }
};

}  // namespace hackles
