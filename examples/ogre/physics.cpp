#include "physics.hpp"

namespace game {
namespace {

constexpr float body_height = 180;
constexpr float body_radius = 25;
constexpr float highest_step = 40;
constexpr float walker_height = body_height - highest_step;
constexpr float skin = 0.5F;

Vec3 from_bullet(const btVector3& v) { return {v.x(), v.y(), v.z()}; }

btTransform placed_at(Vec3 at) { return btTransform(btQuaternion::getIdentity(), to_bullet(at)); }

}  // namespace

Physics::Physics(std::size_t bodies)
    : walker_(body_radius, walker_height - 2 * body_radius),
      torso_(body_radius, body_height - 2 * body_radius) {
  const auto add_box = [this](const Box& box) {
    boxes_.push_back(std::make_unique<btBoxShape>(to_bullet(box.size() / 2.0F)));
    return &add(*boxes_.back(), box.centre(), scenery);
  };
  for (const Block& block : blocks()) {
    add_box(block.box);
  }
  door_ = add_box(shut_door);
  while (bodies_.size() < bodies) {
    btCollisionObject& body = add(torso_, z_up * -1000.0F, characters);
    body.setUserIndex(static_cast<int>(bodies_.size()));
    bodies_.push_back(&body);
  }
}

btCollisionObject& Physics::add(btCollisionShape& shape, Vec3 middle, int group) {
  btCollisionObject& object = *objects_.emplace_back(std::make_unique<btCollisionObject>());
  object.setCollisionShape(&shape);
  object.setWorldTransform(placed_at(middle));
  world_.addCollisionObject(&object, group, btBroadphaseProxy::DefaultFilter);
  return object;
}

void Physics::move(btCollisionObject& object, Vec3 middle) {
  object.setWorldTransform(placed_at(middle));
  world_.updateSingleAabb(&object);
}

void Physics::raise_door(float share) {
  move(*door_, shut_door.centre() + z_up * (share * shut_door.size().z));
}

void Physics::place_body(std::size_t body, std::optional<Vec3> feet) {
  move(*bodies_[body], feet.value_or(z_up * -1000.0F) + z_up * (body_height / 2));
}

/// Moves the walker until it touches something, and gives what is left of `by` along that.
Vec3 Physics::sweep(Vec3& middle, Vec3 by) const {
  btCollisionWorld::ClosestConvexResultCallback hit(to_bullet(middle), to_bullet(middle + by));
  hit.m_collisionFilterMask = scenery;
  world_.convexSweepTest(&walker_, placed_at(middle), placed_at(middle + by), hit);
  if (!hit.hasHit()) {
    middle += by;
    return Vec3{0.0F};
  }
  const Vec3 normal = from_bullet(hit.m_hitNormalWorld);
  const Vec3 left = by * (1 - hit.m_closestHitFraction);
  middle += by - left + normal * skin;
  return left - normal * glm::dot(left, normal);
}

Vec3 Physics::walk(Vec3 feet, Vec3 stride, float drop) const {
  Vec3 middle = feet + z_up * (highest_step + walker_height / 2);
  for (int slide = 0; slide < 3 && glm::length(stride) > 0.01F; ++slide) {
    stride = from_above(sweep(middle, stride));
  }
  Vec3 landed = middle;
  sweep(landed, z_up * -(highest_step + drop));
  return {middle.x, middle.y, landed.z - walker_height / 2};
}

Physics::Hit Physics::cast(Vec3 from, Vec3 to, int groups) const {
  btCollisionWorld::ClosestRayResultCallback hit(to_bullet(from), to_bullet(to));
  hit.m_collisionFilterMask = groups;
  world_.rayTest(to_bullet(from), to_bullet(to), hit);
  if (!hit.hasHit()) {
    return {to};
  }
  const int body = hit.m_collisionObject->getUserIndex();
  return {from_bullet(hit.m_hitPointWorld),
          body < 0 ? std::nullopt : std::optional(static_cast<std::size_t>(body))};
}

}  // namespace game
