#include "hud.hpp"

#include <cmath>
#include <filesystem>
#include <format>

#include <OgreCamera.h>
#include <OgreFontManager.h>
#include <OgreHardwarePixelBuffer.h>
#include <OgreMaterialManager.h>
#include <OgreOverlay.h>
#include <OgreOverlayContainer.h>
#include <OgreOverlayManager.h>
#include <OgreTechnique.h>
#include <OgreTextAreaOverlayElement.h>
#include <OgreTextureManager.h>

#include <hackles/director/director.hpp>

namespace game {
namespace {

using Text = Ogre::TextAreaOverlayElement;

constexpr float line_height = 16;

void load_font() {
  const std::filesystem::path file = FONT_FILE;
  Ogre::ResourceGroupManager::getSingleton().addResourceLocation(file.parent_path().string(),
                                                                 "FileSystem", Ogre::RGN_DEFAULT);
  const Ogre::FontPtr font = Ogre::FontManager::getSingleton().create("text", Ogre::RGN_DEFAULT);
  font->setType(Ogre::FT_TRUETYPE);
  font->setSource(file.filename().string());
  font->setTrueTypeSize(13);
  font->setTrueTypeResolution(72);
  font->load();
}

Ogre::OverlayContainer& add_layer(const char* name, Ogre::ushort depth) {
  Ogre::OverlayManager& overlays = Ogre::OverlayManager::getSingleton();
  auto& layer =
      dynamic_cast<Ogre::OverlayContainer&>(*overlays.createOverlayElement("Panel", name));
  Ogre::Overlay& overlay = *overlays.create(name);
  overlay.add2D(&layer);
  overlay.setZOrder(depth);
  overlay.show();
  return layer;
}

/// In pixels, from the right or the bottom if negative.
Ogre::OverlayElement* add(Ogre::OverlayContainer& parent, const char* type, float x, float y) {
  Ogre::OverlayElement* element = Ogre::OverlayManager::getSingleton().createOverlayElement(
      type, hackles::concat(parent.getName(), parent.getChildren().size()));
  element->setMetricsMode(Ogre::GMM_PIXELS);
  element->setHorizontalAlignment(x < 0 ? Ogre::GHA_RIGHT : Ogre::GHA_LEFT);
  element->setVerticalAlignment(y < 0 ? Ogre::GVA_BOTTOM : Ogre::GVA_TOP);
  element->setPosition(x, y);
  parent.addChild(element);
  return element;
}

Text* add_text(Ogre::OverlayContainer& parent, float x, float y, Text::Alignment alignment) {
  auto* text = dynamic_cast<Text*>(add(parent, "TextArea", x, y));
  text->setFontName("text");
  text->setCharHeight(line_height);
  text->setAlignment(alignment);
  return text;
}

/// A dark band across the window, behind text.
void add_band(Ogre::OverlayContainer& parent, float y, float height) {
  const Ogre::MaterialPtr material =
      Ogre::MaterialManager::getSingleton().create(hackles::concat("band ", y), Ogre::RGN_DEFAULT);
  Ogre::Pass& pass = *material->getTechnique(0)->getPass(0);
  pass.setSceneBlending(Ogre::SBT_MODULATE);
  pass.createTextureUnitState()->setColourOperationEx(
      Ogre::LBX_SOURCE1, Ogre::LBS_MANUAL, Ogre::LBS_CURRENT, Ogre::ColourValue(0.4F, 0.4F, 0.4F));
  Ogre::OverlayElement& band = *add(parent, "Panel", 0, y);
  band.setDimensions(8192, height);
  band.setMaterial(material);
}

}  // namespace

Hud::Hud() {
  constexpr int side = TrackerScreen::side;
  load_font();
  Ogre::OverlayContainer& back = add_layer("back", 1);
  add_band(back, 0, 5 * line_height);
  add_band(back, -7 * line_height, 7 * line_height);
  Ogre::OverlayContainer& root = add_layer("front", 2);
  minds_ = add_text(root, 10, 8, Text::Left);
  news_ = add_text(root, 10, -6.5F * line_height, Text::Left);
  middle_ = add_text(root, 0, 0, Text::Center);
  middle_->setHorizontalAlignment(Ogre::GHA_CENTER);
  middle_->setVerticalAlignment(Ogre::GVA_CENTER);
  middle_->setTop(-line_height / 2);
  while (labels_.size() < cast.size()) {
    labels_.push_back(add_text(root, 0, 0, Text::Center));
  }

  texture_ = Ogre::TextureManager::getSingleton().createManual(
      "tracker", Ogre::RGN_DEFAULT, Ogre::TEX_TYPE_2D, side, side, 0, Ogre::PF_BYTE_RGBA,
      Ogre::TU_DYNAMIC_WRITE_ONLY_DISCARDABLE);
  const Ogre::MaterialPtr material =
      Ogre::MaterialManager::getSingleton().create("tracker", Ogre::RGN_DEFAULT);
  material->getTechnique(0)->getPass(0)->createTextureUnitState()->setTexture(texture_);
  tracker_ = add(root, "Panel", -side - 10, -side - 10);
  tracker_->setDimensions(side, side);
  tracker_->setMaterial(material);
}

void Hud::update(Game& game, const Ogre::Camera& camera, float dt) {
  const hackles::Simulation& ai = game.ai();
  std::string minds;
  for (const Character& one : game.state().characters) {
    if (one.kind != Kind::player) {
      const auto belief = ai.belief(one.id, game.player().id);
      const std::string meter(static_cast<std::size_t>(belief ? belief->meter * 8 : 0), '#');
      minds += std::format("{:7}[{:.<8}] {}: {}\n", cast.at(one.index()), meter,
                           ai.state_of(one.id), explain(ai.reason_of(one.id)));
    }
  }
  minds_->setCaption(minds);

  std::string news;
  for (const std::string& line : game.news()) {
    news += line.substr(0, 90) + '\n';
  }
  news_->setCaption(
      std::format("Health {:.0f}. Reach the green pad on the gallery.\n", game.player().health) +
      "WASD move, E door, Space fire, T tracker, Y why, F5 save, F9 load\n" + news);
  const char* const alive = game.state().escaped ? "You have escaped." : "+";
  middle_->setCaption(game.player().is_alive() ? alive : "You are dead. F9 loads.");
  update_labels(game, camera);
  update_tracker(game, dt);
}

void Hud::update_labels(const Game& game, const Ogre::Camera& camera) {
  const Ogre::OverlayManager& overlays = Ogre::OverlayManager::getSingleton();
  for (const Character& one : game.state().characters) {
    const Vec3 head = one.eye();
    const Ogre::Vector3 above(head.x, head.y, head.z + 25);
    const bool shows = one.kind != Kind::player && camera.isVisible(above) &&
                       game.physics().cast(game.player().eye(), head).at == head;
    const Ogre::Vector3 at = camera.getProjectionMatrix() * (camera.getViewMatrix() * above);
    const auto belief = game.ai().belief(one.id, game.player().id);
    const float meter = belief ? belief->meter : 0;
    Ogre::OverlayElement& label = *labels_[one.index()];
    label.setCaption(shows ? hackles::concat(cast.at(one.index()), '\n', game.ai().state_of(one.id))
                           : "");
    label.setColour(Ogre::ColourValue(1, 1 - 0.15F * meter, 1 - meter));
    if (shows) {
      label.setPosition(
          std::round((1 + at.x) / 2 * static_cast<float>(overlays.getViewportWidth())),
          std::round((1 - at.y) / 2 * static_cast<float>(overlays.getViewportHeight())) -
              2 * line_height);
    }
  }
}

void Hud::update_tracker(Game& game, float dt) {
  constexpr int side = TrackerScreen::side;
  tracker_->hide();
  if (holds_tracker && game.player().is_alive()) {
    tracker_->show();
    const float menace = game.ai().director_of(game.hunter().id)->gauge().level();
    const auto pixels = screen_.draw(game.track(), game.ai().options().tracker.range, menace, dt);
    texture_->getBuffer()->blitFromMemory({side, side, 1, Ogre::PF_BYTE_RGBA, pixels.data()});
  }
}

}  // namespace game
