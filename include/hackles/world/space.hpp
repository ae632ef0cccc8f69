#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include <hackles/core/fields.hpp>
#include <hackles/core/vec.hpp>

namespace hackles {

enum class UpAxis : std::uint8_t { y, z };
constexpr std::array<std::string_view, 2> names(UpAxis /*tag*/) { return {"y", "z"}; }

enum class Handedness : std::uint8_t { right, left };
constexpr std::array<std::string_view, 2> names(Handedness /*tag*/) { return {"right", "left"}; }

/// The host's axes and unit. Inside, Hackles is Y-up, right-handed and in metres, which is also the
/// default here. `in` converts to that, and `out` back to the host's.
struct Space {
  UpAxis up = UpAxis::y;
  Handedness handedness = Handedness::right;
  float scale = 1.0F;  ///< Metres per unit of the host's.

  static constexpr Space unreal() { return {UpAxis::z, Handedness::left, 0.01F}; }
  static constexpr Space unity() { return {UpAxis::y, Handedness::left, 1.0F}; }
  static constexpr Space blender() { return {UpAxis::z, Handedness::right, 1.0F}; }

  constexpr Vec3 direction_in(Vec3 v) const {
    return up == UpAxis::y ? Vec3{v.x, v.y, v.z * sign()} : Vec3{v.x, v.z, -v.y * sign()};
  }
  constexpr Vec3 direction_out(Vec3 v) const {
    return up == UpAxis::y ? Vec3{v.x, v.y, v.z * sign()} : Vec3{v.x, -v.z * sign(), v.y};
  }
  Vec3 point_in(Vec3 point) const { return direction_in(point) * scale; }
  Vec3 point_out(Vec3 point) const { return direction_out(point) / scale; }
  constexpr float length_in(float length) const { return length * scale; }
  constexpr float length_out(float metres) const { return metres / scale; }

  constexpr bool operator==(const Space&) const = default;

  static void fields(auto& self, auto& field) {
    field(self.up, {"up", "The axis that points up."});
    field(self.handedness, {"handedness", "Whether the axes are right- or left-handed."});
    field(self.scale, {"scale", "Metres per unit: 0.01 for centimetres.", "", 1e-6, 1e6});
  }

 private:
  constexpr float sign() const { return handedness == Handedness::right ? 1.0F : -1.0F; }
};

}  // namespace hackles
