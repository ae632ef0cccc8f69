#include "tracker.hpp"

#include <algorithm>
#include <cmath>

#include <hackles/crt/presets.hpp>

#include "adapter.hpp"

namespace game {

namespace crt = hackles::crt;

TrackerScreen::TrackerScreen()
    : screen_(must(crt::Screen::create(crt::preset(crt::Preset::motion_tracker)))) {}

std::span<TrackerScreen::Pixel> TrackerScreen::draw(const hackles::TrackerReading& reading,
                                                    float range_metres, float menace, float dt) {
  constexpr float rim = side / 2.0F - 6;
  const auto plot = [this](float degrees, float share, float radius, float light) {
    const float angle = hackles::radians(degrees);
    dot(std::sin(angle) * share * rim, -std::cos(angle) * share * rim, radius, light);
  };
  since_beep_ = reading.beeps ? 0 : since_beep_ + dt;
  pixels_.assign(std::size_t{side} * side, {22, 22, 22, 255});
  for (int step = 0; step < 360; ++step) {
    const auto degrees = static_cast<float>(step);
    for (const float ring : {1 / 3.0F, 2 / 3.0F, 1.0F}) {
      plot(degrees, ring, 1, 0.45F);
    }
    plot(static_cast<float>(step % 4) * 90, degrees / 360, 1, 0.3F);
    plot(degrees, std::min(1.0F, since_beep_ * 2), 1, 0.45F);
  }
  for (const hackles::Blip& blip : reading.blips) {
    plot(blip.bearing, blip.distance / range_metres, 3 + 3 * blip.strength, 1);
  }

  must(screen_.set_intensity(1 + 4 * menace));
  must(screen_.advance(dt));
  must(screen_.apply(
      {.pixels = std::as_writable_bytes(std::span(pixels_)), .width = side, .height = side}));
  return pixels_;
}

/// From the middle of the picture, in pixels.
void TrackerScreen::dot(float x, float y, float radius, float light) {
  const auto grey = static_cast<std::uint8_t>(255 * light);
  const auto line = [](float offset) {
    return static_cast<std::size_t>(std::clamp(side / 2.0F + offset, 0.0F, side - 1.0F));
  };
  for (std::size_t row = line(y - radius); row <= line(y + radius); ++row) {
    for (std::size_t column = line(x - radius); column <= line(x + radius); ++column) {
      if (std::hypot(static_cast<float>(column) - side / 2.0F - x,
                     static_cast<float>(row) - side / 2.0F - y) < radius) {
        pixels_[row * side + column] = {grey, grey, grey, 255};
      }
    }
  }
}

}  // namespace game
