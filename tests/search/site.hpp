#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include <hackles/core/archive.hpp>
#include <hackles/core/draw.hpp>
#include <hackles/mesh/mesh_world.hpp>
#include <hackles/route/router.hpp>
#include <hackles/stage/baking.hpp>

#include "support/plans.hpp"

namespace hackles::testing {

/// A baked floor plan with its rays and routes. Doors block neither until a test says so.
struct Site final : World {
  explicit Site(std::vector<Rows> storeys, std::vector<PointMarker> points = {})
      : scenery(baked(building_of(std::move(storeys)), std::move(points))),
        level(*scenery.level),
        mesh(must(MeshWorld::create(scenery.collision))),
        router(must(Router::create(level.surface))) {}

  static stage::Scenery baked(stage::Building building, std::vector<PointMarker> points) {
    stage::LevelSource source{.mesh = std::move(building.mesh)};
    source.markers.doors = std::move(building.doors);
    source.markers.points = std::move(points);
    source.tuning.hiding_places = false;
    return must(stage::bake(std::move(source)));
  }

  void trace(std::span<const Ray> rays, std::span<float> clear) override {
    batches.push_back(rays.size());
    mesh.trace(rays, clear);
  }

  Place place(Vec3 at) const { return router.locator().locate(at).value(); }
  CellId cell(Vec3 at) const { return level.cell_at(place(at)); }

  stage::Scenery scenery;
  const Level& level;
  MeshWorld mesh;
  Router router;
  std::vector<std::size_t> batches;
};

/// An empty room whose floor runs from 1 to `width + 1` along x, and likewise along z.
inline Rows empty_room(std::size_t width, std::size_t depth) {
  Rows rows(depth + 2, '#' + std::string(width, '.') + '#');
  rows.front() = rows.back() = std::string(width + 2, '#');
  return rows;
}

/// Two storeys, joined by stairs at the far end.
inline std::vector<Rows> stacked_rooms() {
  return {{"######################", "#....................#", "#....................#",
           "#............>>>>>>###", "#............>>>>>>###", "######################"},
          {"######################", "#....................#", "#....................#",
           "#............      ..#", "#............      ..#", "######################"}};
}

inline std::vector<std::byte> bytes_of(const auto& value) {
  Writer writer;
  writer(value);
  return {writer.bytes().begin(), writer.bytes().end()};
}

/// Whether the bytes were read and passed the check.
inline bool restore(auto& value, std::span<const std::byte> bytes) {
  Reader reader(bytes);
  reader(value);
  return reader.ok() && value.check();
}

struct ShapeCount final : DrawSink {
  void line(std::span<const Vec3> /*points*/, Style /*style*/) override {}
  void fill(std::span<const Vec3> /*corners*/, Style style) override {
    fills += style.layer == Layer::search ? 1 : 0;
  }
  void dot(Vec3 /*at*/, Style /*style*/) override { ++dots; }
  void label(Vec3 /*at*/, std::string_view /*text*/, Style /*style*/) override { ++labels; }

  int fills = 0;
  int dots = 0;
  int labels = 0;
};

}  // namespace hackles::testing
