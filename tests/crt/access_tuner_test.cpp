#include <algorithm>

#include <gtest/gtest.h>

#include "../../examples/access_tuner/game.hpp"

namespace access_tuner {
namespace {

Game game_with_signal(std::uint64_t seed = 1) {
  Game game(seed);
  game.advance(Game::no_signal_seconds);
  return game;
}

/// Presses as soon as the cursor's right end is `depth` into the current window.
void press_at(Game& game, float depth) {
  while (game.cursor().to < game.window(game.hits()).from + depth) {
    game.advance(0.001F);
  }
  game.press();
}

TEST(AccessTuner, StartsWithHeavyStaticAndIgnoresKeysUntilThereIsASignal) {
  Game game(1);
  game.press();
  EXPECT_EQ(game.phase(), Phase::no_signal);
  EXPECT_EQ(game.tuning().static_noise.density, 0.4F);
  game.advance(Game::no_signal_seconds);
  EXPECT_EQ(game.phase(), Phase::tuning);
  EXPECT_LT(game.tuning().static_noise.density, 0.1F);
}

TEST(AccessTuner, TheCursorBouncesBetweenTheEndsOfTheBar) {
  Game game = game_with_signal();
  int turns = 0;
  float last_step = 1;
  for (int frame = 0; frame < 900; ++frame) {
    const float before = game.cursor().from;
    game.advance(0.01F);
    const float step = game.cursor().from - before;
    ASSERT_TRUE(game.cursor().from >= 0 && game.cursor().to <= 1 && std::abs(step) < 0.01F);
    turns += step * std::exchange(last_step, step) < 0 ? 1 : 0;
  }
  EXPECT_EQ(turns, 4);
}

TEST(AccessTuner, APressCountsOnlyIfTheCursorIsWhollyInsideTheWindow) {
  const Stretch window = game_with_signal().window(0);
  const float width = window.to - window.from;
  for (const auto& [depth, hits] : {std::pair(Game::cursor_width - 0.002F, 0U),
                                    {Game::cursor_width + 0.002F, 1U},
                                    {width - 0.002F, 1U},
                                    {width + 0.002F, 0U}}) {
    Game game = game_with_signal();
    press_at(game, depth);
    EXPECT_EQ(game.hits(), hits) << depth;
  }
}

TEST(AccessTuner, AMissIsDeniedAndDoublesTheInterference) {
  Game game = game_with_signal();
  for (const float intensity : {2.0F, 4.0F, 8.0F, 8.0F}) {
    game.press();
    game.press();  // Nothing counts while "denied" shows.
    EXPECT_EQ(game.phase(), Phase::denied);
    EXPECT_EQ(game.intensity(), intensity);
    game.advance(Game::denied_seconds);
  }
}

TEST(AccessTuner, ThreeHitsGrantAccessAndAnotherPressStartsAgain) {
  for (std::uint64_t seed = 0; seed < 20; ++seed) {
    Game game = game_with_signal(seed);
    for (int bar = 0; bar < 3; ++bar) {
      ASSERT_EQ(game.phase(), Phase::tuning);
      press_at(game, 0.1F);
    }
    EXPECT_EQ(game.phase(), Phase::granted);
    game.press();
    EXPECT_EQ(game.phase(), Phase::no_signal);
  }
}

}  // namespace
}  // namespace access_tuner
