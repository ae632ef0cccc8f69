#pragma once

#include <vector>

#include <OgrePrerequisites.h>

#include "game.hpp"

namespace game {

/// What OGRE shows of the game. OGRE owns all that this points to.
class Scene {
 public:
  Scene(Ogre::SceneManager& manager, const Game& game);

  void update(const Game& game);
  Ogre::Camera& camera() const { return *camera_; }

 private:
  Ogre::Camera* camera_;
  Ogre::SceneNode* eye_;
  Ogre::SceneNode* door_;
  Ogre::ManualObject* tracers_;
  std::vector<Ogre::SceneNode*> figures_;  ///< By `ActorId`.
};

}  // namespace game
