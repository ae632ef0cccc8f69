#include "cli/view.hpp"

#ifdef HACKLES_HAS_WINDOW
#include <filesystem>
#include <iostream>
#include <utility>

#include <hackles/stage/replay.hpp>

#include "sandbox/window/window.hpp"
#endif

namespace hackles::cli {

#ifdef HACKLES_HAS_WINDOW

namespace {

Status view_recording(const CastRequest& request, const std::string& title) {
  if (request.guards || request.fearful > 0 || request.zombies > 0 || request.hunter ||
      request.intruder || request.seed) {
    return fail("a recording has its own cast and seed").in(request.input);
  }
  Result<Recording> recording = stage::read_recording(request.input);
  if (!recording) {
    return recording.error();
  }
  sandbox::Replay replay(*std::move(recording));
  return sandbox::show(replay, title, std::cout);
}

}  // namespace

Status view(const CastRequest& request) {
  if (const Status display = sandbox::find_display(); !display) {
    return fail(display.error().message, "; for a picture without one, use hackles run --svg FILE");
  }
  const std::string title = std::filesystem::path(request.input).filename().string();
  if (stage::is_recording(request.input)) {
    return view_recording(request, title);
  }
  Result<stage::Production> production = produce(request);
  if (!production) {
    return production.error();
  }
  const auto live = sandbox::Live::create(*std::move(production), request.input);
  if (!live) {
    return live.error();
  }
  if (request.intruder && !request.style) {
    (*live)->steer({});
  }
  return sandbox::show(**live, title, std::cout);
}

#else

Status view(const CastRequest& /*request*/) {
  return fail(
      "this build has no window, which needs SDL2, Dear ImGui and HACKLES_BUILD_WINDOW; for a "
      "picture without one, use hackles run --svg FILE");
}

#endif

}  // namespace hackles::cli
