#pragma once

#include <cstddef>
#include <span>

#include "sim/actor.hpp"

namespace hackles::sim {

/// Asks for memory that will soon be read. With thousands of actors, none is still in the cache
/// when his turn comes again.
inline void prefetch([[maybe_unused]] const void* start, [[maybe_unused]] std::size_t bytes) {
#ifdef __GNUC__
  constexpr std::size_t cache_line = 64;
  for (std::size_t offset = 0; offset < bytes; offset += cache_line) {
    __builtin_prefetch(static_cast<const char*>(start) + offset);
  }
#endif
}

/// From `first` up to and including `last`, which are members of one object.
void prefetch_members(const auto& first, const auto& last) {
  prefetch(&first, static_cast<std::size_t>(reinterpret_cast<const char*>(&last + 1) -
                                            reinterpret_cast<const char*>(&first)));
}

}  // namespace hackles::sim
