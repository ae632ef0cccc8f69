#pragma once

#include <vector>

#include <OgreOverlayElement.h>

#include "game.hpp"
#include "tracker.hpp"

namespace game {

/// Says what each character does and why, and shows the motion tracker.
class Hud {
 public:
  Hud();

  void update(Game& game, const Ogre::Camera& camera, float dt);

  bool holds_tracker = true;

 private:
  void update_labels(const Game& game, const Ogre::Camera& camera);
  void update_tracker(Game& game, float dt);

  TrackerScreen screen_;
  Ogre::TexturePtr texture_;
  Ogre::OverlayElement* tracker_;
  Ogre::OverlayElement* minds_;
  Ogre::OverlayElement* news_;
  Ogre::OverlayElement* middle_;
  std::vector<Ogre::OverlayElement*> labels_;  ///< By `ActorId`.
};

}  // namespace game
