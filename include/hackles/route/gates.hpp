#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <memory_resource>
#include <vector>

#include <hackles/world/surface.hpp>

namespace hackles::detail {

/// A polygon or a link, as the router sees it. Polygons keep their numbers, and links follow them.
struct Tract {
  float cost = 1.0F;
  DoorId door = DoorId::none;
  Abilities needs = Abilities::none;
  bool one_way = false;
};

/// One way through a gate. Gate g has the crossings 2g and 2g + 1, so `id ^ 1` is the way back.
struct Crossing {
  Vec3 right{0.0F};  ///< As the mover sees it, and at the top of any step.
  Vec3 left{0.0F};
  std::uint32_t into = 0;  ///< A tract.
  bool plain = true;       ///< That tract is a plane, and no door's threshold.
};

/// A surface as tracts joined by gates. A gate is a shared edge, or the end of a link.
struct Gates {
  Gates(const Surface& surface, std::pmr::memory_resource* memory)
      : polygons(static_cast<std::uint32_t>(surface.polygons.size())),
        tracts(memory),
        crossings(memory),
        exits(surface.corners.size(), no_row, memory) {
    tracts.reserve(surface.polygons.size() + surface.links.size());
    for (const PolygonId id : surface.polygons.ids()) {
      const Polygon& polygon = surface.polygons[id];
      tracts.push_back({polygon.cost, polygon.door, polygon.needs});
      add_edges(surface, id);
    }
    for (const Link& link : surface.links) {
      const auto tract = static_cast<std::uint32_t>(tracts.size());
      tracts.push_back({link.cost, DoorId::none, link.needs, !link.two_way});
      add(link.from, link.from, number(link.from_polygon), tract);
      add(link.to, link.to, tract, number(link.to_polygon));
    }
    crossings.shrink_to_fit();
    for (const Tract& tract : tracts) {
      least_cost = (std::min)(least_cost, tract.cost);
      asked = asked | tract.needs | (tract.door == DoorId::none ? asked : Abilities::doors);
      directed = directed || tract.one_way;
    }
  }

  std::size_t size() const { return crossings.size() / 2; }
  bool is_link(std::uint32_t tract) const { return tract >= polygons; }

  /// How many points stand for a gate in the search. More give shorter paths, and cost time. On a
  /// large surface time counts for more, so a doorway gets only one.
  std::uint32_t points_on(std::size_t gate) const {
    constexpr float spacing = 4.0F;
    constexpr std::uint32_t most = 4;
    const float narrow = polygons <= 5000 ? 1.0F : 1.5F;
    const float width = flat_distance(crossings[2 * gate].right, crossings[2 * gate].left);
    return width <= narrow ? 1 : (std::min)(2 + static_cast<std::uint32_t>(width / spacing), most);
  }

  /// Where one of them lies. Shortest paths bend at corners, so the outer ones are near the ends.
  Vec3 point_on(std::size_t gate, std::uint32_t index) const {
    const Crossing& ends = crossings[2 * gate];
    const std::uint32_t count = points_on(gate);
    const float inset = 0.35F / (std::max)(1.0F, flat_distance(ends.right, ends.left));
    const float share =
        count == 1 ? 0.5F : static_cast<float>(index) / static_cast<float>(count - 1);
    return glm::mix(ends.right, ends.left, glm::mix(inset, 1.0F - inset, share));
  }

  /// Whether the crossing enters a one-way link at its far end.
  bool is_wrong_way(std::uint32_t crossing) const {
    return (crossing & 1U) != 0 && tracts[crossings[crossing].into].one_way;
  }

  std::uint32_t polygons;
  std::pmr::vector<Tract> tracts;
  std::pmr::vector<Crossing> crossings;
  std::pmr::vector<std::uint32_t>
      exits;  ///< Per corner: the crossing out by its edge, or `no_row`.
  float least_cost = infinity;
  Abilities asked = Abilities::none;  ///< All that makes a difference somewhere.
  bool directed = false;

 private:
  std::uint32_t add(Vec3 right, Vec3 left, std::uint32_t from, std::uint32_t to) {
    crossings.push_back({right, left, to});
    crossings.push_back({left, right, from});
    return static_cast<std::uint32_t>(crossings.size() - 2);
  }

  void add_edges(const Surface& surface, PolygonId id) {
    const auto ring = surface.corners_of(id);
    for (std::size_t edge = 0; edge < ring.size(); ++edge) {
      const PolygonId other = ring[edge].neighbour;
      std::uint32_t& exit = exits[surface.polygons[id].corners.first + edge];
      if (other == PolygonId::none || exit != no_row) {
        continue;
      }
      const auto beyond = surface.corners_of(other);
      const std::size_t twin = surface.twin_of(id, edge).value_or(0);
      Vec3 right = ring[edge].at;
      Vec3 left = ring[next_corner(edge, ring.size())].at;
      right.y = (std::max)(right.y, beyond[next_corner(twin, beyond.size())].at.y);
      left.y = (std::max)(left.y, beyond[twin].at.y);
      exit = add(right, left, number(id), number(other));
      exits[surface.polygons[other].corners.first + twin] = exit ^ 1U;
    }
  }
};

}  // namespace hackles::detail
