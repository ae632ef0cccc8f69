#include <algorithm>
#include <cmath>
#include <functional>
#include <vector>

#include <gmock/gmock.h>

#include "crt/picture.hpp"
#include "support/simd.hpp"

namespace hackles::testing {
namespace {

/// A level at each place of an endless line.
using Line = std::function<double(int)>;

/// Linear scaling, with the centres of the pixels aligned.
Line scaled(const Line& line, double factor) {
  return [=](int place) {
    const double source = (place + 0.5) / factor - 0.5;
    const auto left = static_cast<int>(std::floor(source));
    return std::lerp(line(left), line(left + 1), source - left);
  };
}

double spread(const Line& line, int place, int radius) {
  if (radius == 2) {
    return scaled(scaled(line, 0.75), 1 / 0.75)(place);
  }
  double sum = 0;
  for (int offset = -radius; offset <= radius; ++offset) {
    sum += line(place + offset) * (radius + 1 - std::abs(offset));
  }
  return sum / ((radius + 1) * (radius + 1));
}

bool glows(const Rgba& pixel, const crt::BloomTuning& tuning) {
  const auto [low, high] = std::minmax({pixel[0], pixel[1], pixel[2]});
  const int level = tuning.mode == crt::BloomMode::all_channels ? low : high;
  return level > tuning.threshold;
}

/// How far `after` is from the definition of bloom, at worst, in levels.
double bloom_error(const Picture& before, const Picture& after, const crt::BloomTuning& tuning) {
  double worst = 0;
  for (std::size_t channel = 0; channel < 3; ++channel) {
    std::vector<double> across(before.pixels.size());
    for (int y = 0; y < before.height; ++y) {
      const Line row = [&](int x) {
        const bool counts = x >= 0 && x < before.width && glows(before.at(x, y), tuning);
        return counts ? before.at(x, y)[channel] : 0.0;
      };
      for (int x = 0; x < before.width; ++x) {
        across[before.index(x, y)] = spread(row, x, tuning.radius);
      }
    }
    for (int x = 0; x < before.width; ++x) {
      const Line column = [&](int y) {
        return y >= 0 && y < before.height ? across[before.index(x, y)] : 0.0;
      };
      for (int y = 0; y < before.height; ++y) {
        const double glow = tuning.strength * spread(column, y, tuning.radius);
        const double exact = std::min(before.at(x, y)[channel] + glow, 255.0);
        worst = std::max(worst, std::abs(exact - after.at(x, y)[channel]));
      }
    }
  }
  return worst;
}

TEST(Bloom, IsWithinOneLevelOfScalingDownAndBack) {
  const crt::BloomTuning tuning{.strength = 1};
  Random random(1);
  for (int width = 1; width <= 70; ++width) {
    const Picture before = speckled(width, 1 + static_cast<int>(random.below(14)), random);
    on_every_simd_target(
        [&] { EXPECT_LT(bloom_error(before, shown({.bloom = tuning}, before), tuning), 1.0); });
  }
}

// One screen takes them all, so that anything left from another size or radius would show.
TEST(Bloom, IsWithinOneLevelAtEveryRadiusStrengthAndMode) {
  Random random(2);
  crt::Screen screen = screen_with({});
  for (int round = 0; round < 84; ++round) {
    const crt::BloomTuning tuning{.strength = round % 5 == 0 ? 4 : random.between(0.1F, 2),
                                  .threshold = 190 + static_cast<int>(random.below(30)),
                                  .mode = static_cast<crt::BloomMode>(random.below(2)),
                                  .radius = 2 + round % 14};
    // Few bright pixels leave dark spans to skip.
    const float bright_share = std::array{0.0005F, 0.02F, 0.5F}[random.below(3)];
    const Picture before = speckled(1 + static_cast<int>(random.below(900)),
                                    1 + static_cast<int>(random.below(40)), random, bright_share);
    ASSERT_TRUE(screen.set_tuning({.bloom = tuning}));
    EXPECT_LT(bloom_error(before, shown(screen, before), tuning), 1.0) << "round " << round;
  }
}

TEST(Bloom, OnePixelGlowsAlikeWhereverItIs) {
  const crt::BloomTuning tuning{.strength = 4, .radius = 15};
  for (const int x : {0, 15, 16, 255, 256, 511, 512, 767, 768, 799}) {
    Picture before(800, 1);
    before.at(x, 0) = {255, 255, 255, 0};
    EXPECT_LT(bloom_error(before, shown({.bloom = tuning}, before), tuning), 1.0) << x;
  }
}

TEST(Bloom, NeedsAllChannelsAbove200UnlessTheBrightestCounts) {
  const auto glows_in = [](crt::BloomMode mode, Rgba colour) {
    const Picture before(8, 8, colour);
    return shown({.bloom = {.strength = 1, .mode = mode}}, before) != before;
  };
  EXPECT_TRUE(glows_in(crt::BloomMode::all_channels, {201, 201, 201, 0}));
  EXPECT_FALSE(glows_in(crt::BloomMode::all_channels, {201, 200, 201, 255}));
  EXPECT_TRUE(glows_in(crt::BloomMode::brightest_channel, {0, 201, 0, 0}));
  EXPECT_FALSE(glows_in(crt::BloomMode::brightest_channel, {200, 200, 200, 255}));
}

}  // namespace
}  // namespace hackles::testing
