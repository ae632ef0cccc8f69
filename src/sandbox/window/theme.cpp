#include "sandbox/window/theme.hpp"

#include <algorithm>
#include <array>
#include <filesystem>

#include <hackles/core/text.hpp>

namespace hackles::sandbox {
namespace {

/// Without any of them, ImGui uses its own small font.
void load_font() {
  static constexpr std::array<ImWchar, 7> european{0x20, 0x17F, 0x370, 0x4FF, 0x2010, 0x2026, 0};
  for (const char* path :
       {"/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf",
        "/usr/share/fonts/dejavu-sans-fonts/DejaVuSans.ttf", "/usr/share/fonts/TTF/DejaVuSans.ttf",
        "C:/Windows/Fonts/verdana.ttf", "/System/Library/Fonts/Supplemental/Verdana.ttf"}) {
    if (std::error_code ignored; std::filesystem::is_regular_file(path, ignored)) {
      ImGui::GetIO().Fonts->AddFontFromFileTTF(path, 15.0F, nullptr, european.data());
      return;
    }
  }
}

}  // namespace

void apply_theme() {
  load_font();
  ImGuiStyle& style = ImGui::GetStyle();
  style.WindowPadding = {14.0F, 10.0F};
  style.FramePadding = {9.0F, 4.0F};
  style.ItemSpacing = {6.0F, 6.0F};
  style.WindowBorderSize = 0.0F;
  style.FrameRounding = style.GrabRounding = style.TabRounding = style.PopupRounding = 4.0F;
  style.ScrollbarSize = 10.0F;
  style.IndentSpacing = 12.0F;
  const auto paint = [&style](Colour colour, std::initializer_list<ImGuiCol> parts) {
    for (const ImGuiCol part : parts) {
      style.Colors[part] = ImGui::ColorConvertU32ToFloat4(ink(colour));
    }
  };
  paint(Palette::text, {ImGuiCol_Text});
  paint(Palette::dim, {ImGuiCol_TextDisabled});
  paint(Palette::panel, {ImGuiCol_WindowBg, ImGuiCol_PopupBg, ImGuiCol_ScrollbarBg, ImGuiCol_Tab});
  paint(Palette::well, {ImGuiCol_FrameBg, ImGuiCol_Button, ImGuiCol_Header, ImGuiCol_Separator});
  paint(Palette::raised,
        {ImGuiCol_FrameBgHovered, ImGuiCol_FrameBgActive, ImGuiCol_ButtonHovered,
         ImGuiCol_ButtonActive, ImGuiCol_HeaderHovered, ImGuiCol_HeaderActive, ImGuiCol_TabHovered,
         ImGuiCol_TabActive, ImGuiCol_ScrollbarGrab, ImGuiCol_Border});
  paint(faded(Palette::blue, 0.55F), {ImGuiCol_SliderGrab});
  paint(Palette::blue, {ImGuiCol_SliderGrabActive, ImGuiCol_CheckMark});
}

Pixel size_of(std::string_view text) {
  return text.empty() ? Pixel{0.0F, ImGui::GetFontSize()}
                      : pixel_from(ImGui::CalcTextSize(text.data(), text.data() + text.size()));
}

void write(ImDrawList& list, Pixel corner, std::string_view text, Colour colour) {
  if (!text.empty()) {
    list.AddText(spot(glm::floor(corner)), ink(colour), text.data(), text.data() + text.size());
  }
}

void write_tag(ImDrawList& list, Pixel top, std::string_view text, Colour colour) {
  const Pixel padding{5.0F, 2.0F};
  const Pixel size = size_of(text);
  const Pixel corner = glm::floor(top - Pixel{size.x / 2.0F, -padding.y});
  list.AddRectFilled(spot(corner - padding), spot(corner + size + padding),
                     ink(faded(Palette::night, 0.78F)), 4.0F);
  write(list, corner, text, colour);
}

void say(std::string_view text, Colour colour) {
  text = text.empty() ? " " : text;
  ImGui::PushStyleColor(ImGuiCol_Text, ink(colour));
  ImGui::TextUnformatted(text.data(), text.data() + text.size());
  ImGui::PopStyleColor();
}

void say_wrapped(std::string_view text, Colour colour) {
  if (!text.empty()) {
    ImGui::PushTextWrapPos();
    say(text, colour);
    ImGui::PopTextWrapPos();
  }
}

void say_at_right(std::string_view text, Colour colour) {
  ImGui::SameLine();
  const float spare = ImGui::GetContentRegionAvail().x - size_of(text).x;
  ImGui::SetCursorPosX(ImGui::GetCursorPosX() + std::max(spare, 0.0F));
  say(text, colour);
}

void heading(std::string_view text) {
  ImGui::Spacing();
  say(text, Palette::dim);
  ImGui::Separator();
}

void explain_last_item(std::string_view text) {
  if (!text.empty() && ImGui::IsItemHovered(ImGuiHoveredFlags_AllowWhenDisabled)) {
    ImGui::BeginTooltip();
    ImGui::PushTextWrapPos(340.0F);
    say(text);
    ImGui::PopTextWrapPos();
    ImGui::EndTooltip();
  }
}

bool chip(std::string_view text, bool on, Colour colour) {
  const Pixel padding = pixel_from(ImGui::GetStyle().FramePadding);
  const Pixel size = size_of(text) + padding * 2.0F;
  if (ImGui::GetContentRegionAvail().x < size.x &&
      ImGui::GetCursorPosX() > ImGui::GetCursorStartPos().x) {
    ImGui::NewLine();
  }
  const Pixel corner = pixel_from(ImGui::GetCursorScreenPos());
  // A hash, since ImGui would give "###" in an id a meaning.
  ImGui::PushID(static_cast<int>(std::hash<std::string_view>{}(text)));
  const bool is_clicked = ImGui::InvisibleButton("chip", spot(size));
  ImGui::PopID();
  const Colour plate = ImGui::IsItemHovered() ? Palette::raised : Palette::well;
  ImDrawList& list = *ImGui::GetWindowDrawList();
  list.AddRectFilled(spot(corner), spot(corner + size),
                     ink(blend(plate, colour, on ? 0.16F : 0.0F)), 4.0F);
  write(list, corner + padding, text, faded(on ? colour : Palette::dim, ImGui::GetStyle().Alpha));
  ImGui::SameLine();
  return is_clicked;
}

void gauge(float share, Colour colour) {
  const Pixel corner = pixel_from(ImGui::GetCursorScreenPos()) - Pixel{0.0F, 2.0F};
  const Pixel size{ImGui::GetContentRegionAvail().x, 4.0F};
  const Pixel filled{size.x * (share > 0.0F ? std::min(share, 1.0F) : 0.0F), size.y};
  ImDrawList& list = *ImGui::GetWindowDrawList();
  list.AddRectFilled(spot(corner), spot(corner + size), ink(Palette::well), 2.0F);
  if (filled.x > 1.0F) {
    list.AddRectFilled(spot(corner), spot(corner + filled), ink(colour), 2.0F);
  }
  ImGui::Dummy({size.x, 2.0F});
}

std::string in_words(std::string_view name) {
  std::string words = printable(name);
  std::ranges::replace(words, '_', ' ');
  return words;
}

}  // namespace hackles::sandbox
