#pragma once

#include <memory>
#include <optional>
#include <vector>

#include <btBulletCollisionCommon.h>

#include "layout.hpp"

namespace game {

inline btVector3 to_bullet(Vec3 v) { return {v.x, v.y, v.z}; }

/// The game's collision, in Bullet. It knows nothing of the AI.
class Physics {
 public:
  static constexpr int scenery = btBroadphaseProxy::StaticFilter;
  static constexpr int characters = btBroadphaseProxy::CharacterFilter;

  struct Hit {
    Vec3 at{0.0F};
    std::optional<std::size_t> body{};
  };

  explicit Physics(std::size_t bodies);

  const btCollisionWorld& world() const { return world_; }

  /// From 0, which is shut, to 1.
  void raise_door(float share);

  /// Without feet, the body is out of play.
  void place_body(std::size_t body, std::optional<Vec3> feet);

  /// Where feet come to after a level stride: along walls, up steps, and down by at most `drop`.
  Vec3 walk(Vec3 feet, Vec3 stride, float drop) const;

  /// The first thing on the way, among the given groups. It is `to` if there is none.
  Hit cast(Vec3 from, Vec3 to, int groups = scenery) const;

 private:
  btCollisionObject& add(btCollisionShape& shape, Vec3 middle, int group);
  void move(btCollisionObject& object, Vec3 middle);
  Vec3 sweep(Vec3& middle, Vec3 by) const;

  btCapsuleShapeZ walker_;
  btCapsuleShapeZ torso_;
  std::vector<std::unique_ptr<btBoxShape>> boxes_;
  std::vector<std::unique_ptr<btCollisionObject>> objects_;
  std::vector<btCollisionObject*> bodies_;
  btCollisionObject* door_ = nullptr;
  btDefaultCollisionConfiguration configuration_;
  btCollisionDispatcher dispatcher_{&configuration_};
  btDbvtBroadphase broadphase_;
  btCollisionWorld world_{&dispatcher_, &broadphase_, &configuration_};
};

}  // namespace game
