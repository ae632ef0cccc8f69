#include <functional>
#include <vector>

#include <gmock/gmock.h>

#include <hackles/core/archive.hpp>
#include <hackles/crt/presets.hpp>

#include "crt/picture.hpp"
#include "crt/tally.hpp"

namespace hackles::testing {
namespace {

crt::Tuning unlimited_tuner() {
  crt::Tuning tuning = crt::preset(crt::Preset::access_tuner);
  tuning.flicker.limited = false;
  return tuning;
}

std::vector<crt::Moment> moments(crt::Screen screen, int fps, int seconds) {
  std::vector<crt::Moment> all(static_cast<std::size_t>(fps) * static_cast<std::size_t>(seconds));
  for (crt::Moment& moment : all) {
    screen.advance(1.0 / fps);
    moment = screen.moment();
  }
  return all;
}

/// The most flashes that begin in any one second of a minute. A flash begins in each frame that
/// shows one and is of a new tick.
std::size_t most_flashes_in_a_second(crt::Screen& screen, const std::function<Seconds()>& next_dt) {
  std::vector<Seconds> starts;
  std::size_t most = 0;
  for (Seconds now = 0; now < 60;) {
    const std::uint64_t tick = screen.moment().tick;
    const Seconds dt = next_dt();
    screen.advance(dt);
    now += dt;
    if (screen.moment().flash && screen.moment().tick != tick) {
      starts.push_back(now);
      std::erase_if(starts, [=](Seconds start) { return start < now - 1; });
      most = std::max(most, starts.size());
    }
  }
  return most;
}

TEST(Signal, TheAccessTunerFlashesInOneFrameInTwentyAndInterferesInOneInAHundred) {
  Tally flashes;
  Tally shifts;
  Tally distortions;
  Tally trackings;
  for (const crt::Moment& moment : moments(screen_with(unlimited_tuner()), 60, 3000)) {
    flashes.add(moment.flash ? 1 : 0);
    shifts.add(moment.shift != 0 ? 1 : 0);
    distortions.add(moment.distorted ? 1 : 0);
    trackings.add(moment.bands[0].height > 0 ? 1 : 0);
  }
  EXPECT_NEAR(flashes.mean(), 0.05, 0.002);
  EXPECT_NEAR(shifts.mean(), 0.01, 0.001);
  EXPECT_NEAR(distortions.mean(), 0.01, 0.001);
  EXPECT_NEAR(trackings.mean(), 0.01, 0.001);
}

TEST(Signal, EachChoiceIsUniformOverItsRange) {
  Tally density;
  Tally alpha;
  Tally flash_hue;
  Tally shift;
  Tally band_count;
  Tally band_top;
  Tally band_height;
  Tally band_hue;
  for (const crt::Moment& moment : moments(screen_with(every_effect()), 60, 200)) {
    density.add(moment.density);
    alpha.add(moment.flash->alpha);
    flash_hue.add(number(moment.flash->hue));
    shift.add(moment.shift);
    int count = 0;
    for (const crt::TrackingBand& band : moment.bands) {
      if (band.height > 0) {
        ++count;
        band_top.add(band.top);
        band_height.add(band.height);
        band_hue.add(number(band.hue));
      }
    }
    band_count.add(count);
  }
  expect_uniform(density, 0.1, 0.2, 0);
  expect_uniform(alpha, 0, 255, 1);
  expect_uniform(flash_hue, number(crt::Hue::black), number(crt::Hue::blue), 1);
  expect_uniform(shift, -0.1, 0.1, 0);
  expect_uniform(band_count, 1, 3, 1);
  expect_uniform(band_top, 0, 1, 0);
  expect_uniform(band_height, 1, 40, 1);
  expect_uniform(band_hue, number(crt::Hue::blue), number(crt::Hue::white), 1);
}

TEST(Signal, AQuickerHostSeesTheSameMoments) {
  const crt::Tuning tuning = crt::preset(crt::Preset::access_tuner);
  const std::vector<crt::Moment> usual = moments(screen_with(tuning), 60, 60);
  for (const int fps : {75, 144, 1000}) {
    std::vector<crt::Moment> quick = moments(screen_with(tuning), fps, 60);
    quick.erase(std::ranges::unique(quick).begin(), quick.end());
    quick.erase(quick.begin());  // Before the first tick.
    EXPECT_TRUE(quick == usual) << fps;
  }
  EXPECT_FALSE(moments(screen_with(tuning, 2), 60, 60) == usual);
}

TEST(Signal, ASlowerHostSeesTheLatestOfWhatItsFrameSpans) {
  const crt::Tuning tuning = crt::preset(crt::Preset::access_tuner);
  const std::vector<crt::Moment> usual = moments(screen_with(tuning), 60, 60);
  for (const int fps : {10, 20, 30}) {
    std::size_t tick = 0;
    for (const crt::Moment& moment : moments(screen_with(tuning), fps, 60)) {
      crt::Moment expected;
      for (int i = 0; i < 60 / fps; ++i) {
        const crt::Moment before = std::exchange(expected, usual[tick++]);
        expected.flash = expected.flash ? expected.flash : before.flash;
        expected.shift = expected.shift != 0 ? expected.shift : before.shift;
        expected.bands = expected.bands[0].height > 0 ? expected.bands : before.bands;
        expected.distorted = expected.distorted || before.distorted;
      }
      ASSERT_TRUE(moment == expected) << fps << " frames a second, tick " << tick;
    }
  }
}

TEST(Signal, NoSecondHasMoreThanThreeFlashesAtAnyFrameRateOrIntensity) {
  Random random(3);
  for (const float rate : {3.0F, 60.0F}) {
    for (const float intensity : {1.0F, 2.5F, crt::Screen::highest_intensity}) {
      crt::Screen screen = screen_with({.flicker = {.rate = rate}});
      screen.set_intensity(intensity);
      for (const double fps : {4.0, 9.5, 10.0, 11.0, 24.0, 30.0, 59.94, 60.0, 144.0, 1000.0}) {
        EXPECT_LE(most_flashes_in_a_second(screen, [=] { return 1 / fps; }), 3U) << fps;
      }
      const auto hitches = [&] { return random.between(0, random.chance(0.1F) ? 0.3F : 0.02F); };
      EXPECT_EQ(most_flashes_in_a_second(screen, hitches), 3U);
    }
  }
}

TEST(Signal, TuningAgainDoesNotResetTheLimiterButItCanBeTurnedOff) {
  const crt::Tuning strobe{.flicker = {.rate = 60}};
  crt::Screen screen = screen_with(strobe);
  const auto retune = [&] {
    screen.set_tuning(strobe);
    return one_tick;
  };
  EXPECT_EQ(most_flashes_in_a_second(screen, retune), 3U);
  screen.set_tuning({.flicker = {.rate = 60, .limited = false}});
  EXPECT_GE(most_flashes_in_a_second(screen, [] { return one_tick; }), 60U);
}

TEST(Signal, IntensityMultipliesDensityAndRates) {
  for (const float intensity : {0.0F, 2.0F, 8.0F}) {
    crt::Screen screen = screen_with(unlimited_tuner());
    ASSERT_TRUE(screen.set_intensity(intensity));
    Tally density;
    Tally disturbances;
    for (const crt::Moment& moment : moments(std::move(screen), 60, 600)) {
      density.add(moment.density);
      disturbances.add((moment.flash ? 1 : 0) + (moment.distorted ? 1 : 0) +
                       (moment.shift != 0 ? 1 : 0) + (moment.bands[0].height > 0 ? 1 : 0));
    }
    EXPECT_NEAR(density.mean(), 0.03 * intensity, 0.001 * intensity);
    EXPECT_NEAR(disturbances.mean(), 0.08 * intensity, 0.004 * intensity);
  }
}

TEST(Signal, APauseHoldsTheMomentAndAHitchIsBounded) {
  crt::Screen screen = screen_with(every_effect());
  ASSERT_TRUE(screen.advance(1e300));
  EXPECT_EQ(screen.moment().tick, 6U);
  const std::uint64_t hash = state_hash(screen);
  ASSERT_TRUE(screen.advance(0));
  EXPECT_EQ(state_hash(screen), hash);
}

TEST(Signal, ALoadedScreenCarriesOnAsTheSavedOneDoes) {
  const crt::Tuning tuning = crt::preset(crt::Preset::access_tuner);
  crt::Screen saved = screen_with(tuning, 7);
  saved.set_intensity(6);
  for (int frame = 0; frame < 100; ++frame) {
    saved.advance(0.007);
  }
  Writer writer;
  writer(saved);
  crt::Screen loaded = screen_with(tuning);
  Reader reader(writer.bytes());
  reader(loaded);
  ASSERT_TRUE(reader.ok());
  EXPECT_TRUE(moments(std::move(loaded), 144, 3) == moments(std::move(saved), 144, 3));
}

}  // namespace
}  // namespace hackles::testing
