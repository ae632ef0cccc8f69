#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <span>

#include <hackles/core/draw.hpp>
#include <hackles/search/pursuit.hpp>
#include <hackles/search/sweep.hpp>
#include <hackles/world/outline.hpp>

namespace hackles {

inline constexpr Colour search_colour{220, 50, 140, 220};

/// Tints each cell by its chance, fully from four times the mean, and puts a dot on each claimed
/// spot.
inline void draw(const Pursuit& pursuit, DrawSink& sink) {
  float cells = 0.0F;
  pursuit.for_each_cell(
      [&](CellId /*cell*/, float chance) { cells += chance > 0.0F ? 1.0F : 0.0F; });
  const float full = 4.0F * pursuit.remaining() / (std::max)(cells, 1.0F);
  pursuit.for_each_cell([&](CellId cell, float chance) {
    if (chance <= 0.0F) {
      return;
    }
    Colour colour = search_colour;
    colour.alpha = static_cast<std::uint8_t>((std::min)(1.0F, std::sqrt(chance / full)) *
                                             static_cast<float>(colour.alpha));
    for_each_outline(pursuit.level(), cell, [&](std::span<const Vec3> outline) {
      sink.fill(outline, {Layer::search, colour});
    });
  });
  for (const Pursuit::Claim& claim : pursuit.claims()) {
    sink.dot(pursuit.place_of(claim).at, {Layer::claims, search_colour});
  }
}

/// Puts a dot on each point of the sweep, faint once it is swept, and labels the one that is next.
inline void draw(const Sweep& sweep, DrawSink& sink) {
  for (const Sweep::Visit& visit : sweep.visits()) {
    Colour colour = search_colour;
    colour.alpha = visit.swept == Swept::not_yet ? colour.alpha : std::uint8_t{70};
    sink.dot(visit.point.place.at, {Layer::search, colour});
    if (visit.current) {
      sink.label(visit.point.place.at, name_of(visit.point.kind), {Layer::search, search_colour});
    }
  }
}

}  // namespace hackles
