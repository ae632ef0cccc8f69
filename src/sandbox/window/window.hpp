#pragma once

#include <iosfwd>
#include <string>

#include "sandbox/live.hpp"
#include "sandbox/replay.hpp"

namespace hackles::sandbox {

/// Fails if there is no screen to open a window on.
Status find_display();

/// Each returns once the window is closed. Notices, and at the end what a frame cost, go to `log`.
Status show(Live& live, const std::string& title, std::ostream& log);
Status show(Replay& replay, const std::string& title, std::ostream& log);

}  // namespace hackles::sandbox
