#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <memory_resource>
#include <span>
#include <vector>

#include <hackles/perception/sound_flood.hpp>
#include <hackles/route/locator.hpp>
#include <hackles/world/world.hpp>

namespace hackles::detail {

/// Rays that are traced together.
struct SoundRays {
  explicit SoundRays(std::pmr::memory_resource* memory) : rays(memory), answers(memory) {}

  /// Asks nothing if there are no rays.
  void trace(World& world) {
    answers.assign(rays.size(), 0.0F);
    if (!rays.empty()) {
      world.trace(rays, answers);
    }
  }

  /// Smoke does not stop sound, so neither does anything that lets some light through.
  bool is_clear(std::size_t ray) const { return trusted_clearness(answers[ray]) > 0.0F; }

  std::pmr::vector<Ray> rays;
  std::pmr::vector<float> answers;
};

/// Finds the openings that nobody can walk, such as hatches, wells and windows. From points along
/// the surface's rim it looks a little way out, and then down to the floor there.
class SoundSurvey {
 public:
  SoundSurvey(SoundMap& map, const Locator& locator, std::pmr::memory_resource* memory)
      : map_(&map),
        locator_(&locator),
        air_(air_above_floor(map.level->surface)),
        flood_(memory),
        batch_(memory),
        probes_(memory),
        shut_(map.level->doors.size(), infinity, memory),
        doors_(memory) {
    for (const Door& door : map.level->doors) {
      doors_.push_back(&door);
      widest_door_ = (std::max)(widest_door_, flat_distance(door.from, door.to));
    }
    std::ranges::sort(doors_, {}, west_of);
  }

  /// Adds a hop for each opening that is a short cut.
  HACKLES_COLD void run(World& world) {
    const Surface& surface = map_->level->surface;
    for (const PolygonId id : surface.polygons.ids()) {
      const auto ring = surface.corners_of(id);
      for (std::size_t i = 0; i < ring.size(); ++i) {
        if (ring[i].neighbour == PolygonId::none && !is_threshold(id)) {
          probe_along(id, ring[i].at, ring[next_corner(i, ring.size())].at);
        }
      }
      if (probes_.size() >= probes_per_batch) {
        settle(world);
      }
    }
    settle(world);
  }

 private:
  static constexpr std::size_t probes_per_batch = 2048;
  static constexpr float spacing = 1.5F;
  static constexpr float deepest = 30.0F;
  /// How far it looks past the true edge: into a hole, and over a thin or a thick railing.
  static constexpr std::array<float, 3> reaches{0.3F, 0.9F, 1.6F};

  struct Probe {
    Place rim;
    Place floor;

    /// Over the floor, at the height of the rim.
    Vec3 lip() const { return {floor.at.x, (std::max)(rim.at.y, floor.at.y), floor.at.z}; }
  };

  static float west_of(const Door* door) { return (std::min)(door->from.x, door->to.x); }

  bool is_threshold(PolygonId id) const {
    return map_->level->surface.polygons[id].door != DoorId::none;
  }

  void probe_along(PolygonId id, Vec3 from, Vec3 to) {
    const Body& body = map_->level->surface.body;
    const Vec3 along = direction_or(flat(to - from), Vec3{0.0F});
    const Vec3 outwards{-along.z, 0.0F, along.x};
    const auto count = static_cast<int>(std::ceil(flat_distance(from, to) / spacing));
    for (int i = 0; i < count; ++i) {
      const float share = (static_cast<float>(i) + 0.5F) / static_cast<float>(count);
      const Place rim = locator_->nearest_on(id, glm::mix(from, to, share));
      for (const float reach : reaches) {
        const Vec3 out = rim.at + outwards * (body.radius + reach);
        const auto floor = locator_->locate(out, {0.0F, deepest, body.climb});
        if (floor && !is_threshold(floor->polygon)) {
          const Probe& probe = probes_.emplace_back(Probe{rim, *floor});
          batch_.rays.push_back({rim.at + air_, probe.lip() + air_});
          batch_.rays.push_back({probe.lip() + air_, floor->at + air_ * 0.5F});
        }
      }
    }
  }

  void settle(World& world) {
    batch_.trace(world);
    Vec3 settled{infinity};
    for (std::size_t i = 0; i < probes_.size(); ++i) {
      // Of the probes from one point, only the shortest that is clear counts.
      const Probe& probe = probes_[i];
      if (probe.rim.at != settled && batch_.is_clear(2 * i) && batch_.is_clear(2 * i + 1) &&
          !meets_a_door(batch_.rays[2 * i])) {
        settled = probe.rim.at;
        if (is_short_cut(probe)) {
          map_->join(probe.rim, {probe.lip(), probe.floor.polygon}, false);
        }
      }
    }
    probes_.clear();
    batch_.rays.clear();
  }

  /// Whether it beats the ways known so far, with every door shut tight. One within a storey must
  /// save more, or every crate would slow the flood.
  bool is_short_cut(const Probe& probe) {
    const float fall = probe.lip().y - probe.floor.at.y;
    const float saving = fall > map_->level->surface.body.height ? 1.5F : 4.0F;
    SoundFlood::Goal goal{probe.floor, glm::distance(probe.rim.at, probe.lip()) + fall +
                                           map_->tuning.corner + saving};
    flood_.spread(*map_, shut_, probe.rim, {&goal, 1});
    return !goal.reached();
  }

  /// What such a ray finds would depend on whether the door happened to be open.
  bool meets_a_door(const Ray& ray) const {
    const auto [west, east] = std::minmax(ray.from.x, ray.to.x);
    for (auto next = std::ranges::lower_bound(doors_, west - widest_door_, {}, west_of);
         next != doors_.end() && west_of(*next) <= east; ++next) {
      const Door& door = **next;
      if (std::abs(ray.from.y - door.middle().y - 0.5F * door.height) <= 0.5F * door.height &&
          turn(door.from, door.to, ray.from) * turn(door.from, door.to, ray.to) <= 0.0F &&
          turn(ray.from, ray.to, door.from) * turn(ray.from, ray.to, door.to) <= 0.0F) {
        return true;
      }
    }
    return false;
  }

  SoundMap* map_;
  const Locator* locator_;
  Vec3 air_;
  SoundFlood flood_;
  SoundRays batch_;  ///< Two for each probe: out, and down.
  std::pmr::vector<Probe> probes_;
  std::pmr::vector<float> shut_;
  std::pmr::vector<const Door*> doors_;  ///< From west to east.
  float widest_door_ = 0.0F;
};

}  // namespace hackles::detail
