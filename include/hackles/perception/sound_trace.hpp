#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include <hackles/core/draw.hpp>
#include <hackles/core/text.hpp>
#include <hackles/perception/sound.hpp>

namespace hackles {

enum class SoundOutcome : std::uint8_t {
  heard,
  faded,       ///< The best way takes more than the range.
  walled_off,  ///< No way leads round, and it is too quiet to pass a wall or floor.
  ignored,     ///< The listener's own sound, or a kind that it does not listen for.
  invalid,     ///< A number is not finite, or the range or the acuity is not above zero.
};
constexpr std::array<std::string_view, 5> names(SoundOutcome /*tag*/) {
  return {"heard", "faded", "walled_off", "ignored", "invalid"};
}

/// Metres of range, by what took them.
struct SoundLoss {
  float distance = 0.0F;  ///< The length of the way.
  float corners = 0.0F;
  float doors = 0.0F;
  float vents = 0.0F;  ///< Beyond their length.
  float walls = 0.0F;
};

/// Why one listener did or did not hear one sound. The way and its losses are set if it was
/// `heard` or `faded`.
struct SoundTrace {
  SoundOutcome outcome = SoundOutcome::invalid;
  SoundWay way = SoundWay::direct;
  std::vector<Vec3> points{};  ///< From the source to the listener's feet.
  Vec3 from{0.0F};             ///< As in `Heard`.
  float range = 0.0F;          ///< The sound's, times the listener's acuity.
  SoundLoss lost{};
  float left = 0.0F;  ///< The range less the losses. Below zero, it is what was missing.

  bool heard() const { return outcome == SoundOutcome::heard; }
  float strength() const { return heard() ? left / range : 0.0F; }
};

HACKLES_COLD inline std::string explain(const SoundTrace& trace) {
  switch (trace.outcome) {
    case SoundOutcome::invalid:
      return "not heard: positions must be finite, and range and acuity finite and above zero";
    case SoundOutcome::ignored:
      return "not heard: it is the listener's own sound, or a kind that it does not listen for";
    case SoundOutcome::walled_off:
      return concat("not heard: no way leads round, and a sound that carries ", Fixed{trace.range},
                    " m is too quiet to pass a wall or floor");
    default:
      break;
  }
  constexpr std::array<std::string_view, 4> ways{"straight through the air", "round about",
                                                 "along a vent", "through a wall or floor"};
  std::string text =
      concat(trace.heard() ? "heard " : "not heard: its best way is ",
             ways[number(trace.way) % ways.size()], ", from ", trace.from, "; of its ",
             Fixed{trace.range}, " m it loses ", Fixed{trace.lost.distance}, " to distance");
  const auto add = [&text](float metres, std::string_view cause) {
    text += metres >= 0.05F ? concat(", ", Fixed{metres}, " to ", cause) : "";
  };
  add(trace.lost.corners, "corners");
  add(trace.lost.doors, "shut doors");
  add(trace.lost.vents, "vents");
  add(trace.lost.walls, "walls");
  return concat(text, "; ", Fixed{std::abs(trace.left)},
                trace.heard() ? " m are left" : " m are missing");
}

inline constexpr Colour sound_colour{0, 190, 190, 170};

/// The way in `sound_colour`, with a dot where the sound seemed to come from.
/// An unheard sound's way is grey.
inline void draw(const SoundTrace& trace, DrawSink& sink) {
  const Style style{Layer::sounds, trace.heard() ? sound_colour : Colour{130, 130, 130, 160}};
  if (trace.points.size() >= 2) {
    sink.line(trace.points, style);
  }
  if (trace.heard()) {
    sink.dot(trace.from, style);
  }
}

}  // namespace hackles
