#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <tuple>
#include <vector>

#include <hackles/world/level.hpp>

#include "bake/box_tree.hpp"
#include "bake/edges.hpp"

namespace hackles::baking {

/// One portal for each edge between two rooms, with the lower-numbered room on its left.
inline std::vector<Portal> edges_between_rooms(const Level& level) {
  const Surface& surface = level.surface;
  std::vector<Portal> edges;
  for_each_edge(surface, [&](const Edge& edge) {
    if (!edge.is_wall() &&
        level.polygon_rooms[edge.polygon] < level.polygon_rooms[edge.neighbour]) {
      edges.push_back(
          {{level.polygon_rooms[edge.polygon], level.polygon_rooms[edge.neighbour]},
           edge.from,
           edge.to,
           (std::min)(surface.polygons[edge.polygon].door, surface.polygons[edge.neighbour].door)});
    }
  });
  return edges;
}

/// Whether `b` carries straight on from `a`, or is part of the same door.
inline bool continues(const Portal& a, const Portal& b) {
  if (a.rooms != b.rooms || a.door != b.door) {
    return false;
  }
  return a.door != DoorId::none ||
         (flat_distance(a.to, b.from) < 0.01F &&
          flat_distance(a.to, nearest_on_segment(a.from, b.to, a.to)) < 0.05F);
}

/// Joins edges into whole openings.
inline std::vector<Portal> find_openings(const Level& level) {
  const std::vector<Portal> edges = edges_between_rooms(level);
  const auto bounds = [&level](const Portal& edge) {
    const Door* door = level.doors.contains(edge.door) ? &level.doors[edge.door] : nullptr;
    return box_round({edge.from, door != nullptr ? door->middle() : edge.to},
                     {0.01F, 0.5F * level.surface.body.height, 0.01F});
  };
  BoxTree tree(edges, bounds);
  DisjointSets sets(edges.size());
  for (std::uint32_t i = 0; i < edges.size(); ++i) {
    for (const std::uint32_t other : tree.overlapping(bounds(edges[i]))) {
      if (continues(edges[i], edges[other])) {
        sets.join(i, other);
      }
    }
  }
  const auto groups = sets.numbered();
  std::vector<Portal> openings;
  for (std::size_t i = 0; i < edges.size(); ++i) {
    if (groups.set_of[i] == openings.size()) {
      openings.push_back(edges[i]);
    }
    Portal& whole = openings[groups.set_of[i]];
    const Vec3 along = flat(whole.to - whole.from);
    whole.from = glm::dot(edges[i].from - whole.from, along) < 0.0F ? edges[i].from : whole.from;
    whole.to = glm::dot(edges[i].to - whole.to, along) > 0.0F ? edges[i].to : whole.to;
  }
  return openings;
}

/// Gives the level a portal for each opening, door and link between two rooms.
inline void add_portals(Level& level) {
  for (Portal portal : find_openings(level)) {
    if (portal.door != DoorId::none) {
      portal.from = level.doors[portal.door].from;
      portal.to = level.doors[portal.door].to;
    }
    level.portals.add(portal);
  }
  for (const LinkId id : level.surface.links.ids()) {
    const Link& link = level.surface.links[id];
    const Portal portal{
        {level.polygon_rooms[link.from_polygon], level.polygon_rooms[link.to_polygon]},
        link.from,
        link.to,
        DoorId::none,
        id};
    if (portal.rooms[0] != portal.rooms[1]) {
      level.portals.add(portal);
    }
  }
  for (const PortalId id : level.portals.ids()) {
    for (const RoomId room : level.portals[id].rooms) {
      level.rooms[room].portals.push_back(id);
    }
  }
}

}  // namespace hackles::baking
