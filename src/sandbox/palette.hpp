#pragma once

#include <algorithm>
#include <cstdint>

#include <hackles/core/draw.hpp>

namespace hackles::sandbox {

struct Palette {
  static constexpr Colour night{12, 15, 21};
  static constexpr Colour panel{19, 23, 31};
  static constexpr Colour well{31, 37, 49};
  static constexpr Colour raised{47, 56, 73};
  static constexpr Colour text{218, 224, 234};
  static constexpr Colour dim{134, 145, 164};
  static constexpr Colour below{18, 22, 30};  ///< The floor of the storeys under the one in view.
  static constexpr Colour floor{31, 38, 51};
  static constexpr Colour wall{128, 144, 172};
  static constexpr Colour low_wall{70, 82, 104};
  static constexpr Colour blue{96, 170, 255};
  static constexpr Colour amber{255, 190, 84};
  static constexpr Colour red{255, 98, 98};
  static constexpr Colour green{104, 222, 160};
  static constexpr Colour teal{72, 206, 214};
  static constexpr Colour violet{190, 140, 255};
  static constexpr Colour pink{244, 114, 190};
};

/// `colour` with its alpha scaled by `share`, from 0 to 1.
constexpr Colour faded(Colour colour, float share) {
  colour.alpha = static_cast<std::uint8_t>(static_cast<float>(colour.alpha) *
                                           (share > 0.0F ? std::min(share, 1.0F) : 0.0F));
  return colour;
}

constexpr Colour blend(Colour from, Colour to, float share) {
  const auto mix = [share](float a, float b) {
    return static_cast<std::uint8_t>(a + (b - a) * share);
  };
  return {mix(from.red, to.red), mix(from.green, to.green), mix(from.blue, to.blue), from.alpha};
}

}  // namespace hackles::sandbox
