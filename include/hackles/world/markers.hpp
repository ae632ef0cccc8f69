#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <hackles/core/fields.hpp>
#include <hackles/core/vec.hpp>
#include <hackles/world/door.hpp>
#include <hackles/world/space.hpp>

namespace hackles {

/// An upright box. It holds the floor that lies inside it, so let it reach a little below.
struct Volume {
  Vec3 from{0.0F};
  Vec3 to{0.0F};
  float angle = 0.0F;

  static void fields(auto& self, auto& field) {
    field(self.from, required({"from", "One corner."}));
    field(self.to, required({"to", "The opposite corner."}));
    field(self.angle, {"angle", "Turns it about its middle, anticlockwise seen from above.",
                       "degrees", -360, 360});
  }
};

/// A named part of the level: a zone or a room.
struct Region {
  std::string name{};
  std::vector<Volume> volumes{};

  static void fields(auto& self, auto& field) {
    field(self.name, required({"name", "What the host and scripts call it."}));
    field(self.volumes, required({"volumes", "The boxes that make it up."}));
  }
};

/// Replaces the generated patrol areas inside it.
struct AreaMarker {
  std::string name{};
  std::vector<Volume> volumes{};
  float rate = 1.0F;

  static void fields(auto& self, auto& field) {
    field(self.name, {"name", "What the host and scripts call it."});
    field(self.volumes, required({"volumes", "The boxes that make it up."}));
    field(self.rate, {"rate", "How quickly it grows stale; 0 is never.", "", 0, 1000});
  }
};

/// A way that is not walked: a vent, which leads both ways, or a drop, which leads one way.
struct Passage {
  std::string name{};
  Vec3 from{0.0F};
  Vec3 to{0.0F};
  float cost = 1.0F;

  static void fields(auto& self, auto& field) {
    field(self.name, {"name", "What the host and scripts call it."});
    field(self.from, required({"from", "The floor at one end; for a drop, the upper."}));
    field(self.to, required({"to", "The floor at the other end."}));
    field(self.cost, {"cost", "What a metre of it counts as.", "", 1, 1000});
  }
};

struct Light {
  std::string name{};
  Vec3 at{0.0F};
  float range = 8.0F;
  float brightness = 1.0F;
  Vec3 direction{0.0F};
  float angle = 360.0F;
  bool on = true;

  static void fields(auto& self, auto& field) {
    field(self.name, {"name", "What the host and scripts call it."});
    field(self.at, required({"at", "Where the lamp hangs."}));
    field(self.range, {"range", "Where its light ends.", "m", 0.1, 1000});
    field(self.brightness, {"brightness", "Right beside it; 1 is fully lit.", "", 0, 100});
    field(self.direction, {"direction", "Where a spotlight points; down if zero."});
    field(self.angle, {"angle", "The full angle of its beam.", "degrees", 1, 360});
    field(self.on, {"on", "Whether it starts lit."});
  }
};

/// A ball of smoke or steam.
struct Smoke {
  std::string name{};
  Vec3 at{0.0F};
  float radius = 2.0F;
  float density = 0.5F;

  static void fields(auto& self, auto& field) {
    field(self.name, {"name", "What the host and scripts call it."});
    field(self.at, required({"at", "Its middle."}));
    field(self.radius, {"radius", "How far it reaches.", "m", 0.1, 1000});
    field(self.density, {"density", "The share of sight that a metre of it takes.", "", 0, 1});
  }
};

struct PatrolStop {
  Vec3 at{0.0F};
  float wait = 0.0F;
  Vec3 facing{0.0F};

  static void fields(auto& self, auto& field) {
    field(self.at, required({"at", "Where to stand."}));
    field(self.wait, {"wait", "How long to stay.", "s", 0, 3600});
    field(self.facing, {"facing", "Where to look meanwhile; anywhere if zero."});
  }
};

struct PatrolRoute {
  std::string name{};
  std::vector<PatrolStop> stops{};
  bool loop = true;

  static void fields(auto& self, auto& field) {
    field(self.name, required({"name", "What the host and scripts call it."}));
    field(self.stops, required({"stops", "In the order of the walk."}));
    field(self.loop, {"loop", "After the last stop: on to the first, or else back the same way."});
  }
};

enum class PointKind : std::uint8_t {
  search,     ///< A searcher passes through it.
  spot,       ///< A searcher stops there and looks round.
  no_search,  ///< Never searched, and no hiding place is generated within its radius.
  hiding,     ///< Where a target may hide.
};
constexpr std::array<std::string_view, 4> names(PointKind /*tag*/) {
  return {"search", "spot", "no_search", "hiding"};
}

struct PointMarker {
  std::string name{};
  Vec3 at{0.0F};
  PointKind kind = PointKind::search;
  float radius = 2.0F;

  static void fields(auto& self, auto& field) {
    field(self.name, {"name", "What the host and scripts call it."});
    field(self.at, required({"at", "Where to stand."}));
    field(self.kind, {"kind", "What a searcher does there."});
    field(self.radius, {"radius", "No hiding place is generated this near.", "m", 0, 1000});
  }
};

enum class CoverHeight : std::uint8_t {
  low,   ///< Hides someone who crouches. He stands up to look over it.
  high,  ///< Hides someone who stands. He steps aside to look round it.
};
constexpr std::array<std::string_view, 2> names(CoverHeight /*tag*/) { return {"low", "high"}; }

/// Replaces the generated cover beside it.
struct CoverMarker {
  std::string name{};
  Vec3 at{0.0F};
  Vec3 facing{0.0F};
  CoverHeight height = CoverHeight::low;
  std::optional<Vec3> peek{};

  static void fields(auto& self, auto& field) {
    field(self.name, {"name", "What the host and scripts call it."});
    field(self.at, required({"at", "Where to stand."}));
    field(self.facing, required({"facing", "The direction of the threats that it stops."}));
    field(self.height, {"height", "Whether it hides someone crouching or standing."});
    field(self.peek, {"peek", "Where to stand to look past it; the same spot if absent."});
  }
};

/// What a designer adds to a level, or puts in place of what is generated. None is needed.
/// Positions and directions are in the host's space; sizes are in metres.
struct Markers {
  std::vector<Region> zones{};
  std::vector<Region> rooms{};
  std::vector<AreaMarker> areas{};
  std::vector<Door> doors{};
  std::vector<Passage> vents{};
  std::vector<Passage> drops{};
  std::vector<Light> lights{};
  std::vector<Smoke> smoke{};
  std::vector<PatrolRoute> routes{};
  std::vector<PointMarker> points{};
  std::vector<CoverMarker> cover{};
  std::vector<Volume> no_cover{};

  static void fields(auto& self, auto& field) {
    field(self.zones, {"zones", "Parts of the level to which guards can be limited."});
    field(self.rooms, {"rooms", "Rooms, in place of the generated ones."});
    field(self.areas, {"areas", "Patrol areas, in place of the generated ones."});
    field(self.doors, {"doors", "Doors, which open, close and lock at run time."});
    field(self.vents, {"vents", "Two-way passages for movers who can use vents."});
    field(self.drops, {"drops", "One-way passages for movers who can drop."});
    field(self.lights, {"lights", "Lamps. A level without any is fully lit."});
    field(self.smoke, {"smoke", "Smoke and steam."});
    field(self.routes, {"routes", "Fixed patrol routes."});
    field(self.points, {"points", "Search, spot, no-search and hiding points."});
    field(self.cover, {"cover", "Cover points, in place of the generated ones beside them."});
    field(self.no_cover, {"no_cover", "Where no cover is generated."});
  }
};

/// A host's markers in Hackles' own space.
inline Markers converted(Markers markers, Space space) {
  const auto move = [space](auto&... points) { ((points = space.point_in(points)), ...); };
  const auto move_ends = [&move](auto& list) {
    for (auto& marker : list) {
      move(marker.from, marker.to);
    }
  };
  const auto move_volumes = [&move_ends](auto& list) {
    for (auto& marker : list) {
      move_ends(marker.volumes);
    }
  };
  const auto move_each = [&move](auto& list) {
    for (auto& marker : list) {
      move(marker.at);
    }
  };
  move_volumes(markers.zones);
  move_volumes(markers.rooms);
  move_volumes(markers.areas);
  move_ends(markers.doors);
  move_ends(markers.vents);
  move_ends(markers.drops);
  move_ends(markers.no_cover);
  move_each(markers.smoke);
  move_each(markers.points);
  for (Light& light : markers.lights) {
    move(light.at);
    light.direction = space.direction_in(light.direction);
  }
  for (PatrolRoute& route : markers.routes) {
    for (PatrolStop& stop : route.stops) {
      move(stop.at);
      stop.facing = space.direction_in(stop.facing);
    }
  }
  for (CoverMarker& cover : markers.cover) {
    move(cover.at);
    cover.facing = space.direction_in(cover.facing);
    if (cover.peek) {
      move(*cover.peek);
    }
  }
  return markers;
}

}  // namespace hackles
