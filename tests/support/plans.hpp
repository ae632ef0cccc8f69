#pragma once

#include <cstdlib>
#include <iostream>
#include <string>
#include <utility>
#include <vector>

#include <hackles/stage/floor_plan.hpp>

namespace hackles::testing {

/// The value of a result that the test's own set-up makes certain.
template <class Value>
Value must(Result<Value> result) {
  if (!result) {
    std::cerr << "set-up failed: " << result.error().message << '\n';
    std::abort();
  }
  return *std::move(result);
}

using Rows = std::vector<std::string>;

/// Mesh and doors for storeys 3 m apart, drawn at a metre a character; see `stage::FloorPlan`.
inline stage::Building building_of(std::vector<Rows> storeys) {
  return must(stage::build({.storeys = std::move(storeys)}));
}

}  // namespace hackles::testing
