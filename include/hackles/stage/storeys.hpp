#pragma once

#include <span>
#include <vector>

#include <hackles/core/vec.hpp>

namespace hackles::stage {

/// Heights, rising, that slice a building so that little of any slice lies over the rest of it.
/// `floor` holds at least one point for each square of `spacing` metres that can be stood on.
/// A level with nothing stacked, however hilly, needs no cut.
std::vector<float> storey_cuts(std::span<const Vec3> floor, float spacing);

}  // namespace hackles::stage
