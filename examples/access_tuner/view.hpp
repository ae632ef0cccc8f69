#pragma once

#include <cstddef>

#include "canvas.hpp"
#include "game.hpp"

namespace access_tuner {

inline constexpr int view_width = 640;
inline constexpr int view_height = 480;

inline constexpr Colour navy{6, 18, 46, 255};
inline constexpr Colour steel{44, 84, 140, 255};
inline constexpr Colour ice{214, 234, 255, 255};  ///< Bright enough to bloom.
inline constexpr Colour amber{255, 176, 0, 255};
inline constexpr Colour green{40, 200, 96, 255};
inline constexpr Colour red{200, 24, 24, 255};

inline void draw_bar(Canvas& canvas, const Game& game, std::size_t bar) {
  constexpr int left = 70;
  constexpr int length = 500;
  constexpr int height = 44;
  const int top = 150 + 80 * static_cast<int>(bar);
  const auto fill = [&](Stretch stretch, int overhang, Colour colour) {
    canvas.fill(left + static_cast<int>(stretch.from * length), top - overhang,
                static_cast<int>((stretch.to - stretch.from) * length), height + 2 * overhang,
                colour);
  };
  const bool is_current = bar == game.hits();
  canvas.outline(left - 5, top - 5, length + 10, height + 10, 2, is_current ? ice : steel);
  if (bar < game.hits()) {
    fill(game.window(bar), 0, green);
  } else if (is_current) {
    fill(game.window(bar), 0, game.in_tune() ? amber : steel);
    fill(game.cursor(), 10, ice);
  }
}

inline void draw_banner(Canvas& canvas, std::string_view text, Colour colour) {
  canvas.fill(110, 195, view_width - 220, 110, colour);
  canvas.outline(110, 195, view_width - 220, 110, 4, ice);
  canvas.write(view_width / 2, 226, text, 7, ice);
}

/// The clean picture, before any effect.
inline void draw(Canvas& canvas, const Game& game) {
  canvas.fill(0, 0, view_width, view_height, navy);
  if (game.phase() == Phase::no_signal) {
    draw_banner(canvas, "NO SIGNAL", navy);
    return;
  }
  canvas.outline(16, 16, view_width - 32, view_height - 32, 3, steel);
  canvas.write(view_width / 2, 56, "ACCESS TUNER", 6, ice);
  for (std::size_t bar = 0; bar < Game::bar_count; ++bar) {
    draw_bar(canvas, game, bar);
  }
  const bool is_won = game.phase() == Phase::granted;
  canvas.fill(19, 396, view_width - 38, 44, game.in_tune() ? amber : steel);
  canvas.write(view_width / 2, 408, is_won ? "SPACE TO PLAY AGAIN" : "SPACE INSIDE THE WINDOW", 3,
               game.in_tune() ? navy : ice);
  if (is_won) {
    draw_banner(canvas, "GRANTED", green);
  } else if (game.phase() == Phase::denied) {
    draw_banner(canvas, "DENIED", red);
  }
}

}  // namespace access_tuner
