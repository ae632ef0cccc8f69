#pragma once

#include <algorithm>
#include <cstddef>
#include <memory>
#include <optional>
#include <span>
#include <utility>

#include <hackles/perception/hearing.hpp>

#include "bake/baked.hpp"

namespace hackles::testing {

inline Listener standing_at(Vec3 feet) { return {.ear = feet + up * 1.6F, .feet = feet}; }

/// Gives one answer to every ray.
struct UniformWorld final : World {
  explicit UniformWorld(float to_all) : answer(to_all) {}
  void trace(std::span<const Ray> rays, std::span<float> clear) override {
    asked += rays.size();
    std::ranges::fill(clear, answer);
  }

  float answer;
  std::size_t asked = 0;
};

/// A level with its world and its hearing, whose doors move together. They start closed.
struct Acoustics {
  Acoustics(Level baked, const TriangleMesh& mesh, const HearingTuning& tuning = {})
      : level(std::make_unique<Level>(std::move(baked))),
        world(must(MeshWorld::create(mesh, std::vector(level->doors.begin(), level->doors.end())))),
        hearing(must(Hearing::create(*level, tuning))) {}

  void set_door(DoorId door, DoorState state) {
    world.set_door(door, state);
    hearing.set_door(door, state);
  }

  std::optional<Heard> hear(Vec3 at, float range, Vec3 feet) {
    const Sound sound{.at = at, .range = range};
    const Listener listener = standing_at(feet);
    const auto heard = hearing.listen({&sound, 1}, {&listener, 1}, world);
    return heard.empty() ? std::nullopt : std::optional(heard[0]);
  }

  SoundTrace trace(Vec3 at, float range, Vec3 feet) {
    SoundTrace out;
    hearing.trace({.at = at, .range = range}, standing_at(feet), world, out);
    return out;
  }

  std::unique_ptr<Level> level;
  MeshWorld world;
  Hearing hearing;
};

/// One storey is baked as a grid, and several through Recast.
inline Acoustics acoustics_of(const std::vector<Rows>& storeys, const Markers& markers = {},
                              const HearingTuning& tuning = {}) {
  Site site = storeys.size() == 1 ? grid_site_of(storeys[0]) : site_of(storeys);
  return {site.bake({.markers = markers}), building_of(storeys).mesh, tuning};
}

}  // namespace hackles::testing
