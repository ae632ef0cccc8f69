#pragma once

#include <cstdint>
#include <span>
#include <string_view>

#include <hackles/core/vec.hpp>

namespace hackles {

/// What a shape shows, so that a sink can filter and order shapes. Later layers lie on top.
enum class Layer : std::uint8_t {
  floor,
  rooms,
  areas,
  staleness,
  influence,
  search,
  walls,
  portals,
  cover,
  markers,
  trails,
  claims,
  paths,
  sounds,
  cones,
  beliefs,
  actors,
};

/// 8-bit sRGB. An alpha of 255 is opaque.
struct Colour {
  std::uint8_t red = 0;
  std::uint8_t green = 0;
  std::uint8_t blue = 0;
  std::uint8_t alpha = 255;

  constexpr bool operator==(const Colour&) const = default;
};

struct Style {
  Layer layer = Layer::markers;
  Colour colour{};
};

/// Where modules draw themselves. Nothing is drawn, or kept for drawing, until a `draw` is called.
class DrawSink {
 public:
  /// An open line through the points.
  virtual void line(std::span<const Vec3> points, Style style) = 0;
  /// A filled polygon, which a fan of triangles from its first corner covers.
  virtual void fill(std::span<const Vec3> corners, Style style) = 0;
  virtual void dot(Vec3 at, Style style) = 0;
  /// `text` may be a user's; the sink must escape it.
  virtual void label(Vec3 at, std::string_view text, Style style) = 0;

 protected:
  ~DrawSink() = default;
};

}  // namespace hackles
