#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include <hackles/crt/screen.hpp>
#include <hackles/sim/simulation.hpp>

namespace game {

/// The picture on the motion tracker: drawn clean, and then worn by `crt`.
class TrackerScreen {
 public:
  static constexpr int side = 192;
  using Pixel = std::array<std::uint8_t, 4>;  ///< Red, green, blue and alpha.

  TrackerScreen();

  /// `menace`, from 0 to 1, brings on the static.
  std::span<Pixel> draw(const hackles::TrackerReading& reading, float range_metres, float menace,
                        float dt);

 private:
  void dot(float x, float y, float radius, float light);

  hackles::crt::Screen screen_;
  std::vector<Pixel> pixels_;
  float since_beep_ = 1;
};

}  // namespace game
