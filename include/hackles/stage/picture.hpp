#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <hackles/core/draw.hpp>
#include <hackles/world/level.hpp>

namespace hackles::stage {

/// Collects what is drawn, and writes it as an SVG with one floor plan for each storey.
class Picture final : public DrawSink {
 public:
  /// Frames what can be reached from the level's largest island and any `others`. Roofs above that
  /// are left out.
  explicit Picture(const Level& level, std::span<const IslandId> others = {});

  void line(std::span<const Vec3> points, Style style) override;
  void fill(std::span<const Vec3> corners, Style style) override;
  void dot(Vec3 at, Style style) override;
  void label(Vec3 at, std::string_view text, Style style) override;

  /// Adds an entry to the legend.
  void explain(Colour colour, std::string_view meaning);

  /// Leaves `height` pixels under the plans for the SVG that `draw(width)` gives.
  void set_footer(float height, std::function<std::string(float width)> draw) {
    footer_height_ = height;
    footer_ = std::move(draw);
  }

  std::string svg(std::string_view title) const;

 private:
  enum class Form : std::uint8_t { fill, line, dot, label };

  struct Shape {
    Form form;
    Style style;
    std::vector<Vec3> points;
    std::string text{};
  };

  struct Storey {
    float top = infinity;
    Box floor{};
    std::vector<Shape> shapes{};
  };

  Storey* storey_at(float height);
  void add(float height, Shape shape);
  std::string plan_of(const Storey& storey, float scale) const;

  Box frame_;
  std::vector<Storey> storeys_;
  std::vector<std::pair<Colour, std::string>> legend_;
  float footer_height_ = 0.0F;
  std::function<std::string(float)> footer_;
};

}  // namespace hackles::stage
