#include <string_view>
#include <utility>

#include <hackles/bake/bake.hpp>
#include <hackles/world/converted_world.hpp>

#include "bake/areas.hpp"
#include "bake/cells.hpp"
#include "bake/cover.hpp"
#include "bake/doors.hpp"
#include "bake/hiding.hpp"
#include "bake/placer.hpp"
#include "bake/portals.hpp"
#include "bake/rooms.hpp"
#include "bake/zones.hpp"

namespace hackles {

namespace baking {
namespace {

/// Refuses, before any memory is spent on it, a surface that would have too many cells.
Status check_size(const Surface& surface, float cell_size) {
  if (surface.polygons.empty()) {
    return fail("the surface has no polygons");
  }
  const auto side = static_cast<double>(cell_size);
  double cells = 0.0;
  for (const PolygonId polygon : surface.polygons.ids()) {
    const Vec3 extent = bounds_of(surface, polygon).size();
    cells += static_cast<double>(surface.size_of(polygon)) / (side * side) +
             static_cast<double>(extent.x + extent.z) / side;
  }
  if (cells > static_cast<double>(Level::most_cells)) {
    return fail("the level would have about ", Fixed{cells, 0}, " cells; the limit is ",
                Level::most_cells, ". Check the scale, or raise tuning.cell_size");
  }
  return {};
}

/// The phases of one bake, in their order. Each adds to `level`.
class Bake {
 public:
  Bake(World& world, const BakeOptions& options)
      : options_(&options),
        tuning_(options.tuning),
        world_(world, options.space),
        markers_(converted(options.markers, options.space)) {
    level.cell_size = tuning_.cell_size;
    for (const Door& door : markers_.doors) {
      level.doors.add(door);
    }
  }

  Status divide_into_rooms(const Surface& whole) {
    report("rooms", 0.0F);
    const Surface surface = with_markers_cut_out(whole);
    if (Status status = check_thresholds(surface, markers_.doors, options_->space); !status) {
      return status;
    }
    add_rooms(level, surface, markers_, tuning_, world_);
    report("rooms", 1.0F);
    return check(level.surface);
  }

  Status place_markers() {
    Status status = Placer(level, world_, options_->space, tuning_.snap_distance).place(markers_);
    add_portals(level);
    return status;
  }

  Status divide_into_areas() {
    report("areas", 0.0F);
    CellMaker(level).run();
    report("areas", 0.4F);
    add_areas(level, claim_cells(level, markers_), markers_.areas, tuning_.area_size, world_);
    add_zones(level, markers_.zones);
    report("areas", 1.0F);
    return in_turn([&] { return check_holds_floor(level, "zones", markers_.zones); },
                   [&] { return check_holds_floor(level, "rooms", markers_.rooms); },
                   [&] { return check_holds_floor(level, "areas", markers_.areas); });
  }

  void find_points() {
    report("cover", 0.0F);
    const Walls walls(level.surface);
    if (tuning_.cover) {
      add_cover(level, walls, markers_.no_cover, tuning_.cover_spacing, world_);
    }
    report("cover", 0.6F);
    if (tuning_.hiding_places) {
      add_hiding_places(level, walls, tuning_, world_);
    }
    report("cover", 1.0F);
  }

  Level level;

 private:
  void report(std::string_view phase, float done) const {
    if (options_->progress) {
      options_->progress(phase, done);
    }
  }

  Surface with_markers_cut_out(const Surface& whole) const {
    Cutter cutter(whole);
    for (const Door& door : markers_.doors) {
      threshold_of(door, whole.body).cut_out(cutter);
    }
    for (const Region& room : markers_.rooms) {
      for (const Volume& volume : room.volumes) {
        prism_of(volume).cut_out(cutter);
      }
    }
    Surface surface = cutter.result();
    mark_thresholds(surface, markers_.doors);
    return surface;
  }

  const BakeOptions* options_;
  LevelTuning tuning_;
  ConvertedWorld world_;
  Markers markers_;
};

}  // namespace
}  // namespace baking

Result<Level> bake_level(const Surface& surface, World& world, const BakeOptions& options) {
  baking::Bake bake(world, options);
  const Status status = baking::in_turn(
      [&] { return check_fields(options.space); }, [&] { return check_fields(options.tuning); },
      [&] { return baking::check_markers(options.markers, options.space); },
      [&] { return check(surface); }, [&] { return baking::check_body(surface.body); },
      [&] { return baking::check_size(surface, options.tuning.cell_size); },
      [&] { return bake.divide_into_rooms(surface); }, [&] { return bake.place_markers(); },
      [&] { return bake.divide_into_areas(); });
  if (!status) {
    return status.error();
  }
  bake.find_points();
  return std::move(bake.level);
}

}  // namespace hackles
