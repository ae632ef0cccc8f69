#include "layout.hpp"

#include <vector>

namespace game {
namespace {

std::vector<Block> build() {
  using enum Finish;
  std::vector<Block> all{
      {{{0, 0, -30}, {3000, 1800, 0}}, floor},
      {{{0, 0, 600}, {3000, 1800, 630}}, steel},
      {{{-30, 0, 0}, {0, 1800, 600}}, wall},
      {{{3000, 0, 0}, {3030, 600, 600}}, wall},
      {{{0, -30, 0}, {3000, 0, 600}}, wall},
      {{{0, 1800, 0}, {2400, 1830, 600}}, wall},
      // The store, with its doorway.
      {{{0, 700, 0}, {830, 730, 600}}, wall},
      {{{800, 0, 0}, {830, 280, 600}}, wall},
      {{{800, 420, 0}, {830, 700, 600}}, wall},
      {{{800, 280, 240}, {830, 420, 600}}, wall},
      {{{0, 0, 300}, {800, 700, 600}}, steel},
      {{{0, 550, 0}, {200, 700, 100}}, crate},
      // The east wall, the duct through it, and the nest beyond.
      {{{2400, 0, 0}, {2600, 240, 600}}, wall},
      {{{2400, 360, 0}, {2600, 1800, 600}}, wall},
      {{{2400, 240, 110}, {2600, 360, 600}}, wall},
      {{{2385, 225, 0}, {2400, 240, 110}}, duct},
      {{{2385, 360, 0}, {2400, 375, 110}}, duct},
      {{{2385, 225, 110}, {2400, 375, 125}}, duct},
      {{{2600, 600, 0}, {3000, 1800, 600}}, wall},
      // The gallery, with its parapet and pillars.
      {{{0, 1400, 280}, {2400, 1800, 300}}, steel},
      {{{0, 1380, 280}, {2200, 1400, 390}}, steel},
      {{{700, 1380, 0}, {750, 1430, 280}}, wall},
      {{{1450, 1380, 0}, {1500, 1430, 280}}, wall},
      // Cover.
      {{{1050, 600, 0}, {1150, 800, 100}}, crate},
      {{{1350, 50, 0}, {1450, 200, 100}}, crate},
      {{{1400, 850, 0}, {1600, 1000, 200}}, crate},
      {{{1700, 550, 0}, {1800, 700, 100}}, crate},
      {{{1900, 1000, 0}, {2000, 1150, 100}}, crate},
      {{{350, 1000, 0}, {550, 1150, 200}}, crate},
  };
  for (int step = 0; step < 15; ++step) {
    const float south = 650.0F + 50.0F * static_cast<float>(step);
    const float top = 20.0F * static_cast<float>(step + 1);
    all.push_back({{{2200, south, 0}, {2400, south + 50, top}}, steel});
  }
  return all;
}

}  // namespace

std::span<const Block> blocks() {
  static const std::vector<Block> all = build();
  return all;
}

std::span<const Lamp> lamps() {
  constexpr Vec3 warm{1.0F, 0.9F, 0.7F};
  constexpr Vec3 cold{0.7F, 0.85F, 1.0F};
  static constexpr std::array<Lamp, 6> all{{{{550, 350, 280}, warm, 800},
                                            {{1250, 400, 420}, cold, 1300},
                                            {{2000, 650, 420}, warm, 1200},
                                            {{1100, 1600, 260}, warm, 700},
                                            {{500, 1550, 570}, cold, 1100},
                                            {{2750, 300, 60}, {1.0F, 0.15F, 0.1F}, 600}}};
  return all;
}

}  // namespace game
