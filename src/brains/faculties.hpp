#pragma once

#include <set>
#include <string_view>

#include "brains/character.hpp"

namespace hackles::brains {

/// Adds each string in `value`.
inline void gather_strings(const Value& value, std::set<std::string_view>& strings) {
  strings.insert(value.text);
  for (const Value& item : value.items) {
    gather_strings(item, strings);
  }
}

/// What the tuning of `file`, which was read into `fields`, asks of the simulation.
Result<Faculties> faculties_of(const Cursor& file, const CommonFields& fields);

}  // namespace hackles::brains
