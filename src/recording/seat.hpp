#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <memory>
#include <memory_resource>
#include <string_view>
#include <utility>
#include <vector>

#include "recording/format.hpp"
#include "recording/packing.hpp"

namespace hackles::recording {

/// What the stream last said of one actor, or of the world.
struct Seat {
  explicit Seat(std::pmr::memory_resource* memory) : rows(track_count, memory) {
    // Room for all but the rarest cases, so that captures do not allocate.
    constexpr std::array<std::size_t, track_count> room{7, 10, 7, 24, 144, 192, 96, 2, 0};
    for (std::size_t i = 0; i < track_count; ++i) {
      rows[i].reserve(room[i]);
    }
  }

  void empty() {
    for (Row& row : rows) {
      row.clear();
    }
    stamps = {};
  }

  /// Whether what a track is made from differs from last time, going by a number that sums it up.
  bool is_stale(Track track, std::uint64_t stamp) {
    return std::exchange(stamps[number(track)], stamp) != stamp;
  }

  std::uint32_t index = 0;  ///< For an actor, 0 until the stream knows of him.
  std::uint32_t serial = 0;
  std::array<std::uint64_t, track_count> stamps{};
  std::pmr::vector<Row> rows;
};

/// Folds a number or an address into a stamp.
inline std::uint64_t stamped(std::uint64_t stamp, std::uint64_t more) {
  return std::rotl(stamp ^ more, 23) * 0x9E37'79B9'7F4A'7C15U + 1;
}
std::uint64_t stamped(std::uint64_t stamp, const auto* address) {
  return stamped(stamp, std::uint64_t{std::bit_cast<std::uintptr_t>(address)});
}

/// A string that never changes is known by where it lies.
inline std::uint64_t stamped(std::uint64_t stamp, std::string_view text) {
  return stamped(stamp + text.size(), std::to_address(text.begin()));
}

}  // namespace hackles::recording
