#include <algorithm>
#include <exception>
#include <iostream>
#include <optional>
#include <set>
#include <stdexcept>
#include <utility>

#include <OgreApplicationContext.h>
#include <OgreOverlaySystem.h>
#include <OgreRenderWindow.h>
#include <OgreRoot.h>

#include "hud.hpp"
#include "scene.hpp"

namespace game {
namespace {

/// The window, the keys and the clock.
// NOLINTNEXTLINE(misc-multiple-inheritance): OGRE's listener has defaults.
class Application final : public OgreBites::ApplicationContext, public OgreBites::InputListener {
 public:
  Application() : OgreBites::ApplicationContext("Night Shift") {}

  /// OGRE would wait on a dialog here.
  bool oneTimeConfig() override {
    Ogre::RenderSystem* renderer = getRoot()->getRenderSystemByName("OpenGL Rendering Subsystem");
    if (renderer == nullptr) {
      throw std::runtime_error("OGRE has no OpenGL plugin");
    }
    renderer->setConfigOption("Full Screen", "No");
    getRoot()->setRenderSystem(renderer);
    return true;
  }

  void setup() override {
    getRoot()->initialise(false);
    createWindow(mAppName, 960, 540);
    getRoot()->addFrameListener(this);
    addInputListener(this);
    Ogre::SceneManager& manager = *getRoot()->createSceneManager();
    manager.addRenderQueueListener(getOverlaySystem());
    scene_.emplace(manager, game_);
    getRenderWindow()->addViewport(&scene_->camera());
    hud_.emplace();
  }

  void shutdown() override {
    hud_.reset();
    OgreBites::ApplicationContext::shutdown();
  }

  bool frameStarted(const Ogre::FrameEvent& frame) override {
    using namespace OgreBites;
    pollEvents();
    const auto axis = [this](Keycode more, Keycode less) {
      return (held_.contains(more) ? 1.0F : 0.0F) - (held_.contains(less) ? 1.0F : 0.0F);
    };
    const Controls controls{.forward = axis('w', 's'),
                            .right = axis('d', 'a'),
                            .turn = axis(SDLK_LEFT, SDLK_RIGHT),
                            .runs = held_.contains(SDLK_LSHIFT),
                            .crouches = held_.contains('c')};
    const float dt = std::min(frame.timeSinceLastFrame, 0.25F);
    due_ += dt;
    while (due_ >= Game::step_seconds) {
      due_ -= Game::step_seconds;
      game_.step(controls);
    }
    scene_->update(game_);
    hud_->update(game_, scene_->camera(), dt);
    return true;
  }

  bool keyPressed(const OgreBites::KeyboardEvent& event) override {
    if (held_.insert(event.keysym.sym).second) {
      press(event.keysym.sym);
    }
    return true;
  }

  bool keyReleased(const OgreBites::KeyboardEvent& event) override {
    held_.erase(event.keysym.sym);
    return true;
  }

  /// The first click takes the mouse, and later ones fire.
  bool mousePressed(const OgreBites::MouseButtonEvent& /*event*/) override {
    if (std::exchange(has_mouse_, true)) {
      game_.fire();
    }
    setWindowGrab();
    return true;
  }

  bool mouseMoved(const OgreBites::MouseMotionEvent& event) override {
    if (has_mouse_) {
      game_.look(static_cast<float>(event.xrel) / -400, static_cast<float>(event.yrel) / -400);
    }
    return true;
  }

 private:
  void press(OgreBites::Keycode key) {
    switch (key) {
      case ' ':
        game_.fire();
        break;
      case 'e':
        game_.use_door();
        break;
      case 't':
        hud_->holds_tracker = !hud_->holds_tracker;
        break;
      case 'y':
        game_.ask_why();
        break;
      case OgreBites::SDLK_F5:
        game_.save("night_shift.save");
        break;
      case OgreBites::SDLK_F9:
        game_.load("night_shift.save");
        break;
      case OgreBites::SDLK_F12:
        getRenderWindow()->writeContentsToFile("night_shift.png");
        break;
      case OgreBites::SDLK_ESCAPE:
        getRoot()->queueEndRendering();
        break;
      default:
        break;
    }
  }

  Game game_;
  std::optional<Scene> scene_;
  std::optional<Hud> hud_;
  std::set<OgreBites::Keycode> held_;
  bool has_mouse_ = false;
  float due_ = 0;
};

}  // namespace
}  // namespace game

int main() {
  try {
    Ogre::LogManager logs;  // OGRE's own would fill the terminal.
    logs.createLog("ogre", true, false, true);
    game::Application application;
    application.initApp();
    application.getRoot()->startRendering();
    application.closeApp();
  } catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
  }
}
