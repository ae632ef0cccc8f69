#pragma once

#include <cstdint>
#include <initializer_list>
#include <span>
#include <string>
#include <vector>

#include <hackles/core/draw.hpp>
#include <hackles/core/id.hpp>
#include <hackles/core/text.hpp>

namespace hackles::sandbox {

/// A set of layers.
class Layers {
 public:
  constexpr Layers() = default;
  constexpr Layers(std::initializer_list<Layer> layers) {
    for (const Layer layer : layers) {
      bits_ |= 1U << number(layer);
    }
  }

  constexpr bool has(Layer layer) const { return (bits_ >> number(layer) & 1U) != 0; }
  constexpr bool empty() const { return bits_ == 0; }
  constexpr void toggle(Layer layer) { bits_ ^= 1U << number(layer); }
  constexpr Layers operator&(Layers other) const {
    other.bits_ &= bits_;
    return other;
  }
  constexpr bool operator==(const Layers&) const = default;

 private:
  std::uint32_t bits_ = 0;
};

/// Keeps what is drawn on some layers, so that it can be painted many times.
class Sketch final : public DrawSink {
 public:
  enum class Form : std::uint8_t { fill, line, dot, label };

  struct Shape {
    Form form = Form::fill;
    Style style{};
    Box bounds{};
    std::size_t first = 0;
    std::size_t count = 0;
    std::string text{};
  };

  explicit Sketch(Layers kept = {}) : kept_(kept) {}

  void line(std::span<const Vec3> points, Style style) override { add(Form::line, points, style); }
  void fill(std::span<const Vec3> corners, Style style) override {
    add(Form::fill, corners, style);
  }
  void dot(Vec3 at, Style style) override { add(Form::dot, {&at, 1}, style); }
  void label(Vec3 at, std::string_view text, Style style) override {
    add(Form::label, {&at, 1}, style, printable(text));
  }

  void keep(Layers kept) { kept_ = kept; }

  void clear() {
    shapes_.clear();
    points_.clear();
  }

  std::span<const Shape> shapes() const { return shapes_; }
  std::span<const Vec3> points_of(const Shape& shape) const {
    return std::span(points_).subspan(shape.first, shape.count);
  }

 private:
  void add(Form form, std::span<const Vec3> points, Style style, std::string text = {}) {
    if (!kept_.has(style.layer) || style.colour.alpha == 0 || points.empty()) {
      return;
    }
    Box bounds;
    for (const Vec3 point : points) {
      bounds.add(point);
    }
    shapes_.push_back({form, style, bounds, points_.size(), points.size(), std::move(text)});
    points_.insert(points_.end(), points.begin(), points.end());
  }

  Layers kept_;
  std::vector<Shape> shapes_;
  std::vector<Vec3> points_;
};

}  // namespace hackles::sandbox
