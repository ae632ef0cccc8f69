#pragma once

#include <algorithm>

#include "bake/chords.hpp"
#include "bake/sightlines.hpp"

namespace hackles::baking {

/// Tells a gap between walls from a gap between things that one can see past, which the surface
/// alone cannot. In its functions, `end` is 1 or -1 for one end of the chord or the other.
class OpeningGauge {
 public:
  OpeningGauge(const Body& body, World& world) : body_(body), sightlines_(world) {}

  /// Widens the chord's opening by how far one sees past its ends, and finds if it is a doorway.
  void measure(Chord& chord) {
    // The surface keeps a radius away from walls, so a chord may lie that far before its opening.
    const float aside = body_.radius + 0.15F;
    const float on_floor = chord.opening;
    for (const float end : {-1.0F, 1.0F}) {
      if (chord.opening < infinity) {
        chord.opening += ends_at_post(chord, end) ? infinity : view_past(chord, end, -aside, aside);
      }
    }
    chord.is_doorway = chord.opening < on_floor + 1.0F && widens(chord);
  }

 private:
  static constexpr float post_width = 1.75F;

  float first_offset() const { return body_.radius + 1.05F; }

  /// At eye height, `offset` to the left of the chord's middle.
  Vec3 eye(const Chord& chord, float offset) const {
    return chord.middle() + standing(body_) + left_of(chord.along()) * offset;
  }

  Vec3 past(const Chord& chord, float end, float distance) const {
    return chord.along() * end * (chord.length() * 0.5F + body_.radius + distance);
  }

  /// Out from two points and across, so that a thin wall between them is hit too.
  void add_round(Vec3 a, Vec3 b, Vec3 out) {
    sightlines_.add(a, a + out);
    sightlines_.add(b, b + out);
    sightlines_.add(a + out, b + out);
  }

  /// Glass is a wall here.
  bool all_clear() { return std::ranges::min(sightlines_.trace()) >= 1.0F; }

  /// How far one sees beyond an end, within the lane between two offsets to the left. Past the last
  /// probe, that is `infinity`.
  float view_past(const Chord& chord, float end, float first, float second) {
    float seen = 0.0F;
    for (const float probe : {0.75F, 1.75F, 3.0F}) {
      const Vec3 out = past(chord, end, probe);
      add_round(eye(chord, first), eye(chord, second), out);
      if (!all_clear()) {
        return seen;
      }
      seen = probe;
    }
    return infinity;
  }

  /// Whether rays can circle what the chord ends at, also above where a window would be.
  bool ends_at_post(const Chord& chord, float end) {
    const Vec3 left = eye(chord, first_offset());
    const Vec3 right = eye(chord, -first_offset());
    const Vec3 out = past(chord, end, post_width);
    const Vec3 lintel = up * (0.45F * body_.height);
    add_round(left, right, out);
    sightlines_.add(left + out + lintel, right + out + lintel);
    return all_clear();
  }

  bool widens(const Chord& chord) {
    // A lane wider than a door, so that a look through some other doorway does not count.
    const auto views = [&](float side) {
      const float first = side * first_offset();
      const float second = first + side * 1.3F;
      return std::minmax(
          {view_past(chord, -1.0F, first, second), view_past(chord, 1.0F, first, second)});
    };
    const auto [least_left, most_left] = views(1.0F);
    const auto [least_right, most_right] = views(-1.0F);
    return (std::min)(least_left + most_left, least_right + most_right) >= 1.5F ||
           (std::max)(least_left, least_right) >= 1.5F;
  }

  Body body_;
  Sightlines sightlines_;
};

}  // namespace hackles::baking
