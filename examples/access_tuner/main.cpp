// The access-tuner minigame. Space or Return tries the current bar, and Escape quits.

#include <chrono>
#include <iostream>
#include <memory>
#include <string>
#include <string_view>

#include <SDL.h>

#include "view.hpp"

namespace access_tuner {
namespace {

template <class Thing>
using Owned = std::unique_ptr<Thing, void (*)(Thing*)>;

std::string title_of(const Game& game) {
  constexpr std::array<std::string_view, 4> phases{"no signal", "bar", "denied", "granted"};
  return hackles::concat(
      "Access tuner: ", phases[hackles::number(game.phase())],
      game.phase() == Phase::tuning ? hackles::concat(' ', game.hits() + 1) : "");
}

/// Returns false if the player has had enough.
bool take_input(Game& game) {
  for (SDL_Event event; SDL_PollEvent(&event) != 0;) {
    const bool is_press = event.type == SDL_KEYDOWN && event.key.repeat == 0;
    const SDL_Keycode key = is_press ? event.key.keysym.sym : SDLK_UNKNOWN;
    if (event.type == SDL_QUIT || key == SDLK_ESCAPE) {
      return false;
    }
    if (key == SDLK_SPACE || key == SDLK_RETURN) {
      game.press();
    }
  }
  return true;
}

hackles::Status play() {
  // Without a display SDL falls back on a window that nobody can see or close.
  if (SDL_Init(SDL_INIT_VIDEO) != 0 ||
      SDL_GetCurrentVideoDriver() == std::string_view("offscreen")) {
    return hackles::fail("there is no display to open a window on");
  }
  const Owned<SDL_Window> window(
      SDL_CreateWindow("Access tuner", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, view_width,
                       view_height, SDL_WINDOW_RESIZABLE),
      SDL_DestroyWindow);
  const Owned<SDL_Renderer> renderer(
      window ? SDL_CreateRenderer(window.get(), -1, SDL_RENDERER_PRESENTVSYNC) : nullptr,
      SDL_DestroyRenderer);
  const Owned<SDL_Texture> texture(
      renderer ? SDL_CreateTexture(renderer.get(), SDL_PIXELFORMAT_RGBA32,
                                   SDL_TEXTUREACCESS_STREAMING, view_width, view_height)
               : nullptr,
      SDL_DestroyTexture);
  if (!texture) {
    return hackles::fail("cannot open a window: ", SDL_GetError());
  }
  SDL_RenderSetLogicalSize(renderer.get(), view_width, view_height);

  const std::uint64_t seed = SDL_GetPerformanceCounter();
  Game game(seed);
  Canvas canvas(view_width, view_height);
  hackles::Result<hackles::crt::Screen> screen = hackles::crt::Screen::create(game.tuning(), seed);
  if (!screen) {
    return screen.error();
  }
  std::string title;
  // A press is judged before time moves on: against the picture that the player saw.
  for (auto then = std::chrono::steady_clock::now(); take_input(game);) {
    const auto now = std::chrono::steady_clock::now();
    const float dt = std::chrono::duration<float>(now - std::exchange(then, now)).count();
    game.advance(dt);
    draw(canvas, game);

    screen->set_tuning(game.tuning());
    screen->set_intensity(game.intensity());
    screen->advance(dt);
    screen->apply(canvas.frame());

    SDL_UpdateTexture(texture.get(), nullptr, canvas.frame().pixels.data(),
                      view_width * hackles::crt::bytes_per_pixel);
    SDL_RenderClear(renderer.get());
    SDL_RenderCopy(renderer.get(), texture.get(), nullptr, nullptr);
    SDL_RenderPresent(renderer.get());
    if (title != title_of(game)) {
      title = title_of(game);
      SDL_SetWindowTitle(window.get(), title.c_str());
    }
    SDL_Delay(4);  // In case presenting does not wait for the display.
  }
  return {};
}

}  // namespace
}  // namespace access_tuner

int main(int /*argc*/, char** /*argv*/) {
  const hackles::Status status = access_tuner::play();
  SDL_Quit();
  if (!status) {
    std::cerr << "access_tuner: " << status.error().message << '\n';
  }
  return status ? 0 : 1;
}
