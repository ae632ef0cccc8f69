#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>

#include <hackles/core/random.hpp>
#include <hackles/crt/presets.hpp>
#include <hackles/crt/screen.hpp>

/// The rules of the minigame. They know no window.
namespace access_tuner {

enum class Phase : std::uint8_t { no_signal, tuning, denied, granted };

/// A stretch of a bar, which runs from 0 to 1.
struct Stretch {
  float from = 0.0F;
  float to = 0.0F;
};

class Game {
 public:
  static constexpr std::size_t bar_count = 3;
  static constexpr float cursor_width = 0.03F;
  static constexpr float no_signal_seconds = 2.0F;
  static constexpr float denied_seconds = 1.0F;

  explicit Game(std::uint64_t seed) : random_(seed) {
    for (std::size_t bar = 0; bar < bar_count; ++bar) {
      const float from = random_.between(0.25F, 0.95F - window_widths[bar]);
      windows_[bar] = {from, from + window_widths[bar]};
    }
  }

  void advance(float dt) {
    seconds_ += dt;
    if ((phase_ == Phase::no_signal && seconds_ >= no_signal_seconds) ||
        (phase_ == Phase::denied && seconds_ >= denied_seconds)) {
      enter(Phase::tuning);
    }
  }

  /// Tries the current bar, or starts a new game after a won one.
  void press() {
    if (phase_ == Phase::granted) {
      *this = Game(random_.bits());
    } else if (in_tune()) {
      ++hits_;
      enter(hits_ == bar_count ? Phase::granted : Phase::tuning);
    } else if (phase_ == Phase::tuning) {
      intensity_ = std::min(intensity_ * 2, hackles::crt::Screen::highest_intensity);
      enter(Phase::denied);
    }
  }

  Phase phase() const { return phase_; }

  /// Also the number of the current bar.
  std::size_t hits() const { return hits_; }

  Stretch window(std::size_t bar) const { return windows_[bar]; }

  /// On the current bar. It starts at the left end, and bounces.
  Stretch cursor() const {
    const float reach = 1.0F - cursor_width;
    const float travelled = phase_ == Phase::tuning ? seconds_ * cursor_speeds[hits_] : 0.0F;
    const float from = std::abs(std::remainder(travelled, 2 * reach));
    return {from, from + cursor_width};
  }

  /// Whether the cursor is wholly inside the window.
  bool in_tune() const {
    return phase_ == Phase::tuning && cursor().from >= windows_[hits_].from &&
           cursor().to <= windows_[hits_].to;
  }

  float intensity() const { return intensity_; }

  hackles::crt::Tuning tuning() const {
    hackles::crt::Tuning tuning = hackles::crt::preset(hackles::crt::Preset::access_tuner);
    if (phase_ == Phase::no_signal) {
      tuning.static_noise.density = 0.4F;
    }
    return tuning;
  }

 private:
  static constexpr std::array<float, bar_count> window_widths{0.22F, 0.18F, 0.15F};
  static constexpr std::array<float, bar_count> cursor_speeds{0.45F, 0.6F,
                                                              0.75F};  // Bars a second.

  void enter(Phase phase) {
    phase_ = phase;
    seconds_ = 0.0F;
  }

  hackles::Random random_;
  std::array<Stretch, bar_count> windows_{};
  Phase phase_ = Phase::no_signal;
  float seconds_ = 0.0F;  ///< In this phase, or on this bar.
  std::size_t hits_ = 0;
  float intensity_ = 1.0F;
};

}  // namespace access_tuner
