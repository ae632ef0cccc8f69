#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include <hackles/crt/screen.hpp>
#include <hackles/director/tracker.hpp>

namespace hackles::sandbox {

/// The face of a motion tracker, as an old monitor shows it.
class TrackerScreen {
 public:
  static constexpr int side = 200;  ///< In pixels.

  TrackerScreen();

  /// Gives RGBA pixels, with the holder in the middle. `heading` is where he faces, in degrees
  /// clockwise from the top. The signal gets worse as `menace` goes from 0 to 1.
  std::span<const std::byte> draw(std::span<const Blip> blips, float heading, float menace,
                                  Seconds dt);

 private:
  void glow(float x, float y, float radius, float brightness);

  crt::Screen screen_;
  std::vector<std::byte> dial_;
  std::vector<std::byte> pixels_;
};

}  // namespace hackles::sandbox
