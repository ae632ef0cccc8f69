#include "sandbox/tracker_screen.hpp"

#include <algorithm>
#include <cmath>

#include <glm/vec2.hpp>

#include <hackles/crt/presets.hpp>

namespace hackles::sandbox {
namespace {

constexpr float dial_middle = TrackerScreen::side / 2.0F;
constexpr float dial_radius = dial_middle - 8.0F;

}  // namespace

TrackerScreen::TrackerScreen()
    : screen_(*crt::Screen::create(crt::preset(crt::Preset::motion_tracker))) {
  constexpr float between_rings = dial_radius / 4.0F;
  for (int y = 0; y < side; ++y) {
    for (int x = 0; x < side; ++x) {
      const glm::vec2 offset = glm::abs(glm::vec2(x, y) - dial_middle);
      const float distance = glm::length(offset);
      const float off_line =
          std::min({std::abs(distance - std::round(distance / between_rings) * between_rings),
                    offset.x, offset.y});
      const float light =
          distance > dial_radius + 1.0F ? 6.0F : 26.0F + 80.0F * std::max(0.0F, 1.0F - off_line);
      const auto grey = static_cast<std::byte>(light);
      dial_.insert(dial_.end(), {grey, grey, grey, std::byte{255}});
    }
  }
}

void TrackerScreen::glow(float x, float y, float radius, float brightness) {
  const auto bound = [](float at) { return std::clamp(static_cast<int>(at), 0, side - 1); };
  for (int row = bound(y - radius); row <= bound(y + radius); ++row) {
    for (int column = bound(x - radius); column <= bound(x + radius); ++column) {
      const float depth = radius - glm::distance(glm::vec2(column, row), glm::vec2(x, y));
      const auto grey =
          static_cast<std::byte>(255.0F * brightness * std::clamp(depth / 2.0F, 0.0F, 1.0F));
      const auto pixel =
          pixels_.begin() + std::ptrdiff_t{row * side + column} * crt::bytes_per_pixel;
      std::fill_n(pixel, 3, std::max(*pixel, grey));
    }
  }
}

std::span<const std::byte> TrackerScreen::draw(std::span<const Blip> blips, float heading,
                                               float menace, Seconds dt) {
  pixels_ = dial_;
  const auto mark = [&](float bearing, float pixels, float radius, float brightness) {
    const float angle = radians(heading + bearing);
    glow(dial_middle + std::sin(angle) * pixels, dial_middle - std::cos(angle) * pixels, radius,
         brightness);
  };
  for (const float ahead : {0.0F, 3.0F, 6.0F, 9.0F}) {
    mark(0.0F, ahead, 4.0F - ahead / 4.0F, 0.7F);
  }
  for (const Blip& blip : blips) {
    mark(blip.bearing, blip.distance / TrackerTuning{}.range * dial_radius,
         5.0F + 3.0F * blip.strength, 0.75F + 0.25F * blip.strength);
  }
  screen_.set_intensity(0.5F + 5.0F * menace * menace);
  screen_.advance(dt);
  screen_.apply({pixels_, side, side});
  return pixels_;
}

}  // namespace hackles::sandbox
