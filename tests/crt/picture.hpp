#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include <gtest/gtest.h>

#include <hackles/core/random.hpp>
#include <hackles/crt/screen.hpp>

#include "support/plans.hpp"

namespace hackles::testing {

using Rgba = std::array<std::uint8_t, 4>;

inline constexpr Seconds one_tick = 1.0 / 60.0;

struct Picture {
  Picture(int its_width, int its_height, Rgba colour = {})
      : width(its_width),
        height(its_height),
        pixels(static_cast<std::size_t>(width) * static_cast<std::size_t>(height), colour) {}

  Rgba& at(int x, int y) { return pixels[index(x, y)]; }
  const Rgba& at(int x, int y) const { return pixels[index(x, y)]; }
  std::size_t index(int x, int y) const {
    const int place = y * width + x;
    return static_cast<std::size_t>(place);
  }
  crt::Frame frame() { return {std::as_writable_bytes(std::span(pixels)), width, height}; }
  bool operator==(const Picture&) const = default;

  int width;
  int height;
  std::vector<Rgba> pixels;
};

/// Random dim pixels and alphas, with a share of pixels whose channels lie round the threshold.
inline Picture speckled(int width, int height, Random& random, float bright_share = 0.3F) {
  Picture picture(width, height);
  for (Rgba& pixel : picture.pixels) {
    const bool is_bright = random.chance(bright_share);
    for (std::uint8_t& level : pixel) {
      level = static_cast<std::uint8_t>(is_bright ? 195 + random.below(61) : random.below(100));
    }
  }
  return picture;
}

inline crt::Screen screen_with(const crt::Tuning& tuning, std::uint64_t seed = 1) {
  return must(crt::Screen::create(tuning, seed));
}

/// The picture as the screen's next frame shows it.
inline Picture shown(crt::Screen& screen, Picture picture, Seconds dt = one_tick,
                     Workers* workers = nullptr) {
  EXPECT_TRUE(screen.advance(dt));
  EXPECT_TRUE(screen.apply(picture.frame(), workers));
  return picture;
}

inline Picture shown(const crt::Tuning& tuning, Picture picture) {
  crt::Screen screen = screen_with(tuning);
  return shown(screen, std::move(picture));
}

/// Every effect, in every frame.
inline crt::Tuning every_effect(int radius = 2) {
  return {.static_noise = {.density = 0.2F},
          .tracking = {.rate = 60},
          .shift = {.rate = 60},
          .distortion = {.rate = 60},
          .flicker = {.rate = 60, .limited = false},
          .phosphor = {.tint = 0.3F, .colour = {0.9F, 1.0F, 0.4F}, .persistence = 0.05F},
          .bloom = {.strength = 1, .threshold = 90, .radius = radius},
          .scanlines = {.darkness = 0.3F, .period = 3},
          .vignette = 0.4F};
}

}  // namespace hackles::testing
