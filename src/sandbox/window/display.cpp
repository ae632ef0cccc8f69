#include "sandbox/window/display.hpp"

#include <algorithm>
#include <string_view>

#if __has_include(<imgui_impl_sdl2.h>)
#include <imgui_impl_sdl2.h>
#else
#include <imgui_impl_sdl.h>
#endif

#include "sandbox/window/theme.hpp"
#include "sandbox/window/window.hpp"

namespace hackles::sandbox {
namespace {

Status start_video() {
  SDL_SetMainReady();
  // Otherwise Ctrl+C would not stop a long bake.
  SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
  if (SDL_Init(SDL_INIT_VIDEO) != 0) {
    return fail("there is no display (", printable(SDL_GetError()), ')');
  }
  // SDL falls back on drivers that show nothing.
  const std::string_view driver = SDL_GetCurrentVideoDriver();
  if (driver == "offscreen" || driver == "dummy" || driver == "evdev") {
    SDL_Quit();
    return fail("there is no display");
  }
  return {};
}

}  // namespace

Status find_display() {
  Status status = start_video();
  if (status) {
    SDL_Quit();
  }
  return status;
}

Status Display::open() {
  if (Status status = start_video(); !status) {
    return status;
  }
  has_video_ = true;
  SDL_Rect room{0, 0, 1440, 900};
  SDL_GetDisplayUsableBounds(0, &room);
  window_ = SDL_CreateWindow("Hackles", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED,
                             std::min(room.w, 1440), std::min(room.h, 900),
                             SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI);
  SDL_SetHint(SDL_HINT_RENDER_BATCHING, "1");
  renderer_ =
      window_ != nullptr ? SDL_CreateRenderer(window_, -1, SDL_RENDERER_PRESENTVSYNC) : nullptr;
  if (renderer_ == nullptr) {
    return fail("the window cannot be opened: ", printable(SDL_GetError()));
  }
  SDL_SetWindowMinimumSize(window_, 800, 480);
  ImGui::CreateContext();
  ImGuiIO& io = ImGui::GetIO();
  io.IniFilename = nullptr;
  io.BackendFlags |= ImGuiBackendFlags_RendererHasVtxOffset;
  // It has nothing to do with OpenGL, and is the one such call that every version of ImGui has.
  ImGui_ImplSDL2_InitForOpenGL(window_, nullptr);
  apply_theme();
  unsigned char* glyphs = nullptr;
  int width = 0;
  int height = 0;
  io.Fonts->GetTexDataAsRGBA32(&glyphs, &width, &height);
  io.Fonts->SetTexID(reinterpret_cast<ImTextureID>(texture_of(glyphs, width, height)));
  return {};
}

Display::~Display() {
  if (renderer_ != nullptr) {
    ImGui_ImplSDL2_Shutdown();
    ImGui::DestroyContext();
    SDL_DestroyRenderer(renderer_);
  }
  if (window_ != nullptr) {
    SDL_DestroyWindow(window_);
  }
  if (has_video_) {
    SDL_Quit();
  }
}

SDL_Texture* Display::texture_of(const void* rgba, int width, int height) {
  SDL_Texture* texture =
      SDL_CreateTexture(renderer_, SDL_PIXELFORMAT_RGBA32, SDL_TEXTUREACCESS_STATIC, width, height);
  SDL_UpdateTexture(texture, nullptr, rgba, 4 * width);
  SDL_SetTextureBlendMode(texture, SDL_BLENDMODE_BLEND);
  SDL_SetTextureScaleMode(texture, SDL_ScaleModeLinear);
  return texture;
}

ImTextureID Display::upload(std::span<const std::byte> rgba, int side) {
  if (picture_ == nullptr) {
    picture_ = texture_of(rgba.data(), side, side);
  } else {
    SDL_UpdateTexture(picture_, nullptr, rgba.data(), 4 * side);
  }
  return reinterpret_cast<ImTextureID>(picture_);
}

void Display::set_title(const std::string& title) {
  if (title != title_) {
    title_ = title;
    SDL_SetWindowTitle(window_, title.c_str());
  }
}

bool Display::poll(SDL_Event& event) {
  if (SDL_PollEvent(&event) == 0) {
    return false;
  }
  ImGui_ImplSDL2_ProcessEvent(&event);
  return true;
}

void Display::begin_frame() {
  ImGui_ImplSDL2_NewFrame();
  ImGui::NewFrame();
}

void Display::draw_list(const ImDrawList& list) {
  constexpr int stride = sizeof(ImDrawVert);
  for (const ImDrawCmd& command : list.CmdBuffer) {
    const ImVec4 edges = command.ClipRect;
    const SDL_Rect clip{static_cast<int>(edges.x), static_cast<int>(edges.y),
                        static_cast<int>(edges.z - edges.x), static_cast<int>(edges.w - edges.y)};
    if (command.ElemCount == 0 || clip.w <= 0 || clip.h <= 0) {
      continue;
    }
    const ImDrawVert* first = list.VtxBuffer.Data + command.VtxOffset;
    SDL_RenderSetClipRect(renderer_, &clip);
    SDL_RenderGeometryRaw(renderer_, reinterpret_cast<SDL_Texture*>(command.GetTexID()),
                          &first->pos.x, stride, reinterpret_cast<const SDL_Color*>(&first->col),
                          stride, &first->uv.x, stride,
                          list.VtxBuffer.Size - static_cast<int>(command.VtxOffset),
                          list.IdxBuffer.Data + command.IdxOffset,
                          static_cast<int>(command.ElemCount), sizeof(ImDrawIdx));
  }
}

void Display::draw(const ImDrawList& backdrop) {
  int width = 0;
  SDL_GetRendererOutputSize(renderer_, &width, nullptr);
  const float density = static_cast<float>(width) / std::max(ImGui::GetIO().DisplaySize.x, 1.0F);
  SDL_RenderSetScale(renderer_, density, density);
  SDL_RenderSetClipRect(renderer_, nullptr);
  SDL_SetRenderDrawColor(renderer_, Palette::night.red, Palette::night.green, Palette::night.blue,
                         SDL_ALPHA_OPAQUE);
  SDL_RenderClear(renderer_);
  draw_list(backdrop);
  const ImDrawData& data = *ImGui::GetDrawData();
  for (int i = 0; i < data.CmdListsCount; ++i) {
    draw_list(*data.CmdLists[i]);
  }
  SDL_RenderPresent(renderer_);
}

}  // namespace hackles::sandbox
