#pragma once

#include <cstddef>
#include <cstdint>
#include <memory_resource>
#include <utility>
#include <vector>

#include <hackles/perception/sound.hpp>
#include <hackles/world/level.hpp>

namespace hackles::detail {

/// How high above the floor sound travels: over railings and crates, and under any ceiling.
inline Vec3 air_above_floor(const Surface& surface) { return up * (0.75F * surface.body.height); }

/// The ways that sound can take through a level: over its polygons, and by hops between them.
struct SoundMap {
  /// An edge of a polygon. It has the same index as the surface's corner at which it starts.
  struct Edge {
    Vec3 start{0.0F};
    float width = 0.0F;
    PolygonId beyond = PolygonId::none;
    std::uint32_t twin = no_row;  ///< The same edge, in the polygon beyond.
    DoorId door = DoorId::none;   ///< The door whose threshold begins here.
    std::uint32_t after = 0;      ///< The polygon's next edge.
    std::uint32_t next_open = 0;  ///< Its next edge with a polygon beyond.
  };

  /// One direction of a vent, a drop or an opening. Its ends lie on or above their polygons.
  struct Hop {
    Vec3 from{0.0F};
    Place to{};
    float length = 0.0F;
    bool vent = false;
    std::uint32_t next = no_row;  ///< Another that leaves the same polygon.
  };

  struct Floor {
    std::uint32_t last_open = 0;  ///< An edge with a polygon beyond.
    std::uint32_t open_count = 0;
    std::uint32_t first_hop = no_row;
  };

  SoundMap(const Level& of, const HearingTuning& costs, std::pmr::memory_resource* memory)
      : level(&of),
        tuning(costs),
        edges(of.surface.corners.size(), memory),
        floors(memory),
        hops(memory) {
    floors.reserve(of.surface.polygons.size());
    for (const PolygonId id : of.surface.polygons.ids()) {
      add_floor(of.surface, id);
    }
    reset_hops();
  }

  /// Leaves only the surface's own links. Sound takes each of them both ways.
  void reset_hops() {
    hops.clear();
    for (Floor& floor : floors) {
      floor.first_hop = no_row;
    }
    for (const Link& link : level->surface.links) {
      join({link.from, link.from_polygon}, {link.to, link.to_polygon},
           allows(link.needs, Abilities::vents));
    }
  }

  void join(const Place& one, const Place& other, bool vent) {
    const auto add = [&](const Place& from, const Place& to) {
      std::uint32_t& first = floors[number(from.polygon)].first_hop;
      hops.push_back({from.at, to, glm::distance(from.at, to.at), vent, first});
      first = static_cast<std::uint32_t>(hops.size() - 1);
    };
    add(one, other);
    add(other, one);
  }

  const Level* level;
  HearingTuning tuning;
  std::pmr::vector<Edge> edges;
  std::pmr::vector<Floor> floors;  ///< One for each polygon.
  std::pmr::vector<Hop> hops;      ///< In pairs: there and back.

 private:
  void add_floor(const Surface& surface, PolygonId id) {
    const Polygon& polygon = surface.polygons[id];
    const auto ring = surface.corners_of(id);
    const std::uint32_t first = polygon.corners.first;
    Floor& floor = floors.emplace_back();
    for (std::uint32_t i = 0; i < ring.size(); ++i) {
      const auto next = static_cast<std::uint32_t>(next_corner(i, ring.size()));
      Edge& edge = edges[first + i];
      edge = {ring[i].at, glm::distance(ring[i].at, ring[next].at), ring[i].neighbour};
      edge.after = first + next;
      if (edge.beyond != PolygonId::none) {
        const Polygon& other = surface.polygons[edge.beyond];
        edge.twin = other.corners.first + static_cast<std::uint32_t>(*surface.twin_of(id, i));
        edge.door = other.door != polygon.door ? other.door : DoorId::none;
        edge.next_open = first + i;
        if (floor.open_count++ > 0) {
          std::swap(edge.next_open, edges[floor.last_open].next_open);
        }
        floor.last_open = first + i;
      }
    }
  }
};

}  // namespace hackles::detail
