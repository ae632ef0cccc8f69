#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include <hackles/world/level.hpp>

#include "bake/chords.hpp"
#include "bake/islands.hpp"
#include "bake/openings.hpp"
#include "bake/prism.hpp"
#include "bake/room_merger.hpp"

namespace hackles::baking {

/// A surface cut along chords, and the parts into which these, doors and room markers divide it.
class Partition {
 public:
  Partition(const Surface& whole, std::span<const Chord> chords, const Markers& markers)
      : surface(cut_along(whole, chords)) {
    Volumes rooms(markers.rooms);
    for (const PolygonId polygon : surface.polygons.ids()) {
      owners.add(markers.rooms.empty() ? no_row : rooms.owner_of(surface.centre_of(polygon)));
    }
    ChordIndex index(chords, surface);
    const auto joins = [&](const Edge& edge) {
      const DoorId door = surface.polygons[edge.polygon].door;
      const DoorId other = surface.polygons[edge.neighbour].door;
      if (door != DoorId::none || other != DoorId::none) {
        return door == other || joins_threshold(edge, door, other, markers.doors);
      }
      if (owners[edge.polygon] != no_row || owners[edge.neighbour] != no_row) {
        return owners[edge.polygon] == owners[edge.neighbour];
      }
      const std::uint32_t chord = index.along(edge);
      if (chord != no_row) {
        seams.push_back(
            {edge.polygon, edge.neighbour, chord, edge.length() / chords[chord].length()});
      }
      return chord == no_row;
    };
    parts = join_polygons(surface, joins).numbered();
  }

  std::uint32_t part_of(PolygonId polygon) const { return parts.set_of[number(polygon)]; }

  /// An edge along a chord.
  struct Seam {
    PolygonId a;
    PolygonId b;
    std::uint32_t chord;
    float share;  ///< Of the chord's length.
  };

  Surface surface;
  Table<PolygonId, std::uint32_t> owners;  ///< Indices into `Markers::rooms`, or `no_row`.
  std::vector<Seam> seams;
  DisjointSets::Numbering parts;

 private:
  static Surface cut_along(const Surface& whole, std::span<const Chord> chords) {
    Cutter cutter(whole);
    for (const Chord& chord : chords) {
      cutter.cut(chord.blade(whole.body));
    }
    return cutter.result();
  }

  /// A threshold belongs to the room on its door's left.
  static bool joins_threshold(const Edge& edge, DoorId a, DoorId b, std::span<const Door> doors) {
    const DoorId id = (std::min)(a, b);
    return (std::max)(a, b) == DoorId::none &&
           turn(doors[number(id)].from, doors[number(id)].to, edge.middle()) > 0.0F;
  }
};

inline bool is_steep(const Surface& surface, PolygonId polygon, const Triangle& part) {
  const Vec3 middle = (part[0] + part[1] + part[2]) / 3.0F;
  const auto towards = [&](Vec3 corner) {
    return surface.on_ground(polygon, glm::mix(middle, corner, 0.6F));
  };
  const Vec3 first = towards(part[0]);
  const Vec3 normal = glm::cross(towards(part[1]) - first, towards(part[2]) - first);
  return glm::length(flat(normal)) > 0.25F * normal.y;
}

inline Bay measure_polygon(const Surface& surface, PolygonId polygon, WallFinder& walls,
                           float widest) {
  const Vec3 centre = surface.centre_of(polygon);
  const float radius = surface.body.radius;
  Bay bay{.width = 2.0F * (walls.clearance({centre, polygon}, widest * 0.5F) + radius),
          .height = centre.y};
  for_each_edge(surface, polygon, [&](const Edge& edge) {
    const float size =
        0.5F * turn(centre, edge.from, edge.to) + (edge.is_wall() ? edge.length() * radius : 0.0F);
    bay.size += size;
    bay.steep += is_steep(surface, polygon, {centre, edge.from, edge.to}) ? size : 0.0F;
    bay.low = (std::min)(bay.low, edge.from.y);
    bay.high = (std::max)(bay.high, edge.from.y);
  });
  return bay;
}

/// Those of `chords` that part one room from another.
inline std::vector<Chord> choose_portals(const Surface& surface, std::span<const Chord> chords,
                                         const Markers& markers, const LevelTuning& tuning) {
  const Partition partition(surface, chords, markers);
  std::vector<Bay> bays(partition.parts.count);
  WallFinder walls(partition.surface);
  for (const PolygonId polygon : partition.surface.polygons.ids()) {
    bays[partition.part_of(polygon)].add(
        measure_polygon(partition.surface, polygon, walls, 1.5F * tuning.widest_portal));
  }
  std::vector<Gap> gaps;
  for (const Partition::Seam& seam : partition.seams) {
    const Chord& chord = chords[seam.chord];
    const float share = (std::max)(seam.share, 1e-4F);
    gaps.push_back({partition.part_of(seam.a), partition.part_of(seam.b),
                    share * (chord.length() + 2.0F * surface.body.radius), share * chord.opening,
                    chord.is_doorway, chord.opening});
  }
  DisjointSets rooms = RoomMerger(std::move(bays), std::move(gaps), surface.body, tuning).run();
  std::vector<float> parting(chords.size());
  for (const Partition::Seam& seam : partition.seams) {
    if (rooms.find(partition.part_of(seam.a)) != rooms.find(partition.part_of(seam.b))) {
      parting[seam.chord] += seam.share;
    }
  }
  std::vector<Chord> chosen;
  for (std::size_t i = 0; i < chords.size(); ++i) {
    if (parting[i] > 0.5F) {
      chosen.push_back(chords[i]);
    }
  }
  return chosen;
}

/// Gives the level its final surface, which is `surface` cut where rooms meet, and its islands and
/// rooms. Door thresholds and room markers must already be cut out.
inline void add_rooms(Level& level, const Surface& surface, const Markers& markers,
                      const LevelTuning& tuning, World& world) {
  std::vector<Chord> chords =
      ChordFinder::find(surface, markers.doors, 1.5F * tuning.widest_portal);
  OpeningGauge gauge(surface.body, world);
  for (Chord& chord : chords) {
    gauge.measure(chord);
  }
  Partition partition(surface, choose_portals(surface, chords, markers, tuning), markers);
  level.surface = std::move(partition.surface);
  level.islands = find_islands(level.surface);
  level.rooms = Table<RoomId, Room>(partition.parts.count);
  for (const PolygonId polygon : level.surface.polygons.ids()) {
    const RoomId id{partition.part_of(polygon)};
    level.polygon_rooms.add(id);
    Room& room = level.rooms[id];
    room.size += level.surface.size_of(polygon);
    room.island = level.islands[polygon];
    if (partition.owners[polygon] != no_row &&
        level.surface.polygons[polygon].door == DoorId::none) {
      room.name = markers.rooms[partition.owners[polygon]].name;
    }
  }
}

}  // namespace hackles::baking
