#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include <hackles/core/fields.hpp>

/// Each effect is off while its first field is zero, as it is by default.
namespace hackles::crt {

struct StaticTuning {
  float density = 0.0F;
  float streak_share = 0.02F;
  float streak_length = 8.0F;
  float streak_deviation = 4.0F;

  static void fields(auto& self, auto& field) {
    field(self.density,
          {"density", "Between half this share of the pixels and all of it are grey.", "", 0, 1});
    field(self.streak_share,
          {"streak_share", "The share of specks that start a streak.", "", 0, 0.2});
    field(self.streak_length, {"streak_length", "The mean length of a streak.", "px", 1, 64});
    field(self.streak_deviation,
          {"streak_deviation", "The standard deviation of that length.", "px", 0, 32});
  }
};

struct TrackingTuning {
  float rate = 0.0F;
  int tallest = 40;
  float opacity = 0.6F;

  static void fields(auto& self, auto& field) {
    field(self.rate, {"rate", "How often one to three bands cross the picture.", "per s", 0, 60});
    field(self.tallest, {"tallest", "The greatest height of a band.", "px", 1, 1000});
    field(self.opacity, {"opacity", "How much of the picture a band hides.", "", 0, 1});
  }
};

struct ShiftTuning {
  float rate = 0.0F;
  float farthest = 0.1F;

  static void fields(auto& self, auto& field) {
    field(self.rate, {"rate", "How often the picture jumps sideways.", "per s", 0, 60});
    field(self.farthest, {"farthest", "The longest jump, as a share of the width.", "", 0, 0.5});
  }
};

struct DistortionTuning {
  float rate = 0.0F;
  float share = 0.25F;
  int levels = 40;

  static void fields(auto& self, auto& field) {
    field(self.rate, {"rate", "How often random pixels change colour.", "per s", 0, 60});
    field(self.share, {"share", "The share of the pixels that do.", "", 0, 1});
    field(self.levels, {"levels", "The greatest change to a channel.", "of 255", 0, 127});
  }
};

struct FlickerTuning {
  float rate = 0.0F;
  bool limited = true;

  static void fields(auto& self, auto& field) {
    field(self.rate, {"rate", "How often a black or blue overlay flashes.", "per s", 0, 60});
    field(self.limited, {"limited", "Drop flashes beyond three in a second."});
  }
};

struct PhosphorTuning {
  float tint = 0.0F;
  Vec3 colour{0.2F, 1.0F, 0.35F};
  float persistence = 0.0F;

  static void fields(auto& self, auto& field) {
    field(self.tint, {"tint", "How far the picture turns to shades of one colour.", "", 0, 1});
    field(self.colour, {"colour", "What white turns to: red, green and blue.", "", 0, 1});
    field(self.persistence,
          {"persistence", "The half-life of the trail that bright things leave.", "s", 0, 0.5});
  }
};

/// Which channels of a pixel must be above the threshold for it to glow.
enum class BloomMode : std::uint8_t { all_channels, brightest_channel };
constexpr std::array<std::string_view, 2> names(BloomMode /*tag*/) {
  return {"all_channels", "brightest_channel"};
}

struct BloomTuning {
  static constexpr int smallest_radius = 2;
  static constexpr int largest_radius = 15;

  float strength = 0.0F;
  int threshold = 200;
  BloomMode mode = BloomMode::all_channels;
  int radius = smallest_radius;

  static void fields(auto& self, auto& field) {
    field(self.strength, {"strength", "How much of the glow is added.", "", 0, 4});
    field(self.threshold, {"threshold", "Pixels above this level glow.", "of 255", 0, 254});
    field(self.mode, {"mode", "Which channels must be above the threshold."});
    field(self.radius, {"radius", "How far the glow reaches. At 2 it is scaled to 0.75 and back.",
                        "px", smallest_radius, largest_radius});
  }
};

struct ScanlineTuning {
  float darkness = 0.0F;
  int period = 2;

  static void fields(auto& self, auto& field) {
    field(self.darkness, {"darkness", "How much light the gaps between lines lose.", "", 0, 1});
    field(self.period, {"period", "The height of a line and its gap together.", "px", 2, 64});
  }
};

/// The effects, in the order in which they act.
struct Tuning {
  StaticTuning static_noise{};
  TrackingTuning tracking{};
  ShiftTuning shift{};
  DistortionTuning distortion{};
  FlickerTuning flicker{};
  PhosphorTuning phosphor{};
  BloomTuning bloom{};
  ScanlineTuning scanlines{};
  float vignette = 0.0F;

  static void fields(auto& self, auto& field) {
    field(self.static_noise, {"static_noise", "Grey specks and streaks."});
    field(self.tracking, {"tracking", "Blue, green or white bands."});
    field(self.shift, {"shift", "Sideways jumps."});
    field(self.distortion, {"distortion", "Small changes of colour."});
    field(self.flicker, {"flicker", "Flashes over the whole picture."});
    field(self.phosphor, {"phosphor", "The colour and the afterglow of the tube."});
    field(self.bloom, {"bloom", "A glow round bright pixels."});
    field(self.scanlines, {"scanlines", "Dark gaps between lines."});
    field(self.vignette, {"vignette", "How much light the middle of each edge loses.", "", 0, 1});
  }
};

}  // namespace hackles::crt
