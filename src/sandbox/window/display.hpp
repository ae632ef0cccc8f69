#pragma once

#include <cstddef>
#include <span>
#include <string>

#define SDL_MAIN_HANDLED
#include <SDL.h>
#include <imgui.h>

#include <hackles/core/result.hpp>

namespace hackles::sandbox {

/// A window with Dear ImGui in it, drawn by whichever of SDL's renderers works.
class Display {
 public:
  Display() = default;
  Display(const Display&) = delete;
  Display& operator=(const Display&) = delete;
  ~Display();

  /// Call it once, and nothing else if it fails.
  Status open();

  void set_title(const std::string& title);

  /// Gives the next event, which ImGui has seen too.
  static bool poll(SDL_Event& event);

  static void begin_frame();

  /// After `ImGui::Render`. `backdrop` goes underneath.
  void draw(const ImDrawList& backdrop);

  /// Replaces the one picture that there is room for. Its side must always be the same.
  ImTextureID upload(std::span<const std::byte> rgba, int side);

 private:
  SDL_Texture* texture_of(const void* rgba, int width, int height);
  void draw_list(const ImDrawList& list);

  bool has_video_ = false;
  SDL_Window* window_ = nullptr;
  SDL_Renderer* renderer_ = nullptr;
  SDL_Texture* picture_ = nullptr;
  std::string title_;
};

}  // namespace hackles::sandbox
