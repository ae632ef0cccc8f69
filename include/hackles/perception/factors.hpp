#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace hackles {

struct BodyPoint {
  std::string_view name;
  float share;  ///< Of the body's height.
};
inline constexpr std::array<BodyPoint, 3> body_points{
    {{"head", 0.92F}, {"chest", 0.7F}, {"hips", 0.45F}}};

/// What the speed of a meter is the product of.
struct Factors {
  std::uint32_t cone = 0;  ///< The one in which the subject is most striking.
  float nearness = 0.0F;   ///< Per second; the rest are plain factors.
  float gain = 0.0F;
  float light = 1.0F;
  float stance = 1.0F;
  float motion = 1.0F;
  float exposure = 1.0F;
  float haze = 1.0F;
  float priming = 1.0F;
  bool too_faint = false;

  float product() const {
    return nearness * gain * light * stance * motion * exposure * haze * priming;
  }

  /// Of the meter, per second.
  float rate() const { return too_faint ? 0.0F : product(); }
};

}  // namespace hackles
