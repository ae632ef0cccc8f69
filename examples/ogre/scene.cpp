#include "scene.hpp"

#include <algorithm>
#include <cmath>
#include <functional>

#include <OgreCamera.h>
#include <OgreManualObject.h>
#include <OgreSceneManager.h>
#include <OgreSceneNode.h>

namespace game {
namespace {

/// The colour of a patch of a face, from its middle and its normal.
using Paint = std::function<Vec3(Vec3, Vec3)>;

Ogre::Vector3 to_ogre(Vec3 v) { return {v.x, v.y, v.z}; }

Ogre::Quaternion about_z(float radians) { return {Ogre::Radian(radians), Ogre::Vector3::UNIT_Z}; }

/// Boxes with a colour for each tile of their faces, so the game needs no asset and no shader.
class Model {
 public:
  explicit Model(Ogre::SceneManager& manager)
      : manager_(&manager), object_(manager.createManualObject()) {
    object_->begin("BaseWhiteNoLighting");
  }

  void add(const Box& box, const Paint& paint) {
    for (int axis = 0; axis < 3; ++axis) {
      add_face(box, axis, -1, paint);
      add_face(box, axis, 1, paint);
    }
  }

  void add(const Box& box, Vec3 colour) {
    add(box, [colour](Vec3, Vec3 normal) {
      return colour * (0.8F + glm::dot(normal, Vec3{0.15F, 0.05F, 0.2F}));
    });
  }

  Ogre::SceneNode* finish() {
    object_->end();
    Ogre::SceneNode* node = manager_->getRootSceneNode()->createChildSceneNode();
    node->attachObject(object_);
    return node;
  }

 private:
  void add_face(const Box& box, int axis, float side, const Paint& paint) {
    constexpr float tile = 50;
    const int u = (axis + (side > 0 ? 1 : 2)) % 3;
    const int v = 3 - axis - u;
    const Vec3 tiles = glm::ceil(box.size() / tile);
    Vec3 along{0.0F};
    Vec3 across{0.0F};
    Vec3 normal{0.0F};
    along[u] = box.size()[u] / tiles[u];
    across[v] = box.size()[v] / tiles[v];
    normal[axis] = side;
    const Vec3 origin = box.low + box.size() * glm::max(normal, 0.0F);
    for (int i = 0; i < static_cast<int>(tiles[u]); ++i) {
      for (int j = 0; j < static_cast<int>(tiles[v]); ++j) {
        const Vec3 corner = origin + along * static_cast<float>(i) + across * static_cast<float>(j);
        const Vec3 colour = paint(corner + (along + across) / 2.0F, normal);
        if (colour != Vec3{0.0F}) {
          add_quad({corner, corner + along, corner + along + across, corner + across},
                   colour * ((i + j) % 2 == 0 ? 1.0F : 0.94F));
        }
      }
    }
  }

  void add_quad(const std::array<Vec3, 4>& corners, Vec3 colour) {
    const auto first = static_cast<Ogre::uint32>(object_->getCurrentVertexCount());
    colour = glm::min(colour, 1.0F);
    for (const Vec3 corner : corners) {
      object_->position(to_ogre(corner));
      object_->colour(colour.x, colour.y, colour.z);
    }
    object_->quad(first, first + 1, first + 2, first + 3);
  }

  Ogre::SceneManager* manager_;
  Ogre::ManualObject* object_;
};

/// From the same lamps that the guards see by. It is zero outdoors, where no tile is needed.
Vec3 light_on(Vec3 point, Vec3 normal, const Physics& physics) {
  point += normal * 2.0F;
  if (!indoors.contains(point)) {
    return Vec3{0.0F};
  }
  Vec3 light = Vec3{0.15F, 0.16F, 0.21F} * (1 + glm::dot(normal, Vec3{0.1F, 0.2F, 0.15F}));
  for (const Lamp& lamp : lamps()) {
    const float nearness = 1 - glm::distance(point, lamp.at) / lamp.range;
    const float slant = glm::dot(glm::normalize(lamp.at - point), normal);
    if (nearness > 0 && slant > 0 && physics.cast(point, lamp.at).at == lamp.at) {
      light += lamp.colour * nearness * (0.35F + 0.65F * slant);
    }
  }
  return light;
}

void build_level(Ogre::SceneManager& manager, const Physics& physics) {
  constexpr std::array<Vec3, 5> colours{{{0.55F, 0.56F, 0.55F},
                                         {0.7F, 0.7F, 0.66F},
                                         {0.42F, 0.5F, 0.58F},
                                         {0.8F, 0.55F, 0.28F},
                                         {1.6F, 1.3F, 0.2F}}};
  Model level(manager);
  for (const Block& block : blocks()) {
    level.add(block.box, [&](Vec3 point, Vec3 normal) {
      return colours.at(hackles::number(block.finish)) * light_on(point, normal, physics);
    });
  }
  for (const Lamp& lamp : lamps()) {
    level.add({lamp.at - Vec3{20, 20, 0}, lamp.at + Vec3{20, 20, 8}}, lamp.colour * 1.7F);
  }
  level.add({way_out - Vec3{50, 50, 0}, way_out + Vec3{50, 50, 6}}, Vec3{0.2F, 1.2F, 0.4F});
  level.finish();
}

/// It stands on the origin and faces along x.
Ogre::SceneNode* build_figure(Ogre::SceneManager& manager, Kind kind) {
  const bool is_hunter = kind == Kind::hunter;
  const Vec3 cloth = is_hunter ? Vec3{0.2F, 0.1F, 0.22F} : Vec3{0.2F, 0.35F, 0.75F};
  Model figure(manager);
  figure.add({{-9, -20, 0}, {9, -4, 85}}, cloth * 0.6F);
  figure.add({{-9, 4, 0}, {9, 20, 85}}, cloth * 0.6F);
  figure.add({{-13, -25, 85}, {13, 25, 150}}, cloth);
  if (is_hunter) {
    figure.add({{-35, -11, 152}, {35, 11, 185}}, cloth);
    figure.add({{35, -9, 164}, {37, 9, 173}}, Vec3{1.5F, 0.1F, 0.1F});
    figure.add({{0, -36, 50}, {30, -28, 145}}, cloth * 1.4F);
    figure.add({{0, 28, 50}, {30, 36, 145}}, cloth * 1.4F);
    figure.add({{-110, -4, 80}, {-13, 4, 90}}, cloth);
  } else {
    figure.add({{-11, -11, 153}, {11, 11, 180}}, Vec3{0.85F, 0.85F, 0.8F});
    figure.add({{11, -10, 162}, {14, 10, 171}}, Vec3{1.2F, 0.7F, 0.1F});
    figure.add({{10, -16, 128}, {60, -10, 137}}, Vec3{0.1F});
  }
  return figure.finish();
}

}  // namespace

Scene::Scene(Ogre::SceneManager& manager, const Game& game)
    : camera_(manager.createCamera("eye")),
      eye_(manager.getRootSceneNode()->createChildSceneNode()),
      tracers_(manager.createManualObject()) {
  camera_->setNearClipDistance(8);
  camera_->setFarClipDistance(5000);
  camera_->setFOVy(Ogre::Degree(60));
  camera_->setAutoAspectRatio(true);
  eye_->attachObject(camera_);
  manager.getRootSceneNode()->createChildSceneNode()->attachObject(tracers_);
  build_level(manager, game.physics());
  Model door(manager);
  door.add(shut_door, Vec3{0.75F, 0.3F, 0.15F});
  door_ = door.finish();
  for (const Character& one : game.state().characters) {
    figures_.push_back(build_figure(manager, one.kind));
  }
  figures_.front()->setVisible(false);
}

void Scene::update(const Game& game) {
  const auto yaw_of = [](const Character& one) {
    return std::atan2(one.pose.facing.y, one.pose.facing.x);
  };
  // A camera looks along its own -z, with y up.
  const Character& me = game.player();
  const Ogre::Radian pitch(std::asin(me.pose.facing.z) + hackles::radians(90));
  eye_->setPosition(to_ogre(me.eye()));
  eye_->setOrientation(about_z(yaw_of(me) - hackles::radians(90)) *
                       Ogre::Quaternion(pitch, Ogre::Vector3::UNIT_X));

  door_->setPosition(0, 0, game.state().door_raised * shut_door.size().z);
  for (const Character& one : game.state().characters) {
    Ogre::SceneNode& figure = *figures_[one.index()];
    const Ogre::Quaternion fallen(Ogre::Degree(one.is_alive() ? 0 : -90), Ogre::Vector3::UNIT_Y);
    figure.setPosition(to_ogre(one.pose.feet + z_up * (one.is_alive() ? 0.0F : 13.0F)));
    figure.setOrientation(about_z(yaw_of(one)) * fallen);
    figure.setScale(1, 1, one.is_alive() ? height_share(one.pose.stance) : 1);
  }

  tracers_->clear();
  for (const Tracer& tracer : game.tracers()) {
    tracers_->begin("BaseWhiteNoLighting", Ogre::RenderOperation::OT_LINE_LIST);
    for (const Vec3 end : {tracer.from, tracer.to}) {
      tracers_->position(to_ogre(end));
      tracers_->colour(1, 0.9F, 0.3F);
    }
    tracers_->end();
  }
}

}  // namespace game
