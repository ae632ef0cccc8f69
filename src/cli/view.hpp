#pragma once

#include "cli/commands.hpp"

namespace hackles::cli {

/// Opens the window on a level, a scenario or a recording, and returns once it is closed.
Status view(const CastRequest& request);

}  // namespace hackles::cli
