#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <span>

#include <hackles/world/space.hpp>
#include <hackles/world/world.hpp>

namespace hackles {

/// Takes rays in Hackles' own space and asks a host's `World` in the host's.
class ConvertedWorld final : public World {
 public:
  ConvertedWorld(World& host, Space space) : host_(&host), space_(space) {}

  void trace(std::span<const Ray> rays, std::span<float> clear) override {
    if (space_ == Space{}) {
      host_->trace(rays, clear);
    } else {
      trace_converted(rays, clear);
    }
  }

  bool light(std::span<const Vec3> points, std::span<float> light) override {
    std::array<Vec3, 256> batch{};
    for (std::size_t first = 0; first < points.size(); first += batch.size()) {
      const std::size_t count = (std::min)(batch.size(), points.size() - first);
      for (std::size_t i = 0; i < count; ++i) {
        batch[i] = space_.point_out(points[first + i]);
      }
      if (!host_->light({batch.data(), count}, light.subspan(first, count))) {
        return false;
      }
    }
    return true;
  }

 private:
  void trace_converted(std::span<const Ray> rays, std::span<float> clear) {
    std::array<Ray, 256> batch;
    for (std::size_t first = 0; first < rays.size(); first += batch.size()) {
      const std::size_t count = (std::min)(batch.size(), rays.size() - first);
      for (std::size_t i = 0; i < count; ++i) {
        const Ray& ray = rays[first + i];
        batch[i] = {space_.point_out(ray.from), space_.point_out(ray.to), ray.caster, ray.target};
      }
      host_->trace({batch.data(), count}, clear.subspan(first, count));
    }
  }

  World* host_;
  Space space_;
};

}  // namespace hackles
