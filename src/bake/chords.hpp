#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include <hackles/world/door.hpp>

#include "bake/cutter.hpp"
#include "bake/sort_by.hpp"
#include "bake/spacing.hpp"
#include "bake/wall_finder.hpp"
#include "bake/walls.hpp"

namespace hackles::baking {

/// A line across the surface from rim to rim, where one room may end.
struct Chord {
  Vec3 from{0.0F};
  Vec3 to{0.0F};
  float rank = 0.0F;  ///< Of two chords in one place, the lower stays.
  /// How wide the gap is at eye height. It is `infinity` beside a crate, a railing or a drop.
  float opening = 0.0F;
  bool is_doorway = false;  ///< The space widens on both sides, or both ways on one.

  float length() const { return flat_distance(from, to); }
  Vec3 middle() const { return (from + to) * 0.5F; }
  Vec3 along() const { return direction_or(flat(to - from), {1.0F, 0.0F, 0.0F}); }

  Blade blade(const Body& body) const {
    return {from, to, (std::min)(from.y, to.y) - 0.5F * body.height,
            (std::max)(from.y, to.y) + 0.5F * body.height};
  }
};

/// Tells which chord an edge of a surface lies along, once that is cut by them.
class ChordIndex {
 public:
  ChordIndex(std::span<const Chord> chords, const Surface& surface)
      : chords_(chords), surface_(&surface), tree_(chords, [&surface](const Chord& chord) {
          return box_round({chord.from, chord.to},
                           {tolerance, 0.5F * surface.body.height, tolerance});
        }) {}

  /// An index into the chords, or `no_row`.
  std::uint32_t along(const Edge& edge) {
    const Vec3 middle = edge.middle();
    for (const std::uint32_t index : tree_.overlapping({middle, middle})) {
      const Chord& chord = chords_[index];
      const Vec3 normal = left_of(chord.to - chord.from);
      const auto side = [&](Vec3 point) { return glm::dot(point - chord.from, normal); };
      const auto is_left = [&](PolygonId id) { return side(surface_->centre_of(id)) > 0.0F; };
      // Of a sliver that lies along the chord, only one side counts.
      if ((std::max)(std::abs(side(edge.from)), std::abs(side(edge.to))) <= tolerance &&
          is_left(edge.polygon) != is_left(edge.neighbour)) {
        return index;
      }
    }
    return no_row;
  }

 private:
  static constexpr float tolerance = 2.0F * Cutter::snap;

  std::span<const Chord> chords_;
  const Surface* surface_;
  BoxTree tree_;
};

/// Proposes chords: from each corner that juts out, each door jamb and each end of a slope, to the
/// nearest wall opposite.
class ChordFinder {
 public:
  /// No chord is longer than `reach`, crosses another, or lies at a door.
  static std::vector<Chord> find(const Surface& surface, std::span<const Door> doors, float reach) {
    ChordFinder finder(surface, reach);
    for (const Door& door : doors) {
      finder.chords_.push_back({door.from, door.to, -infinity});
    }
    for (const Wall& wall : finder.walls_.all()) {
      finder.add_corner(wall);
      finder.add_jamb(wall);
      finder.add_slope_ends(wall);
    }
    sort_by(finder.chords_, &Chord::rank);
    const Vec3 margin{0.5F * finder.spacing(), 0.25F * surface.body.height,
                      0.5F * finder.spacing()};
    return thinned(
        finder.chords_, doors.size(),
        [margin](const Chord& chord) { return box_round({chord.from, chord.to}, margin); },
        [&finder](const Chord& a, const Chord& b) { return finder.clash(a, b); });
  }

 private:
  static constexpr float spread = radians(20.0F);

  ChordFinder(const Surface& surface, float reach)
      : body_(surface.body), walls_(surface), finder_(surface), reach_(reach) {}

  /// Looks between two directions, the first being clockwise of the second.
  void propose(const Wall& wall, float distance, Vec3 right, Vec3 left, float favour) {
    const Place place = walls_.place_at(wall, distance);
    const auto hit = finder_.opposite(place, right, left, reach_);
    // A chord that meets a wall at a slant is no narrowing: a shorter one lies just beside it.
    if (!hit ||
        flat_distance(place.at, nearest_on_segment(hit->wall.from, hit->wall.to, place.at)) <
            0.93F * flat_distance(place.at, hit->at)) {
      return;
    }
    const Vec3 from = walls_.rim_at(wall, distance);
    Chord chord{{from.x, place.at.y, from.z}, hit->at};
    chord.rank = chord.length() - favour;
    chord.opening = chord.length() + 2.0F * body_.radius;
    // One looks past a pillar as if it were not there.
    if (walls_.is_prop(wall) || walls_.is_prop(hit->wall)) {
      chord.opening = infinity;
    }
    if (chord.length() > 4.0F * Cutter::snap) {
      chords_.push_back(chord);
    }
  }

  void add_corner(const Wall& wall) {
    if (walls_.juts_after(wall)) {
      const Vec3 left = wall.inwards();
      const Vec3 right = walls_.after(wall).inwards();
      const Vec3 between = direction_or(left + right, wall.along());
      propose(wall, wall.length(), between, rotate_about_up(left, spread), 0.0F);
      propose(wall, wall.length(), rotate_about_up(right, -spread), between, 0.0F);
    }
  }

  void propose_across(const Wall& wall, float distance, float favour) {
    propose(wall, distance, rotate_about_up(wall.inwards(), -spread),
            rotate_about_up(wall.inwards(), spread), favour);
  }

  void add_jamb(const Wall& wall) {
    if (walls_.is_jamb(wall)) {
      propose_across(wall, wall.length() * 0.5F, 0.2F);
    }
  }

  /// Where the floor beside the wall is level on one side and steep on the other.
  void add_slope_ends(const Wall& wall) {
    constexpr float stride = 0.25F;
    constexpr std::size_t window = 4;
    heights_.resize(static_cast<std::size_t>(wall.length() / stride) + 1);
    if (heights_.size() <= 2 * window) {
      return;
    }
    for (std::size_t i = 0; i < heights_.size(); ++i) {
      heights_[i] = walls_.place_at(wall, static_cast<float>(i) * stride).at.y;
    }
    for (std::size_t i = window; i + window < heights_.size(); ++i) {
      const float behind = std::abs(heights_[i] - heights_[i - window]);
      const float ahead = std::abs(heights_[i + window] - heights_[i]);
      if ((std::min)(behind, ahead) < 0.15F && (std::max)(behind, ahead) > 0.3F) {
        propose_across(wall, static_cast<float>(i) * stride, 0.5F * std::abs(ahead - behind));
      }
    }
  }

  bool clash(const Chord& a, const Chord& b) const {
    const auto straddles = [](const Chord& line, const Chord& other) {
      const Vec3 normal = left_of(line.to - line.from);
      const float from = glm::dot(other.from - line.from, normal);
      const float to = glm::dot(other.to - line.from, normal);
      return (std::min)(from, to) < -0.05F && (std::max)(from, to) > 0.05F;
    };
    const auto beside = [](const Chord& line, const Chord& other) {
      return flat_distance(other.middle(), nearest_on_segment(line.from, line.to, other.middle()));
    };
    const bool parallel = std::abs(glm::dot(a.along(), b.along())) > 0.8F;
    return (straddles(a, b) && straddles(b, a)) ||
           (parallel && (std::max)(beside(a, b), beside(b, a)) < spacing());
  }

  float spacing() const { return 0.65F + body_.radius; }

  Body body_;
  Walls walls_;
  WallFinder finder_;
  float reach_;
  std::vector<Chord> chords_;
  std::vector<float> heights_;
};

}  // namespace hackles::baking
