#pragma once

#include "brains/prowling.hpp"

namespace hackles::brains {

/// Adds the leaf `find`, which gives a creature a spot to go to from its knowledge of the level.
void add_finding_leaf(const Tracking& tracking, const Prowling& prowling, Words& words);

}  // namespace hackles::brains
