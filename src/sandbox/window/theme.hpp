#pragma once

#include <string>
#include <string_view>

#include <imgui.h>

#include "sandbox/camera.hpp"
#include "sandbox/palette.hpp"

/// The look, and the few widgets that the panels share. These take any text as text: ImGui's own
/// would read `%` as a format and `##` as an id.
namespace hackles::sandbox {

inline ImU32 ink(Colour colour) {
  return IM_COL32(colour.red, colour.green, colour.blue, colour.alpha);
}
inline ImVec2 spot(Pixel pixel) { return {pixel.x, pixel.y}; }
inline Pixel pixel_from(ImVec2 vector) { return {vector.x, vector.y}; }

void apply_theme();

Pixel size_of(std::string_view text);
void write(ImDrawList& list, Pixel corner, std::string_view text, Colour colour);

/// Text on a dark plate, with the middle of its top at `top`.
void write_tag(ImDrawList& list, Pixel top, std::string_view text, Colour colour);

void say(std::string_view text, Colour colour = Palette::text);
void say_wrapped(std::string_view text, Colour colour = Palette::text);
void say_at_right(std::string_view text, Colour colour);  ///< On the line of the last item.
void heading(std::string_view text);
void explain_last_item(std::string_view text);

/// A button that is lit while `on`. It moves to the next row if this one is full.
bool chip(std::string_view text, bool on, Colour colour = Palette::blue);

/// A thin bar under the last line, filled to `share`.
void gauge(float share, Colour colour);

/// `name` with spaces for its underscores, and safe to print.
std::string in_words(std::string_view name);

}  // namespace hackles::sandbox
