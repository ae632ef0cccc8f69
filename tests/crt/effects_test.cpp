#include <algorithm>
#include <cmath>
#include <numbers>

#include <gmock/gmock.h>

#include "crt/picture.hpp"
#include "crt/tally.hpp"

namespace hackles::testing {
namespace {

constexpr Rgba backdrop{10, 120, 240, 77};

/// How far the colours of `after` are from `exact(x, y, channel)`, at worst.
double worst_error(const Picture& after, auto exact) {
  double worst = 0;
  for (int y = 0; y < after.height; ++y) {
    for (int x = 0; x < after.width; ++x) {
      for (std::size_t channel = 0; channel < 3; ++channel) {
        worst = std::max(worst, std::abs(after.at(x, y)[channel] - exact(x, y, channel)));
      }
    }
  }
  return worst;
}

double level_of(crt::Hue hue, std::size_t channel) {
  constexpr std::array<Rgba, 4> colours{{{0, 0, 0}, {0, 0, 255}, {0, 255, 0}, {255, 255, 255}}};
  return colours[number(hue)][channel];
}

double share_changed(const Picture& picture) {
  return 1 - static_cast<double>(std::ranges::count(picture.pixels, backdrop)) /
                 static_cast<double>(picture.pixels.size());
}

Picture any_picture() {
  Random random(4);
  return speckled(83, 61, random);
}

TEST(Effects, NoneIsOnByDefault) { EXPECT_TRUE(shown({}, any_picture()) == any_picture()); }

TEST(Static, TurnsTheDrawnShareOfPixelsToFourGreysAlike) {
  crt::Screen screen = screen_with({.static_noise = {.density = 0.4F, .streak_share = 0}});
  Tally greys;
  for (int frame = 0; frame < 5; ++frame) {
    const Picture picture = shown(screen, Picture(400, 300, backdrop));
    EXPECT_NEAR(share_changed(picture), screen.moment().density, 0.005);
    for (const Rgba& pixel : picture.pixels) {
      if (pixel != backdrop) {
        ASSERT_EQ(pixel, (Rgba{pixel[0], pixel[0], pixel[0], backdrop[3]}));
        greys.add((pixel[0] - 63) / 64.0);
      }
    }
  }
  expect_uniform(greys, 0, 3, 1);
}

TEST(Static, ASpeckSaysNothingOfItsNeighboursOrOfTheNextFrame) {
  crt::Screen screen = screen_with({.static_noise = {.density = 0.5F, .streak_share = 0}});
  const Picture first = shown(screen, Picture(500, 400, backdrop));
  const Picture second = shown(screen, Picture(500, 400, backdrop));
  const auto expect_independent = [&](const Picture& other, int right, int down) {
    Tally beside_a_speck;
    for (int y = 0; y + down < first.height; ++y) {
      for (int x = 0; x + right < first.width; ++x) {
        if (first.at(x, y) != backdrop) {
          beside_a_speck.add(other.at(x + right, y + down) != backdrop ? 1 : 0);
        }
      }
    }
    EXPECT_NEAR(beside_a_speck.mean(), share_changed(other), 0.008) << right << ", " << down;
  };
  for (const int right : {1, 2, 3, 4, 8, 16, 64}) {
    expect_independent(first, right, 0);
  }
  expect_independent(first, 0, 1);
  expect_independent(second, 0, 0);
}

// The specks are so few that hardly any touch, so each run of grey is a speck or a streak.
TEST(Static, OneSpeckInFiftyStartsAStreakOfNormalLength) {
  crt::Screen screen = screen_with({.static_noise = {.density = 0.003F}});
  double specks = 0;
  Tally lengths;
  for (int frame = 0; frame < 50; ++frame) {
    const Picture picture = shown(screen, Picture(2000, 500, backdrop));
    for (auto run = picture.pixels.begin(); run != picture.pixels.end();) {
      const auto end = std::find_if(run, picture.pixels.end(), [&](Rgba p) { return p != *run; });
      specks += *run != backdrop ? 1 : 0;
      if (*run != backdrop && end - run > 2) {
        lengths.add(static_cast<double>(end - run));
      }
      run = end;
    }
  }
  const auto longer_than = [](int length) {
    return std::erfc((length + 0.5 - 8) / 4 / std::numbers::sqrt2) / 2;
  };
  EXPECT_NEAR(lengths.count() / longer_than(2) / specks, 0.02, 0.0015);
  for (int length = 3; length < 22; ++length) {
    EXPECT_NEAR(lengths.share_up_to(length), 1 - longer_than(length) / longer_than(2),
                lengths.tolerance());
  }
}

TEST(Flicker, LaysTheMomentsColourOverThePicture) {
  crt::Screen screen = screen_with({.flicker = {.rate = 60, .limited = false}});
  const Picture before = any_picture();
  for (int frame = 0; frame < 40; ++frame) {
    const Picture after = shown(screen, before);
    const crt::Flash flash = *screen.moment().flash;
    const auto exact = [&](int x, int y, std::size_t channel) {
      return std::lerp(before.at(x, y)[channel], level_of(flash.hue, channel), flash.alpha / 255.0);
    };
    EXPECT_LE(worst_error(after, exact), 1.0);
  }
}

TEST(Interference, TrackingBandsTintTheirRowsAndNoOthers) {
  crt::Screen screen = screen_with({.tracking = {.rate = 60, .opacity = 0.75F}});
  const Picture before = any_picture();
  for (int frame = 0; frame < 20; ++frame) {
    const Picture after = shown(screen, before);
    const auto exact = [&, moment = screen.moment()](int x, int y, std::size_t channel) {
      double level = before.at(x, y)[channel];
      for (const crt::TrackingBand& band : moment.bands) {
        const int row = y - static_cast<int>(band.top * static_cast<float>(before.height));
        level = std::lerp(level, level_of(band.hue, channel),
                          row >= 0 && row < band.height ? 0.75 : 0.0);
      }
      return level;
    };
    EXPECT_LT(worst_error(after, exact), 1.0);
  }
}

TEST(Interference, AShiftedPictureWrapsRound) {
  crt::Screen screen = screen_with({.shift = {.rate = 60}});
  const Picture before = any_picture();
  for (int frame = 0; frame < 20; ++frame) {
    const Picture after = shown(screen, before);
    const auto right = static_cast<int>(std::lround(screen.moment().shift * 83));
    const auto exact = [&](int x, int y, std::size_t channel) -> double {
      return before.at((x - right + 83) % 83, y)[channel];
    };
    EXPECT_EQ(worst_error(after, exact), 0);
  }
}

TEST(Interference, DistortionMovesEachChannelOfItsShareOnItsOwnAndSaturates) {
  const Picture after = shown({.distortion = {.rate = 60}}, Picture(400, 300, backdrop));
  EXPECT_NEAR(share_changed(after), 0.25, 0.005);
  Tally green;
  Tally red_is_out;
  Tally blue_is_full;
  Tally both_rose;
  for (const Rgba& pixel : after.pixels) {
    if (pixel != backdrop) {
      ASSERT_TRUE(pixel[0] <= 50 && pixel[2] >= 200);
      green.add(pixel[1]);
      red_is_out.add(pixel[0] == 0 ? 1 : 0);
      blue_is_full.add(pixel[2] == 255 ? 1 : 0);
      both_rose.add(pixel[0] > backdrop[0] && pixel[2] > backdrop[2] ? 1 : 0);
    }
  }
  expect_uniform(green, 80, 160, 1);
  EXPECT_NEAR(red_is_out.mean(), 31 / 81.0, 0.01);
  EXPECT_NEAR(blue_is_full.mean(), 26 / 81.0, 0.01);
  EXPECT_NEAR(both_rose.mean(), 40 * 40 / (81.0 * 81.0), 0.01);
}

TEST(Phosphor, TintMixesInTheLumaTimesItsColour) {
  const Picture before = any_picture();
  for (const float tint : {0.4F, 1.0F}) {
    const Vec3 colour{0.2F, 1.0F, 0.6F};
    const auto exact = [&](int x, int y, std::size_t channel) {
      const Rgba pixel = before.at(x, y);
      const double luma = 0.299 * pixel[0] + 0.587 * pixel[1] + 0.114 * pixel[2];
      return std::lerp(pixel[channel], luma * colour[static_cast<int>(channel)], double{tint});
    };
    EXPECT_LT(worst_error(shown({.phosphor = {tint, colour}}, before), exact), 1.5);
  }
}

TEST(Phosphor, TheAfterglowHalvesInItsHalfLifeAtEveryFrameRateAndEndsBlack) {
  const Picture black(5, 2);
  const auto level_after = [&](int fps, int tenths) {
    crt::Screen screen = screen_with({.phosphor = {.persistence = 0.1F}});
    Picture picture = shown(screen, Picture(5, 2, {0, 240, 0, 255}), 0);
    for (int frame = 0; frame < fps * tenths / 10; ++frame) {
      picture = shown(screen, black, 1.0 / fps);
    }
    return picture.at(4, 1)[1];
  };
  EXPECT_NEAR(level_after(60, 1), 120, 3);
  for (const int fps : {10, 30, 240, 1000}) {
    EXPECT_EQ(level_after(fps, 2), level_after(60, 2)) << fps;
  }
  EXPECT_EQ(level_after(60, 10), 0);
}

TEST(Phosphor, ANewSizeStartsWithoutAfterglow) {
  crt::Screen screen = screen_with({.phosphor = {.persistence = 0.5F}});
  shown(screen, Picture(8, 4, backdrop));
  EXPECT_TRUE(shown(screen, Picture(4, 8)) == Picture(4, 8));
}

TEST(Glass, ScanlinesAndTheVignetteTakeTheirShareOfTheLight) {
  const Picture before = any_picture();
  for (const float vignette : {0.0F, 0.6F}) {
    const auto exact = [&](int x, int y, std::size_t channel) {
      const auto gain = [&](double offset) { return 1 - vignette * offset * offset; };
      return before.at(x, y)[channel] * (y % 3 == 2 ? 0.75 : 1.0) *
             gain((x + 0.5) / before.width * 2 - 1) * gain((y + 0.5) / before.height * 2 - 1);
    };
    const Picture after = shown({.scanlines = {0.25F, 3}, .vignette = vignette}, before);
    EXPECT_LT(worst_error(after, exact), 2.0);
  }
}

TEST(Effects, TheChainIsEachEffectInTurn) {
  const crt::Tuning all = every_effect();
  Picture picture = any_picture();
  for (const crt::Tuning& one :
       std::vector<crt::Tuning>{{.static_noise = all.static_noise},
                                {.tracking = all.tracking},
                                {.shift = all.shift},
                                {.distortion = all.distortion},
                                {.flicker = all.flicker},
                                {.phosphor = all.phosphor},
                                {.bloom = all.bloom},
                                {.scanlines = all.scanlines, .vignette = all.vignette}}) {
    const Picture before = std::exchange(picture, shown(one, picture));
    EXPECT_FALSE(picture == before);
  }
  EXPECT_TRUE(shown(all, any_picture()) == picture);
}

}  // namespace
}  // namespace hackles::testing
