#include <algorithm>

#include <hackles/core/random.hpp>
#include <hackles/crt/signal.hpp>

namespace hackles::crt {
namespace {

/// Each has random numbers of its own, so that tuning one effect leaves the others as they were.
enum class Draw : std::uint8_t { timing, noise, tracking, shift, flash };

Random dice(std::uint64_t seed, std::uint64_t tick, Draw draw) {
  return Random(seed, tick << 8U | number(draw));
}

/// A flash is seen up to a frame after its tick, so the limiter's second is longer by the longest
/// frame, and by a tick for rounding.
constexpr std::uint64_t limiter_ticks =
    Signal::ticks_per_second + Signal::most_ticks_in_a_frame + 1;

}  // namespace

void Signal::advance(Seconds dt, const Tuning& tuning, float intensity) {
  clock_.add_frame(dt);
  for (bool is_first = true; clock_.next_step(); is_first = false) {
    if (is_first) {
      showing_ = {};
    }
    run_tick(tuning, intensity);
  }
}

void Signal::run_tick(const Tuning& tuning, float intensity) {
  const std::uint64_t tick = clock_.steps();
  Random random = dice(seed_, tick, Draw::timing);
  const auto happens = [&](float rate) {
    return random.chance(rate * intensity / ticks_per_second);
  };
  showing_.tracking = happens(tuning.tracking.rate) ? tick : showing_.tracking;
  showing_.shift = happens(tuning.shift.rate) ? tick : showing_.shift;
  showing_.distortion = happens(tuning.distortion.rate) ? tick : showing_.distortion;
  const bool is_too_soon = flashes_.front() != 0 && tick - flashes_.front() < limiter_ticks;
  if (happens(tuning.flicker.rate) && !(tuning.flicker.limited && is_too_soon)) {
    showing_.flash = tick;
    std::ranges::rotate(flashes_, flashes_.begin() + 1);
    flashes_.back() = tick;
  }
}

Moment Signal::moment(const Tuning& tuning, float intensity) const {
  Moment moment{.tick = clock_.steps(), .distorted = showing_.distortion != 0};
  Random random = dice(seed_, moment.tick, Draw::noise);
  moment.grain = random.bits();
  moment.density =
      std::clamp(tuning.static_noise.density * intensity, 0.0F, 1.0F) * random.between(0.5F, 1.0F);
  if (showing_.tracking != 0) {
    constexpr std::array hues{Hue::blue, Hue::green, Hue::white};
    const auto tallest = static_cast<std::uint64_t>(tuning.tracking.tallest);
    random = dice(seed_, showing_.tracking, Draw::tracking);
    const std::size_t count = 1 + random.below(moment.bands.size());
    for (TrackingBand& band : std::span(moment.bands).first(count)) {
      band = {.top = random.unit(),
              .height = 1 + static_cast<int>(random.below(tallest)),
              .hue = hues[random.below(hues.size())]};
    }
  }
  if (showing_.shift != 0) {
    random = dice(seed_, showing_.shift, Draw::shift);
    moment.shift = random.between(-tuning.shift.farthest, tuning.shift.farthest);
  }
  if (showing_.flash != 0) {
    random = dice(seed_, showing_.flash, Draw::flash);
    moment.flash = {.hue = random.chance(0.5F) ? Hue::black : Hue::blue,
                    .alpha = static_cast<int>(random.below(256))};
  }
  return moment;
}

}  // namespace hackles::crt
