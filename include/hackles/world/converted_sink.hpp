#pragma once

#include <span>
#include <string_view>
#include <vector>

#include <hackles/core/draw.hpp>
#include <hackles/world/space.hpp>

namespace hackles {

/// Takes shapes in Hackles' own space and hands them to a host's sink in the host's.
class ConvertedSink final : public DrawSink {
 public:
  ConvertedSink(DrawSink& host, Space space) : host_(&host), space_(space) {}

  void line(std::span<const Vec3> points, Style style) override { host_->line(out(points), style); }
  void fill(std::span<const Vec3> corners, Style style) override {
    host_->fill(out(corners), style);
  }
  void dot(Vec3 at, Style style) override { host_->dot(space_.point_out(at), style); }
  void label(Vec3 at, std::string_view text, Style style) override {
    host_->label(space_.point_out(at), text, style);
  }

 private:
  std::span<const Vec3> out(std::span<const Vec3> points) {
    points_.clear();
    for (const Vec3 point : points) {
      points_.push_back(space_.point_out(point));
    }
    return points_;
  }

  DrawSink* host_;
  Space space_;
  std::vector<Vec3> points_;
};

}  // namespace hackles
