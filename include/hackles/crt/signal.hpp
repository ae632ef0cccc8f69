#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>

#include <hackles/core/time.hpp>
#include <hackles/crt/tuning.hpp>

namespace hackles::crt {

enum class Hue : std::uint8_t { black, blue, green, white };

struct Flash {
  Hue hue = Hue::black;
  int alpha = 0;  ///< 0 to 255.

  bool operator==(const Flash&) const = default;
};

struct TrackingBand {
  float top = 0.0F;  ///< A share of the picture's height.
  int height = 0;    ///< In pixels. Zero if there is no such band.
  Hue hue = Hue::white;

  bool operator==(const TrackingBand&) const = default;
};

/// What a frame shows. A game can play sounds to match.
struct Moment {
  std::uint64_t tick = 0;
  std::uint64_t grain = 0;  ///< Seeds the specks and the distortion.
  float density = 0.0F;     ///< The share of pixels that are specks.
  std::array<TrackingBand, 3> bands{};
  float shift = 0.0F;  ///< To the right, as a share of the width.
  bool distorted = false;
  std::optional<Flash> flash{};

  bool operator==(const Moment&) const = default;
};

/// Decides when the picture is disturbed, and touches no pixel. Time is cut into ticks, and what
/// happens in a tick follows from the seed and its number, so the frame rate does not matter.
class Signal {
 public:
  static constexpr int ticks_per_second = 60;
  static constexpr int most_ticks_in_a_frame = 6;
  static constexpr std::size_t most_flashes_in_a_second = 3;

  explicit Signal(std::uint64_t seed) : seed_(seed) {}

  /// Moves on to the next frame, which shows what happened in any of the ticks that it passed.
  void advance(Seconds dt, const Tuning& tuning, float intensity);

  Moment moment(const Tuning& tuning, float intensity) const;

  static void state(auto& self, auto& archive) {
    archive(self.seed_, self.clock_, self.showing_, self.flashes_);
  }

 private:
  /// For each kind of disturbance, the tick of the one that is on show, or zero.
  struct Showing {
    std::uint64_t tracking = 0;
    std::uint64_t shift = 0;
    std::uint64_t distortion = 0;
    std::uint64_t flash = 0;

    static void state(auto& self, auto& archive) {
      archive(self.tracking, self.shift, self.distortion, self.flash);
    }
  };

  void run_tick(const Tuning& tuning, float intensity);

  std::uint64_t seed_;
  Clock clock_{1.0 / ticks_per_second, Seconds{most_ticks_in_a_frame} / ticks_per_second};
  Showing showing_;
  std::array<std::uint64_t, most_flashes_in_a_second> flashes_{};  ///< Their ticks, oldest first.
};

}  // namespace hackles::crt
