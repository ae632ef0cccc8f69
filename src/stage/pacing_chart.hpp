#pragma once

#include <hackles/stage/picture.hpp>
#include <hackles/stage/stage.hpp>

namespace hackles::stage {

/// Plots the first creature's menace, phases, kills and lessons over time, if there is one. `stage`
/// must outlive `picture`.
void add_pacing_chart(const Stage& stage, Picture& picture);

}  // namespace hackles::stage
