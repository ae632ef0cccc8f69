#include "crowd.hpp"

#include <algorithm>
#include <optional>

#include <hackles/navmesh/bake_surface.hpp>
#include <hackles/route/walk.hpp>

#include "cases.hpp"

namespace hackles::bench {
namespace {

/// The wall from `start` along one side of an office room, with a doorway somewhere in it.
void add_office_wall(TriangleMesh& mesh, Random& random, Vec3 start, Vec3 along) {
  const Vec3 solid = Vec3{0.2F, 3.0F, 0.2F} - along * 0.2F;
  const Vec3 post = start + along * random.between(1.0F, 7.0F);
  const Vec3 other_post = post + along * 2.0F;
  mesh.add_box({start, post + solid});
  mesh.add_box({post + up * 2.4F, other_post + solid});
  mesh.add_box({other_post, start + along * 10.0F + solid});
}

stage::LevelSource furnished_office() {
  constexpr int rooms = 20;
  constexpr int furniture = 15;
  Random random{1};
  TriangleMesh mesh;
  for (int row = 0; row < rooms; ++row) {
    for (int column = 0; column < rooms; ++column) {
      const Vec3 corner = Vec3{column, 0, row} * 10.0F;
      mesh.add_quad(corner, corner + Vec3{0, 0, 10}, corner + Vec3{10, 0, 10},
                    corner + Vec3{10, 0, 0});
      add_office_wall(mesh, random, corner, {1, 0, 0});
      add_office_wall(mesh, random, corner, {0, 0, 1});
      for (int piece = 0; piece < furniture; ++piece) {
        const Vec3 at = corner + Vec3{random.between(1, 8.5F), 0, random.between(1, 8.5F)};
        mesh.add_box({at, at + Vec3{random.between(0.2F, 0.8F), random.between(0.7F, 2),
                                    random.between(0.2F, 0.8F)}});
      }
    }
  }
  return {.mesh = std::move(mesh)};
}

Venue venue_of(stage::LevelSource source) {
  Venue venue;
  venue.surface = testing::must(bake_surface(source.mesh, source.bake));
  venue.mesh = std::move(source.mesh);
  std::vector<bool> reached(venue.surface.polygons.size());
  for (const PolygonId seed : venue.surface.polygons.ids()) {
    std::vector<PolygonId> part;
    std::vector<float> sizes;
    const auto reach = [&](PolygonId id) {
      if (id != PolygonId::none && !reached[number(id)]) {
        reached[number(id)] = true;
        part.push_back(id);
      }
    };
    reach(seed);
    float size = 0.0F;
    while (sizes.size() < part.size()) {
      const PolygonId next = part[sizes.size()];
      sizes.push_back(size += venue.surface.size_of(next));
      for (const Corner& corner : venue.surface.corners_of(next)) {
        reach(corner.neighbour);
      }
    }
    if (venue.polygons.empty() || size > venue.running_size.back()) {
      venue.polygons = std::move(part);
      venue.running_size = std::move(sizes);
    }
  }
  return venue;
}

VenueCase lazy_venue(std::string name, const std::function<stage::LevelSource()>& read) {
  return {std::move(name), [read, venue = std::optional<Venue>{}]() mutable -> const Venue& {
            return venue ? *venue : venue.emplace(venue_of(read()));
          }};
}

}  // namespace

Place Venue::anywhere(Random& random) const {
  const auto found = std::ranges::lower_bound(running_size, random.unit() * running_size.back());
  const PolygonId id = polygons[static_cast<std::size_t>(found - running_size.begin())];
  const auto ring = surface.corners_of(id);
  float twice_left = 2.0F * random.unit() * surface.size_of(id);
  std::size_t i = 1;
  do {
    ++i;
    twice_left -= turn(ring[0].at, ring[i - 1].at, ring[i].at);
  } while (twice_left > 0.0F && i + 1 < ring.size());
  const Vec3 on_edge = glm::mix(ring[i - 1].at, ring[i].at, random.unit());
  return {surface.on_ground(id, glm::mix(ring[0].at, on_edge, std::sqrt(random.unit()))), id};
}

const std::vector<VenueCase>& venue_cases() {
  static const std::vector<VenueCase> cases = [] {
    std::vector<VenueCase> all{lazy_venue("office", furnished_office)};
    for (const LevelCase& level : level_cases()) {
      all.push_back(lazy_venue(level.name, [level] { return level.read(); }));
    }
    return all;
  }();
  return cases;
}

Roamer::Roamer(const Venue& venue, Random& random)
    : place(venue.anywhere(random)), facing(any_heading(random)) {}

void Roamer::step(const Venue& venue, Random& random) {
  constexpr float stride = 3.0F / 30.0F;
  facing = rotate_about_up(facing, radians(random.between(-5.0F, 5.0F)));
  for (int attempt = 0; attempt < 16; ++attempt) {
    const Walk walk = walk_straight(venue.surface, place, place.at + facing * stride);
    if (walk.arrived) {
      place = walk.end;
      return;
    }
    facing = any_heading(random);
  }
}

}  // namespace hackles::bench
