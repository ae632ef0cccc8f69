#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include <hackles/core/random.hpp>
#include <hackles/world/level.hpp>
#include <hackles/world/world.hpp>

namespace hackles::detail {

enum class LandmarkKind : std::uint8_t {
  floor,  ///< Solid, unless the host's world is only a plan of walls.
  rim,    ///< Where the surface ends: a wall, or else a ledge.
  cover,  ///< Solid when the level was baked.
};

/// Something solid that a level implies, in Hackles' own space. A world shows it if it lets `air`
/// pass and stops `solid`, which neither a void nor the inside of a rock does.
struct Landmark {
  LandmarkKind kind = LandmarkKind::floor;
  Ray air{};
  Ray solid{};
};

/// Draws landmarks from all over a level, in a time that does not depend on its size.
class LandmarkFinder {
 public:
  /// They keep away from `bodies`, which are actors' feet.
  LandmarkFinder(const Level& level, std::span<const Vec3> bodies)
      : level_(&level), body_(level.surface.body), bodies_(bodies) {}

  /// Up to `count` of each kind. The kinds take turns, so the first few are a fair sample too.
  std::vector<Landmark> find(int count) {
    std::vector<Landmark> found;
    for (int i = 0; i < count && !level_->cells.empty(); ++i) {
      for (const auto draw :
           {&LandmarkFinder::floor, &LandmarkFinder::rim, &LandmarkFinder::cover}) {
        for (int attempt = 0; attempt < 8; ++attempt) {
          if (const auto landmark = (this->*draw)(); landmark && is_away_from_bodies(*landmark)) {
            found.push_back(*landmark);
            break;
          }
        }
      }
    }
    return found;
  }

 private:
  std::optional<Place> any_place() {
    const Place& place = level_->cells[CellId{random_.below(level_->cells.size())}].place;
    const Polygon& polygon = level_->surface.polygons[place.polygon];
    const bool is_plain = polygon.door == DoorId::none && polygon.needs == Abilities::none;
    return is_plain ? std::optional(place) : std::nullopt;
  }

  Vec3 over(Vec3 feet, float share) const { return feet + up * (body_.height * share); }

  std::optional<Landmark> floor() {
    return any_place().transform([this](const Place& place) {
      const Vec3 waist = over(place.at, 0.5F);
      return Landmark{LandmarkKind::floor,
                      {waist, over(place.at, 0.85F)},
                      {waist, place.at - up * (body_.climb + 0.25F)}};
    });
  }

  std::optional<Landmark> rim() {
    const std::optional<Place> place = any_place();
    if (!place) {
      return std::nullopt;
    }
    const Surface& surface = level_->surface;
    const std::span<const Corner> ring = surface.corners_of(place->polygon);
    const std::size_t edge = random_.below(ring.size());
    const Vec3 from = ring[edge].at;
    const Vec3 to = ring[next_corner(edge, ring.size())].at;
    if (ring[edge].neighbour != PolygonId::none || flat_distance(from, to) < 0.3F) {
      return std::nullopt;
    }
    const Vec3 on_rim = glm::mix(from, to, random_.between(0.2F, 0.8F));
    const auto inside = [&](float metres) {
      const float share = metres / (std::max)(metres, flat_distance(on_rim, place->at));
      return surface.on_ground(place->polygon, glm::mix(on_rim, place->at, share));
    };
    const Vec3 start = inside(0.1F);
    const Vec3 knee = over(start, 0.45F);
    const Vec3 outwards = glm::normalize(glm::cross(flat(to - from), up));
    return Landmark{LandmarkKind::rim,
                    {over(start, 0.75F), over(inside(3.0F), 0.75F)},
                    {knee, knee + outwards * (2.0F * body_.radius + 0.5F)}};
  }

  std::optional<Landmark> cover() {
    if (level_->cover.empty()) {
      return std::nullopt;
    }
    const Cover& spot = level_->cover[CoverId{random_.below(level_->cover.size())}];
    const Vec3 waist = over(spot.place.at, 0.45F);
    return Landmark{LandmarkKind::cover,
                    {waist, over(spot.place.at, 0.85F)},
                    {waist, waist + spot.facing * (body_.radius + 0.8F)}};
  }

  bool is_away_from_bodies(const Landmark& landmark) const {
    return std::ranges::none_of(bodies_, [&](Vec3 feet) {
      const Vec3 nearest = nearest_on_segment(landmark.air.from, landmark.air.to, feet);
      return flat_distance(nearest, feet) < 0.7F && std::abs(nearest.y - feet.y) < 2.5F;
    });
  }

  const Level* level_;
  Body body_;
  std::span<const Vec3> bodies_;
  Random random_{0};
};

}  // namespace hackles::detail
