#pragma once

#include <cstddef>
#include <functional>
#include <string>
#include <vector>

#include <hackles/core/random.hpp>
#include <hackles/world/surface.hpp>
#include <hackles/world/triangle_mesh.hpp>

namespace hackles::bench {

/// A level's triangles, and the largest connected part of its walkable surface.
struct Venue {
  TriangleMesh mesh;
  Surface surface;
  std::vector<PolygonId> polygons;
  std::vector<float> running_size;  ///< Of each of those polygons and all before it.

  /// Every square metre is equally likely.
  Place anywhere(Random& random) const;
};

struct VenueCase {
  std::string name;
  std::function<const Venue&()> get;  ///< Bakes it when first called.
};

/// `office`, which is 200 m square with 10 m rooms and 100,000 triangles, then the level cases.
const std::vector<VenueCase>& venue_cases();

inline constexpr Vec3 eye_height{0.0F, 1.6F, 0.0F};

/// Someone who roams at 3 m/s, veering at random and turning away from walls.
struct Roamer {
  Place place;
  Vec3 facing{};

  Roamer(const Venue& venue, Random& random);

  /// Moves on by a thirtieth of a second.
  void step(const Venue& venue, Random& random);
};

/// A level unit vector.
inline Vec3 any_heading(Random& random) {
  return rotate_about_up({1.0F, 0.0F, 0.0F}, radians(random.between(0.0F, 360.0F)));
}

}  // namespace hackles::bench
