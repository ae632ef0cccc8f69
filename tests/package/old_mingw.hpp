#pragma once

// Debian 12's MinGW is GCC 12. This is the one thing that our headers use and its library lacks.

#include <version>

#ifndef __cpp_lib_ranges_contains
#include <algorithm>

namespace std::ranges {
template <class Projection = identity>
constexpr bool contains(auto&& range, const auto& value, Projection projection = {}) {
  return ranges::find(range, value, projection) != ranges::end(range);
}
}  // namespace std::ranges
#endif
