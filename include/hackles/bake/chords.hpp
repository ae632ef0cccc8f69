#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include <hackles/bake/cutter.hpp>
#include <hackles/bake/sightlines.hpp>
#include <hackles/bake/wall_finder.hpp>
#include <hackles/bake/walls.hpp>

namespace hackles::baking {

/// A line across the surface from rim to rim, where one room may end.
struct Chord {
  Vec3 from{0.0F};
  Vec3 to{0.0F};
  float rank = 0.0F;  ///< Of two chords in one place, the lower stays.
  /// How wide the gap is at eye height. It is `infinity` beside a crate, a railing or a drop.
  float opening = 0.0F;

  float length() const { return flat_distance(from, to); }
  Vec3 middle() const { return (from + to) * 0.5F; }
  Vec3 along() const { return direction_or(flat(to - from), {1.0F, 0.0F, 0.0F}); }

  /// Short of its ends, where it touches polygons that it does not cross.
  Blade blade(const Body& body) const {
    const Vec3 inset = along() * (std::min)(2.0F * Cutter::snap, 0.25F * length());
    return {from + inset, to - inset, (std::min)(from.y, to.y) - 0.5F * body.height,
            (std::max)(from.y, to.y) + 0.5F * body.height};
  }

  Box bounds(const Body& body, float margin) const {
    return box_round({from, to}, {margin, 0.5F * body.height, margin});
  }
};

/// Tells which chord an edge of a surface lies along, once that is cut by them.
class ChordIndex {
 public:
  ChordIndex(std::span<const Chord> chords, const Body& body)
      : chords_(chords),
        tree_(chords, [&body](const Chord& chord) { return chord.bounds(body, tolerance); }) {}

  /// An index into the chords, or `no_row`.
  std::uint32_t along(const Edge& edge) {
    const Vec3 middle = edge.middle();
    for (const std::uint32_t index : tree_.overlapping({middle, middle})) {
      const Chord& chord = chords_[index];
      const Vec3 normal = left_of(chord.to - chord.from);
      if (std::abs(glm::dot(edge.from - chord.from, normal)) <= tolerance &&
          std::abs(glm::dot(edge.to - chord.from, normal)) <= tolerance) {
        return index;
      }
    }
    return no_row;
  }

 private:
  static constexpr float tolerance = 1.5F * Cutter::snap;

  std::span<const Chord> chords_;
  BoxTree tree_;
};

/// Proposes chords: from each corner that juts out, each door jamb and each end of a slope, to the
/// nearest wall opposite.
class ChordFinder {
 public:
  /// No chord is longer than `reach`, crosses another, or lies at a door.
  static std::vector<Chord> find(const Surface& surface, std::span<const Door> doors, float reach,
                                 World& world) {
    ChordFinder finder(surface, reach);
    for (const Door& door : doors) {
      finder.chords_.push_back({door.from, door.to, -infinity});
    }
    for (const Wall& wall : finder.walls_.all()) {
      finder.add_corner(wall);
      finder.add_jamb(wall);
      finder.add_slope_ends(wall);
    }
    std::vector<Chord> chords = finder.thinned();
    chords.erase(chords.begin(), chords.begin() + static_cast<std::ptrdiff_t>(doors.size()));
    finder.widen(chords, world);
    return chords;
  }

 private:
  static constexpr float spread = radians(20.0F);
  static constexpr float least_bend = 0.15F;

  ChordFinder(const Surface& surface, float reach)
      : body_(surface.body), walls_(surface), finder_(surface), reach_(reach) {}

  /// Looks between two directions, the first being clockwise of the second.
  void propose(const Wall& wall, float distance, Vec3 right, Vec3 left, float favour) {
    const Place place = walls_.place_at(wall, distance);
    const auto hit = finder_.opposite(place, right, left, reach_);
    if (!hit) {
      return;
    }
    const Vec3 from = walls_.rim_at(wall, distance);
    Chord chord{{from.x, place.at.y, from.z}, hit->at};
    chord.rank = chord.length() - favour;
    chord.opening = chord.length() + 2.0F * body_.radius;
    // One looks past a pillar as if it were not there.
    if ((std::min)(walls_.girth(wall), walls_.girth(hit->wall)) < 1.6F + 2.0F * body_.radius) {
      chord.opening = infinity;
    }
    if (chord.length() > 4.0F * Cutter::snap) {
      chords_.push_back(chord);
    }
  }

  bool juts_after(const Wall& wall) const {
    const float bend = walls_.bend_after(wall);
    const bool doubles_back = glm::dot(wall.along(), walls_.after(wall).along()) < 0.0F;
    return bend < (doubles_back ? 0.001F : -least_bend);
  }

  void add_corner(const Wall& wall) {
    if (juts_after(wall)) {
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
    if (wall.length() < 1.5F + 2.0F * body_.radius && juts_after(wall) &&
        juts_after(walls_.before(wall))) {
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

  float spacing() const { return 0.5F + body_.radius; }

  std::vector<Chord> thinned() {
    std::ranges::stable_sort(chords_, {}, &Chord::rank);
    BoxTree tree(chords_, [this](const Chord& chord) { return chord.bounds(body_, 0.0F); });
    std::vector<bool> dropped(chords_.size());
    std::vector<Chord> kept;
    for (std::size_t i = 0; i < chords_.size(); ++i) {
      if (dropped[i] && chords_[i].rank > -infinity) {
        continue;
      }
      const Chord& chord = kept.emplace_back(chords_[i]);
      for (const std::uint32_t other :
           tree.overlapping(box_round({chord.from, chord.to}, {spacing(), 0.0F, spacing()}))) {
        dropped[other] = dropped[other] || (other > i && clash(chord, chords_[other]));
      }
    }
    return kept;
  }

  /// Adds to each opening how far one sees past its ends. The surface keeps a radius away from a
  /// wall, so rays also run to either side of the chord.
  void widen(std::span<Chord> chords, World& world) const {
    constexpr std::array<float, 3> probes{0.75F, 1.5F, 3.0F};
    Sightlines sightlines(world);
    for (Chord& chord : chords) {
      const Vec3 aside = left_of(chord.along()) * (body_.radius + 0.05F);
      const Vec3 eye = chord.middle() + standing(body_);
      for (const float sign : {-1.0F, 1.0F}) {
        float seen = 0.0F;
        for (std::size_t i = 0; i < probes.size() && chord.opening < infinity; ++i) {
          const Vec3 end =
              eye + chord.along() * sign * (chord.length() * 0.5F + body_.radius + probes[i]);
          for (const float side : {-1.0F, 0.0F, 1.0F}) {
            sightlines.add(eye + aside * side, end + aside * side);
          }
          // Glass is a wall here.
          if (std::ranges::min(sightlines.trace()) < 1.0F) {
            break;
          }
          seen = i + 1 == probes.size() ? infinity : probes[i];
        }
        chord.opening += seen;
      }
    }
  }

  Body body_;
  Walls walls_;
  WallFinder finder_;
  float reach_;
  std::vector<Chord> chords_;
  std::vector<float> heights_;
};

}  // namespace hackles::baking
