#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include <hackles/crt/frame.hpp>

namespace access_tuner {

/// Red, green, blue and alpha.
using Colour = std::array<std::uint8_t, 4>;

/// A picture to draw boxes and capital letters on.
class Canvas {
 public:
  Canvas(int width, int height) : width_(width), height_(height), pixels_(index(0, height)) {}

  int width() const { return width_; }
  int height() const { return height_; }
  Colour at(int x, int y) const { return pixels_[index(x, y)]; }
  hackles::crt::Frame frame() {
    return {std::as_writable_bytes(std::span(pixels_)), width_, height_};
  }

  void fill(int left, int top, int width, int height, Colour colour) {
    for (int y = std::max(top, 0); y < std::min(top + height, height_); ++y) {
      for (int x = std::max(left, 0); x < std::min(left + width, width_); ++x) {
        pixels_[index(x, y)] = colour;
      }
    }
  }

  void outline(int left, int top, int width, int height, int thickness, Colour colour) {
    fill(left, top, width, thickness, colour);
    fill(left, top + height - thickness, width, thickness, colour);
    fill(left, top, thickness, height, colour);
    fill(left + width - thickness, top, thickness, height, colour);
  }

  /// A letter is five by seven dots of `dot` pixels. Anything but a capital is a space.
  void write(int middle, int top, std::string_view text, int dot, Colour colour) {
    int left = middle - (static_cast<int>(text.size()) * 6 - 1) * dot / 2;
    for (const char letter : text) {
      const auto place = static_cast<std::size_t>(letter - 'A');
      const std::uint64_t rows = place < capitals.size() ? capitals[place] : 0;
      for (int y = 0; y < 7; ++y) {
        for (int x = 0; x < 5; ++x) {
          if ((rows >> (8 * (6 - y) + 4 - x) & 1U) != 0) {
            fill(left + x * dot, top + y * dot, dot, dot, colour);
          }
        }
      }
      left += 6 * dot;
    }
  }

 private:
  /// A byte for each row of dots, from the top.
  static constexpr std::array<std::uint64_t, 26> capitals{
      0x0E11111F111111, 0x1E11111E11111E, 0x0F10101010100F, 0x1E11111111111E, 0x1F10101E10101F,
      0x1F10101E101010, 0x0F10101311110F, 0x1111111F111111, 0x1F04040404041F, 0x0101010101110E,
      0x11121418141211, 0x1010101010101F, 0x111B1511111111, 0x11191513111111, 0x0E11111111110E,
      0x1E11111E101010, 0x0E11111115120D, 0x1E11111E111111, 0x0F10100E01011E, 0x1F040404040404,
      0x1111111111110E, 0x11111111110A04, 0x11111111151B11, 0x11110A040A1111, 0x11110A04040404,
      0x1F01020408101F};

  std::size_t index(int x, int y) const {
    return static_cast<std::size_t>(y) * static_cast<std::size_t>(width_) +
           static_cast<std::size_t>(x);
  }

  int width_;
  int height_;
  std::vector<Colour> pixels_;
};

}  // namespace access_tuner
