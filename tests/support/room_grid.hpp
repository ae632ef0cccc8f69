#pragma once

#include <hackles/core/random.hpp>
#include <hackles/world/triangle_mesh.hpp>

namespace hackles::testing {

/// A square of rooms, each 8 m wide. Four walls in five have a doorway somewhere along them, and
/// every other room has a pillar.
inline TriangleMesh room_grid(int rooms_across) {
  constexpr float room = 8.0F;
  constexpr float height = 3.0F;
  const float side = room * static_cast<float>(rooms_across);
  Random random(1);
  TriangleMesh mesh;
  mesh.add_quad({0, 0, 0}, {0, 0, side}, {side, 0, side}, {side, 0, 0});
  const auto add_wall = [&](Vec3 from, Vec3 to) {
    mesh.add_box({from - Vec3{0.1F, 0.0F, 0.1F}, to + Vec3{0.1F, height, 0.1F}});
  };
  for (int index = 0; index < rooms_across * rooms_across; ++index) {
    const Vec3 corner = Vec3{index % rooms_across, 0, index / rooms_across} * room;
    for (const Vec3 along : {Vec3{1, 0, 0}, Vec3{0, 0, 1}}) {
      const float post = random.between(1.0F, room - 3.0F);
      const float gap = random.chance(0.8F) ? 2.0F : 0.0F;
      add_wall(corner, corner + along * post);
      add_wall(corner + along * (post + gap), corner + along * room);
    }
    if (random.chance(0.5F)) {
      const Vec3 pillar =
          corner + Vec3{random.between(2.0F, 5.5F), 0.0F, random.between(2.0F, 5.5F)};
      add_wall(pillar, pillar + Vec3{0.4F, 0.0F, 0.4F});
    }
  }
  return mesh;
}

}  // namespace hackles::testing
