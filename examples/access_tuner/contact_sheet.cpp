// Draws a test card through each effect and each preset: `crt_contact_sheet docs/crt.png`.

#include <iostream>
#include <string_view>
#include <vector>

#include <hackles/stage/files.hpp>
#include <hackles/stage/image_file.hpp>

#include "view.hpp"

namespace access_tuner {
namespace {

namespace crt = hackles::crt;

constexpr int card_width = 200;
constexpr int card_height = 120;
constexpr int columns = 4;
constexpr int gap = 8;
constexpr int label_height = 22;

struct Panel {
  std::string_view label;
  crt::Tuning tuning;
};

/// The dot moves, to show the afterglow.
Canvas test_card(int dot_x) {
  constexpr Colour white{255, 255, 255, 255};
  constexpr std::array bars{Colour{170, 170, 170, 255},
                            amber,
                            green,
                            Colour{0, 240, 60, 255},
                            red,
                            steel,
                            Colour{120, 60, 170, 255},
                            Colour{30, 170, 190, 255}};
  Canvas card(card_width, card_height);
  card.fill(0, 0, card_width, card_height, {20, 36, 72, 255});
  for (std::size_t i = 0; i < bars.size(); ++i) {
    card.fill(25 * static_cast<int>(i), 0, 25, 36, bars[i]);
  }
  card.write(card_width / 2, 48, "HACKLES", 3, ice);
  card.write(card_width / 2, 77, "SOMETHING IS IN THE VENTS", 1, white);
  card.fill(dot_x, 96, 12, 12, white);
  return card;
}

hackles::Status draw_panel(Canvas& sheet, int left, int top, const Panel& panel) {
  hackles::Result<crt::Screen> screen = crt::Screen::create(panel.tuning, 54);
  if (!screen) {
    return screen.error();
  }
  Canvas card = test_card(0);
  for (int to_go = 19; to_go >= 0; --to_go) {
    card = test_card(150 - 6 * to_go);
    screen->advance(1.0 / 60.0);
    screen->apply(card.frame());
  }
  sheet.write(left + card_width / 2, top, panel.label, 2, {200, 200, 200, 255});
  for (int y = 0; y < card_height; ++y) {
    for (int x = 0; x < card_width; ++x) {
      sheet.fill(left + x, top + label_height - 4 + y, 1, 1, card.at(x, y));
    }
  }
  return {};
}

hackles::Status write_sheet(const char* path) {
  constexpr crt::BloomMode brightest = crt::BloomMode::brightest_channel;
  const std::vector<Panel> panels{
      {"BEFORE", {}},
      {"STATIC", {.static_noise = {.density = 0.15F}}},
      {"TRACKING", {.tracking = {.rate = 60, .tallest = 20}}},
      {"SHIFT", {.shift = {.rate = 60}}},
      {"DISTORTION", {.distortion = {.rate = 60}}},
      {"FLICKER", {.flicker = {.rate = 60, .limited = false}}},
      {"TINT", {.phosphor = {.tint = 1}}},
      {"PERSISTENCE", {.phosphor = {.persistence = 0.06F}}},
      {"BLOOM", {.bloom = {.strength = 1}}},
      {"WIDE BLOOM", {.bloom = {.strength = 1, .mode = brightest, .radius = 8}}},
      {"SCANLINES", {.scanlines = {.darkness = 0.5F}}},
      {"VIGNETTE", {.vignette = 0.7F}},
      {"ACCESS TUNER", crt::preset(crt::Preset::access_tuner)},
      {"MOTION TRACKER", crt::preset(crt::Preset::motion_tracker)},
      {"TERMINAL", crt::preset(crt::Preset::terminal)},
      {"VHS", crt::preset(crt::Preset::vhs)}};
  constexpr int across = card_width + gap;
  constexpr int down = card_height + label_height + gap;
  Canvas sheet(gap + columns * across, gap + static_cast<int>(panels.size()) / columns * down);
  sheet.fill(0, 0, sheet.width(), sheet.height(), {16, 16, 16, 255});
  int place = 0;
  for (const Panel& panel : panels) {
    const int left = gap + place % columns * across;
    const int top = gap + place++ / columns * down;
    if (hackles::Status status = draw_panel(sheet, left, top, panel); !status) {
      return status;
    }
  }
  const std::span<const std::byte> pixels = sheet.frame().pixels;
  const auto file =
      hackles::stage::encode({sheet.width(), sheet.height(), {pixels.begin(), pixels.end()}},
                             hackles::stage::ImageFormat::png);
  return file ? hackles::stage::write_file(path, *file) : file.error();
}

}  // namespace
}  // namespace access_tuner

int main(int argc, char** argv) {
  const hackles::Status status = argc == 2 ? access_tuner::write_sheet(argv[1])
                                           : hackles::fail("usage: crt_contact_sheet OUT.png");
  if (!status) {
    std::cerr << status.error().message << '\n';
  }
  return status ? 0 : 1;
}
