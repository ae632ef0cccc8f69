#pragma once

#include <array>
#include <cstddef>

#include <hackles/core/draw.hpp>
#include <hackles/director/director.hpp>
#include <hackles/world/outline.hpp>

namespace hackles {

/// Tints the hinted area, labels it with the phase and the hint, and rings the stalked player with
/// the exclusion radius while the creature closes in.
inline void draw(const Director& director, DrawSink& sink) {
  const Hint& hint = director.hint();
  if (hint.kind == HintKind::none) {
    return;
  }
  const bool backs_off = director.pacing().is_backing_off();
  const Colour colour = backs_off ? Colour{70, 150, 230} : Colour{220, 60, 70};
  const Level& level = director.level();
  for (const CellId cell : level.cells.ids()) {
    if (level.cells[cell].area == hint.area) {
      for_each_outline(level, cell, [&](std::span<const Vec3> outline) {
        sink.fill(outline, {Layer::search, {colour.red, colour.green, colour.blue, 80}});
      });
    }
  }
  const Vec3 goal = place_of(level, hint.area, hint.vent).at;
  sink.dot(goal, {Layer::claims, colour});
  sink.label(goal, concat(name_of(director.phase()), ": ", name_of(hint.kind)),
             {Layer::claims, colour});
  if (!backs_off) {
    std::array<Vec3, 37> ring{};
    for (std::size_t i = 0; i < ring.size(); ++i) {
      ring[i] = director.stalked_feet() + rotate_about_up({director.exclusion(), 0.0F, 0.0F},
                                                          radians(10.0F * static_cast<float>(i)));
    }
    sink.line(ring, {Layer::claims, colour});
  }
}

}  // namespace hackles
