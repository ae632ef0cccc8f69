#pragma once

#include <string>
#include <string_view>

#include <hackles/stage/stage.hpp>

namespace hackles::stage {

/// One line that sums a level up.
std::string describe(const Level& level);

/// A warning if the mesh baked but looks as if it lay on its side, or else nothing.
std::string doubt_about(const TriangleMesh& mesh);

/// A line for each event of the run so far.
std::string timeline(const Stage& stage);

/// A table of the actors, how well the level was covered, and the hash.
std::string summary(const Stage& stage);

/// All of that, as JSON.
std::string json_report(const Stage& stage);

/// A floor plan of each storey, with trails, cones and staleness.
std::string run_picture(Stage& stage, std::string_view title);

/// A floor plan of each storey, with rooms, portals, cover and markers.
std::string level_picture(const Level& level, std::string_view title);

}  // namespace hackles::stage
