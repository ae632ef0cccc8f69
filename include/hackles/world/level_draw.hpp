#pragma once

#include <array>
#include <cstddef>
#include <string_view>
#include <vector>

#include <hackles/core/draw.hpp>
#include <hackles/world/outline.hpp>

namespace hackles {

/// The colours in which `draw` shows a level, for a legend.
struct LevelColours {
  static constexpr Colour floor{246, 246, 242};
  static constexpr Colour unreachable{184, 187, 196};
  static constexpr Colour wall{52, 56, 68};
  static constexpr Colour area{90, 96, 112, 130};
  static constexpr Colour opening{214, 64, 159};
  static constexpr Colour door{150, 84, 24};
  static constexpr Colour link{0, 150, 170};
  static constexpr Colour low_cover{34, 150, 70};
  static constexpr Colour high_cover{36, 84, 210};
  static constexpr Colour hiding{120, 40, 190};
  static constexpr Colour point{220, 110, 20};
  static constexpr Colour light{226, 178, 0};
  static constexpr Colour smoke{110, 110, 110, 90};
  static constexpr Colour route{200, 50, 50};
  static constexpr std::array<Colour, 8> rooms{{{255, 228, 214},
                                                {218, 238, 255},
                                                {224, 245, 214},
                                                {255, 246, 200},
                                                {236, 224, 252},
                                                {210, 244, 238},
                                                {253, 222, 236},
                                                {236, 230, 214}}};
};

/// Whether each room can be reached, by any portal, from the largest island or one of the `others`.
inline std::vector<bool> rooms_in_reach(const Level& level, std::span<const IslandId> others = {}) {
  std::vector<bool> reached(level.rooms.size());
  std::vector<RoomId> open;
  for (const RoomId room : level.rooms.ids()) {
    const IslandId island = level.rooms[room].island;
    if (island == IslandId::largest || std::count(others.begin(), others.end(), island) > 0) {
      open.push_back(room);
    }
  }
  while (!open.empty()) {
    const RoomId room = open.back();
    open.pop_back();
    if (!reached[number(room)]) {
      reached[number(room)] = true;
      for (const PortalId portal : level.rooms[room].portals) {
        open.push_back(level.portals[portal].beyond(room));
      }
    }
  }
  return reached;
}

namespace detail {

class LevelPainter {
 public:
  LevelPainter(const Level& level, DrawSink& sink, std::span<const IslandId> others)
      : level_(&level), sink_(&sink), reachable_(rooms_in_reach(level, others)) {}

  void draw_floor() const {
    const Table<RoomId, std::size_t> tints = room_tints();
    Outline shape;
    for (const PolygonId polygon : level_->surface.polygons.ids()) {
      const RoomId room = level_->polygon_rooms[polygon];
      outline_of(level_->surface, polygon, shape);
      sink_->fill(shape,
                  {Layer::floor, reaches(room) ? LevelColours::floor : LevelColours::unreachable});
      if (!reaches(room)) {
        continue;
      }
      sink_->fill(shape, {Layer::rooms, LevelColours::rooms[tints[room]]});
      const auto ring = level_->surface.corners_of(polygon);
      for (std::size_t i = 0; i < ring.size(); ++i) {
        if (ring[i].neighbour == PolygonId::none) {
          line(ring[i].at, ring[next_corner(i, ring.size())].at,
               {Layer::walls, LevelColours::wall});
        }
      }
    }
  }

  void draw_areas() const {
    const Style style{Layer::areas, LevelColours::area};
    for (const Area& area : level_->areas) {
      if (reaches(area.room)) {
        sink_->dot(area.centre.at, style);
        label(area.centre.at, area.name, style);
      }
    }
    for (const CellId cell : level_->cells.ids()) {
      const AreaId own = level_->cells[cell].area;
      for (const CellId next : level_->neighbours_of(cell)) {
        const AreaId other = level_->cells[next].area;
        const RoomId room = level_->areas[own].room;
        if (own < other && room == level_->areas[other].room && reaches(room)) {
          draw_border(cell, next, style);
        }
      }
    }
  }

  void draw_portals() const {
    for (const Portal& portal : level_->portals) {
      if (portal.kind() == PortalKind::opening && reaches(portal.rooms[0])) {
        line(portal.from, portal.to, {Layer::portals, LevelColours::opening});
      }
    }
    for (const Door& door : level_->doors) {
      line(door.from, door.to, {Layer::portals, LevelColours::door});
    }
    for (const Link& link : level_->surface.links) {
      const Style style{Layer::markers, LevelColours::link};
      line(link.from, link.to, style);
      sink_->dot(link.to, style);
      if (link.two_way) {
        sink_->dot(link.from, style);
      }
    }
  }

  /// A bar where the cover is and a stem from where to stand; high cover also shows its peek.
  void draw_cover() const {
    for (const Cover& cover : level_->cover) {
      if (!reaches(level_->room_at(cover.place))) {
        continue;
      }
      const bool low = cover.height == CoverHeight::low;
      const Style style{Layer::cover, low ? LevelColours::low_cover : LevelColours::high_cover};
      const Vec3 bar = cover.place.at + cover.facing * 0.3F;
      const Vec3 aside = Vec3{cover.facing.z, 0.0F, -cover.facing.x} * 0.3F;
      line(bar - aside, bar + aside, style);
      line(cover.place.at - cover.facing * 0.3F, bar, style);
      if (!low) {
        line(cover.place.at - cover.facing * 0.3F, cover.peek.at, style);
      }
    }
  }

  void draw_markers() const {
    for (const Point& point : level_->points) {
      const bool hides = point.kind == PointKind::hiding;
      if (reaches(level_->room_at(point.place)) || !hides) {
        mark(point.place.at, point.name, hides ? LevelColours::hiding : LevelColours::point);
      }
    }
    for (const auto& [light, floor] : level_->lights) {
      mark({light.at.x, floor.at.y, light.at.z}, light.name, LevelColours::light);
    }
    for (const auto& [smoke, floor] : level_->smoke) {
      Outline disc;
      for (int step = 0; step < 24; ++step) {
        disc.push_back(
            Vec3{smoke.at.x, floor.at.y, smoke.at.z} +
            rotate_about_up({smoke.radius, 0.0F, 0.0F}, radians(15.0F) * static_cast<float>(step)));
      }
      sink_->fill(disc, {Layer::markers, LevelColours::smoke});
    }
    for (const PatrolRoute& route : level_->routes) {
      draw_route(route);
    }
    for (const Room& room : level_->rooms) {
      label(room.centre.at, room.name, {Layer::rooms, LevelColours::wall});
    }
    for (const Zone& zone : level_->zones) {
      if (!zone.areas.empty()) {
        label(level_->areas[zone.areas.front()].centre.at, zone.name,
              {Layer::markers, LevelColours::wall});
      }
    }
  }

 private:
  bool reaches(RoomId room) const { return reachable_[number(room)]; }

  /// Rooms that meet get different tints, as far as there are enough.
  Table<RoomId, std::size_t> room_tints() const {
    constexpr std::size_t count = LevelColours::rooms.size();
    Table<RoomId, std::size_t> tints(level_->rooms.size(), count);
    for (const RoomId room : level_->rooms.ids()) {
      std::array<bool, count + 1> taken{};
      for (const PortalId portal : level_->rooms[room].portals) {
        taken[tints[level_->portals[portal].beyond(room)]] = true;
      }
      std::size_t tint = number(room) % count;
      for (std::size_t tried = 0; tried < count && taken[tint]; ++tried) {
        tint = (tint + 1) % count;
      }
      tints[room] = tint;
    }
    return tints;
  }

  /// The edges of `cell` that lie on the grid line between it and `next`.
  void draw_border(CellId cell, CellId next, Style style) const {
    const float side = level_->cell_size;
    for (const int axis : {0, 2}) {
      const std::int32_t own = square_of(level_->cells[cell].place.at[axis], side);
      const std::int32_t other = square_of(level_->cells[next].place.at[axis], side);
      const float border = static_cast<float>((std::max)(own, other)) * side;
      for_each_outline(*level_, cell, [&](std::span<const Vec3> shape) {
        for (std::size_t i = 0; i < shape.size() && own != other; ++i) {
          const Vec3 to = shape[next_corner(i, shape.size())];
          if (shape[i][axis] == border && to[axis] == border) {
            line(shape[i], to, style);
          }
        }
      });
    }
  }

  void draw_route(const PatrolRoute& route) const {
    const std::size_t count = route.stops.size();
    for (std::size_t i = 0; i < count; ++i) {
      mark(route.stops[i].at, i == 0 ? route.name : "", LevelColours::route);
      if (route.loop || i + 1 < count) {
        line(route.stops[i].at, route.stops[next_corner(i, count)].at,
             {Layer::markers, LevelColours::route});
      }
    }
  }

  void line(Vec3 from, Vec3 to, Style style) const { sink_->line(std::array{from, to}, style); }

  void label(Vec3 at, std::string_view text, Style style) const {
    if (!text.empty()) {
      sink_->label(at, text, style);
    }
  }

  void mark(Vec3 at, std::string_view name, Colour colour) const {
    sink_->dot(at, {Layer::markers, colour});
    label(at, name, {Layer::markers, colour});
  }

  const Level* level_;
  DrawSink* sink_;
  std::vector<bool> reachable_;
};

}  // namespace detail

/// Draws the floor, rooms, areas, walls, portals, cover and markers. What cannot be reached from
/// the largest island, or one of the `others`, is drawn as grey floor only.
inline void draw(const Level& level, DrawSink& sink, std::span<const IslandId> others = {}) {
  const detail::LevelPainter painter(level, sink, others);
  painter.draw_floor();
  painter.draw_areas();
  painter.draw_portals();
  painter.draw_cover();
  painter.draw_markers();
}

}  // namespace hackles
