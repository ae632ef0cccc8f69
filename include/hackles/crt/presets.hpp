#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>

#include <hackles/core/cursor.hpp>
#include <hackles/crt/tuning.hpp>

namespace hackles::crt {

enum class Preset : std::uint8_t { access_tuner, motion_tracker, terminal, vhs };
constexpr std::array<std::string_view, 4> names(Preset /*tag*/) {
  return {"access_tuner", "motion_tracker", "terminal", "vhs"};
}

inline Tuning preset(Preset which) {
  constexpr BloomMode brightest = BloomMode::brightest_channel;
  switch (which) {
    case Preset::access_tuner:
      // At 60 frames a second, 3 a second is 5% of frames and 0.6 is 1%.
      return {.static_noise = {.density = 0.04F},
              .tracking = {.rate = 0.6F},
              .shift = {.rate = 0.6F},
              .distortion = {.rate = 0.6F},
              .flicker = {.rate = 3.0F},
              .bloom = {.strength = 1.0F}};
    case Preset::motion_tracker:
      return {.static_noise = {.density = 0.01F},
              .tracking = {.rate = 0.3F, .tallest = 12, .opacity = 0.3F},
              .shift = {.rate = 0.3F, .farthest = 0.03F},
              .phosphor = {.tint = 1.0F, .persistence = 0.12F},
              .bloom = {.strength = 1.0F, .threshold = 160, .mode = brightest, .radius = 5},
              .scanlines = {.darkness = 0.3F},
              .vignette = 0.4F};
    case Preset::terminal:
      return {.shift = {.rate = 0.1F, .farthest = 0.01F},
              .phosphor = {.tint = 1.0F, .colour = {1.0F, 0.7F, 0.15F}, .persistence = 0.04F},
              .bloom = {.strength = 0.7F, .threshold = 140, .mode = brightest, .radius = 3},
              .scanlines = {.darkness = 0.35F},
              .vignette = 0.25F};
    case Preset::vhs:
      return {.static_noise = {.density = 0.006F,
                               .streak_share = 0.15F,
                               .streak_length = 14.0F,
                               .streak_deviation = 8.0F},
              .tracking = {.rate = 1.5F, .tallest = 24, .opacity = 0.3F},
              .shift = {.rate = 2.0F, .farthest = 0.015F},
              .distortion = {.rate = 60.0F, .share = 0.7F, .levels = 16},
              .phosphor = {.tint = 0.3F, .colour = {1.0F, 0.92F, 0.85F}},
              .bloom = {.strength = 0.5F},
              .scanlines = {.darkness = 0.15F},
              .vignette = 0.15F};
  }
  return {};
}

/// What a tuning file holds.
struct TuningFile {
  std::optional<Preset> extends{};
  Tuning tuning{};

  static void fields(auto& self, auto& field) {
    field(self.extends, {"extends", "The preset that gives what the file leaves out."});
    Tuning::fields(self.tuning, field);
  }
};

/// The tuning in a document, such as one from `json::parse`.
inline Result<Tuning> read_tuning(const Value& document) {
  TuningFile file;
  Status status = Cursor(document).read(file);
  if (status && file.extends) {
    file.tuning = preset(*file.extends);
    status = Cursor(document).read(file);
  }
  if (!status) {
    return status.error();
  }
  return file.tuning;
}

}  // namespace hackles::crt
